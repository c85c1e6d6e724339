//! The list of actors, and the indexes that find them by position, kind, side and id.
//!
//! An actor's position, life and side change only through [`Actors`], which updates the indexes in the same call, so
//! they cannot be out of date. They follow from the list, and are neither saved nor compared.

mod actor;
mod census;
mod recipe;
mod records;
mod search;
mod spatial_index;
mod summary;

pub use actor::{Actor, ActorId};
pub(crate) use actor::{KNOCKBACK_DECAY, Life, Wakefulness};
pub(crate) use recipe::ActorRecipe;
pub use records::Intent;
pub(crate) use records::{Cooldown, CurrentCast, DashMotion, Gauge, LastingLine, Shield, Timer};
pub(crate) use summary::ActorSummary;

use crate::workspace::Workspace;
use census::{Census, PlaceHints, tags_of};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use spatial_index::SpatialIndex;
use std::ops::{Index, IndexMut};
use wickmoor_quest::tables::{MAX_ACTORS, SideId, Tables};

/// An actor's place in the list. Actors leave the list only at the end of a tick, so it holds until then. Anything
/// that is kept for longer holds an [`ActorId`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ActorIndex(usize);

impl ActorIndex {
    /// The scene's director, which is the first actor to appear and never leaves.
    pub(crate) const DIRECTOR: ActorIndex = ActorIndex(0);

    /// The number of actors that come before this one.
    pub(crate) fn ordinal(self) -> usize {
        self.0
    }
}

/// An [`ActorIndex`] in two bytes, for long lists.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ShortIndex(u16);

const _: () = assert!(MAX_ACTORS < u16::MAX as usize);

impl From<ActorIndex> for ShortIndex {
    fn from(index: ActorIndex) -> ShortIndex {
        ShortIndex(index.0 as u16)
    }
}

impl From<ShortIndex> for ActorIndex {
    fn from(index: ShortIndex) -> ActorIndex {
        ActorIndex(index.0.into())
    }
}

/// The actors of a scene, in the order that they appeared, which is also the order of their ids.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "StoredActors")]
pub struct Actors {
    list: Vec<Actor>,
    /// One for each actor.
    #[serde(skip)]
    summaries: Vec<ActorSummary>,
    #[serde(skip)]
    index: SpatialIndex,
    #[serde(skip)]
    census: Census,
    #[serde(skip)]
    hints: PlaceHints,
    /// No actor before this place is still to be started.
    #[serde(skip)]
    first_newcomer: usize,
    /// Actors that have left, whose lists newcomers take over so as not to allocate.
    #[serde(skip)]
    departed: Workspace<Vec<Actor>>,
}

/// The part of [`Actors`] that is serialised.
#[derive(Deserialize)]
struct StoredActors {
    list: Vec<Actor>,
}

impl From<StoredActors> for Actors {
    fn from(stored: StoredActors) -> Actors {
        let mut actors = Actors { list: stored.list, ..Actors::default() };
        actors.rebuild_indexes();
        actors
    }
}

impl PartialEq for Actors {
    fn eq(&self, other: &Actors) -> bool {
        self.list == other.list
    }
}

