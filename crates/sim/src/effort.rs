//! How much one tick may do, so that no quest can hang the game.

use crate::world::Tick;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Actions, and states entered.
const MAX_DEEDS: usize = 1_000_000;
/// A deed costs as much as looking at this many actors, as `count` and `nearest` do.
pub(crate) const DEED: usize = 50;

/// Atomic only so that it can be spent while the world is being read.
#[derive(Debug, Default)]
pub(crate) struct Effort(AtomicUsize);

impl Clone for Effort {
    fn clone(&self) -> Self {
        Effort::default()
    }
}

impl Effort {
    /// False once the tick has done all it may.
    #[inline]
    pub(crate) fn spend(&self, amount: usize) -> bool {
        let spent = self.0.load(Ordering::Relaxed).saturating_add(amount);
        self.0.store(spent, Ordering::Relaxed);
        spent <= MAX_DEEDS * DEED
    }
}

impl Tick<'_> {
    pub(crate) fn rest(&mut self) {
        if !std::mem::take(&mut self.w.scratch.effort).spend(0) {
            self.fault(format!(
                "a tick can take at most {MAX_DEEDS} actions and transitions; the rest were left undone"
            ));
        }
    }
}
