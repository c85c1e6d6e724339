//! Who is of each kind and on each side, so that no question about them need look at every actor.

use super::actor::{Actor, ActorId};
use super::spatial_index::Tags;
use wickmoor_quest::tables::{KindId, SideId};

/// The number of tags that stand for sides. The rest stand for kinds.
const SIDE_TAGS: u32 = 16;
/// The slots for each actor in the table of ids.
const SLOTS_PER_ID: usize = 4;

/// The actors of one kind, of one side, or with one need.
#[derive(Clone, Debug, Default)]
pub(super) struct Roll {
    /// Their places in the list, in order. The dead are among them until they leave it.
    pub places: Vec<usize>,
    pub living_count: usize,
    /// What the living ones are tagged with in the spatial index.
    pub tag: Tags,
}

/// The rolls of the kinds and of the sides, by their ids, and of the actors that some step of a tick must visit.
#[derive(Clone, Debug, Default)]
pub(super) struct Census {
    kinds: Vec<Roll>,
    sides: Vec<Roll>,
    pub thinkers: Roll,
    pub possible_blockers: Roll,
    /// The number of actors that are dead, removed, or due to expire.
    leaver_count: usize,
    steerable_count: usize,
}

impl Census {
    pub(super) fn clear(&mut self) {
        for roll in
            self.kinds.iter_mut().chain(&mut self.sides).chain([&mut self.thinkers, &mut self.possible_blockers])
        {
            roll.places.clear();
            roll.living_count = 0;
        }
        self.leaver_count = 0;
        self.steerable_count = 0;
    }

    /// Enters an actor on its rolls.
    pub(super) fn enrol(&mut self, place: usize, actor: &Actor) {
        for roll in self.rolls_of(actor) {
            if roll.places.last() < Some(&place) {
                roll.places.push(place);
            } else {
                roll.places.insert(roll.places.partition_point(|&other| other < place), place);
            }
        }
        self.count_in(actor);
    }

    /// Takes an actor off its rolls.
    pub(super) fn strike_off(&mut self, place: usize, actor: &Actor) {
        for roll in self.rolls_of(actor) {
            if let Ok(found) = roll.places.binary_search(&place) {
                roll.places.remove(found);
            }
        }
        self.count_out(actor);
    }

    /// Adds an actor to the counts, as it is now.
    pub(super) fn count_in(&mut self, actor: &Actor) {
        for roll in self.rolls_of(actor) {
            roll.living_count += usize::from(actor.is_alive());
        }
        self.leaver_count += usize::from(is_leaver(actor));
        self.steerable_count += usize::from(actor.is_steerable);
    }

    /// Takes an actor from the counts, as it is now.
    pub(super) fn count_out(&mut self, actor: &Actor) {
        for roll in self.rolls_of(actor) {
            roll.living_count -= usize::from(actor.is_alive());
        }
        self.leaver_count -= usize::from(is_leaver(actor));
        self.steerable_count -= usize::from(actor.is_steerable);
    }

    pub(super) fn steerable_count(&self) -> usize {
        self.steerable_count
    }

    pub(super) fn has_leavers(&self) -> bool {
        self.leaver_count > 0
    }

    #[inline]
    pub(super) fn of_kinds<'a>(&'a self, kinds: &'a [KindId]) -> impl Iterator<Item = &'a Roll> + Clone {
        kinds.iter().filter_map(|kind| self.kinds.get(kind.index()))
    }

    /// The rolls of every side but one.
    #[inline]
    pub(super) fn of_other_sides(&self, side: Option<SideId>) -> impl Iterator<Item = &Roll> + Clone {
        let own = side.map(SideId::index);
        self.sides.iter().enumerate().filter(move |(id, _)| Some(*id) != own).map(|(_, roll)| roll)
    }

    fn rolls_of(&mut self, actor: &Actor) -> impl Iterator<Item = &mut Roll> {
        let of_kind = roll_at(&mut self.kinds, actor.kind.index(), kind_tag(actor.kind));
        let of_side = actor.side.map(|side| roll_at(&mut self.sides, side.index(), side_tag(side)));
        let thinkers = actor.thinks.then_some(&mut self.thinkers);
        let blockers = actor.can_block.then_some(&mut self.possible_blockers);
        [Some(of_kind), of_side, thinkers, blockers].into_iter().flatten()
    }
}

fn roll_at(rolls: &mut Vec<Roll>, id: usize, tag: Tags) -> &mut Roll {
    if id >= rolls.len() {
        rolls.resize_with(id + 1, Roll::default);
    }
    rolls[id].tag = tag;
    &mut rolls[id]
}

fn is_leaver(actor: &Actor) -> bool {
    !actor.is_alive() || actor.expiry_tick.is_some()
}

/// An actor's tags in the spatial index. The dead have none, since nothing seeks them.
pub(super) fn tags_of(actor: &Actor) -> Tags {
    if actor.is_alive() { kind_tag(actor.kind) | actor.side.map_or(0, side_tag) } else { 0 }
}

fn side_tag(side: SideId) -> Tags {
    1 << (side.0 % SIDE_TAGS)
}

fn kind_tag(kind: KindId) -> Tags {
    1 << (SIDE_TAGS + kind.0 % (Tags::BITS - SIDE_TAGS))
}

/// A guess at each actor's place in the list, by the last bits of its id.
///
/// Of two actors that want one slot the earlier has it, as the hero is early and is asked for most.
#[derive(Clone, Debug, Default)]
pub(super) struct PlaceHints(Vec<Option<u16>>);

impl PlaceHints {
    /// Forgets every place, and makes room for this many.
    pub(super) fn reset(&mut self, actor_count: usize) {
        self.0.clear();
        self.0.resize((actor_count * SLOTS_PER_ID).next_power_of_two(), None);
    }

    pub(super) fn has_room_for(&self, actor_count: usize) -> bool {
        actor_count * SLOTS_PER_ID <= self.0.len()
    }

    pub(super) fn note(&mut self, id: ActorId, place: usize) {
        let slot = self.slot_of(id);
        self.0[slot].get_or_insert(place as u16);
    }

    /// The place to try for an id. With none, no such actor is in the list.
    #[inline]
    pub(super) fn guess(&self, id: ActorId) -> Option<usize> {
        self.0.get(self.slot_of(id))?.map(usize::from)
    }

    #[inline]
    fn slot_of(&self, id: ActorId) -> usize {
        id.0 as usize & self.0.len().wrapping_sub(1)
    }
}
