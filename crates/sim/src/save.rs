//! A save as text: versioned, checksummed JSON.

use crate::Progress;
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64;

const VERSION: u64 = 1;

#[derive(Debug, PartialEq)]
pub enum Unreadable {
    Damaged,
    Newer,
}

fn checksum(progress: &Value) -> String {
    let mut progress = progress.clone();
    progress.sort_all_objects();
    format!("{:016x}", xxh3_64(progress.to_string().as_bytes()))
}

pub fn sealed(progress: &Value) -> String {
    format!("{:#}\n", json!({ "version": VERSION, "checksum": checksum(progress), "progress": progress }))
}

pub fn encode(progress: &Progress) -> String {
    // By way of text, so that the checksum is of the numbers as they will be read back.
    sealed(&serde_json::to_string(progress).and_then(|text| serde_json::from_str(&text)).unwrap_or_default())
}

pub fn decode(text: &str) -> Result<Progress, Unreadable> {
    let save: Value = serde_json::from_str(text).map_err(|_| Unreadable::Damaged)?;
    match save["version"].as_u64() {
        Some(VERSION) if save["checksum"] == checksum(&save["progress"]) => {
            serde::Deserialize::deserialize(&save["progress"])
                .ok()
                .filter(Progress::is_sound)
                .ok_or(Unreadable::Damaged)
        }
        Some(version) if version > VERSION => Err(Unreadable::Newer),
        _ => Err(Unreadable::Damaged),
    }
}
