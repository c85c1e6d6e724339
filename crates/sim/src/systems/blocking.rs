//! Actors that make tiles solid with `blocks`.

use super::spawning;
use crate::cells::cell_of;
use crate::eval::{Evaluator, first_lasting};
use crate::stage::{ActorId, ActorIndex, Block, Slide, Stage, meets_walls, wall_radius};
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

/// The tiles that an actor should block. It never shuts on the hero, or on something pushable.
fn wanted_block(world: &World, tables: &Tables, index: ActorIndex) -> Option<Block> {
    let block = declared_block(world, tables, index)?;
    let actor = &world.stage.actors[index];
    let is_new = actor.block != Some(block);
    let is_held_open = is_new && (is_on_hero(world, block) || is_on_pushable(&world.stage, tables, actor.id, block));
    (!is_held_open).then_some(block)
}

/// The tiles that a living actor's `blocks` asks for.
fn declared_block(world: &World, tables: &Tables, index: ActorIndex) -> Option<Block> {
    let actor = &world.stage.actors[index];
    let mut evaluator = Evaluator::for_rules(world, tables);
    let (size, solid) = first_lasting!(evaluator, index, Lasting::Blocks { size, solid } => (*size, *solid))?;
    let feet = world.stage.handling.slide_of(actor.id).map_or(actor.position(), Slide::blocking_feet);
    (actor.is_alive() && !actor.is_aloft()).then(|| Block::above(feet, size, solid))
}

pub(super) fn is_on_hero(world: &World, block: Block) -> bool {
    block.distance(world.hero().position()) < wall_radius(world.hero().radius())
}

/// Whether another actor that is pushable stands in one of the cells of a block, or is sliding into or out of one.
pub(super) fn is_on_pushable(stage: &Stage, tables: &Tables, owner: ActorId, block: Block) -> bool {
    let is_pushable = |id| stage.actor(id).is_some_and(|actor| actor.is_alive() && tables[actor.kind].is_pushable);
    for other in stage.walls.blocks() {
        if other.owner != owner && other.block.overlaps(block) && is_pushable(other.owner) {
            return true;
        }
    }
    for slide in stage.handling.slides.iter().filter(|slide| slide.thing != owner) {
        let to_other_end = if slide.is_pulled { slide.step } else { -slide.step };
        let solid_end = stage.actor(slide.thing).and_then(|actor| actor.block);
        if solid_end.is_some_and(|solid_end| solid_end.moved_by(to_other_end).overlaps(block)) {
            return true;
        }
    }
    false
}

/// They come out on the hero's side, where followers want to be and enemies can be fought.
pub(super) fn free_shut_in_actors(world: &mut World, tables: &Tables) {
    for index in world.stage.actors.body_indices() {
        let actor = &world.stage.actors[index];
        let kind = &tables[actor.kind];
        let is_shut_in = !world.stage.walls.is_open(cell_of(actor.position())) && !world.stage.is_tumbling(actor.id);
        if is_shut_in && !kind.can_block && meets_walls(kind) && !actor.is_aloft() {
            let towards_hero = actor.position().move_towards(world.hero().position(), 1.0);
            let position = spawning::standing_room(&world.stage, tables, actor.kind, towards_hero);
            world.stage.actors.teleport(index, position);
        }
    }
}
