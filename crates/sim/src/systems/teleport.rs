//! Moving an actor to another place in the scene at once.

use super::context::ActionContext;
use super::{camera, doors, fog, spawning, surfaces};
use crate::eval::Scope;
use crate::stage::{ActorIndex, Grip, Stage};
use crate::world::World;
use glam::Vec2;
use wickmoor_quest::tables::{Place, Tables};

/// Moves an actor as near to a place as it can stand. The scene has no body, so it stands for the hero.
pub(super) fn send_to(context: &mut ActionContext, index: ActorIndex, place: &Place, scope: &Scope) {
    let Some(wanted) = context.position(place, scope) else { return };
    let tables = context.tables;
    let world = &mut *context.world;
    let index = if index == ActorIndex::DIRECTOR { world.hero_index() } else { index };
    free_from_handling(world, index);
    let stage = &mut world.stage;
    // It is first taken off the map, or it would find itself in its own way.
    stage.actors.teleport(index, Vec2::NEG_ONE);
    let kind = &tables[stage.actors[index].kind];
    let on_map = wanted.clamp(Vec2::ZERO, stage.walls.size().as_vec2());
    // An actor's home is where its feet were, and so has been snapped already.
    let mut position = if *place == Place::Home { on_map } else { kind.snapped(on_map) };
    if !kind.fills_cells() {
        position = spawning::standing_room(stage, tables, stage.actors[index].kind, position);
    } else if kind.is_pushable && *place != Place::Home {
        // Another thing is no obstacle, since it may be about to be moved too, as when a puzzle is reset.
        let is_ground = |cell| stage.walls.can_stand_in(cell) || stage.blocker_at(cell).is_some();
        position = kind.snapped(stage.walls.nearest_suitable(on_map, is_ground));
    }
    put_down(world, tables, index, position);
    if world.is_hero(index) {
        // A fall must not undo the journey.
        world.stage.underfoot.footings.clear();
        camera::snap(world, tables);
    }
}

/// Ends any pushing, carrying or throwing of an actor. The hero lets go of all but what it carries.
pub(super) fn free_from_handling(world: &mut World, index: ActorIndex) {
    let is_hero = world.is_hero(index);
    let Stage { actors, handling, .. } = &mut world.stage;
    let id = actors[index].id;
    if handling.load().map_or(is_hero, |load| load.thing == id) {
        handling.grip = Grip::Free;
    }
    handling.slides.retain(|slide| slide.thing != id);
    handling.throws.retain(|throw| throw.thing != id);
    if actors[index].is_aloft() {
        actors.set_aloft(index, false);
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
