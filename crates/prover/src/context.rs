//! What every part of one search is given: the model, what has been worked out already, and the time that is left.

use crate::model::Model;
use crate::moves::{Plan, Yard, Yield};
use crate::request::Monitor;
use crate::survey::Ground;
use glam::Vec2;
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, PoisonError};
use web_time::Instant;
use wickmoor_quest::tables::Tables;
use wickmoor_sim::WayOut;

/// A shelf that has come to hold this many values is emptied, which bounds the memory that they take.
const MAX_SHELVED: usize = 2000;
/// Grounds are large, so fewer are kept.
const MAX_GROUNDS: usize = 300;

/// What every part of one search is given.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub model: &'a Model<'a>,
    pub cache: &'a Cache,
    pub deadline: Deadline<'a>,
}

impl<'a> Context<'a> {
    pub(crate) fn tables(self) -> &'a Tables {
        self.model.tables
    }
}

/// The moment at which to give up.
#[derive(Clone, Copy)]
pub(crate) struct Deadline<'a> {
    /// With none, only the amount of work is limited.
    pub instant: Option<Instant>,
    pub monitor: &'a Monitor,
}

impl Deadline<'_> {
    pub(crate) fn has_passed(self) -> bool {
        self.monitor.is_cancelled() || self.instant.is_some_and(|instant| Instant::now() >= instant)
    }

    /// The deadline that leaves only a share of the time that this one does.
    pub(crate) fn share(self, share: f64) -> Self {
        let now = Instant::now();
        let instant = self.instant.map(|instant| now + instant.saturating_duration_since(now).mul_f64(share));
        Deadline { instant, ..self }
    }
}

/// What has been worked out for one model. Each value follows from its key alone, so it never changes an answer.
pub(crate) struct Cache {
    pub grounds: Shelf<Ground>,
    /// The nodes of each area.
    pub areas: Shelf<Vec<u32>>,
    pub ways_out: Shelf<Vec<WayOut>>,
    /// The places where something notices a thing, each with a digest of what is noticed.
    pub sensed_places: Shelf<Vec<(Vec2, u64)>>,
    pub yards: Shelf<Yard>,
    pub plans: Shelf<Plan>,
    pub yields: Shelf<Vec<Yield>>,
}

impl Default for Cache {
    fn default() -> Self {
        Cache {
            grounds: Shelf::new(MAX_GROUNDS),
            areas: Shelf::new(MAX_SHELVED),
            ways_out: Shelf::new(MAX_SHELVED),
            sensed_places: Shelf::new(MAX_SHELVED),
            yards: Shelf::new(MAX_SHELVED),
            plans: Shelf::new(MAX_SHELVED),
            yields: Shelf::new(MAX_SHELVED),
        }
    }
}

/// Values by the digests of what they were worked out from.
pub(crate) struct Shelf<T> {
    values: Mutex<FxHashMap<u128, Arc<T>>>,
    capacity: usize,
}

impl<T> Shelf<T> {
    fn new(capacity: usize) -> Shelf<T> {
        Shelf { values: Mutex::default(), capacity }
    }

    /// The value for a key, which `make` works out if it is not there. Two threads may both do so.
    pub(crate) fn get(&self, key: u128, make: impl FnOnce() -> T) -> Arc<T> {
        // A panic on another thread leaves the map whole.
        let lock = || self.values.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(value) = lock().get(&key) {
            return Arc::clone(value);
        }
        let value = Arc::new(make());
        let mut values = lock();
        if values.len() >= self.capacity {
            values.clear();
        }
        values.insert(key, Arc::clone(&value));
        value
    }
}
