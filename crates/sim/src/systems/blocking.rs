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
    for ordinal in 0.. {
        let Some(index) = world.stage.actors.possible_blocker(ordinal) else { break };
        let block = wanted_block(world, tables, index);
        has_changed |= world.stage.actors[index].block != block;
        world.stage.actors[index].block = block;
    }
    if has_changed {
        world.stage.follow_blocks(tables);
        free_shut_in_actors(world, tables);
    }
}

/// Whether the hero stands where some actor would block, and so holds that actor's tiles open.
pub(super) fn is_hero_in_gateway(world: &World, tables: &Tables) -> bool {
    let mut blocks = world.stage.actors.indices().filter_map(|index| declared_block(world, tables, index));
    blocks.any(|block| is_on_hero(world, block))
}

/// The tiles that an actor should block. It never shuts on the hero.
fn wanted_block(world: &World, tables: &Tables, index: ActorIndex) -> Option<Block> {
    let block = declared_block(world, tables, index)?;
    let would_shut_on_hero = world.stage.actors[index].block != Some(block) && is_on_hero(world, block);
    (!would_shut_on_hero).then_some(block)
}

/// The tiles that a living actor's `blocks` asks for.
fn declared_block(world: &World, tables: &Tables, index: ActorIndex) -> Option<Block> {
    let actor = &world.stage.actors[index];
    let mut evaluator = Evaluator::for_rules(world, tables);
    let (size, solid) = first_lasting!(evaluator, index, Lasting::Blocks { size, solid } => (*size, *solid))?;
    actor.is_alive().then(|| Block::above(actor.position(), size, solid))
}

fn is_on_hero(world: &World, block: Block) -> bool {
    block.distance(world.hero().position()) < wall_radius(world.hero().radius())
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
