//! Save slots: versioned, checksummed JSON, with the previous good copy beside each.

use super::{Identity, free_path, set_aside};
use crate::platform::{Errand, Lock, lock, read, write_atomically};
use std::path::{Path, PathBuf};
use wickmoor_sim::Progress;
use wickmoor_sim::save::{Unreadable, decode, encode};

pub(crate) const SLOTS: usize = 3;
/// Holds the number of the slot that was last played.
const LAST_PLAYED: &str = "last-played.txt";

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Slot {
    #[default]
    Empty,
    Saved(Progress),
    /// It cannot be read now but may be sound, so it is left alone.
    Locked,
}

#[derive(Default)]
pub struct Saves {
    folder: PathBuf,
    pub slots: [Slot; SLOTS],
    /// From 0.
    pub(crate) last_played: Option<usize>,
    /// Held while a slot is played.
    lock: Option<Lock>,
    writing: Option<Errand<Written>>,
}

/// How the writing of a save went.
struct Written {
    slot: usize,
    /// What the slot now holds, or why it is as it was.
    result: Result<Progress, String>,
    /// The name given to a file that was found in the save's place.
    set_aside: Option<String>,
}

/// What is on disk is looked at again, since it may have been damaged or replaced while the game ran. Gives the name
/// under which it is kept, unless it is what was `expected`.
fn make_way([path, previous]: &[PathBuf; 2], expected: Option<&Progress>) -> Result<Option<String>, String> {
    let Some(text) = read(path)? else { return Ok(None) };
    if expected.is_some() && decode(&text).ok().as_ref() == expected {
        write_atomically(previous, text.as_bytes())?;
        return Ok(None);
    }
    set_aside(path).map(Some)
}

impl Saves {
    /// Anything that the player should be told goes into `notices`.
    pub fn open(home: &Path, quest: &Identity, notices: &mut Vec<String>) -> Saves {
        let mut saves = Saves { folder: home.join("saves").join(quest.as_str()), ..Saves::default() };
        let last_played = read(&saves.folder.join(LAST_PLAYED)).ok().flatten();
        saves.last_played = last_played.and_then(|text| text.trim().parse::<usize>().ok()?.checked_sub(1));
        for n in 0..SLOTS {
            saves.slots[n] = saves.load(n, notices).unwrap_or_else(|why| {
                notices.push(format!("Slot {} cannot be used. {why}", n + 1));
                Slot::Locked
            });
        }
        saves
    }

    /// The save, and its previous copy.
    fn paths(&self, slot: usize) -> [PathBuf; 2] {
        ["json", "previous.json"].map(|end| self.folder.join(format!("slot-{}.{end}", slot + 1)))
    }

    fn load(&self, slot: usize, notices: &mut Vec<String>) -> Result<Slot, String> {
        let (paths, mut aside, mut found) = (self.paths(slot), Vec::new(), Slot::Empty);
        for path in &paths {
            match read(path)?.map(|text| decode(&text)) {
                Some(Ok(progress)) => {
                    found = Slot::Saved(progress);
                    break;
                }
                Some(Err(Unreadable::Newer)) => return Err("It was saved by a newer Wickmoor.".into()),
                Some(Err(Unreadable::Damaged)) => aside.push(set_aside(path)?),
                None => {}
            }
        }
        if !aside.is_empty() {
            let outcome =
                if found == Slot::Empty { "There is no earlier copy." } else { "The copy before it is used instead." };
            notices.push(format!(
                "The save in slot {} was damaged, and is set aside as {}. {outcome}",
                slot + 1,
                aside.join(" and ")
            ));
        }
        Ok(found)
    }

    /// Keeps other copies of the game out of the slot, and reads it afresh.
    pub(crate) fn claim(&mut self, slot: usize, notices: &mut Vec<String>) -> Result<(), String> {
        self.release();
        let lock = lock(&self.paths(slot)[0].with_extension("lock"));
        let lock = lock.ok_or_else(|| format!("Slot {} is being played in another window.", slot + 1))?;
        self.slots[slot] =
            self.load(slot, notices).map_err(|why| format!("Slot {} cannot be used. {why}", slot + 1))?;
        self.lock = Some(lock);
        Ok(())
    }

    pub(crate) fn release(&mut self) {
        self.lock = None;
    }

    /// Remembers the slot for Continue. That is only a convenience, so a full disk is left for saving to report.
    pub(crate) fn note_played(&mut self, slot: usize) {
        if self.last_played.replace(slot) != Some(slot) {
            let _ = write_atomically(&self.folder.join(LAST_PLAYED), format!("{}\n", slot + 1).as_bytes());
        }
    }

    /// Keeps a copy of the slot's save, for good, before a new game takes its place.
    pub(crate) fn keep_aside(&self, slot: usize) -> Result<(), String> {
        let Some(progress) = self.progress(slot) else { return Ok(()) };
        write_atomically(&free_path(&self.paths(slot)[0], "replaced"), encode(progress).as_bytes())
    }

    /// Begins to write a save, after any that is still being written. [`Saves::finish`] says how it went.
    pub fn begin_save(&mut self, slot: usize, progress: &Progress, notices: &mut Vec<String>) {
        self.finish(notices);
        if self.progress(slot) == Some(progress) {
            return;
        }
        let paths = self.paths(slot);
        let expected = self.progress(slot).cloned();
        let progress = progress.clone();
        self.writing = Some(Errand::start(move || match make_way(&paths, expected.as_ref()) {
            Ok(set_aside) => {
                let result = write_atomically(&paths[0], encode(&progress).as_bytes()).map(|()| progress);
                Written { slot, result, set_aside }
            }
            Err(why) => Written { slot, result: Err(why), set_aside: None },
        }));
    }

    /// Whether [`Saves::finish`] would have to wait.
    pub(crate) fn is_writing(&self) -> bool {
        self.writing.as_ref().is_some_and(|writing| !writing.is_done())
    }

    /// Waits for the save that is being written, if one is.
    pub fn finish(&mut self, notices: &mut Vec<String>) {
        let Some(Written { slot, result, set_aside }) = self.writing.take().map(Errand::finish) else { return };
        if let Some(name) = set_aside {
            notices.push(format!("Something else changed the save in slot {}. That is kept as {name}.", slot + 1));
        }
        match result {
            Ok(progress) => self.slots[slot] = Slot::Saved(progress),
            Err(why) => notices.push(format!("The game could not be saved. {why}")),
        }
    }

    pub fn progress(&self, slot: usize) -> Option<&Progress> {
        if let Slot::Saved(progress) = self.slots.get(slot)? { Some(progress) } else { None }
    }

    pub(crate) fn used(&self) -> impl Iterator<Item = usize> {
        (0..SLOTS).filter(|&slot| self.progress(slot).is_some())
    }
}
