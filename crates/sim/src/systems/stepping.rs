//! Moving from cell to cell, in a scene that is played in turns.

use super::mail::Outgoing;
use super::{mail, steering};
use crate::cells::{cell_of, middle_of, step_towards};
use crate::event::Events;
use crate::stage::{ActorIndex, Stage};
use crate::world::World;
use glam::IVec2;
use wickmoor_quest::tables::{EventId, Gait, Move, Tables};
use wickmoor_tilemap::{DIRECTIONS, Steps, along_shortest_walk};

/// A chaser that is within this many tiles of its goal is in the goal's cell.
const SAME_CELL_TILES: f32 = 0.5;

/// Moves an actor by one cell if that cell is free, and says whether it moved. Two can so never share a cell.
pub(super) fn try_step(
    stage: &mut Stage,
    tables: &Tables,
    events: &mut Events,
    index: ActorIndex,
    step: IVec2,
) -> bool {
    let from = cell_of(stage.actors[index].position());
    if !stage.can_step(tables, from, step) {
        return false;
    }
    stage.actors.move_to(index, middle_of(from + step));
    stage.actors[index].facing = step.as_vec2().normalize();
    mail::post(stage, tables, events, Outgoing::at_once(index, EventId::MOVED, Some(index)));
    true
}

/// The step that an actor's `move` asks for on its turn, if it asks for one.
pub(super) fn wished_step(world: &mut World, tables: &Tables, index: ActorIndex, movement: &Move) -> Option<IVec2> {
    let from = cell_of(world.stage.actors[index].position());
    let course_goal = world.stage.actors[index].course.goal;
    // It is drawn on every turn, whether or not the actor wanders.
    let random_step = DIRECTIONS[world.random.below(DIRECTIONS.len())];
    let goal =
        if movement.gait == Gait::Go { Some(course_goal) } else { steering::goal_of(world, tables, index, movement) };
    let gap_after = |step: IVec2| goal.map_or(0.0, |goal| middle_of(from + step).distance(goal));
    let gap = gap_after(IVec2::ZERO);
    let stage = &world.stage;
    match movement.gait {
        Gait::Go | Gait::Chase | Gait::Follow if gap > movement.keep.max(SAME_CELL_TILES) => {
            first_step(stage, tables, from, cell_of(goal?), steering::steps_of(movement))
        }
        Gait::Flee if movement.keep == 0.0 || gap < movement.keep => {
            let free_steps = DIRECTIONS.into_iter().filter(|&step| stage.can_step(tables, from, step));
            free_steps.max_by(|&a, &b| gap_after(a).total_cmp(&gap_after(b)))
        }
        Gait::Wander if movement.keep == 0.0 || gap_after(random_step) <= movement.keep.max(gap) => Some(random_step),
        Gait::Drift => Some(step_towards(world.stage.actors[index].course.drift_direction)),
        _ => None,
    }
}

/// The first step of a walk, which goes round other actors if there is a way, and otherwise up behind them.
fn first_step(stage: &Stage, tables: &Tables, from: IVec2, to: IVec2, steps: Steps) -> Option<IVec2> {
    let second_cell = |cells: &[IVec2]| cells.get(1).copied();
    let is_taken = |cell| cell != from && cell != to && stage.occupant(tables, cell).is_some();
    let direct = stage.walls.with_path(from, to, steps, second_cell)??;
    if !is_taken(direct) {
        return Some(direct - from);
    }
    let detour = along_shortest_walk(from, to, steps, |cell| stage.walls.is_open(cell) && !is_taken(cell), second_cell);
    Some(detour.flatten().unwrap_or(direct) - from)
}
