//! One quest's save slots: what each holds, which is being played, and the save that is being written.

use super::home::{Home, StorageError};
use super::identity::Identity;
use super::slot::{SLOT_COUNT, SlotError, SlotId, SlotState};
use super::slot_files::{SlotFiles, WriteOutcome};
use std::path::PathBuf;
use wickmoor_base::files::Guard;
use wickmoor_base::jobs::{Crash, Runner, Worker, once};
use wickmoor_sim::Progress;
use wickmoor_translation::{Phrase, Sentence};

/// The file that holds the number of the slot that was last played.
const LAST_PLAYED_FILE: &str = "last-played.txt";

/// Something that has happened to the saves, of which the player must be told. Play goes on.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.sentence())]
pub enum SaveNotice {
    /// A slot could not be read, and is left alone.
    Unusable(SlotError),
    /// A slot's save, and perhaps the copy before it, could not be decoded.
    Damaged {
        /// The slot that held it.
        slot: SlotId,
        /// The new name of each damaged file.
        set_aside_as: Vec<String>,
        /// Whether the copy before it is good.
        has_earlier_copy: bool,
    },
    /// When a slot came to be written, it held something other than what the game had put there.
    ChangedElsewhere {
        /// The slot that was being written.
        slot: SlotId,
        /// The new name of what was found there.
        set_aside_as: String,
    },
    /// A save could not be written, and the slot is as it was.
    NotSaved(StorageError),
    /// Writing a save panicked.
    WriterCrashed(Crash),
}

impl SaveNotice {
    /// What the player is told.
    pub(crate) fn sentence(&self) -> Sentence {
        match self {
            SaveNotice::Unusable(error) => error.sentence(),
            SaveNotice::Damaged { slot, set_aside_as, has_earlier_copy } => {
                let phrase = if *has_earlier_copy { Phrase::SaveRestored } else { Phrase::SaveDamaged };
                phrase.with("number", slot).with("file", set_aside_as.join(", "))
            }
            SaveNotice::ChangedElsewhere { slot, set_aside_as } => {
                Phrase::SaveChanged.with("number", slot).with("file", set_aside_as)
            }
            SaveNotice::NotSaved(cause) => Phrase::NotSaved.with("cause", cause),
            SaveNotice::WriterCrashed(cause) => Phrase::NotSaved.with("cause", cause),
        }
    }
}

/// The save slots of one quest.
///
/// Saves are written in the background. Whatever goes wrong is gathered for [`Saves::take_notices`].
pub struct Saves {
    home: Home,
    folder: PathBuf,
    slots: [SlotState; SLOT_COUNT],
    last_played: Option<SlotId>,
    /// Held while a slot is played.
    lock: Option<Guard>,
    writer: Worker<WriteOutcome>,
    notices: Vec<SaveNotice>,
}

impl Saves {
    /// Reads the slots of the quest that has this identity.
    pub fn open(home: &Home, identity: &Identity) -> Saves {
        let mut saves = Saves::unread(home, identity);
        saves.read_all();
        saves
    }

    /// The progress in a slot, if it holds a save.
    pub fn progress(&self, slot: SlotId) -> Option<&Progress> {
        match self.state(slot) {
            SlotState::Saved(progress) => Some(progress),
            SlotState::Empty | SlotState::Unreadable => None,
        }
    }

    /// Begins to write a save, after waiting for any that is still being written.
    pub fn begin_save(&mut self, slot: SlotId, progress: &Progress) {
        self.wait_for_write();
        if self.progress(slot) == Some(progress) {
            return;
        }
        let files = self.files(slot);
        let expected = self.progress(slot).cloned();
        let progress = progress.clone();
        self.writer.start(once(move || files.write(progress, expected.as_ref())));
    }

    /// Waits until no save is being written.
    pub fn wait_for_write(&mut self) {
        self.writer.wait();
        self.poll_write();
    }

    /// All that the player is still to be told, oldest first.
    pub fn take_notices(&mut self) -> Vec<SaveNotice> {
        std::mem::take(&mut self.notices)
    }

    /// Slots that all seem empty, since no file is touched until [`Saves::read_all`].
    pub(crate) fn unread(home: &Home, identity: &Identity) -> Saves {
        Saves {
            home: home.clone(),
            folder: home.folder.join("saves").join(identity.as_str()),
            slots: Default::default(),
            last_played: None,
            lock: None,
            // It has nobody to wake: frames keep coming during play, and whatever stops play waits for the write.
            writer: Worker::new(Runner::default(), || {}),
            notices: Vec::new(),
        }
    }

