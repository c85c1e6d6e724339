//! What a save holds of one placed thing.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use wickmoor_quest::tables::Placement;

/// What one placed thing remembers from one visit to its scene to the next, and how to know it after an edit.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PlacementMemory {
    /// Whether it has gone for good.
    pub gone: bool,
    /// The values of its saved variables that have been set, by name.
    pub variables: BTreeMap<String, f64>,
    /// The name of its kind.
    pub kind: String,
    /// Its placement's fingerprint, in hexadecimal.
    pub fingerprint: String,
    /// Where it was placed.
    pub position: Vec2,
    /// Whether an edit has taken it out of the quest. It is kept in case the maker puts it back.
    pub is_withdrawn: bool,
}

impl PlacementMemory {
    /// Whether its thing is as it would be in a new game.
    pub fn is_blank(&self) -> bool {
        !self.gone && self.variables.is_empty()
    }

    /// Whether two things remember the same.
    pub(crate) fn agrees_with(&self, other: &PlacementMemory) -> bool {
        self.gone == other.gone && self.variables == other.variables
    }
}

/// Gives the memories of a scene's things the keys that they have under its new name.
pub(super) fn follow_scene_rename(memories: &mut BTreeMap<String, PlacementMemory>, old: &str, new: &str) {
    let keys: Vec<String> =
        memories.keys().filter(|key| Placement::basis_of_key(key, old).is_some()).cloned().collect();
    for key in keys {
        if let Some(memory) = memories.remove(&key) {
            memories.insert(format!("{new}{}", &key[old.len()..]), memory);
        }
    }
}
