//! A file that takes a game's saves from one browser or computer to another.
//!
//! It is JSON: a `version`, the identity of the `game`, and a list of `saves`, each as its slot's own file has it.

use super::identity::Identity;
use serde_json::{Value, json};
use wickmoor_base::text::decode_text;
use wickmoor_sim::Progress;
use wickmoor_sim::save::{SaveError, decode, encode};
use wickmoor_translation::Phrase;

const VERSION: u64 = 1;

/// Why a file's saves cannot be imported.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ImportError {
    Damaged,
    OfOtherGame,
    Newer,
}

impl From<SaveError> for ImportError {
    fn from(error: SaveError) -> ImportError {
        match error {
            SaveError::Damaged => ImportError::Damaged,
            SaveError::Newer => ImportError::Newer,
        }
    }
}

impl ImportError {
    /// What the player is told.
    pub(crate) fn phrase(self) -> Phrase {
        match self {
            ImportError::Damaged => Phrase::ImportDamaged,
            ImportError::OfOtherGame => Phrase::ImportOfOtherGame,
            ImportError::Newer => Phrase::ImportIsNewer,
        }
    }
}

/// The text of a file that holds some saves.
pub(crate) fn export_saves(identity: &Identity, saves: &[&Progress]) -> String {
    let as_json = |progress: &&Progress| serde_json::from_str(&encode(progress)).expect("a save is JSON");
    let saves: Vec<Value> = saves.iter().map(as_json).collect();
    format!("{:#}\n", json!({ "version": VERSION, "game": identity.as_str(), "saves": saves }))
}

/// The saves in a file that was exported, or in one slot's own file, which does not say whose it is.
pub(crate) fn read_saves(identity: &Identity, bytes: &[u8]) -> Result<Vec<Progress>, ImportError> {
    let text = decode_text(bytes);
    let file: Value = serde_json::from_str(&text).map_err(|_| ImportError::Damaged)?;
    let Some(game) = file["game"].as_str() else { return Ok(vec![decode(&text)?]) };
    if file["version"].as_u64().ok_or(ImportError::Damaged)? > VERSION {
        return Err(ImportError::Newer);
    }
    if game != identity.as_str() {
        return Err(ImportError::OfOtherGame);
    }
    let mut saves = Vec::new();
    for save in file["saves"].as_array().ok_or(ImportError::Damaged)? {
        saves.push(decode(&save.to_string())?);
    }
    if saves.is_empty() || saves.len() > super::slot::SLOT_COUNT {
        return Err(ImportError::Damaged);
    }
    Ok(saves)
}
