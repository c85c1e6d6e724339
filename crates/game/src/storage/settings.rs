//! The player's options, which all quests share.

use super::home::{Home, StorageError};
use super::slot::SlotId;
use crate::input::{BindingNames, Bindings, KeyboardLayout, Prompts};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::collections::BTreeMap;
use wickmoor_base::files::FileError;
use wickmoor_sim::Assists;
use wickmoor_translation::{Phrase, Sentence, Translator};
use wickmoor_view::{DisplayOptions, Volumes};

const FILE_NAME: &str = "settings.json";
const VERSION: u32 = 1;
/// The top of the scale of each volume, and of the brightness.
const MAX_LEVEL: u8 = 10;
/// The brightness that leaves the picture as its maker lit it.
const NEUTRAL_BRIGHTNESS: u8 = 5;
/// The rules spare the hero damage in quarters.
const PERCENT_PER_QUARTER: u8 = 25;

/// The player's options, as `settings.json` holds them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    version: u32,
    pub volume: u8,
    pub music: u8,
    pub effects: u8,
    pub full_screen: bool,
    pub brightness: u8,
    #[serde(rename = "text_size")]
    pub text_size_percent: u8,
    pub shake: bool,
    pub flashes: bool,
    /// Without a choice, light is drawn the quick way where there is no graphics card.
    pub quick_light: Option<bool>,
    #[serde(rename = "speed")]
    pub speed_percent: u8,
    #[serde(rename = "damage")]
    pub damage_percent: u8,
    pub hold_to_repeat: bool,
    pub extra_checkpoints: bool,
    /// The code of the language that the player chose. Without one, that of the system is used.
    pub language: Option<String>,
    /// The controls of each action that is not bound as usual, by the action's name.
    #[serde(rename = "controls")]
    pub changed_bindings: BTreeMap<String, BindingNames>,
    /// The labels of the keys that are not as on an American keyboard, by position.
    #[serde(rename = "keyboard")]
    pub key_labels: BTreeMap<String, String>,
    /// The slot last played, from 0, which settings beside format 1 saves may hold. The game never sets it.
    #[serde(rename = "slot", skip_serializing_if = "Option::is_none")]
    format_1_slot_index: Option<usize>,
    /// Whatever a newer Wickmoor wrote, which is kept.
    #[serde(flatten)]
    unknown: Map<String, Value>,
    /// All of the above as they were when last read or written, to tell what has been changed since.
    #[serde(skip)]
    stored: Map<String, Value>,
}

/// Why the settings could not be read.
#[derive(Debug, thiserror::Error)]
pub(crate) enum SettingsError {
    #[error(transparent)]
    Storage(#[from] StorageError),
    #[error("{}", damage_sentence(cause, set_aside_as))]
    Damaged { cause: serde_json::Error, set_aside_as: String },
}

impl SettingsError {
    /// What the player is told.
    pub(crate) fn words(&self, translator: &Translator) -> String {
        match self {
            SettingsError::Storage(error) => error.to_string(),
            SettingsError::Damaged { cause, set_aside_as } => translator.sentence(damage_sentence(cause, set_aside_as)),
        }
    }
}

fn damage_sentence(cause: &serde_json::Error, set_aside_as: &str) -> Sentence {
    Phrase::SettingsDamaged.with("cause", cause).with("file", set_aside_as)
}

/// A setting that is a number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Dial {
    Volume,
    Music,
    Effects,
    Brightness,
    TextSize,
    Speed,
    Damage,
}

/// The values that a dial can have.
pub(crate) struct DialRange {
    pub least: u8,
    pub most: u8,
    pub step: u8,
}

impl Dial {
    const ALL: [Dial; 7] =
        [Dial::Volume, Dial::Music, Dial::Effects, Dial::Brightness, Dial::TextSize, Dial::Speed, Dial::Damage];

    /// The values that it can have.
    pub(crate) fn range(self) -> DialRange {
        match self {
            Dial::Volume | Dial::Music | Dial::Effects | Dial::Brightness => {
                DialRange { least: 0, most: MAX_LEVEL, step: 1 }
            }
            Dial::TextSize => DialRange { least: 100, most: 200, step: 25 },
            Dial::Speed => DialRange { least: 50, most: 100, step: 10 },
            Dial::Damage => DialRange { least: 0, most: 100, step: PERCENT_PER_QUARTER },
        }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Settings {
            version: VERSION,
            volume: MAX_LEVEL,
            music: 6,
            effects: 8,
            full_screen: false,
            brightness: NEUTRAL_BRIGHTNESS,
            text_size_percent: 100,
            shake: true,
            flashes: true,
            quick_light: None,
            speed_percent: 100,
            damage_percent: 100,
            hold_to_repeat: false,
            extra_checkpoints: false,
            language: None,
            changed_bindings: BTreeMap::new(),
            key_labels: BTreeMap::new(),
            format_1_slot_index: None,
            unknown: Map::new(),
            stored: Map::new(),
        }
    }
}

