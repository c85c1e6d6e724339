//! Chance that falls as it is told to, so that each way can be tried.

use std::sync::atomic::{AtomicBool, Ordering};

/// One of some number of ways for every `pick`, `dice` and `random` to fall. Between them they take in both extremes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Luck {
    /// Which way it is, from 0.
    pub way: u32,
    /// How many ways there are.
    pub way_count: u32,
}

impl Luck {
    /// Which of some outcomes comes up, from 0.
    pub(crate) fn outcome_among(self, count: usize) -> usize {
        if count <= self.way_count as usize {
            self.way as usize % count.max(1)
        } else {
            (self.share() * (count - 1) as f64).round() as usize
        }
    }

    /// How far through a range it falls, from 0 to 1.
    pub(crate) fn share(self) -> f64 {
        f64::from(self.way) / f64::from(self.way_count.max(2) - 1)
    }
}

/// The luck that a world has been given, and whether anything has gone by it. That is atomic only so that it can be
/// noted while the world is being read.
#[derive(Debug, Default)]
pub(crate) struct LuckMeter {
    luck: Option<Luck>,
    is_consulted: AtomicBool,
}

impl Clone for LuckMeter {
    fn clone(&self) -> Self {
        LuckMeter { luck: self.luck, is_consulted: AtomicBool::new(self.was_consulted()) }
    }
}

impl LuckMeter {
    pub(crate) fn new(luck: Luck) -> LuckMeter {
        LuckMeter { luck: Some(luck), is_consulted: AtomicBool::new(false) }
    }

    /// The luck that takes the place of the random generator, if there is one.
    pub(crate) fn consult(&self) -> Option<Luck> {
        let luck = self.luck?;
        self.is_consulted.store(true, Ordering::Relaxed);
        Some(luck)
    }

    pub(crate) fn was_consulted(&self) -> bool {
        self.is_consulted.load(Ordering::Relaxed)
    }
}
