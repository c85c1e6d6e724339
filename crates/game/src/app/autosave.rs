//! What is saved during play, and when.
//!
//! A dialogue or a fade may have taken a price and not yet given the goods. So what is saved is the *settled* progress:
//! that of the last moment at which the world was at rest.

use crate::storage::{Saves, SlotId};
use wickmoor_sim::{Progress, World};

/// The least time between two writes during play.
const WRITE_INTERVAL_SECONDS: f64 = 1.0;

/// The slot that is being played, and what is to go in it.
pub(super) struct Autosave {
    slot: SlotId,
    settled_progress: Progress,
    /// Whether the world has had a change worth keeping since it was last at rest.
    has_unsettled_change: bool,
    /// Whether `settled_progress` has a change that has not been written.
    has_unwritten_change: bool,
    next_write_at_seconds: f64,
}

impl Autosave {
    /// The autosave of a game that begins from `progress`.
    pub(super) fn new(slot: SlotId, progress: Progress) -> Autosave {
        Autosave {
            slot,
            settled_progress: progress,
            has_unsettled_change: false,
            has_unwritten_change: false,
            next_write_at_seconds: f64::NEG_INFINITY,
        }
    }

    /// Looks at the world after a tick. `has_changed` says whether anything worth keeping changed in that tick.
    pub(super) fn observe(&mut self, world: &World, has_changed: bool) {
        if has_changed {
            self.has_unsettled_change = true;
        }
        if self.has_unsettled_change && world.is_at_rest() {
            self.settled_progress.clone_from(world.progress());
            self.has_unsettled_change = false;
            self.has_unwritten_change = true;
        }
    }

    /// Takes all that can be taken from the world as it stands: its progress if it is at rest, and the time played.
    pub(super) fn catch_up(&mut self, world: &World) {
        self.observe(world, true);
        self.settled_progress.ticks_played = world.progress().ticks_played;
    }

    /// Begins a write if there is a change to write, and the last write is neither under way nor too recent.
    pub(super) fn write_if_due(&mut self, saves: &mut Saves, now_seconds: f64) {
        if self.has_unwritten_change && now_seconds >= self.next_write_at_seconds && !saves.is_writing() {
            self.next_write_at_seconds = now_seconds + WRITE_INTERVAL_SECONDS;
            self.write(saves);
        }
    }

    /// Begins to write the settled progress.
    pub(super) fn write(&mut self, saves: &mut Saves) {
        self.has_unwritten_change = false;
        saves.begin_save(self.slot, &self.settled_progress);
    }
}
