//! What is printed on the keys.
//!
//! Bindings go by a key's position, and a position is named after the key that an American keyboard has there. The
//! label is what the player's own keyboard has there.

use eframe::egui::{Event, Key};
use std::collections::BTreeMap;

/// The positions whose labels differ between layouts, in rows from the top.
pub(crate) const LETTER_ROWS: [&str; 3] = ["qwertyuiop", "asdfghjkl;", "zxcvbnm,./"];
const POSITION_COUNT: usize = 30;

/// A position, with what is printed on the key there.
#[derive(Clone, Copy, PartialEq)]
struct LabelledKey {
    position: Key,
    label: Key,
}

/// The keys that a French keyboard swaps. No other layout has any of these, so one of them tells the rest.
const AZERTY_KEYS: [LabelledKey; 4] = [
    LabelledKey { position: Key::W, label: Key::Z },
    LabelledKey { position: Key::Z, label: Key::W },
    LabelledKey { position: Key::A, label: Key::Q },
    LabelledKey { position: Key::Q, label: Key::A },
];

/// The labels of the player's keyboard, as far as they are known.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct KeyboardLayout {
    /// The label at each position of [`LETTER_ROWS`], where it is not the American one.
    labels: [Option<Key>; POSITION_COUNT],
}

impl KeyboardLayout {
    /// The layout that has these labels by position. Both are a key's name or its letter; others are passed over.
    pub(crate) fn from_labels(labels: &BTreeMap<String, String>) -> KeyboardLayout {
        let mut layout = KeyboardLayout::default();
        for (position, label) in labels {
            if let Some(position) = Key::from_name(position)
                && let Some(label) = Key::from_name(label)
            {
                layout.set(LabelledKey { position, label });
            }
        }
        layout
    }

    /// The labels that are not the American ones, as [`KeyboardLayout::from_labels`] takes them.
    pub(crate) fn to_labels(self) -> BTreeMap<String, String> {
        let mut labels = BTreeMap::new();
        for (position, label) in positions().zip(self.labels) {
            if let Some(label) = label {
                labels.insert(position.name().to_owned(), label.name().to_owned());
            }
        }
        labels
    }

    /// What is printed on the key at this position.
    pub(crate) fn label(&self, position: Key) -> Key {
        index_of(position).and_then(|index| self.labels[index]).unwrap_or(position)
    }

    /// Learns a key's label from a plain press of it, for systems that cannot be asked and for a change of layout.
    pub(crate) fn learn(&mut self, event: &Event) {
        let Event::Key { key: label, physical_key: Some(position), pressed: true, modifiers, .. } = *event else {
            return;
        };
        if modifiers.any() || index_of(position).is_none() || self.label(position) == label {
            return;
        }
        let has_layout_changed = self.label(position) != position;
        if has_layout_changed {
            *self = KeyboardLayout::default();
        }
        let pressed = LabelledKey { position, label };
        self.set(pressed);
        if AZERTY_KEYS.contains(&pressed) {
            for key in AZERTY_KEYS {
                self.set(key);
            }
        }
    }

    fn set(&mut self, key: LabelledKey) {
        if let Some(index) = index_of(key.position) {
            self.labels[index] = if key.label == key.position { None } else { Some(key.label) };
        }
    }
}

fn positions() -> impl Iterator<Item = Key> {
    let letters = LETTER_ROWS.iter().flat_map(|row| row.chars());
    letters.filter_map(|letter| Key::from_name(&letter.to_string()))
}

fn index_of(position: Key) -> Option<usize> {
    positions().position(|other| other == position)
}
