//! A save slot: which one it is, what it holds, and why it may be of no use.

use super::home::StorageError;
use std::fmt;
use wickmoor_sim::Progress;
use wickmoor_translation::{Phrase, Sentence};

/// How many slots each quest has.
pub(super) const SLOT_COUNT: usize = 3;

/// One of a quest's save slots. It is displayed as the number that the player knows it by, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SlotId {
    index: usize,
}

impl SlotId {
    /// The slot that the player knows as slot 1.
    pub const FIRST: SlotId = SlotId { index: 0 };

    /// Every slot, in order.
    pub(crate) fn all() -> impl Iterator<Item = SlotId> {
        (0..SLOT_COUNT).map(|index| SlotId { index })
    }

    /// The slot at this place, counted from 0, if there is one.
    pub(super) fn from_index(index: usize) -> Option<SlotId> {
        (index < SLOT_COUNT).then_some(SlotId { index })
    }

    /// The slot that is displayed as this text, if there is one.
    pub(super) fn parse(text: &str) -> Option<SlotId> {
        SlotId::all().find(|slot| slot.to_string() == text)
    }

    /// Its place among the slots, counted from 0.
    pub(super) fn index(self) -> usize {
        self.index
    }
}

impl fmt::Display for SlotId {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}", self.index + 1)
    }
}

/// What a slot holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum SlotState {
    #[default]
    Empty,
    Saved(Box<Progress>),
    /// A save that cannot be read now but may be sound, and so is left alone.
    Unreadable,
}

/// Why a slot cannot be played.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.sentence())]
pub enum SlotError {
    /// Its save is in a later format than this program knows.
    Newer(SlotId),
    /// Its files could not be worked on.
    Storage(SlotId, StorageError),
    /// Another copy of the game holds its lock.
    InUse(SlotId),
    /// A new game was asked for, but the save is not the one that the player agreed to overwrite.
    ChangedElsewhere(SlotId),
    /// A new game was asked for, but no copy of the save could be kept.
    NoCopyKept(StorageError),
}

impl SlotError {
    /// What the player is told.
    pub(crate) fn sentence(&self) -> Sentence {
        match self {
            SlotError::Newer(slot) => Phrase::SlotIsNewer.with("number", slot),
            SlotError::Storage(slot, cause) => Phrase::SlotUnusable.with("number", slot).with("cause", cause),
            SlotError::InUse(slot) => Phrase::SlotInUse.with("number", slot),
            SlotError::ChangedElsewhere(slot) => Phrase::SlotJustSaved.with("number", slot),
            SlotError::NoCopyKept(cause) => Phrase::NothingOverwritten.with("cause", cause),
        }
    }
}
