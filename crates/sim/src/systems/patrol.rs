//! Walking a route again and again. Each leg is walked as a `go` is, in real time or in turns.
//!
//! The count of stops is the actor's own and not its course's, so after any other move it takes up where it left off.

use super::spawning;
use crate::stage::{ActorIndex, Course, Stage};
use crate::time::to_ticks;
use glam::{Vec2, vec2};
use wickmoor_quest::tables::{Gait, Move, Patrol, Region, Tables};

/// Whether a move is a patrol that is not pausing.
#[inline]
pub(super) fn is_walking(stage: &Stage, index: ActorIndex, movement: &Move) -> bool {
    movement.gait == Gait::Patrol && stage.time_ticks > stage.actors[index].course.pause_end_tick
}

/// Where a patroller is to go next. With none of its markers in the scene, it stays where it is.
pub(super) fn next_stop(stage: &Stage, tables: &Tables, index: ActorIndex, patrol: &Patrol) -> Vec2 {
    let actor = &stage.actors[index];
    let count = stops(stage, tables, patrol).count();
    let step = usize::from(actor.patrol_stops_made) % stops_in_a_round(count, patrol);
    let ordinal = if step < count { step } else { stops_in_a_round(count, patrol) - step };
    match stops(stage, tables, patrol).nth(ordinal) {
        Some(stop) => spawning::standing_room(stage, tables, actor.kind, stop),
        None => actor.position(),
    }
}

/// Begins the pause at a stop, and sets the course for the next. A stop that is out of reach counts as reached.
pub(super) fn reach_stop(stage: &mut Stage, tables: &Tables, index: ActorIndex, movement: &Move) {
    let patrol = &movement.patrol;
    let round = stops_in_a_round(stops(stage, tables, patrol).count(), patrol);
    let stops_made = &mut stage.actors[index].patrol_stops_made;
    *stops_made = ((usize::from(*stops_made) + 1) % round) as u16;
    let goal = next_stop(stage, tables, index, patrol);
    let pause_end_tick = stage.time_ticks + to_ticks(patrol.pause_seconds);
    let course = &mut stage.actors[index].course;
    *course = Course { source: course.source, speed: course.speed, goal, pause_end_tick, ..Course::default() };
}

/// The stops that are made before the first comes round again. It is never 0.
fn stops_in_a_round(count: usize, patrol: &Patrol) -> usize {
    let on_the_way_back = if patrol.turns_back { count.saturating_sub(2) } else { 0 };
    (count + on_the_way_back).max(1)
}

/// The stops of a route, from those of its markers that are in the scene.
fn stops<'a>(stage: &'a Stage, tables: &'a Tables, patrol: &'a Patrol) -> impl Iterator<Item = Vec2> + 'a {
    let is_alone = patrol.route.len() == 1;
    let regions = patrol.route.iter().filter_map(|&marker| stage.marker_area(tables, marker));
    regions.flat_map(move |region| stops_of(region, is_alone))
}

/// A line stands for its points. An area stands for its middle or, if it is the whole route, for its corners.
fn stops_of(region: Region<'_>, is_alone: bool) -> impl Iterator<Item = Vec2> {
    let min = region.bounds.min;
    let max = region.bounds.max;
    let mut drawn: &[Vec2] = &[];
    let mut plain = [None; 4];
    match region.outline {
        Some(outline) if is_alone || !outline.is_closed() => drawn = outline.points(),
        None if (min.x == max.x) != (min.y == max.y) => plain = [Some(min), Some(max), None, None],
        None if is_alone && min != max => plain = [min, vec2(max.x, min.y), max, vec2(min.x, max.y)].map(Some),
        Some(_) | None => plain[0] = Some(region.middle()),
    }
    drawn.iter().copied().chain(plain.into_iter().flatten())
}
