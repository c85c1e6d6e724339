//! The lattices and distance fields that a thread keeps from one question to the next.

use super::demand::GOAL_COUNT;
use super::districts::Districts;
use super::ground::{Ground, GroundKey};
use super::lattice::{Lattice, Root};
use super::regions::Regions;
use super::search::Search;
use super::steps::StepCounts;
use super::survey::{Survey, size_of};
use glam::IVec2;
use std::cell::RefCell;

/// On a large map fewer lattices and fields are kept, so that each sort covers about this many nodes in all.
const KEPT_NODES: usize = 16 << 20;
const LEAST_KEPT: usize = 4;

thread_local! {
    static CACHE: RefCell<Cache> = RefCell::default();
}

#[derive(Default)]
struct Cache {
    grounds: Shelf<GroundKey, (Survey, Regions)>,
    districts: Districts,
    fields: Fields,
    own_search: Search,
    step_counts: StepCounts,
}

/// The lattice of one ground, with the means of searching it.
pub(super) struct Pathfinder<'a> {
    pub lattice: Lattice<'a>,
    pub regions: &'a mut Regions,
    pub districts: &'a mut Districts,
    pub fields: &'a mut Fields,
    /// The search for one seeker alone, which begins afresh each time.
    pub own_search: &'a mut Search,
    pub step_counts: &'a mut StepCounts,
}

/// Lends the pathfinder for a ground to `ask`.
#[inline]
pub(super) fn consult<T>(ground: &Ground, ask: impl FnOnce(&mut Pathfinder) -> T) -> T {
    CACHE.with_borrow_mut(|cache| {
        let place = match cache.grounds.find(ground.key()) {
            Some(place) => place,
            None => cache.add(ground),
        };
        let (survey, regions) = &mut cache.grounds.values[place];
        ask(&mut Pathfinder {
            lattice: Lattice { ground, survey },
            regions,
            districts: &mut cache.districts,
            fields: &mut cache.fields,
            own_search: &mut cache.own_search,
            step_counts: &mut cache.step_counts,
        })
    })
}

impl Cache {
    /// Begins on a new ground. Room for all its fields is made now, so that no later tick has to allocate.
    #[cold]
    fn add(&mut self, ground: &Ground) -> usize {
        let size = size_of(ground);
        let place = self.grounds.claim(ground.key(), kept_count(size));
        let (mut survey, mut regions) = std::mem::take(&mut self.grounds.values[place]);
        survey.reset(ground);
        regions.reset(size);
        let mut latest_first = self.grounds.keys.iter().map(|&(_, other)| &self.grounds.values[other].0);
        if let Some(earlier) = latest_first.find(|other| survey.is_akin_to(other)) {
            survey.learn_from(earlier, ground);
        }
        self.grounds.values[place] = (survey, regions);
        self.districts.reserve(ground.walls.size());
        self.own_search.reserve(size);
        self.fields.0.fill(kept_count(size));
        for field in &mut self.fields.0.values {
            field.reserve(size);
        }
        place
    }
}

/// How many lattices, and how many fields, are kept when they are of this size.
fn kept_count(size: IVec2) -> usize {
    (KEPT_NODES / size.element_product() as usize).clamp(LEAST_KEPT, GOAL_COUNT)
}

/// The distance fields that were used last.
#[derive(Default)]
pub(super) struct Fields(Shelf<(GroundKey, Root), Search>);

impl Fields {
    /// The field of a root, if it is still kept.
    #[inline]
    pub(super) fn find(&mut self, lattice: &Lattice, root: Root) -> Option<&mut Search> {
        let place = self.0.find((lattice.ground.key(), root))?;
        Some(&mut self.0.values[place])
    }

    /// The field of a root, which is begun if it is not kept.
    #[inline]
    pub(super) fn find_or_begin(&mut self, lattice: &mut Lattice, root: Root) -> &mut Search {
        let key = (lattice.ground.key(), root);
        if let Some(place) = self.0.find(key) {
            return &mut self.0.values[place];
        }
        let place = self.0.claim(key, kept_count(lattice.size()));
        self.0.values[place].begin(lattice, root, None);
        &mut self.0.values[place]
    }
}

/// Values by their keys, of which the one that was used longest ago gives up its place to a new one.
struct Shelf<Key, Value> {
    /// Each key with its place in `values`. The one that was used last comes first.
    keys: Vec<(Option<Key>, usize)>,
    values: Vec<Value>,
}

impl<Key, Value> Default for Shelf<Key, Value> {
    fn default() -> Self {
        Shelf { keys: Vec::new(), values: Vec::new() }
    }
}

impl<Key: Copy + PartialEq, Value: Default> Shelf<Key, Value> {
    #[inline]
    fn find(&mut self, key: Key) -> Option<usize> {
        let age = self.keys.iter().position(|(kept, _)| *kept == Some(key))?;
        if age > 0 {
            self.keys[..=age].rotate_right(1);
        }
        Some(self.keys[0].1)
    }

    /// Gives a key the place of the last of the `count` latest keys. The value there is left as it was.
    fn claim(&mut self, key: Key, count: usize) -> usize {
        self.fill((self.keys.len() + 1).min(count));
        let age = self.keys.len().min(count) - 1;
        self.keys[age].0 = Some(key);
        self.keys[..=age].rotate_right(1);
        self.keys[0].1
    }

    /// Adds places that have no key, until there are at least `count`.
    fn fill(&mut self, count: usize) {
        while self.keys.len() < count {
            self.keys.push((None, self.values.len()));
            self.values.push(Value::default());
        }
    }
}
