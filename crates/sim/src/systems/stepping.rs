//! Moving from cell to cell, in a scene that is played in turns.

use super::mail::Outgoing;
use super::{mail, patrol, queueing, rooms, steering, wayfinding};
use crate::cells::{cell_of, middle_of, step_towards};
use crate::event::Events;
use crate::navigation::{Errand, Ground, cells_ahead};
use crate::stage::{ActorId, ActorIndex, Attempt, Leg, Stage};
use crate::world::World;
use glam::{IVec2, Vec2};
use wickmoor_quest::tables::{EventId, Gait, Move, Tables};
use wickmoor_tilemap::{DIRECTIONS, Steps};

/// A chaser that is within this many tiles of its goal is in the goal's cell.
const SAME_CELL_TILES: f32 = 0.5;
/// How far along its walk an actor looks for a cell at which a detour could rejoin it.
const CELLS_AHEAD: usize = 8;
/// A chaser that is held up in a crowd looks for a better place once in this many turns.
const PATIENT_TURNS: u8 = 4;

/// Whether the cell that a step leads to is free, and is one that an actor may go to.
#[inline]
pub(crate) fn can_step(stage: &Stage, tables: &Tables, index: ActorIndex, step: IVec2) -> bool {
    let from = cell_of(stage.actors[index].position());
    stage.can_step(tables, from, step) && rooms::may_go_to(stage, tables, index, middle_of(from + step))
}

/// Moves an actor by one cell if that cell is free, and says whether it moved. Two can so never share a cell.
pub(super) fn try_step(
    stage: &mut Stage,
    tables: &Tables,
    events: &mut Events,
    index: ActorIndex,
    step: IVec2,
) -> bool {
    if !can_step(stage, tables, index, step) {
        return false;
    }
    let from = cell_of(stage.actors[index].position());
    stage.actors.move_to(index, middle_of(from + step));
    stage.actors[index].turn_towards(step.as_vec2());
    mail::post(stage, tables, events, Outgoing::at_once(index, EventId::MOVED, Some(index)));
    true
}

/// The step that an actor's `move` asks for on its turn, if it asks for one.
pub(super) fn wished_step(world: &mut World, tables: &Tables, index: ActorIndex, movement: &Move) -> Option<IVec2> {
    let from = cell_of(world.stage.actors[index].position());
    let course_goal = world.stage.actors[index].course.goal;
    // It is drawn on every turn, whether or not the actor wanders.
    let random_step = DIRECTIONS[world.random.below(DIRECTIONS.len())];
    let goal = if movement.gait.keeps_its_goal() {
        Some(course_goal)
    } else {
        steering::goal_of(world, tables, index, movement)
    };
    let gap_after = |step: IVec2| goal.map_or(0.0, |goal| middle_of(from + step).distance(goal));
    let gap = gap_after(IVec2::ZERO);
    let stage = &world.stage;
    match movement.gait {
        Gait::Patrol if !patrol::is_walking(stage, index, movement) => None,
        Gait::Go | Gait::Patrol | Gait::Chase | Gait::Follow if gap > movement.keep.max(SAME_CELL_TILES) => {
            first_step(&mut world.stage, tables, index, goal?, movement)
        }
        Gait::Flee if movement.keep == 0.0 || gap < movement.keep => {
            let is_free = |&step: &IVec2| stage.can_step(tables, from, step) && !leads_to_hazard(stage, from, step);
            let free_steps = DIRECTIONS.into_iter().filter(is_free);
            free_steps.max_by(|&a, &b| gap_after(a).total_cmp(&gap_after(b)))
        }
        Gait::Wander if movement.keep == 0.0 || gap_after(random_step) <= movement.keep.max(gap) => Some(random_step),
        Gait::Drift => Some(step_towards(world.stage.actors[index].course.drift_direction)),
        _ => None,
    }
}

/// Whether a step leads from safe ground into a pit, or onto ground that hurts.
pub(super) fn leads_to_hazard(stage: &Stage, from: IVec2, step: IVec2) -> bool {
    stage.walls.is_open(from + step) && !stage.walls.wary_from(middle_of(from)).is_open(from + step)
}

