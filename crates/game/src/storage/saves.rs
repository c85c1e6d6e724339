//! Save slots: versioned, checksummed JSON, with the previous good copy beside each.

use super::set_aside;
use crate::platform::{Lock, lock, read, write_atomically};
use std::path::{Path, PathBuf};
use wickmoor_sim::Progress;
use wickmoor_sim::save::{Unreadable, decode, encode};
use xxhash_rust::xxh3::xxh3_64;

pub(crate) const SLOTS: usize = 3;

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
    /// Held while a slot is played.
    lock: Option<Lock>,
}

/// A quest's name comes from a stranger, so only its letters and digits reach the file system.
fn folder_name(quest: &str) -> String {
    let plain: String = quest.chars().filter(char::is_ascii_alphanumeric).take(32).collect();
    format!("{}-{:08x}", plain.to_lowercase(), xxh3_64(quest.as_bytes()) as u32)
}

impl Saves {
    /// Anything that the player should be told goes into `notices`.
    pub fn open(home: &Path, quest: &str, notices: &mut Vec<String>) -> Saves {
        let mut saves = Saves { folder: home.join("saves").join(folder_name(quest)), ..Saves::default() };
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

    pub fn save(&mut self, slot: usize, progress: &Progress, notices: &mut Vec<String>) -> Result<(), String> {
        if matches!(&self.slots[slot], Slot::Saved(saved) if saved == progress) {
            return Ok(());
        }
        // What is on disk is looked at again, since it may have been damaged or replaced while the game ran.
        let [path, previous] = self.paths(slot);
        if let Some(text) = read(&path)? {
            match decode(&text) {
                Ok(found) if self.progress(slot) == Some(&found) => write_atomically(&previous, text.as_bytes())?,
                _ => {
                    let aside = set_aside(&path)?;
                    notices.push(format!(
                        "Something else changed the save in slot {}. That is kept as {aside}.",
                        slot + 1
                    ));
                }
            }
        }
        write_atomically(&path, encode(progress).as_bytes())?;
        self.slots[slot] = Slot::Saved(progress.clone());
        Ok(())
    }

    pub fn progress(&self, slot: usize) -> Option<&Progress> {
        if let Slot::Saved(progress) = self.slots.get(slot)? { Some(progress) } else { None }
    }

    pub(crate) fn used(&self) -> impl Iterator<Item = usize> {
        (0..SLOTS).filter(|&slot| self.progress(slot).is_some())
    }
}