impl Actors {
    /// Every actor, in order.
    pub fn iter(&self) -> std::slice::Iter<'_, Actor> {
        self.list.iter()
    }

    /// Every actor, in order, as a slice.
    pub fn as_slice(&self) -> &[Actor] {
        &self.list
    }

    /// The number of actors, living or not.
    pub fn len(&self) -> usize {
        self.list.len()
    }

    /// Whether there are no actors, which is so only while a scene is being set up.
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// The actor with an id, if it is still in the scene.
    #[inline]
    pub fn get(&self, id: ActorId) -> Option<&Actor> {
        self.index_of(id).map(|index| &self[index])
    }

    #[inline]
    pub(crate) fn index_of(&self, id: ActorId) -> Option<ActorIndex> {
        let guess = self.hints.guess(id)?;
        if self.list[guess].id == id {
            return Some(ActorIndex(guess));
        }
        self.list.binary_search_by_key(&id, |actor| actor.id).map(ActorIndex).ok()
    }

    /// The index of each actor that is here now. It does not borrow the list, and leaves out actors added later.
    pub(crate) fn indices(&self) -> impl DoubleEndedIterator<Item = ActorIndex> + use<> {
        (0..self.list.len()).map(ActorIndex)
    }

    /// As [`Actors::indices`], but without the director, which has no body.
    pub(crate) fn body_indices(&self) -> impl Iterator<Item = ActorIndex> + use<> {
        (ActorIndex::DIRECTOR.0 + 1..self.list.len()).map(ActorIndex)
    }

    pub(crate) fn indexed(&self) -> impl Iterator<Item = (ActorIndex, &Actor)> {
        self.list.iter().enumerate().map(|(place, actor)| (ActorIndex(place), actor))
    }

    pub(crate) fn iter_mut(&mut self) -> std::slice::IterMut<'_, Actor> {
        self.list.iter_mut()
    }

    /// The summary of each actor, in order.
    #[inline]
    pub(crate) fn summaries(&self) -> &[ActorSummary] {
        &self.summaries
    }

    #[inline]
    pub(crate) fn summary(&self, index: ActorIndex) -> &ActorSummary {
        &self.summaries[index.0]
    }

    /// One of the actors whose charts have conditions or timers, by its order among them.
    #[inline]
    pub(crate) fn thinker(&self, ordinal: usize) -> Option<ActorIndex> {
        self.census.thinkers.places.get(ordinal).copied().map(ActorIndex)
    }

    /// One of the actors that may block tiles, by its order among them.
    pub(crate) fn possible_blocker(&self, ordinal: usize) -> Option<ActorIndex> {
        self.census.possible_blockers.places.get(ordinal).copied().map(ActorIndex)
    }

    /// The actors that have appeared since this was last called. Every one whose chart has not started is among them.
    pub(crate) fn take_newcomers(&mut self) -> impl Iterator<Item = ActorIndex> + use<> {
        let first = std::mem::replace(&mut self.first_newcomer, self.list.len());
        (first..self.list.len()).map(ActorIndex)
    }

    /// Whether any actor is dead, removed, or due to expire.
    pub(crate) fn has_leavers(&self) -> bool {
        self.census.has_leavers()
    }

    /// The actors that have a move that obeys the player.
    pub(crate) fn steerable_mut(&mut self) -> impl Iterator<Item = &mut Actor> {
        self.list.iter_mut().filter(|actor| actor.is_steerable).take(self.census.steerable_count())
    }

    /// Adds a new actor, whose id must be higher than any before it.
    pub(crate) fn add(&mut self, id: ActorId, recipe: ActorRecipe, tables: &Tables) -> ActorIndex {
        /// When the departed run out, one copy is made for this many actors, so that they seldom run out again.
        const ACTORS_PER_SPARE: usize = 16;

        if self.departed.len() == 1 {
            for _ in 0..self.list.len() / ACTORS_PER_SPARE {
                let spare = self.departed[0].clone();
                self.departed.push(spare);
            }
        }
        let blank = self.departed.pop().map_or_else(Actor::default, Actor::into_blank);
        self.push(blank.made_from(id, recipe, tables))
    }

    /// Adds an actor, whose id must be higher than any before it.
    pub(crate) fn push(&mut self, actor: Actor) -> ActorIndex {
        let place = self.list.len();
        self.list.push(actor);
        if self.index.suits(self.list.len()) && self.hints.has_room_for(self.list.len()) {
            self.enter_in_indexes(place);
        } else {
            self.rebuild_indexes();
        }
        ActorIndex(place)
    }

    /// Takes out the actors that are not to be kept. Every [`ActorIndex`] from before is then meaningless.
    pub(crate) fn retain(&mut self, mut is_kept: impl FnMut(&Actor) -> bool) {
        self.departed.extend(self.list.extract_if(.., |actor| !is_kept(actor)));
        self.rebuild_indexes();
    }

    pub(crate) fn set_life(&mut self, index: ActorIndex, life: Life) {
        let actor = &mut self.list[index.0];
        let old_tags = tags_of(actor);
        self.census.count_out(actor);
        actor.life = life;
        self.summaries[index.0] = ActorSummary::of(actor);
        self.census.count_in(actor);
        if tags_of(actor) != old_tags {
            self.index.retag(index.0, tags_of(actor));
        }
    }

    pub(crate) fn set_side(&mut self, index: ActorIndex, side: Option<SideId>) {
        self.enrol_afresh(index, |actor| actor.side = side);
    }

    pub(crate) fn set_aloft(&mut self, index: ActorIndex, is_aloft: bool) {
        self.list[index.0].is_aloft = is_aloft;
        self.summaries[index.0].is_aloft = is_aloft;
    }

    /// Makes an actor a summon that fights on a side.
    pub(crate) fn enlist(&mut self, index: ActorIndex, side: Option<SideId>, expiry_tick: Option<u64>) {
        self.enrol_afresh(index, |actor| {
            actor.is_summon = true;
            actor.side = side;
            actor.expiry_tick = expiry_tick;
        });
    }

    /// Moves an actor, so that it is seen to travel there.
    #[inline]
    pub(crate) fn move_to(&mut self, index: ActorIndex, position: Vec2) {
        self.list[index.0].position = position;
        self.summaries[index.0].position = position;
        self.index.relocate(index.0, position);
    }

    /// Puts an actor somewhere else at once, and ends any knockback. Its way is then planned afresh.
    pub(crate) fn teleport(&mut self, index: ActorIndex, position: Vec2) {
        self.move_to(index, position);
        self[index].previous_position = position;
        self[index].knockback = Vec2::ZERO;
        self[index].course.way = Default::default();
    }

    /// Makes a change to an actor that may put it on other rolls.
    fn enrol_afresh(&mut self, index: ActorIndex, change: impl FnOnce(&mut Actor)) {
        let actor = &mut self.list[index.0];
        self.census.strike_off(index.0, actor);
        change(actor);
        self.summaries[index.0] = ActorSummary::of(actor);
        self.census.enrol(index.0, actor);
        self.index.retag(index.0, tags_of(actor));
    }

    fn rebuild_indexes(&mut self) {
        let count = self.list.len();
        if self.index.suits(count) {
            self.index.clear();
        } else {
            self.index = SpatialIndex::with_room_for(count);
        }
        self.summaries.clear();
        self.census.clear();
        self.hints.reset(count);
        self.first_newcomer = self.list.iter().position(|actor| actor.life == Life::New).unwrap_or(count);
        for place in 0..count {
            self.enter_in_indexes(place);
        }
    }

    fn enter_in_indexes(&mut self, place: usize) {
        let actor = &self.list[place];
        self.index.push(actor.position, actor.radius, tags_of(actor));
        self.summaries.push(ActorSummary::of(actor));
        self.census.enrol(place, actor);
        self.hints.note(actor.id, place);
    }
}

impl Index<ActorIndex> for Actors {
    type Output = Actor;

    #[inline]
    fn index(&self, index: ActorIndex) -> &Actor {
        &self.list[index.0]
    }
}

impl IndexMut<ActorIndex> for Actors {
    #[inline]
    fn index_mut(&mut self, index: ActorIndex) -> &mut Actor {
        &mut self.list[index.0]
    }
}

impl<'a> IntoIterator for &'a Actors {
    type Item = &'a Actor;
    type IntoIter = std::slice::Iter<'a, Actor>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