/// The first step of a walk. It goes round another actor if there is a short way, and otherwise waits behind it.
fn first_step(stage: &mut Stage, tables: &Tables, index: ActorIndex, goal: Vec2, movement: &Move) -> Option<IVec2> {
    let detour_end = queueing::end_of_detour(stage, tables, index, goal);
    let actor = &mut stage.actors[index];
    let errand = wayfinding::errand_for(&actor.course.way, actor.position(), goal);
    actor.course.way.planned_goal = goal;
    actor.course.way.grain = errand.grain;
    let steps = wayfinding::steps_of(movement);
    let ground = Ground::in_turns(stage.walls.wary_from(errand.from), Some(&stage.wayfinding.posts), steps);
    let mut cells = [IVec2::ZERO; 3];
    let near_cells = cells_ahead(&ground, &mut stage.wayfinding.demand, errand, &mut cells);
    let [from, next, ..] = *near_cells else {
        stage.actors[index].course.way.last_attempt = None;
        return None;
    };
    let after_next = near_cells.get(2).copied();
    let mut step = after_next.and(detour_end).and_then(|end| queueing::step_round(stage, tables, from, end, steps));
    let mut behind = ActorId::NOBODY;
    if step.is_none() {
        stage.actors[index].course.way.leg = Leg::Straight;
        step = Some(next - from);
        if let Some(blocker) = stage.occupant(tables, next) {
            step = after_next.and_then(|onward| step_past(stage, tables, index, blocker, errand, onward, movement));
            if step.is_none() {
                behind = stage.actors[blocker].id;
            }
        }
    }
    let way = &mut stage.actors[index].course.way;
    way.last_attempt = Some(Attempt { tick: stage.time_ticks as u32, behind });
    way.held_turns = if step.is_some() { 0 } else { way.held_turns.wrapping_add(1) };
    step
}

/// A step that leads past whoever is on a walker's next cell. `onward` is the cell after that one.
fn step_past(
    stage: &mut Stage,
    tables: &Tables,
    index: ActorIndex,
    blocker: ActorIndex,
    errand: Errand,
    onward: IVec2,
    movement: &Move,
) -> Option<IVec2> {
    let from = cell_of(errand.from);
    let steps = wayfinding::steps_of(movement);
    if steps == Steps::Diagonal
        && let Some(step) = queueing::sidestep(stage, tables, from, onward)
    {
        return Some(step);
    }

    // Far from the goal, one who is going the same way will soon be out of the way, unless it is held up too.
    let is_impatient = movement.gait.keeps_its_goal() || stage.actors[index].course.way.held_turns % PATIENT_TURNS == 1;
    let blockers_way = &stage.actors[blocker].course.way;
    if errand.from.distance(errand.goal) >= CELLS_AHEAD as f32
        && blockers_way.planned_goal == errand.goal
        && queueing::lately_behind(stage, blockers_way).is_some_and(|ahead| ahead == ActorId::NOBODY || !is_impatient)
    {
        return None;
    }
    if !DIRECTIONS.iter().any(|&step| stage.can_step(tables, from, step)) {
        return None;
    }
    let ground = Ground::in_turns(stage.walls.wary_from(errand.from), Some(&stage.wayfinding.posts), steps);
    let mut cells = [IVec2::ZERO; CELLS_AHEAD];
    let cells = &cells_ahead(&ground, &mut stage.wayfinding.demand, errand, &mut cells)[1..];
    let can_rejoin = |cell| cell == cell_of(errand.goal) || stage.occupant(tables, cell).is_none();
    let detour_to = |end| Some((end, queueing::step_round(stage, tables, from, end, steps)?));
    let mut detour = cells.iter().copied().rfind(|&cell| can_rejoin(cell)).and_then(detour_to);
    if detour.is_none() && is_impatient {
        detour = queueing::nearer_cell(stage, tables, from, *cells.last()?, steps).and_then(detour_to);
    }
    let (end, step) = detour?;
    stage.actors[index].course.way.leg = Leg::Round { end, goal: errand.goal };
    Some(step)
}

/// Whether a `go` that has not moved in this turn should go on waiting for whoever is in its way.
///
/// It waits one turn in any case, since those ahead of it may not yet have had theirs.
pub(super) fn keeps_waiting(stage: &mut Stage, index: ActorIndex) -> bool {
    let is_queue_moving = queueing::is_queue_moving(stage, index);
    let way = &mut stage.actors[index].course.way;
    if way
        .last_attempt
        .is_none_or(|attempt| attempt.tick != stage.time_ticks as u32 || attempt.behind == ActorId::NOBODY)
    {
        return false;
    }
    if is_queue_moving {
        way.held_turns = 0;
    }
    way.held_turns <= 1
}

/// Whether a `go` stands on its goal, or next to the actor that it was sent to and that takes up a cell.
pub(super) fn has_arrived(stage: &Stage, tables: &Tables, index: ActorIndex) -> bool {
    let actor = &stage.actors[index];
    let cell = cell_of(actor.position());
    let step = cell_of(actor.course.goal) - cell;
    if step.abs().max_element() != 1 {
        return step == IVec2::ZERO;
    }
    let occupant = stage.occupant(tables, cell + step);
    occupant.is_some_and(|occupant| stage.actors[occupant].id == actor.course.host) && stage.walls.can_step(cell, step)
}
