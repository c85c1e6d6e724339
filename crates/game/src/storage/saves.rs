//! Save slots: versioned, checksummed JSON, with the previous good copy beside each.

use super::{read, set_aside, write_atomically};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use wickmoor_sim::Progress;
use xxhash_rust::xxh3::xxh3_64;

pub(crate) const SLOTS: usize = 3;
const VERSION: u64 = 1;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Slot {
    #[default]
    Empty,
    Saved(Progress),
    /// It cannot be read now but may be sound, so it is left alone.
    Locked,
}

#[derive(Default)]
pub(crate) struct Saves {
    folder: PathBuf,
    pub slots: [Slot; SLOTS],
}

enum Unreadable {
    Damaged,
    Newer,
}

fn checksum(progress: &Value) -> String {
    let mut progress = progress.clone();
    progress.sort_all_objects();
    format!("{:016x}", xxh3_64(progress.to_string().as_bytes()))
}

fn encode(progress: &Progress) -> String {
    // By way of text, so that the checksum is of the numbers as they will be read back.
    let progress: Value =
        serde_json::to_string(progress).and_then(|text| serde_json::from_str(&text)).unwrap_or_default();
    format!("{:#}\n", json!({ "version": VERSION, "checksum": checksum(&progress), "progress": progress }))
}

fn decode(text: &str) -> Result<Progress, Unreadable> {
    let mut save: Value = serde_json::from_str(text).map_err(|_| Unreadable::Damaged)?;
    match save["version"].as_u64() {
        Some(VERSION) if save["checksum"] == checksum(&save["progress"]) => {
            serde_json::from_value(save["progress"].take()).map_err(|_| Unreadable::Damaged)
        }
        Some(version) if version > VERSION => Err(Unreadable::Newer),
        _ => Err(Unreadable::Damaged),
    }
}

/// A quest's name comes from a stranger, so only its letters and digits reach the file system.
fn folder_name(quest: &str) -> String {
    let plain: String = quest.chars().filter(char::is_ascii_alphanumeric).take(32).collect();
    format!("{}-{:08x}", plain.to_lowercase(), xxh3_64(quest.as_bytes()) as u32)
}

impl Saves {
    /// Anything that the player should be told goes into `notices`.
    pub(crate) fn open(home: &Path, quest: &str, notices: &mut Vec<String>) -> Saves {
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

    pub(crate) fn save(&mut self, slot: usize, progress: &Progress) -> Result<(), String> {
        if matches!(&self.slots[slot], Slot::Saved(saved) if saved == progress) {
            return Ok(());
        }
        // What is on disk is looked at again, since it may have been damaged while the game ran.
        let [path, previous] = self.paths(slot);
        if let Some(text) = read(&path)? {
            match decode(&text) {
                Ok(_) => write_atomically(&previous, text.as_bytes())?,
                Err(_) => drop(set_aside(&path)?),
            }
        }
        write_atomically(&path, encode(progress).as_bytes())?;
        self.slots[slot] = Slot::Saved(progress.clone());
        Ok(())
    }

    pub(crate) fn progress(&self, slot: usize) -> Option<&Progress> {
        if let Slot::Saved(progress) = self.slots.get(slot)? { Some(progress) } else { None }
    }

    pub(crate) fn used(&self) -> impl Iterator<Item = usize> {
        (0..SLOTS).filter(|&slot| self.progress(slot).is_some())
    }
}
