//! The `checkpoint` action.

use super::context::ActionContext;
use super::{pits, travel};
use crate::cells::cell_of;
use crate::eval::Scope;
use crate::event::Cue;
use crate::stage::{ActorIndex, Entry, Spot};
use crate::world::World;
use glam::Vec2;
use wickmoor_quest::tables::{Layout, MarkerId, Tables};

/// Saves the game, with the hero to come back at a marker or else where the actor stands.
pub(super) fn save(context: &mut ActionContext, marker: Option<MarkerId>, scope: &Scope) {
    context.cue(Cue::Checkpoint);
    let spot = marker.map_or_else(|| own_spot(context.world, context.tables, scope), Spot::Marker);
    let place = Entry { scene: context.world.stage.scene, spot };
    travel::save_place(context.world, context.tables, context.events, place);
}

/// The spot for a checkpoint with no marker.
fn own_spot(world: &World, tables: &Tables, scope: &Scope) -> Spot {
    let stage = &world.stage;
    // The hero comes back to the first floor, or to a new maze, where this position would mean nothing.
    if stage.floor > 0 || matches!(tables[stage.scene].layout, Layout::Maze { .. }) {
        return Spot::Start;
    }
    let position = own_position(world, scope);
    let surface = stage.surface_at(tables, cell_of(position));
    if surface.is_hazard() || surface.belt.is_some() || surface.ledge.is_some() {
        return Spot::Checkpoint(pits::last_safe_footing(stage, tables, world.hero_index(), position));
    }
    Spot::Checkpoint(position)
}

/// Where the actor stands. The hero's own place serves for a scene, which has none, and for an actor that is solid.
fn own_position(world: &World, scope: &Scope) -> Vec2 {
    let actor = scope.actor.filter(|&index| index != ActorIndex::DIRECTOR).map(|index| &world.stage.actors[index]);
    match actor {
        Some(actor) if actor.block.is_none() && !world.stage.walls.is_solid_at(actor.position()) => actor.position(),
        _ => world.hero().position(),
    }
}
