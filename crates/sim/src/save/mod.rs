//! A save as text: JSON with a `version`, the `progress`, and a `checksum` of that progress.
//!
//! The current format is the layout of [`Progress`](crate::Progress) itself. Each earlier format has a module with
//! its layout and one function that migrates it.

pub(crate) mod format_1;
mod items;
pub(crate) mod memory;
pub(crate) mod progress;
pub(crate) mod roster;
pub(crate) mod seen;
pub(crate) mod tiles;

use format_1::{ProgressV1, migrate_from_format_1};
use progress::Progress;
use serde::Deserialize;
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64;

/// The format that is written. Earlier ones are read too.
pub const VERSION: u64 = 2;

/// Why a save could not be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SaveError {
    /// It is not a save, or it has been changed since it was written.
    #[error("the save is damaged")]
    Damaged,
    /// Its format is later than any that is known.
    #[error("the save is from a newer Wickmoor")]
    Newer,
}

/// The text of a save that holds some progress.
pub fn encode(progress: &Progress) -> String {
    // It goes by way of text, so that the checksum is of the numbers as they will be read back.
    let text = serde_json::to_string(progress).expect("plain data always serialises");
    seal(VERSION, &serde_json::from_str(&text).expect("JSON that was just written always parses"))
}

/// The progress in the text of a save, of any format so far.
pub fn decode(text: &str) -> Result<Progress, SaveError> {
    let save: Value = serde_json::from_str(text).map_err(|_| SaveError::Damaged)?;
    let version = save["version"].as_u64().ok_or(SaveError::Damaged)?;
    if version > VERSION {
        return Err(SaveError::Newer);
    }
    let stored = &save["progress"];
    if save["checksum"] != checksum(stored) {
        return Err(SaveError::Damaged);
    }
    let progress = match version {
        1 => ProgressV1::deserialize(stored).map(migrate_from_format_1),
        VERSION => Progress::deserialize(stored),
        _ => return Err(SaveError::Damaged),
    };
    match progress {
        Ok(progress) if progress.has_sound_numbers() => Ok(progress),
        Ok(_) | Err(_) => Err(SaveError::Damaged),
    }
}

/// The text of a save that states a format, and holds any JSON as its progress with a true checksum.
pub fn seal(version: u64, progress: &Value) -> String {
    format!("{:#}\n", json!({ "version": version, "checksum": checksum(progress), "progress": progress }))
}

/// The XXH3 of the progress as compact JSON with its keys in order.
fn checksum(progress: &Value) -> String {
    let mut progress = progress.clone();
    progress.sort_all_objects();
    format!("{:016x}", xxh3_64(progress.to_string().as_bytes()))
}
