//! The parts of a lattice that are joined, which say at once that there is no way.
//!
//! A region is marked out only after a search has failed, so a map on which everyone can arrive pays nothing for them.
//! Even then it is left unmarked if the districts and the network give the same answer for less.

use super::districts::Districts;
use super::lattice::{Lattice, Root, each_link};
use super::network::Network;
use super::node_map::NodeMap;
use super::search::Search;
use glam::{IVec2, ivec2};
use std::collections::VecDeque;
use wickmoor_tilemap::DIRECTIONS;

/// The number of a node whose region has not been marked out.
const UNMARKED: u32 = 0;
/// How many answers of [`Regions::nearest`] are kept.
const KEPT_APPROACHES: usize = 32;

/// The regions of one lattice that have been marked out so far.
#[derive(Default)]
pub(super) struct Regions {
    /// The region of each node, counted from 1.
    numbers: NodeMap<u32>,
    /// The least and the greatest coordinates in each region.
    bounds: Vec<[IVec2; 2]>,
    pending: VecDeque<IVec2>,
    region_approaches: Approaches,
    district_approaches: Approaches,
    network: Network,
    /// The edition of the districts that was last tried on this lattice, and whether it holds here.
    district_edition: u64,
    do_districts_hold: bool,
    /// Whether the districts have been marked out for this lattice. That is done once, so that two cannot vie for them.
    has_renewed_districts: bool,
}

/// The latest answers to which node of a region, or of a district, is nearest to a goal.
#[derive(Default)]
struct Approaches([Approach; KEPT_APPROACHES]);

#[derive(Clone, Copy, Default)]
struct Approach {
    number: u32,
    goal: IVec2,
    nearest: IVec2,
}

impl Approaches {
    fn get_or_find(&mut self, number: u32, goal: IVec2, find: impl FnOnce() -> IVec2) -> IVec2 {
        let hash = goal.as_uvec2().dot([7, 13].into()).wrapping_add(number);
        let kept = &mut self.0[hash as usize % KEPT_APPROACHES];
        if kept.number != number || kept.goal != goal {
            *kept = Approach { number, goal, nearest: find() };
        }
        kept.nearest
    }
}

impl Regions {
    pub(super) fn reset(&mut self, size: IVec2) {
        self.numbers.reset(size);
        self.bounds.clear();
        self.region_approaches = Approaches::default();
        self.network.reset(size);
        self.district_edition = 0;
        self.do_districts_hold = false;
        self.has_renewed_districts = false;
    }

    /// Whether it is known that there is no way between a node and a root.
    #[inline]
    pub(super) fn are_apart(
        &mut self,
        lattice: &mut Lattice,
        districts: &mut Districts,
        start: IVec2,
        root: Root,
    ) -> bool {
        let has_districts = self.can_use(lattice, districts);
        let mut are_apart = has_districts || !self.bounds.is_empty();
        if are_apart {
            let region = self.numbers.get(start);
            let district = districts.number_at(lattice.cell_under(start));
            lattice.visit_seeds(root, |lattice, seed, _| {
                let is_in_other_district = has_districts && districts.number_at(lattice.cell_under(seed)) != district;
                are_apart &= is_in_other_district || self.numbers.get(seed) != region;
            });
        }
        are_apart
    }

    /// Marks out the districts for this lattice's own walls, since a door may have shut and parted one.
    pub(super) fn renew_districts(&mut self, lattice: &Lattice, districts: &mut Districts) {
        if !self.has_renewed_districts {
            self.has_renewed_districts = true;
            districts.mark_out(lattice.ground.walls);
        }
    }

    /// Whether the districts hold for this lattice.
    #[inline]
    fn can_use(&mut self, lattice: &Lattice, districts: &mut Districts) -> bool {
        if self.district_edition != districts.edition {
            self.district_edition = districts.edition;
            self.do_districts_hold = districts.stretch_to(lattice.ground.walls);
            self.district_approaches = Approaches::default();
            self.network.reset(lattice.size());
        }
        self.do_districts_hold
    }

