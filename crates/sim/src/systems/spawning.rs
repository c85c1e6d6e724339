//! Actors coming and going, and the working out of their variables and stats.

use super::{cast_queue, memory, rooms, scripts, wayfinding};
use crate::cells::{cell_of, middle_of};
use crate::eval;
use crate::eval::{Evaluator, Scope};
use crate::event::{Events, report_fault};
use crate::fault::Fault;
use crate::stage::{ActorId, ActorIndex, ActorRecipe, Life, Stage, meets_walls};
use crate::time::to_ticks;
use crate::world::World;
use glam::{IVec2, Vec2};
use wickmoor_quest::tables::{KindId, MAX_ACTORS, Stat, Tables};

/// Makes an actor appear at the nearest place where it can stand, unless the scene is full.
///
/// Its chart starts with the next delivery of mail.
pub(crate) fn spawn(
    world: &mut World,
    tables: &Tables,
    events: &mut Events,
    recipe: ActorRecipe,
) -> Option<ActorIndex> {
    if world.stage.actors.len() >= MAX_ACTORS {
        report_fault(&mut world.stage, events, Fault::TooManyActors(tables[recipe.kind].name.clone()));
        return None;
    }
    let index = add_actor(&mut world.stage, tables, recipe);
    initialise(world, tables, index);
    Some(index)
}

/// Makes the player's actor appear. It is the hero from the first, so its own variables and stats may speak of `hero`.
pub(super) fn spawn_hero(world: &mut World, tables: &Tables, recipe: ActorRecipe) {
    let index = add_actor(&mut world.stage, tables, recipe);
    world.player.actor = world.stage.actors[index].id;
    initialise(world, tables, index);
}

fn add_actor(stage: &mut Stage, tables: &Tables, recipe: ActorRecipe) -> ActorIndex {
    let kind = &tables[recipe.kind];
    let wanted = kind.snapped(recipe.position);
    let position = if kind.fills_cells() { wanted } else { standing_room(stage, tables, recipe.kind, wanted) };
    let id = ActorId(stage.next_id());
    let index = stage.actors.add(id, ActorRecipe { position, ..recipe }, tables);
    stage.actors[index].room = rooms::room_under(&tables[stage.scene].rooms, tables, &stage.actors[index]);
    index
}

fn initialise(world: &mut World, tables: &Tables, index: ActorIndex) {
    let scope = Scope::of_actor(&world.stage, index);
    for (place, variable) in tables[world.stage.actors[index].kind].vars.iter().enumerate() {
        let remembered = memory::recall(world, tables, &world.stage.actors[index], place);
        let value = remembered.unwrap_or_else(|| eval::exact(world, tables, &variable.start, &scope));
        world.stage.actors[index].variables[place] = value;
    }
    work_out_stats(world, tables, index);
    world.stage.actors[index].refill();
}

fn work_out_stats(world: &mut World, tables: &Tables, index: ActorIndex) {
    let scope = Scope::of_actor(&world.stage, index);
    for stat in Stat::ALL {
        work_out_stat(world, tables, index, stat, &scope);
    }
}

/// Works out one of an actor's stats in its own scope. The hero's has whatever the player's items add.
#[inline]
pub(crate) fn work_out_stat(world: &mut World, tables: &Tables, index: ActorIndex, stat: Stat, scope: &Scope) {
    let kind = &tables[world.stage.actors[index].kind];
    let mut value = eval::number(world, tables, &kind.stats[stat], scope).max(0.0);
    if world.is_hero(index) {
        value = Evaluator::for_rules(world, tables).with_bonuses(stat, value);
    }
    world.stage.actors[index].stats[stat] = value;
}

/// Works out an actor's stats again. Its move begins afresh, at its new speed.
pub(super) fn refresh(world: &mut World, tables: &Tables, index: ActorIndex) {
    let health = world.stage.actors[index].health_gauge();
    let light = world.stage.actors[index].light_gauge();
    work_out_stats(world, tables, index);
    let actor = &mut world.stage.actors[index];
    if actor.is_alive() {
        actor.resume_gauges(health, light);
    }
    actor.course.source = None;
}

/// The nearest position to `wanted` at which an actor of some kind can stand.
pub(crate) fn standing_room(stage: &Stage, tables: &Tables, kind: KindId, wanted: Vec2) -> Vec2 {
    let kind = &tables[kind];
    if tables[stage.scene].turns && kind.body.takes_room() {
        middle_of(nearest_free_cell(stage, tables, wanted))
    } else if meets_walls(kind) {
        stage.walls.nearest_room(wanted, kind.radius)
    } else {
        wanted
    }
}

/// A free cell on the same side of the walls is better than a nearer one beyond them.
fn nearest_free_cell(stage: &Stage, tables: &Tables, wanted: Vec2) -> IVec2 {
    let walls = &stage.walls;
    let is_free = |cell| walls.can_stand_in(cell) && stage.occupant(tables, cell).is_none();
    let in_sight = cell_of(walls.nearest_suitable(wanted, |cell| is_free(cell) && walls.sees(wanted, middle_of(cell))));
    if is_free(in_sight) { in_sight } else { cell_of(walls.nearest_suitable(wanted, is_free)) }
}

/// Marks an actor to leave the list at the end of the tick. The hero and the director cannot be removed.
pub(crate) fn remove(world: &mut World, index: ActorIndex) {
    if index != ActorIndex::DIRECTOR && !world.is_hero(index) {
        cast_queue::cancel_casts(&mut world.stage, index);
        world.stage.actors.set_life(index, Life::Removed);
    }
}

/// Takes away the actors that have been removed, have faded or have expired, and the remnants that have faded.
pub(crate) fn clear_away(world: &mut World, tables: &Tables) {
    let frame = world.stage.frames;
    world.stage.remnants.retain(|remnant| frame < remnant.end_frame);
    if !world.stage.actors.has_leavers() {
        return;
    }
    let mut has_removed = false;
    let mut has_removed_blocker = false;
    let mut referred_to = Vec::new();
    for index in world.other_actors() {
        let actor = &world.stage.actors[index];
        let has_faded =
            actor.death_frame.is_some_and(|died| frame >= died + to_ticks(tables[actor.kind].linger_seconds));
        if has_faded || actor.expiry_tick.is_some_and(|expiry| world.stage.time_ticks >= expiry) {
            remove(world, index);
        }
        let actor = &world.stage.actors[index];
        if actor.life() == Life::Removed && scripts::is_referred_to(world, actor.id) {
            referred_to.push(actor.id);
        } else if actor.life() == Life::Removed {
            has_removed = true;
            has_removed_blocker |= actor.block.is_some();
            wayfinding::note_loss(&mut world.stage, tables, index);
        }
    }
    if has_removed {
        world
            .stage
            .actors
            .retain(|actor| actor.life() != Life::Removed || referred_to.binary_search(&actor.id).is_ok());
    }
    if has_removed_blocker {
        world.stage.follow_blocks(tables);
    }
}
