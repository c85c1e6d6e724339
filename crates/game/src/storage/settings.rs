//! The player's options.

use super::set_aside;
use crate::platform::{read, write_atomically};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::collections::BTreeMap;
use std::path::Path;
use wickmoor_sim::state::Assists;
use wickmoor_view::{Comfort, Volumes};

const FILE: &str = "settings.json";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    version: u32,
    /// From 0 to 10, as are `music`, `effects` and `brightness`.
    pub volume: u8,
    pub music: u8,
    pub effects: u8,
    pub full_screen: bool,
    pub brightness: u8,
    /// In hundredths, as are `speed` and `damage`.
    pub text_size: u8,
    pub shake: bool,
    pub flashes: bool,
    /// Otherwise it is on if the adapter is slow.
    pub quick_light: Option<bool>,
    pub speed: u8,
    pub damage: u8,
    pub hold_to_repeat: bool,
    /// Two keys and a gamepad's button, for each act that is not bound as usual.
    pub controls: BTreeMap<String, [String; 3]>,
    /// The labels of the keys that are not as on an American keyboard, by position.
    pub keyboard: BTreeMap<String, String>,
    /// The slot last played, from 0, in a quest whose saves do not say.
    pub slot: usize,
    /// Whatever a newer Wickmoor wrote is kept.
    #[serde(flatten)]
    others: Map<String, Value>,
    /// As they were when last read or written.
    #[serde(skip)]
    saved: Map<String, Value>,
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

impl Default for Settings {
    fn default() -> Self {
        Settings {
            version: 1,
            music: 6,
            effects: 8,
            full_screen: false,
            volume: 10,
            brightness: 5,
            text_size: 100,
            shake: true,
            flashes: true,
            quick_light: None,
            speed: 100,
            damage: 100,
            hold_to_repeat: false,
            controls: BTreeMap::new(),
            keyboard: BTreeMap::new(),
            slot: 0,
            others: Map::new(),
            saved: Map::new(),
        }
    }
}

impl Settings {
    pub(crate) fn load(home: &Path) -> Result<Settings, String> {
        let path = home.join(FILE);
        let text = read(&path)?.unwrap_or("{}".into());
        let mut settings: Settings = serde_json::from_str(&text).or_else(|e| {
            Err(format!("The settings could not be read ({e}), and are set aside as {}.", set_aside(&path)?))
        })?;
        for dial in
            [Dial::Volume, Dial::Music, Dial::Effects, Dial::Brightness, Dial::TextSize, Dial::Speed, Dial::Damage]
        {
            let (value, [least, most, _]) = settings.dial(dial);
            *value = (*value).clamp(least, most);
        }
        Ok(Settings { saved: settings.values(), ..settings })
    }

    /// For a window that has no notices.
    pub(crate) fn or_defaults(home: &Path) -> Settings {
        Settings::load(home).map_err(|why| eprintln!("wickmoor: {why}")).unwrap_or_default()
    }

    /// With its least, its most, and its step.
    pub(crate) fn dial(&mut self, dial: Dial) -> (&mut u8, [u8; 3]) {
        match dial {
            Dial::Volume => (&mut self.volume, [0, 10, 1]),
            Dial::Music => (&mut self.music, [0, 10, 1]),
            Dial::Effects => (&mut self.effects, [0, 10, 1]),
            Dial::Brightness => (&mut self.brightness, [0, 10, 1]),
            Dial::TextSize => (&mut self.text_size, [100, 200, 25]),
            Dial::Speed => (&mut self.speed, [50, 100, 10]),
            Dial::Damage => (&mut self.damage, [0, 100, 25]),
        }
    }

    pub(crate) fn volumes(&self) -> Volumes {
        let level = |level: u8| f32::from(level) * f32::from(self.volume) / 100.0;
        Volumes { music: level(self.music), effects: level(self.effects) }
    }

    pub(crate) fn comfort(&self) -> Comfort {
        Comfort {
            shakes: self.shake,
            flashes: self.flashes,
            quick_light: self.quick_light.unwrap_or_else(wickmoor_view::is_slow),
            brightness: f32::from(self.brightness) / 5.0 - 1.0,
        }
    }

    pub(crate) fn assists(&self) -> Assists {
        Assists { spared: 4 - self.damage / 25, repeats: self.hold_to_repeat, slowed: self.speed < 100 }
    }

    /// Only what has been changed here is written, over whatever another copy of the game has written meanwhile.
    pub(crate) fn save(&mut self, home: &Path) -> Result<(), String> {
        let (path, ours) = (home.join(FILE), self.values());
        let theirs = read(&path).ok().flatten().and_then(|text| serde_json::from_str::<Settings>(&text).ok());
        let mut all = theirs.map_or(ours.clone(), |theirs| theirs.values());
        all.extend(ours.clone().into_iter().filter(|(key, value)| self.saved.get(key) != Some(value)));
        write_atomically(&path, format!("{:#}", Value::Object(all)).as_bytes()).map(|()| self.saved = ours)
    }

    fn values(&self) -> Map<String, Value> {
        serde_json::to_value(self).and_then(serde_json::from_value).unwrap_or_default()
    }
}
