//! Finding and counting actors by where they are, what they are, and whose side they are on.

use super::census::Roll;
use super::{Actor, ActorIndex, Actors};
use crate::cells::{cell_of, middle_of};
use glam::{IVec2, Vec2};
use wickmoor_quest::tables::{KindId, SideId};

/// The nearest of this many actors, or fewer, is found quickest by looking at each.
const FEW_CANDIDATES: usize = 12;

impl Actors {
    /// Visits, in no set order, every actor whose body comes within `reach` of a position, and perhaps others.
    #[inline]
    pub(crate) fn visit_near(&self, position: Vec2, reach: f32, mut visit: impl FnMut(ActorIndex)) {
        self.index.visit_near(position, reach, |place| visit(ActorIndex(place)));
    }

    /// The actors whose feet are in a cell of the map, in no set order.
    #[inline]
    pub(crate) fn in_cell(&self, cell: IVec2) -> impl Iterator<Item = ActorIndex> {
        let places = self.index.bodies_beside(middle_of(cell));
        places.map(ActorIndex).filter(move |&index| cell_of(self.summary(index).position) == cell)
    }

    /// The actors that are of exactly one of some kinds, living or not. Those of each kind are in order.
    pub(crate) fn of_kinds<'a>(&'a self, kinds: &'a [KindId]) -> impl Iterator<Item = ActorIndex> {
        self.census.of_kinds(kinds).flat_map(|roll| &roll.places).map(|&place| ActorIndex(place))
    }

    /// The number of living actors that are of exactly one of some kinds.
    #[inline]
    pub(crate) fn count_living(&self, kinds: &[KindId]) -> usize {
        self.census.of_kinds(kinds).map(|roll| roll.living_count).sum()
    }

    /// The living actor that is nearest to a position, of those that are of exactly one of some kinds.
    pub(crate) fn nearest_of_kinds(&self, position: Vec2, kinds: &[KindId]) -> Option<ActorIndex> {
        let suits = |actor: &Actor| actor.is_alive() && kinds.binary_search(&actor.kind).is_ok();
        self.nearest(position, f32::INFINITY, self.census.of_kinds(kinds), suits)
    }

    /// The nearest enemy of `side` within `range` of a position that `suits`.
    #[inline]
    pub(crate) fn nearest_enemy(
        &self,
        position: Vec2,
        range: f32,
        side: Option<SideId>,
        suits: impl Fn(&Actor) -> bool,
    ) -> Option<ActorIndex> {
        let rolls = self.census.of_other_sides(side);
        self.nearest(position, range, rolls, |actor| actor.is_enemy_of(side) && suits(actor))
    }

    /// The nearest actor within `range` that `suits`, which only the living on `rolls` may. Of two as near, the earlier
    /// wins.
    #[inline]
    fn nearest<'a>(
        &self,
        position: Vec2,
        range: f32,
        rolls: impl Iterator<Item = &'a Roll> + Clone,
        suits: impl Fn(&Actor) -> bool,
    ) -> Option<ActorIndex> {
        let mut nearest: Option<usize> = None;
        let mut nearest_distance_squared = range * range;
        let mut consider = |place: usize| {
            let distance_squared = self.summaries[place].position.distance_squared(position);
            let wins_tie = distance_squared == nearest_distance_squared && nearest.is_none_or(|other| place < other);
            if (distance_squared < nearest_distance_squared || wins_tie) && suits(&self.list[place]) {
                nearest = Some(place);
                nearest_distance_squared = distance_squared;
            }
            nearest_distance_squared
        };
        if rolls.clone().map(|roll| roll.places.len()).sum::<usize>() <= FEW_CANDIDATES {
            for roll in rolls {
                for &place in &roll.places {
                    consider(place);
                }
            }
        } else {
            let tags = rolls.fold(0, |tags, roll| tags | roll.tag);
            self.index.visit_nearest(position, range.abs(), tags, consider);
        }
        nearest.map(ActorIndex)
    }
}
