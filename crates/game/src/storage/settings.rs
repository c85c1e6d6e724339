//! The player's options.

use super::{read, set_aside, write_atomically};
use serde::{Deserialize, Serialize};
use std::path::Path;

const FILE: &str = "settings.json";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    version: u32,
    /// From 0 to 10, as is `effects`.
    pub music: u8,
    pub effects: u8,
    pub full_screen: bool,
    pub shake: bool,
    /// The slot last played, from 0.
    pub slot: usize,
    /// Whatever a newer Wickmoor wrote is kept.
    #[serde(flatten)]
    others: serde_json::Map<String, serde_json::Value>,
}

impl Default for Settings {
    fn default() -> Self {
        Settings {
            version: 1,
            music: 6,
            effects: 8,
            full_screen: false,
            shake: true,
            slot: 0,
            others: Default::default(),
        }
    }
}

impl Settings {
    pub(crate) const LOUDEST: u8 = 10;

    pub(crate) fn load(home: &Path) -> Result<Settings, String> {
        let path = home.join(FILE);
        let Some(text) = read(&path)? else { return Ok(Settings::default()) };
        let settings: Settings = serde_json::from_str(&text).or_else(|e| {
            Err(format!("The settings could not be read ({e}), and are set aside as {}.", set_aside(&path)?))
        })?;
        Ok(Settings {
            music: settings.music.min(Self::LOUDEST),
            effects: settings.effects.min(Self::LOUDEST),
            ..settings
        })
    }

    pub(crate) fn volumes(&self) -> wickmoor_view::Volumes {
        let level = |level: u8| f32::from(level) / f32::from(Settings::LOUDEST);
        wickmoor_view::Volumes { music: level(self.music), effects: level(self.effects) }
    }

    pub(crate) fn save(&self, home: &Path) -> Result<(), String> {
        write_atomically(&home.join(FILE), serde_json::to_string_pretty(self).unwrap_or_default().as_bytes())
    }
}
