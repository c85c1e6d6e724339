//! What placed things remember: their saved variables, and whether they are gone for good.
//!
//! When a thing first has something to remember, all the things of its kind in its scene are put on a roster in the
//! progress. On entering the scene, `save::roster` finds them again among whatever the quest now places there.

use super::context::ActionContext;
use super::setup::{self, PlacedActor};
use crate::eval::{Evaluator, Scope};
use crate::event::Event;
use crate::save::memory::PlacementMemory;
use crate::save::roster::{RosterEntry, recognise};
use crate::stage::{Actor, ActorId, ActorIndex};
use crate::world::World;
use std::collections::BTreeSet;
use wickmoor_quest::tables::{KeyBasis, Placement, PlacementId, Tables};

impl World {
    /// What a thing that is placed on the floor in play remembers, if it is on the roster.
    pub fn memory_of(&self, placement: PlacementId) -> Option<&PlacementMemory> {
        self.progress.placements.get(self.stage.roster_keys.get(&placement)?)
    }
}

/// Whether a placed thing has gone for good, and so is not to appear.
pub(crate) fn is_gone(world: &World, placed: &PlacedActor) -> bool {
    placed.recipe.placement.and_then(|id| world.memory_of(id)).is_some_and(|memory| memory.gone)
}

/// The value that an actor remembers for one of its variables.
#[inline]
pub(super) fn recall(world: &World, tables: &Tables, actor: &Actor, variable: usize) -> Option<f64> {
    let variable = &tables[actor.kind].vars[variable];
    if !variable.is_saved {
        return None;
    }
    world.memory_of(actor.placement?)?.variables.get(&variable.name).copied()
}

/// Puts in the progress the value that one of an actor's variables has just been given, if it is a saved one.
#[inline]
pub(super) fn note_variable(context: &mut ActionContext, index: ActorIndex, variable: usize) {
    let declared = &context.kind_of(index).vars[variable];
    // Adding 0 turns -0 into 0.
    let value = context.actor(index).variables[variable] + 0.0;
    if declared.is_saved
        && let Some(memory) = memory_to_write(context.world, context.tables, index)
        && memory.variables.get(&declared.name) != Some(&value)
    {
        memory.variables.insert(declared.name.clone(), value);
        context.events.push(Event::Save);
    }
}

/// Notes that an actor has died or is being removed. It stays gone if its `once` holds.
pub(crate) fn note_death_or_removal(context: &mut ActionContext, index: ActorIndex) {
    let once = &context.kind_of(index).once;
    if once.is_some() && context.allows(once, &Scope::of_actor(&context.world.stage, index)) {
        note_gone_for_good(context, index);
    }
}

/// Whether an actor that is going has been noted as gone for good, or is about to be.
pub(super) fn stays_gone(world: &World, tables: &Tables, actor: ActorId) -> bool {
    let Some(index) = world.stage.actors.index_of(actor) else { return false };
    let actor = &world.stage.actors[index];
    let Some(placement) = actor.placement else { return false };
    if world.memory_of(placement).is_some_and(|memory| memory.gone) {
        return true;
    }
    let once = &tables[actor.kind].once;
    once.is_some() && Evaluator::for_observer(world, tables).allows(once, &Scope::of_actor(&world.stage, index))
}

/// Notes that an actor is never to appear again, if it is a placed one.
pub(super) fn note_gone_for_good(context: &mut ActionContext, index: ActorIndex) {
    if let Some(memory) = memory_to_write(context.world, context.tables, index).filter(|memory| !memory.gone) {
        memory.gone = true;
        context.events.push(Event::Save);
    }
}

/// An actor's memory, for which its kind is put on the roster if need be. An actor that was not placed has none.
fn memory_to_write<'a>(world: &'a mut World, tables: &Tables, index: ActorIndex) -> Option<&'a mut PlacementMemory> {
    let actor = &world.stage.actors[index];
    let placement = actor.placement?;
    if !world.stage.roster_keys.contains_key(&placement) {
        let kind_name = &tables[actor.kind].name;
        for entry in present_entries(world, tables).into_iter().filter(|entry| entry.memory.kind == *kind_name) {
            if !world.stage.roster_keys.contains_key(&PlacementId::from_key(&entry.key)) {
                enrol(world, entry);
            }
        }
        // If the tile that spawned it has been changed, it has no key, and is not looked for again.
        world.stage.roster_keys.entry(placement).or_default();
    }
    world.progress.placements.get_mut(world.stage.roster_keys.get(&placement)?)
}

fn enrol(world: &mut World, entry: RosterEntry) {
    world.stage.roster_keys.insert(PlacementId::from_key(&entry.key), entry.key.clone());
    world.progress.placements.insert(entry.key, entry.memory);
}

/// Gives each thing that is placed on the floor in play the memory that is its own, whatever edits have been made.
pub(crate) fn match_roster(world: &mut World, tables: &Tables) {
    world.stage.roster_keys.clear();
    let mut remembered = take_remembered_entries(world, tables);
    if remembered.is_empty() {
        return;
    }
    let mut present = present_entries(world, tables);
    let declared_kinds: BTreeSet<&str> = tables.kinds.iter().map(|kind| kind.name.as_str()).collect();
    let partners = recognise(&remembered, &present, |kind| declared_kinds.contains(kind));
    let mut rostered_kinds = BTreeSet::new();
    for (entry, partner) in present.iter_mut().zip(partners) {
        let Some(partner) = partner else { continue };
        let old = std::mem::take(&mut remembered[partner].memory);
        entry.memory.gone = old.gone;
        entry.memory.variables = old.variables;
        rostered_kinds.insert(entry.memory.kind.clone());
    }
    for orphan in remembered.into_iter().filter(|entry| !entry.memory.is_blank()) {
        world.progress.placements.insert(orphan.key, PlacementMemory { is_withdrawn: true, ..orphan.memory });
    }
    for entry in present.into_iter().filter(|entry| rostered_kinds.contains(&entry.memory.kind)) {
        enrol(world, entry);
    }
}

/// Takes from the progress what it has of the floor in play.
fn take_remembered_entries(world: &mut World, tables: &Tables) -> Vec<RosterEntry> {
    let scene = &tables[world.stage.scene].name;
    let floor_in_play = world.stage.floor;
    let is_here = |key: &str| match Placement::basis_of_key(key, scene) {
        Some(KeyBasis::Tile { floor }) => floor == floor_in_play,
        basis => basis.is_some(),
    };
    let keys: Vec<String> = world.progress.placements.keys().filter(|key| is_here(key)).cloned().collect();
    let taken = keys.iter().filter_map(|key| world.progress.placements.remove_entry(key));
    taken.map(|(key, memory)| entry_of(key, memory, scene)).collect()
}

/// All that is placed on the floor in play, remembering nothing.
fn present_entries(world: &World, tables: &Tables) -> Vec<RosterEntry> {
    let mut entries = Vec::new();
    for placed in setup::placed_actors(&world.stage, tables) {
        let memory = PlacementMemory {
            kind: tables[placed.recipe.kind].name.clone(),
            fingerprint: format!("{:016x}", placed.fingerprint),
            position: placed.recipe.position,
            ..PlacementMemory::default()
        };
        entries.push(entry_of(placed.key.into_owned(), memory, &tables[world.stage.scene].name));
    }
    entries
}

fn entry_of(key: String, memory: PlacementMemory, scene: &str) -> RosterEntry {
    RosterEntry { has_identity: Placement::basis_of_key(&key, scene) == Some(KeyBasis::Identity), key, memory }
}
