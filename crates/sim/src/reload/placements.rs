//! Adding the actors that an edit has placed, and removing those that it has taken off the map.

use crate::cells::cell_of;
use crate::eval::Scope;
use crate::stage::{ActorRecipe, Stage, Walls};
use crate::systems::context::ActionContext;
use crate::systems::{charts, memory, setup, spawning};
use crate::world::World;
use glam::Vec2;
use std::collections::BTreeMap;
use wickmoor_quest::tables::{Direction, Footprint, Tables};

/// What must be the same for a placement to count as untouched by an edit.
#[derive(PartialEq)]
struct PlacedAs<'a> {
    kind_name: &'a str,
    position: Vec2,
    facing: Option<Direction>,
}

/// Brings the stage into line with the new quest's placements. An actor whose placement has been moved, or given
/// another kind or another thing's memory, appears afresh.
pub(super) fn apply_edits(context: &mut ActionContext, old_world: &World, old_tables: &Tables) {
    let tables = context.tables;
    let old_stage = &old_world.stage;
    memory::match_roster(context.world, tables);
    let mut withdrawn = BTreeMap::new();
    for placed in setup::placed_actors(old_stage, old_tables) {
        withdrawn.insert(placed.recipe.placement, placed_as(&placed.recipe, old_tables));
    }
    let mut added = Vec::new();
    for placed in setup::placed_actors(&context.world.stage, tables) {
        if withdrawn.get(&placed.recipe.placement) == Some(&placed_as(&placed.recipe, tables))
            && has_same_memory(&placed.recipe, old_world, context.world)
        {
            withdrawn.remove(&placed.recipe.placement);
        } else {
            added.push(placed);
        }
    }

    for index in context.world.other_actors() {
        if withdrawn.contains_key(&context.actor(index).placement) {
            spawning::remove(context.world, index);
        }
    }
    let mut has_any_appeared = false;
    for placed in added {
        let scope = Scope::of_director(&context.world.stage);
        if !memory::is_gone(context.world, &placed) && context.allows(placed.only_if, &scope) {
            has_any_appeared |= spawning::spawn(context.world, tables, context.events, placed.recipe).is_some();
        }
    }
    context.world.stage.rebuild_walls(tables);
    move_out_of_new_walls(&mut context.world.stage, tables, &old_stage.walls);
    if has_any_appeared {
        charts::deliver_mail(context);
    }
    spawning::clear_away(context.world, tables);
}

fn has_same_memory(recipe: &ActorRecipe, old_world: &World, new_world: &World) -> bool {
    let Some(placement) = recipe.placement else { return true };
    match (old_world.memory_of(placement), new_world.memory_of(placement)) {
        (Some(old), Some(new)) => old.agrees_with(new),
        (Some(only), None) | (None, Some(only)) => only.is_blank(),
        (None, None) => true,
    }
}

fn placed_as<'a>(recipe: &ActorRecipe, tables: &'a Tables) -> PlacedAs<'a> {
    PlacedAs { kind_name: &tables[recipe.kind].name, position: recipe.position, facing: recipe.facing }
}

fn move_out_of_new_walls(stage: &mut Stage, tables: &Tables, old_walls: &Walls) {
    for index in stage.actors.body_indices() {
        let actor = &stage.actors[index];
        let cell = cell_of(actor.position());
        let kind = &tables[actor.kind];
        let body = Footprint::of(kind, tables[stage.scene].turns);
        let is_in_new_cell = old_walls.is_open(cell) && !stage.walls.is_open(cell);
        let is_in_shape = stage.walls.has_shape_near(cell) && !stage.walls.fits(actor.position(), body.radius);
        if !actor.is_aloft() && (is_in_new_cell || (is_in_shape && actor.block.is_none())) {
            let position = spawning::standing_room(stage, tables, actor.kind, actor.position());
            stage.actors.teleport(index, position);
        }
    }
}