    /// Marks out the regions of a root, from which a search has reached all that it could.
    pub(super) fn mark_root(&mut self, lattice: &mut Lattice, root: Root) {
        lattice.visit_seeds(root, |lattice, seed, _| {
            self.mark(lattice, seed);
        });
    }

    /// The node that is nearest to a goal, of those that can be walked to from `start`, which must be open.
    pub(super) fn nearest(
        &mut self,
        lattice: &mut Lattice,
        districts: &mut Districts,
        search: &mut Search,
        start: IVec2,
        goal: IVec2,
    ) -> IVec2 {
        // A region lies within a district, so the district's nearest node is the region's too if it can be walked to.
        if self.numbers.get(start) == UNMARKED
            && let Some(nearest) = self.nearest_in_district(lattice, districts, start, goal)
            && self.numbers.get(nearest) == UNMARKED
            && self.network.joins(lattice, search, districts.number_at(lattice.cell_under(start)), [start, nearest])
        {
            return nearest;
        }
        let region = self.mark(lattice, start);
        let bounds = self.bounds[region as usize - 1];
        let find = || find_nearest(bounds, goal, |node| self.numbers.get(node) == region);
        self.region_approaches.get_or_find(region, goal, find)
    }

    /// The open node that is nearest to a goal, of those in the same district as `start`.
    fn nearest_in_district(
        &mut self,
        lattice: &mut Lattice,
        districts: &mut Districts,
        start: IVec2,
        goal: IVec2,
    ) -> Option<IVec2> {
        let start_cell = lattice.cell_under(start);
        let is_goal_in_district = districts.number_at(lattice.cell_under(goal)) == districts.number_at(start_cell);
        if is_goal_in_district || !self.can_use(lattice, districts) {
            self.renew_districts(lattice, districts);
        }
        if !self.can_use(lattice, districts) {
            return None;
        }
        let district = districts.number_at(start_cell);
        let [low, high] = districts.bounds_of(district);
        let scale = lattice.nodes_per_tile() as i32;
        let bounds = [low * scale, (high + 1) * scale - 1];
        let is_member = |node| districts.number_at(lattice.cell_under(node)) == district && lattice.is_open(node);
        Some(self.district_approaches.get_or_find(district, goal, || find_nearest(bounds, goal, is_member)))
    }

    /// The number of a node's region, which is marked out if it has not been.
    fn mark(&mut self, lattice: &mut Lattice, start: IVec2) -> u32 {
        if self.numbers.get(start) != UNMARKED {
            return self.numbers.get(start);
        }
        let region = self.bounds.len() as u32 + 1;
        let mut bounds = [start; 2];
        *self.numbers.get_mut(start) = region;
        self.pending.push_back(start);
        while let Some(node) = self.pending.pop_front() {
            bounds = [bounds[0].min(node), bounds[1].max(node)];
            for bit in each_link(lattice.links(node)) {
                let number = self.numbers.get_mut(node + DIRECTIONS[bit]);
                if *number == UNMARKED {
                    *number = region;
                    self.pending.push_back(node + DIRECTIONS[bit]);
                }
            }
        }
        self.bounds.push(bounds);
        region
    }
}

/// The member that is nearest to a goal. Of equally near ones it is the first by rows, whatever the bounds are.
///
/// It looks in growing rings round the point of the members' bounds that is nearest to the goal.
fn find_nearest([low, high]: [IVec2; 2], goal: IVec2, mut is_member: impl FnMut(IVec2) -> bool) -> IVec2 {
    let centre = goal.clamp(low, high);
    let mut nearest = centre;
    let mut least_gap = i32::MAX;
    for ring in 0..=(high - low).max_element() {
        if centre.distance_squared(goal) + ring * ring > least_gap {
            break;
        }
        for along in -ring..=ring {
            for offset in [ivec2(along, -ring), ivec2(along, ring), ivec2(-ring, along), ivec2(ring, along)] {
                let node = (centre + offset).clamp(low, high);
                let gap = node.distance_squared(goal);
                if (gap, node.y, node.x) < (least_gap, nearest.y, nearest.x) && is_member(node) {
                    least_gap = gap;
                    nearest = node;
                }
            }
        }
    }
    nearest
}
