//! Bodies that meet: keeping them apart, and telling those that the hero touches.

use super::mail::Outgoing;
use super::{mail, surfaces};
use crate::event::Events;
use crate::stage::{ActorId, ActorIndex, ActorSummary, Actors, Disc, Stage, wall_radius};
use crate::world::World;
use glam::Vec2;
use wickmoor_quest::tables::{Body, EventId, Tables};

/// The share of a push that goes sideways, so that walking straight at a post still gets round it.
const SIDEWAYS_SHARE: f32 = 0.05;
/// The gap, in tiles, across which two bodies still touch.
const TOUCH_GAP: f32 = 0.05;
/// Bodies that are nearer than this many tiles are at the very same point.
const SAME_POINT_TILES: f32 = 1e-9;

/// Pushes overlapping bodies apart, one after another.
pub(crate) fn jostle(world: &mut World, tables: &Tables) {
    let stage = &mut world.stage;
    let crowd = &mut world.scratch.crowd;
    crowd.gather(stage.actors.body_indices().filter_map(|index| disc_of(tables, index, stage.actors.summary(index))));
    for body in 0..crowd.len() {
        let disc = crowd.disc(body);
        if disc.is_fixed {
            continue;
        }
        let push = total_push(&stage.actors, &disc, crowd.overlapping(body));
        if push != Vec2::ZERO {
            let position =
                surfaces::walls_for(stage, tables, disc.index.into()).slide(disc.position, push, disc.radius);
            crowd.move_to(body, position);
            stage.actors.move_to(disc.index.into(), position);
        }
    }
}

/// An actor's body, if it takes up room.
#[inline]
fn disc_of(tables: &Tables, index: ActorIndex, summary: &ActorSummary) -> Option<Disc> {
    let body = tables[summary.kind].body;
    (body.takes_room() && summary.is_alive && !summary.is_aloft).then_some(Disc {
        position: summary.position,
        radius: summary.radius,
        index: index.into(),
        is_summon: summary.summoner != ActorId::NOBODY,
        is_fixed: body == Body::Fixed,
    })
}

/// Whether one body is the other's summon. They pass through each other, so that it never blocks a doorway.
#[inline]
fn are_companions(actors: &Actors, first: &Disc, second: &Disc) -> bool {
    let is_summon_of = |summon: &Disc, owner: &Disc| {
        summon.is_summon && actors.summary(summon.index.into()).summoner == actors.summary(owner.index.into()).id
    };
    is_summon_of(first, second) || is_summon_of(second, first)
}

/// The sum of the pushes on a body from those that overlap it.
#[inline]
fn total_push<'a>(actors: &Actors, disc: &Disc, overlapping: impl Iterator<Item = &'a Disc>) -> Vec2 {
    let mut push = Vec2::ZERO;
    for other in overlapping {
        if are_companions(actors, disc, other) {
            continue;
        }
        let combined_radius = disc.radius + other.radius;
        let yielding_radius = if other.is_fixed { combined_radius } else { other.radius };
        let offset = disc.position - other.position;
        let distance = offset.length();
        if distance > SAME_POINT_TILES {
            push += offset * ((combined_radius - distance) * yielding_radius / (combined_radius * distance));
        } else {
            // Each leaves in a direction of its own.
            push += Vec2::from_angle(ActorIndex::from(disc.index).ordinal() as f32) * yielding_radius;
        }
    }
    push + push.perp() * SIDEWAYS_SHARE
}

/// Sends `touch` to whatever the hero is touching, with no wall between.
pub(crate) fn send_touches(world: &mut World, tables: &Tables, events: &mut Events) {
    let hero = world.hero_index();
    let mut touched = std::mem::take(&mut *world.scratch.recipients);
    find_touched(&world.stage, tables, hero, &mut touched);
    for &index in &touched {
        mail::post(&mut world.stage, tables, events, Outgoing::at_once(index, EventId::TOUCH, Some(hero)));
    }
    *world.scratch.recipients = touched;
}

/// Fills `touched`, in order, with the actors that the hero touches and that could answer.
fn find_touched(stage: &Stage, tables: &Tables, hero: ActorIndex, touched: &mut Vec<ActorIndex>) {
    let position = stage.actors[hero].position();
    let radius = stage.actors[hero].radius();
    let hears = |index: ActorIndex| tables[stage.actors[index].kind].heard_events.contains(&EventId::TOUCH);
    touched.clear();
    stage.actors.visit_near(position, radius + TOUCH_GAP, |index| {
        let actor = &stage.actors[index];
        if actor.position().distance(position) < radius + actor.radius() + TOUCH_GAP && hears(index) {
            touched.push(index);
        }
    });
    // In turns, an actor's tile is touched by stepping into it.
    if !tables[stage.scene].turns {
        for owned in stage.walls.blocks() {
            if owned.block.distance(position) < wall_radius(radius) + TOUCH_GAP {
                touched.extend(stage.actors.index_of(owned.owner));
            }
        }
    }
    touched.retain(|&index| {
        let actor = &stage.actors[index];
        let is_other = index != hero && index != ActorIndex::DIRECTOR;
        is_other && hears(index) && actor.is_approachable() && stage.walls.reaches(position, actor)
    });
    touched.sort_unstable();
    touched.dedup();
}
