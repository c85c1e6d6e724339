//! The `checkpoint` action.

use super::context::ActionContext;
use super::travel;
use crate::eval::Scope;
use crate::event::Cue;
use crate::stage::{ActorIndex, Entry, Spot};
use crate::world::World;
use glam::Vec2;
use wickmoor_quest::tables::MarkerId;

/// Saves the game, with the hero to come back at a marker or else where the actor stands.
pub(super) fn save(context: &mut ActionContext, marker: Option<MarkerId>, scope: &Scope) {
    context.cue(Cue::Checkpoint);
    let spot = marker.map_or_else(|| Spot::Checkpoint(own_position(context.world, scope)), Spot::Marker);
    let place = Entry { scene: context.world.stage.scene, spot };
    travel::save_place(context.world, context.tables, context.events, place);
}

/// Where the actor stands. The hero's own place serves for a scene, which has none, and for an actor that is solid.
fn own_position(world: &World, scope: &Scope) -> Vec2 {
    let actor = scope.actor.filter(|&index| index != ActorIndex::DIRECTOR).map(|index| &world.stage.actors[index]);
    match actor {
        Some(actor) if actor.block.is_none() && !world.stage.walls.is_solid_at(actor.position()) => actor.position(),
        _ => world.hero().position(),
    }
}
