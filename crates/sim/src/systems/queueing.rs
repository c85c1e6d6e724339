//! What a walker does in turns when another actor is in its way: it goes round, closes up, or waits.
//!
//! Each way round ends nearer to the goal than it began, and is kept to until it ends. So nobody paces to and fro.

use crate::cells::{cell_of, middle_of};
use crate::navigation::{Ground, detour};
use crate::stage::{ActorId, ActorIndex, Leg, Stage, Way};
use glam::{IVec2, Vec2, ivec2};
use wickmoor_quest::tables::{Body, TICKS_PER_SECOND, Tables};
use wickmoor_tilemap::{DIRECTIONS, Steps};

/// A detour is given up when the goal has moved by this share of its distance, or by the least leeway if that is more.
const LEEWAY_SHARE: f32 = 1.0 / 3.0;
const MIN_LEEWAY_TILES: f32 = 1.5;
/// A walker that closes up looks at this many free cells, none of them further off than the reach.
const CLOSING_UP_CELLS: usize = 32;
const CLOSING_UP_REACH: i32 = 5;
/// The furthest that a queue is followed towards its head. It ends the search in a ring that waits for itself.
const MAX_QUEUE_LENGTH: usize = 256;

/// Whom a walker waited behind in this turn or the last, which is nobody if it stepped. One who did neither has stopped.
pub(super) fn lately_behind(stage: &Stage, way: &Way) -> Option<ActorId> {
    let attempt = way.last_attempt?;
    let ticks_since = (stage.time_ticks as u32).wrapping_sub(attempt.tick);
    (ticks_since <= TICKS_PER_SECOND).then_some(attempt.behind)
}

/// Whether the queue that a walker stands in has someone at its head who is on the move.
pub(super) fn is_queue_moving(stage: &Stage, index: ActorIndex) -> bool {
    let mut actor = &stage.actors[index];
    for _ in 0..MAX_QUEUE_LENGTH {
        let Some(ahead) = lately_behind(stage, &actor.course.way) else { return false };
        if ahead == ActorId::NOBODY {
            return true;
        }
        let Some(next) = stage.actor(ahead).filter(|next| next.is_alive()) else { return true };
        actor = next;
    }
    false
}

/// The cell at which a walker's detour ends, if it is on one that is still worth finishing.
pub(super) fn end_of_detour(stage: &Stage, tables: &Tables, index: ActorIndex, goal: Vec2) -> Option<IVec2> {
    let actor = &stage.actors[index];
    let Leg::Round { end, goal: planned_goal } = actor.course.way.leg else { return None };
    lately_behind(stage, &actor.course.way)?;
    let leeway_tiles = (actor.position().distance(goal) * LEEWAY_SHARE).max(MIN_LEEWAY_TILES);
    let is_open = end == cell_of(goal) || stage.occupant(tables, end).is_none();
    (is_open && end != cell_of(actor.position()) && goal.distance(planned_goal) <= leeway_tiles).then_some(end)
}

/// The first step of a short walk to a cell, round all the other actors.
pub(super) fn step_round(stage: &Stage, tables: &Tables, from: IVec2, end: IVec2, steps: Steps) -> Option<IVec2> {
    let ground = Ground::in_turns(stage.walls.wary_from(middle_of(from)), Some(&stage.wayfinding.posts), steps);
    let is_taken = |cell| cell != from && stage.occupant(tables, cell).is_some();
    let step = detour(&ground, from, end, is_taken)? - from;
    stage.can_step(tables, from, step).then_some(step)
}

/// The shortest step to a free cell from which one more step leads to `onward`.
pub(super) fn sidestep(stage: &Stage, tables: &Tables, from: IVec2, onward: IVec2) -> Option<IVec2> {
    DIRECTIONS.into_iter().find(|&step| {
        let second_step = onward - from - step;
        second_step.abs().max_element() == 1
            && stage.can_step(tables, from, step)
            && stage.walls.can_step(from + step, second_step)
    })
}

/// A free cell close by that is nearer to `onward`, so that those who cannot get there gather and do not form a line.
pub(super) fn nearer_cell(stage: &Stage, tables: &Tables, from: IVec2, onward: IVec2, steps: Steps) -> Option<IVec2> {
    let directions = if steps == Steps::Diagonal { &DIRECTIONS[..] } else { &DIRECTIONS[..4] };
    let own_length = walk_length(onward - from, steps);
    let mut found = [from; CLOSING_UP_CELLS];
    let mut found_count = 1;
    let mut seen = bit_for(IVec2::ZERO)?;
    for place in 0..CLOSING_UP_CELLS {
        let cell = *found[..found_count].get(place)?;
        for &step in directions {
            let next = cell + step;
            let Some(bit) = bit_for(next - from).filter(|bit| seen & bit == 0) else { continue };
            if !stage.walls.can_step(cell, step) {
                continue;
            }
            seen |= bit;
            if stage.occupant(tables, next).is_some() {
                continue;
            }
            if walk_length(onward - next, steps) < own_length && has_direct_walk(stage, tables, next, onward, steps) {
                return Some(next);
            }
            *found.get_mut(found_count)? = next;
            found_count += 1;
        }
    }
    None
}

/// The bit that stands for an offset, if that is within the reach of one who closes up.
fn bit_for(offset: IVec2) -> Option<u128> {
    let place = offset + CLOSING_UP_REACH;
    (offset.abs().max_element() <= CLOSING_UP_REACH).then(|| 1 << (place.y * (2 * CLOSING_UP_REACH + 1) + place.x))
}

/// The length of a walk with nothing in its way, in fifths of a tile.
fn walk_length(offset: IVec2, steps: Steps) -> i32 {
    let gap = offset.abs();
    if steps == Steps::Diagonal { 5 * gap.max_element() + 2 * gap.min_element() } else { 5 * gap.element_sum() }
}

/// Whether no wall, fixed actor or crate makes the walk between two cells any longer than [`walk_length`].
fn has_direct_walk(stage: &Stage, tables: &Tables, from: IVec2, to: IVec2, steps: Steps) -> bool {
    let is_post = |cell| {
        let body = stage.occupant(tables, cell).map(|index| tables[stage.actors[index].kind].body);
        cell != to && matches!(body, Some(Body::Fixed | Body::Movable))
    };
    let mut cell = from;
    while cell != to {
        let gap = to - cell;
        let mut step = gap.signum();
        if steps == Steps::Straight {
            step *= if gap.x.abs() > gap.y.abs() { IVec2::X } else { IVec2::Y };
        }
        let brushed = [step, ivec2(step.x, 0), ivec2(0, step.y)];
        if !stage.walls.can_step(cell, step) || brushed.into_iter().any(|offset| is_post(cell + offset)) {
            return false;
        }
        cell += step;
    }
    true
}
