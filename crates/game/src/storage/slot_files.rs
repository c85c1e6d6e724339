//! The files of one save slot: the save, the good copy before it, and a lock.

use super::home::{Home, StorageError};
use super::slot::{SlotError, SlotId};
use std::path::{Path, PathBuf};
use wickmoor_base::files::Guard;
use wickmoor_sim::Progress;
use wickmoor_sim::save::{SaveError, decode, encode};

/// Where one slot is kept.
pub(super) struct SlotFiles {
    home: Home,
    slot: SlotId,
    save_path: PathBuf,
    previous_path: PathBuf,
}

/// What reading a slot found.
pub(super) struct SlotContents {
    /// From the save or, if that is damaged or missing, from the copy before it.
    pub progress: Option<Progress>,
    /// The names under which damaged files have been set aside.
    pub set_aside_as: Vec<String>,
}

/// How the writing of a save went.
pub(super) struct WriteOutcome {
    pub slot: SlotId,
    /// What the slot holds, or why it is as it was.
    pub result: Result<Progress, StorageError>,
    /// The name given to a stranger's file that was found in the save's place.
    pub set_aside_as: Option<String>,
}

impl SlotFiles {
    /// The files of a slot, in the folder of one quest's saves.
    pub(super) fn new(home: &Home, folder: &Path, slot: SlotId) -> SlotFiles {
        SlotFiles {
            home: home.clone(),
            slot,
            save_path: folder.join(format!("slot-{slot}.json")),
            previous_path: folder.join(format!("slot-{slot}.previous.json")),
        }
    }

    /// Reads the newest good copy, and sets aside any damaged one that is met on the way.
    pub(super) fn read(&self) -> Result<SlotContents, SlotError> {
        let storage_error = |error: StorageError| SlotError::Storage(self.slot, error);
        let mut set_aside_as = Vec::new();
        for path in [&self.save_path, &self.previous_path] {
            let Some(text) = self.home.read_text(path).map_err(|error| storage_error(error.into()))? else { continue };
            match decode(&text) {
                Ok(progress) => return Ok(SlotContents { progress: Some(progress), set_aside_as }),
                Err(SaveError::Newer) => return Err(SlotError::Newer(self.slot)),
                Err(SaveError::Damaged) => set_aside_as.push(self.home.set_aside(path).map_err(storage_error)?),
            }
        }
        Ok(SlotContents { progress: None, set_aside_as })
    }

    /// Keeps other copies of the game out of the slot for as long as the guard lives.
    pub(super) fn lock(&self) -> Result<Guard, SlotError> {
        self.home.files.lock(&self.save_path.with_extension("lock")).ok_or(SlotError::InUse(self.slot))
    }

    /// Writes a copy of a save that a new game is about to replace. The copy is kept for good.
    pub(super) fn write_replaced_copy(&self, progress: &Progress) -> Result<(), StorageError> {
        let path = self.home.path_beside(&self.save_path, "replaced");
        Ok(self.home.files.write(&path, encode(progress).as_bytes())?)
    }

    /// Writes a save. `expected` is what this copy of the game believes the slot to hold.
    pub(super) fn write(&self, progress: Progress, expected: Option<&Progress>) -> WriteOutcome {
        let set_aside_as = match self.keep_existing_save(expected) {
            Ok(name) => name,
            Err(error) => return WriteOutcome { slot: self.slot, result: Err(error), set_aside_as: None },
        };
        let result = match self.home.files.write(&self.save_path, encode(&progress).as_bytes()) {
            Ok(()) => Ok(progress),
            Err(error) => Err(error.into()),
        };
        WriteOutcome { slot: self.slot, result, set_aside_as }
    }

    /// Makes sure that writing the save will lose nothing.
    ///
    /// The file is read again, since it may have been damaged or replaced while the game ran. If it is as expected, it
    /// becomes the previous copy. Otherwise it is set aside, and its new name is returned.
    fn keep_existing_save(&self, expected: Option<&Progress>) -> Result<Option<String>, StorageError> {
        let Some(text) = self.home.read_text(&self.save_path)? else { return Ok(None) };
        let is_as_expected = decode(&text).is_ok_and(|found| Some(&found) == expected);
        if !is_as_expected {
            return Ok(Some(self.home.set_aside(&self.save_path)?));
        }
        self.home.files.write(&self.previous_path, text.as_bytes())?;
        Ok(None)
    }
}
