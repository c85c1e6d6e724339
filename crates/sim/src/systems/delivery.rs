//! One delivery of a cast's pattern: a zone, a shot, a summon, or a blow on the caster itself.

use super::context::ActionContext;
use super::{actions, shot_paths, spawning, zones};
use crate::eval;
use crate::eval::Scope;
use crate::event::Events;
use crate::fault::Fault;
use crate::limits::MAX_DELIVERIES;
use crate::stage::{ActorId, ActorRecipe, Cast};
use crate::world::World;
use glam::Vec2;
use std::f32::consts::TAU;
use wickmoor_quest::tables::{Delivery, KindId, Summon, Tables};

/// A fan that is within this many radians of a whole turn is a ring.
const RING_TOLERANCE_RADIANS: f32 = 0.01;

/// Makes a cast's next delivery.
pub(super) fn deliver(context: &mut ActionContext, cast: &Cast) {
    let tables = context.tables;
    let ability = &tables[cast.ability];
    let world = &mut *context.world;
    world.scratch.deliveries_this_tick += 1;
    if world.scratch.deliveries_this_tick.max(world.stage.shots.len() + world.stage.zones.len()) >= MAX_DELIVERIES {
        for cast in &mut world.stage.casts {
            cast.delivery_count = 0;
        }
        context.report(Fault::TooManyDeliveries(ability.name.clone()));
        return;
    }
    let scope = Scope::of_cast(&world.stage, cast);
    let rotation = Vec2::from_angle(fan_angle(ability.fan_radians, cast.deliveries_made, cast.delivery_count));
    match &ability.delivery {
        Delivery::Caster => {
            actions::run(context, &ability.on_hit, &Scope { other: Some(cast.caster.id), ..scope });
        }
        Delivery::Area(area) => zones::lay_zone(world, tables, cast, area, rotation, &scope),
        Delivery::Projectile(projectile) => shot_paths::launch(world, tables, cast, projectile, rotation, &scope),
        Delivery::Summon(details) => summon(world, tables, context.events, details, &scope),
    }
}

/// The angle by which one of a pattern's deliveries is turned from the aim.
fn fan_angle(fan_radians: f32, delivery: u32, count: u32) -> f32 {
    if count <= 1 {
        0.0
    } else if fan_radians.abs() > TAU - RING_TOLERANCE_RADIANS {
        // A ring does not put its last on top of its first.
        fan_radians * delivery as f32 / count as f32
    } else {
        fan_radians * (delivery as f32 / (count - 1) as f32 - 0.5)
    }
}

fn summon(world: &mut World, tables: &Tables, events: &mut Events, summon: &Summon, scope: &Scope) {
    let Some(wanted) = eval::position(world, tables, &summon.at, scope) else { return };
    let Some(from) = scope.here(&world.stage) else { return };
    // It appears no further off than the caster could walk straight, so never in or beyond a wall.
    let position = world.stage.walls.furthest_along(from, wanted);
    let recipe = ActorRecipe::new(summon.kind, position).owned_by(scope.caster.id);
    let Some(index) = spawning::spawn(world, tables, events, recipe) else { return };
    let now = world.stage.time_ticks;
    let expiry_tick = summon.lasts.as_ref().map(|lasts| now + eval::ticks(world, tables, lasts, scope));
    world.stage.actors.enlist(index, scope.caster.side, expiry_tick);
    if let Some(most) = summon.most {
        dismiss_oldest_summons(world, scope.caster.id, summon.kind, most);
    }
}

/// Removes all but the `most` newest of an owner's summons of a kind.
fn dismiss_oldest_summons(world: &mut World, owner: ActorId, kind: KindId, most: u32) {
    let mut summons = std::mem::take(&mut *world.scratch.recipients);
    let actors = &world.stage.actors;
    summons.clear();
    summons.extend(actors.of_kinds(&[kind]));
    summons.retain(|&index| actors[index].is_alive() && actors[index].is_summon_of(owner));
    for &index in summons.iter().rev().skip(most as usize) {
        spawning::remove(world, index);
    }
    *world.scratch.recipients = summons;
}
