//! Moving an actor to another place in the scene at once.

use super::context::ActionContext;
use super::{camera, doors, fog, spawning, surfaces};
use crate::eval::Scope;
use crate::stage::ActorIndex;
use crate::world::World;
use glam::Vec2;
use wickmoor_quest::tables::{Place, Tables};

/// Moves an actor as near to a place as it can stand. The scene has no body, so it stands for the hero.
pub(super) fn send_to(context: &mut ActionContext, index: ActorIndex, place: &Place, scope: &Scope) {
    let Some(wanted) = context.position(place, scope) else { return };
    let tables = context.tables;
    let world = &mut *context.world;
    let index = if index == ActorIndex::DIRECTOR { world.hero_index() } else { index };
    let stage = &mut world.stage;
    // It is first taken off the map, or it would find itself in its own way.
    stage.actors.teleport(index, Vec2::NEG_ONE);
    let on_map = wanted.clamp(Vec2::ZERO, stage.walls.size().as_vec2());
    let position = spawning::standing_room(stage, tables, stage.actors[index].kind, on_map);
    put_down(world, tables, index, position);
    if world.is_hero(index) {
        // A fall must not undo the journey.
        world.stage.underfoot.footings.clear();
        camera::snap(world, tables);
    }
}

/// Puts an actor exactly at a position, on its feet and at rest.
pub(super) fn put_down(world: &mut World, tables: &Tables, index: ActorIndex, position: Vec2) {
    let stage = &mut world.stage;
    surfaces::cancel_tumble(stage, index);
    stage.actors.teleport(index, position);
    stage.actors[index].velocity = Vec2::ZERO;
    stage.wayfinding.next_survey_frame = 0;
    if world.is_hero(index) {
        doors::note_doors_underfoot(world, tables);
        fog::explore(world, tables);
    }
}
