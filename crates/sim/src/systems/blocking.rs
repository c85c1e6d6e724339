//! Actors that make tiles solid with `blocks`.

use super::spawning;
use crate::cells::cell_of;
use crate::eval::{Evaluator, first_lasting};
use crate::stage::{ActorIndex, Block, meets_walls, wall_radius};
use crate::world::World;
use wickmoor_quest::tables::{Lasting, Tables};

/// Brings the walls up to date with the actors that block, and moves out anyone who has been shut in.
pub(crate) fn update_blocks(world: &mut World, tables: &Tables) {
    let mut has_changed = false;
    for index in world.stage.actors.indices() {
        if tables[world.stage.actors[index].kind].can_block {
            let block = wanted_block(world, tables, index);
            has_changed |= world.stage.actors[index].block != block;
            world.stage.actors[index].block = block;
        }
    }
    if has_changed {
        world.stage.rebuild_walls(tables);
        free_shut_in_actors(world, tables);
    }
}

/// The tiles that an actor should block. It never shuts on the hero.
fn wanted_block(world: &World, tables: &Tables, index: ActorIndex) -> Option<Block> {
    let actor = &world.stage.actors[index];
    let hero = world.hero();
    let mut evaluator = Evaluator::for_rules(world, tables);
    let (size, solid) = first_lasting!(evaluator, index, Lasting::Blocks { size, solid } => (*size, *solid))?;
    let block = Block::above(actor.position(), size, solid);
    let would_shut_on_hero = actor.block != Some(block) && block.distance(hero.position()) < wall_radius(hero.radius());
    (actor.is_alive() && !would_shut_on_hero).then_some(block)
}

/// They come out on the hero's side, where followers want to be and enemies can be fought.
fn free_shut_in_actors(world: &mut World, tables: &Tables) {
    for index in world.stage.actors.body_indices() {
        let actor = &world.stage.actors[index];
        let kind = &tables[actor.kind];
        if !world.stage.walls.is_open(cell_of(actor.position())) && !kind.can_block && meets_walls(kind) {
            let towards_hero = actor.position().move_towards(world.hero().position(), 1.0);
            let position = spawning::standing_room(&world.stage, tables, actor.kind, towards_hero);
            world.stage.actors.teleport(index, position);
        }
    }
}
