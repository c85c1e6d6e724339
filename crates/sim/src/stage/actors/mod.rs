//! The list of actors, and the index that finds them by position.
//!
//! An actor's position is private to this module. It changes only through [`Actors`], which updates the index in the
//! same call, so the index cannot be out of date.

mod actor;
mod spatial_index;

pub use actor::{Actor, ActorId, Intent};
pub(crate) use actor::{
    ActorRecipe, Cooldown, Course, CurrentCast, DashMotion, Gauge, KNOCKBACK_DECAY, LastingLine, Life, Shield, Timer,
};

use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};
use spatial_index::SpatialIndex;
use std::ops::{Index, IndexMut};
use wickmoor_quest::tables::SideId;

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

/// The actors of a scene, in the order that they appeared, which is also the order of their ids.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "StoredActors")]
pub struct Actors {
    list: Vec<Actor>,
    map_size: IVec2,
    #[serde(skip)]
    index: SpatialIndex,
}

/// The part of [`Actors`] that is serialised.
#[derive(Deserialize)]
struct StoredActors {
    list: Vec<Actor>,
    map_size: IVec2,
}

impl From<StoredActors> for Actors {
    fn from(stored: StoredActors) -> Actors {
        let mut actors = Actors { list: stored.list, map_size: stored.map_size, index: SpatialIndex::default() };
        actors.rebuild_index();
        actors
    }
}

impl PartialEq for Actors {
    fn eq(&self, other: &Actors) -> bool {
        self.list == other.list && self.map_size == other.map_size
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
        // Ids count up from 1, so an actor is found without a search until one before it has left.
        let original_place = (id.0 as usize).wrapping_sub(1);
        if self.list.get(original_place).is_some_and(|actor| actor.id == id) {
            return Some(ActorIndex(original_place));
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

    /// Adds an actor, whose id must be higher than any before it.
    pub(crate) fn push(&mut self, actor: Actor) -> ActorIndex {
        self.index.push(actor.position, actor.radius);
        self.list.push(actor);
        ActorIndex(self.list.len() - 1)
    }

    /// Takes out the actors that are not to be kept. Every [`ActorIndex`] from before is then meaningless.
    pub(crate) fn retain(&mut self, is_kept: impl FnMut(&Actor) -> bool) {
        self.list.retain(is_kept);
        self.rebuild_index();
    }

    /// Moves an actor, so that it is seen to travel there.
    #[inline]
    pub(crate) fn move_to(&mut self, index: ActorIndex, position: Vec2) {
        self.list[index.0].position = position;
        self.index.relocate(index.0, position);
    }

    /// Puts an actor somewhere else at once, and ends any knockback.
    pub(crate) fn teleport(&mut self, index: ActorIndex, position: Vec2) {
        self.move_to(index, position);
        self[index].previous_position = position;
        self[index].knockback = Vec2::ZERO;
    }

    /// Moves each body in turn to the position that `new_position` gives for it, if it gives one.
    ///
    /// Throughout the pass, neighbours are those of the moment that it began, and are visited in a fixed order. A sum
    /// over them then comes out the same however the actors came to be where they are.
    pub(crate) fn move_all(&mut self, mut new_position: impl FnMut(&Actors, ActorIndex) -> Option<Vec2>) {
        self.rebuild_index();
        let mut has_any_moved = false;
        for index in self.body_indices() {
            if let Some(position) = new_position(self, index) {
                self.list[index.0].position = position;
                has_any_moved = true;
            }
        }
        if has_any_moved {
            for (place, actor) in self.list.iter().enumerate() {
                self.index.relocate(place, actor.position);
            }
        }
    }

    /// Sizes the index for a map. Any size gives right answers, and the map's own gives them quickest.
    pub(in crate::stage) fn fit_to_map(&mut self, map_size: IVec2) {
        if self.map_size != map_size {
            self.map_size = map_size;
            self.rebuild_index();
        }
    }

    /// Visits, in no set order, every actor whose body comes within `reach` of a position, and perhaps others.
    #[inline]
    pub(crate) fn visit_near(&self, position: Vec2, reach: f32, visit: impl FnMut(ActorIndex)) {
        self.visit_some_near(position, reach, usize::MAX, visit);
    }

    /// As [`Actors::visit_near`], but in a dense heap it stops after `most_per_bucket` from each part of the index.
    #[inline]
    pub(crate) fn visit_some_near(
        &self,
        position: Vec2,
        reach: f32,
        most_per_bucket: usize,
        mut visit: impl FnMut(ActorIndex),
    ) {
        self.index.visit_near(position, reach, most_per_bucket, |place| visit(ActorIndex(place)));
    }

    /// The nearest enemy of `side` within `range` of a position that `suits`. Of two as near, the earlier wins.
    pub(crate) fn nearest_enemy(
        &self,
        position: Vec2,
        range: f32,
        side: Option<SideId>,
        suits: impl Fn(&Actor) -> bool,
    ) -> Option<ActorIndex> {
        let mut nearest: Option<ActorIndex> = None;
        let mut nearest_distance_squared = range * range;
        self.visit_near(position, range, |index| {
            let actor = &self[index];
            let distance_squared = actor.position.distance_squared(position);
            let wins_tie = distance_squared == nearest_distance_squared && nearest.is_none_or(|other| index < other);
            if (distance_squared < nearest_distance_squared || wins_tie) && actor.is_enemy_of(side) && suits(actor) {
                nearest = Some(index);
                nearest_distance_squared = distance_squared;
            }
        });
        nearest
    }

    fn rebuild_index(&mut self) {
        self.index.clear(self.map_size);
        for actor in &self.list {
            self.index.push(actor.position, actor.radius);
        }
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
