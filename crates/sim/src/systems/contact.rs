//! Bodies that meet: keeping them apart, and telling those that the hero touches.

use super::mail;
use super::mail::Outgoing;
use crate::event::Events;
use crate::stage::{Actor, ActorIndex, Actors, Stage, wall_radius};
use crate::world::World;
use glam::Vec2;
use wickmoor_quest::tables::{Body, EventId, Tables};

/// In a heap of thousands, each body is pushed by only this many from one bucket, so that the work stays linear.
const MAX_JOSTLERS_PER_BUCKET: usize = 24;
/// The share of a push that goes sideways, so that walking straight at a post still gets round it.
const SIDEWAYS_SHARE: f32 = 0.05;
/// The gap, in tiles, across which two bodies still touch.
const TOUCH_GAP: f32 = 0.05;

/// Pushes overlapping bodies apart.
pub(crate) fn jostle(stage: &mut Stage, tables: &Tables) {
    stage.actors.move_all(|actors, index| {
        let actor = &actors[index];
        if !matches!(tables[actor.kind].body, Body::Walks | Body::Movable) || !actor.is_alive() {
            return None;
        }
        let push = total_push(actors, tables, index);
        (push != Vec2::ZERO).then(|| stage.walls.slide(actor.position(), push, actor.radius()))
    });
}

/// The sum of the pushes on an actor from the bodies that overlap it.
fn total_push(actors: &Actors, tables: &Tables, index: ActorIndex) -> Vec2 {
    let actor = &actors[index];
    let mut push = Vec2::ZERO;
    actors.visit_some_near(actor.position(), actor.radius(), MAX_JOSTLERS_PER_BUCKET, |other_index| {
        let other = &actors[other_index];
        let combined_radius = actor.radius() + other.radius();
        let overlap = combined_radius - actor.position().distance(other.position());
        if overlap > 0.0 && other_index != index && pushes(tables, other, actor) {
            let share = if tables[other.kind].body == Body::Fixed { 1.0 } else { other.radius() / combined_radius };
            // Bodies at the very same point each leave in a direction of their own.
            let away = (actor.position() - other.position()).try_normalize();
            let away = away.unwrap_or_else(|| Vec2::from_angle(index.ordinal() as f32));
            push += (away + away.perp() * SIDEWAYS_SHARE) * overlap * share;
        }
    });
    push
}

/// Whether one body pushes another. A summon and its owner pass through each other, so it never blocks a doorway.
#[inline]
fn pushes(tables: &Tables, pusher: &Actor, pushed: &Actor) -> bool {
    let are_companions = pusher.is_summon_of(pushed.id) || pushed.is_summon_of(pusher.id);
    tables[pusher.kind].body.takes_room() && pusher.is_alive() && !are_companions
}

/// Sends `touch` to whatever the hero is touching, with no wall between.
pub(crate) fn send_touches(world: &mut World, tables: &Tables, events: &mut Events) {
    let hero = world.hero_index();
    let position = world.hero().position();
    let radius = world.hero().radius();
    // In turns, an actor's tile is touched by stepping into it.
    let can_touch_tiles = !tables[world.stage.scene].turns;
    for index in world.other_actors() {
        let actor = &world.stage.actors[index];
        let is_at_body = actor.position().distance(position) < radius + actor.radius() + TOUCH_GAP;
        let is_at_tiles = can_touch_tiles
            && actor.block.is_some_and(|block| block.distance(position) < wall_radius(radius) + TOUCH_GAP);
        if (is_at_body || is_at_tiles) && actor.is_alive() && world.stage.walls.reaches(position, actor) {
            mail::post(&mut world.stage, tables, events, Outgoing::at_once(index, EventId::TOUCH, Some(hero)));
        }
    }
}