    /// Reads every slot afresh.
    pub(crate) fn read_all(&mut self) {
        self.last_played = match self.home.read_text(&self.folder.join(LAST_PLAYED_FILE)) {
            Ok(Some(text)) => SlotId::parse(text.trim()),
            // Without it, the only loss is that the cursor starts on another slot.
            Ok(None) | Err(_) => None,
        };
        for slot in SlotId::all() {
            if let Err(error) = self.read(slot) {
                self.slots[slot.index()] = SlotState::Unreadable;
                self.notices.push(SaveNotice::Unusable(error));
            }
        }
    }

    /// What a slot held when it was last read or written.
    pub(crate) fn state(&self, slot: SlotId) -> &SlotState {
        &self.slots[slot.index()]
    }

    /// The slots that hold a save, in order.
    pub(crate) fn used_slots(&self) -> Vec<SlotId> {
        SlotId::all().filter(|&slot| self.progress(slot).is_some()).collect()
    }

    /// The slot that was last played, if that is known.
    pub(crate) fn last_played(&self) -> Option<SlotId> {
        self.last_played
    }

    /// Keeps other copies of the game out of a slot until [`Saves::release`], and reads the slot afresh.
    pub(crate) fn claim(&mut self, slot: SlotId) -> Result<(), SlotError> {
        self.release();
        let lock = self.files(slot).lock()?;
        self.read(slot)?;
        self.lock = Some(lock);
        Ok(())
    }

    /// Claims a slot for a new game, and keeps a copy of any save in it.
    ///
    /// It is refused if another copy of the game has saved there since the slot was last read, since the player has
    /// not agreed to overwrite that save.
    pub(crate) fn claim_for_new_game(&mut self, slot: SlotId) -> Result<(), SlotError> {
        let known = self.progress(slot).cloned();
        self.claim(slot)?;
        if self.progress(slot) != known.as_ref() {
            self.release();
            return Err(SlotError::ChangedElsewhere(slot));
        }
        if let Some(progress) = &known
            && let Err(error) = self.files(slot).write_replaced_copy(progress)
        {
            self.release();
            return Err(SlotError::NoCopyKept(error));
        }
        Ok(())
    }

    /// Lets other copies of the game play the slot that was claimed.
    pub(crate) fn release(&mut self) {
        self.lock = None;
    }

    /// Remembers the slot, so that Continue offers it first.
    pub(crate) fn set_last_played(&mut self, slot: SlotId) {
        if self.last_played == Some(slot) {
            return;
        }
        self.last_played = Some(slot);
        // This is only a convenience. Whatever stops it stops the save too, and that is reported.
        let _ = self.home.files.write(&self.folder.join(LAST_PLAYED_FILE), format!("{slot}\n").as_bytes());
    }

    /// Whether a save is still being written, as of the last [`Saves::poll_write`].
    pub(crate) fn is_writing(&self) -> bool {
        self.writer.is_busy()
    }

    /// Takes the outcome of the save that was being written, if that has ended. Call it every frame.
    pub(crate) fn poll_write(&mut self) {
        let outcome = match self.writer.poll() {
            Some(Ok(outcome)) => outcome,
            Some(Err(crash)) => {
                self.notices.push(SaveNotice::WriterCrashed(crash));
                return;
            }
            None => return,
        };
        if let Some(set_aside_as) = outcome.set_aside_as {
            self.notices.push(SaveNotice::ChangedElsewhere { slot: outcome.slot, set_aside_as });
        }
        match outcome.result {
            Ok(progress) => self.slots[outcome.slot.index()] = SlotState::Saved(Box::new(progress)),
            Err(error) => self.notices.push(SaveNotice::NotSaved(error)),
        }
    }

    fn files(&self, slot: SlotId) -> SlotFiles {
        SlotFiles::new(&self.home, &self.folder, slot)
    }

    fn read(&mut self, slot: SlotId) -> Result<(), SlotError> {
        let contents = self.files(slot).read()?;
        if !contents.set_aside_as.is_empty() {
            let has_earlier_copy = contents.progress.is_some();
            self.notices.push(SaveNotice::Damaged { slot, set_aside_as: contents.set_aside_as, has_earlier_copy });
        }
        self.slots[slot.index()] = match contents.progress {
            Some(progress) => SlotState::Saved(Box::new(progress)),
            None => SlotState::Empty,
        };
        Ok(())
    }
}