impl Settings {
    /// Reads the settings. With no file they are the defaults, and a damaged file is set aside.
    pub(crate) fn load(home: &Home) -> Result<Settings, SettingsError> {
        let path = home.folder.join(FILE_NAME);
        let mut settings = match home.read_text(&path).map_err(StorageError::File)? {
            None => Settings::default(),
            Some(text) => match serde_json::from_str(&text) {
                Ok(settings) => settings,
                Err(cause) => return Err(SettingsError::Damaged { cause, set_aside_as: home.set_aside(&path)? }),
            },
        };
        for dial in Dial::ALL {
            let range = dial.range();
            let value = settings.dial_mut(dial);
            *value = (*value).clamp(range.least, range.most);
        }
        settings.stored = settings.to_json();
        Ok(settings)
    }

    /// Reads the settings for a window that shows no notices. A failure is printed, and gives the defaults.
    pub(crate) fn load_or_warn(home: &Home) -> Settings {
        Settings::load(home).unwrap_or_else(|error| {
            eprintln!("wickmoor: {error}");
            Settings::default()
        })
    }

    /// Writes what has been changed here, and keeps whatever else another copy of the game has written meanwhile.
    pub(crate) fn save(&mut self, home: &Home) -> Result<(), FileError> {
        let path = home.folder.join(FILE_NAME);
        let ours = self.to_json();
        let on_file = match home.read_text(&path) {
            Ok(Some(text)) => serde_json::from_str::<Settings>(&text).ok(),
            Ok(None) | Err(_) => None,
        };
        // A file that cannot be read or parsed has nothing to keep, so ours are written whole.
        let mut merged = on_file.as_ref().unwrap_or(self).to_json();
        for (key, value) in &ours {
            if self.stored.get(key) != Some(value) {
                merged.insert(key.clone(), value.clone());
            }
        }
        home.files.write(&path, format!("{:#}", Value::Object(merged)).as_bytes())?;
        self.stored = ours;
        Ok(())
    }

    /// The number that a dial turns.
    pub(crate) fn dial_mut(&mut self, dial: Dial) -> &mut u8 {
        match dial {
            Dial::Volume => &mut self.volume,
            Dial::Music => &mut self.music,
            Dial::Effects => &mut self.effects,
            Dial::Brightness => &mut self.brightness,
            Dial::TextSize => &mut self.text_size_percent,
            Dial::Speed => &mut self.speed_percent,
            Dial::Damage => &mut self.damage_percent,
        }
    }

    /// The slot last played, for a quest whose saves do not say.
    pub(crate) fn format_1_last_slot(&self) -> Option<SlotId> {
        SlotId::from_index(self.format_1_slot_index?)
    }

    /// The player's bindings and keyboard, before any device has been used.
    pub(crate) fn prompts(&self) -> Prompts {
        Prompts {
            bindings: Bindings::with_changes(&self.changed_bindings),
            layout: KeyboardLayout::from_labels(&self.key_labels),
            ..Prompts::default()
        }
    }

    /// How loud the music and the effects are, with the master volume worked in.
    pub(crate) fn volumes(&self) -> Volumes {
        let share = |level: u8| f32::from(level) * f32::from(self.volume) / f32::from(MAX_LEVEL * MAX_LEVEL);
        Volumes { music: share(self.music), effects: share(self.effects) }
    }

    /// How the view is to draw the world.
    pub(crate) fn display_options(&self) -> DisplayOptions {
        DisplayOptions {
            shakes: self.shake,
            flashes: self.flashes,
            quick_light: self.quick_light.unwrap_or_else(wickmoor_view::is_software_renderer),
            brightness: f32::from(self.brightness) / f32::from(NEUTRAL_BRIGHTNESS) - 1.0,
        }
    }

    /// The help that the rules are to give.
    pub(crate) fn assists(&self) -> Assists {
        Assists {
            spared_quarters: 4 - self.damage_percent / PERCENT_PER_QUARTER,
            repeats: self.hold_to_repeat,
            slowed: self.speed_percent < 100,
            extra_checkpoints: self.extra_checkpoints,
        }
    }

    /// The pace of the game, as a factor of the real one.
    pub(crate) fn speed(&self) -> f64 {
        f64::from(self.speed_percent) / 100.0
    }

    /// The size of text, as a factor of the usual one.
    pub(crate) fn text_scale(&self) -> f32 {
        f32::from(self.text_size_percent) / 100.0
    }

    fn to_json(&self) -> Map<String, Value> {
        match serde_json::to_value(self) {
            Ok(Value::Object(values)) => values,
            _ => unreachable!("a struct whose maps all have text for keys is a JSON object"),
        }
    }
}
