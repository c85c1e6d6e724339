//! What is printed on the keys. Bindings go by position, and a position is named as on an American keyboard.

use eframe::egui::{Event, Key};
use std::collections::BTreeMap;

/// The positions whose labels differ between layouts: three rows of ten, from the top.
pub(crate) const ROWS: [&str; 3] = ["qwertyuiop", "asdfghjkl;", "zxcvbnm,./"];
/// No other layout has any of these, so one of them tells the rest.
const AZERTY: [(Key, Key); 4] = [(Key::W, Key::Z), (Key::Z, Key::W), (Key::A, Key::Q), (Key::Q, Key::A)];

/// The label at each position of `ROWS`, where it is not the usual one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Layout([Option<Key>; 30]);

fn positions() -> impl Iterator<Item = Option<Key>> {
    ROWS.iter().flat_map(|row| row.chars()).map(|letter| Key::from_name(&letter.to_string()))
}

fn index_of(position: Key) -> Option<usize> {
    positions().position(|other| other == Some(position))
}

impl Layout {
    /// From labels by position, each as a key's name or its letter.
    pub(crate) fn of(labels: &BTreeMap<String, String>) -> Layout {
        let mut layout = Layout::default();
        for (position, label) in labels {
            if let Some((position, label)) = Key::from_name(position).zip(Key::from_name(label)) {
                layout.set(position, label);
            }
        }
        layout
    }

    /// As [`Layout::of`] takes them.
    pub(crate) fn labels(&self) -> BTreeMap<String, String> {
        let named =
            |(position, label): (Option<Key>, Option<Key>)| Some((position?.name().into(), label?.name().into()));
        positions().zip(self.0).filter_map(named).collect()
    }

    pub(crate) fn label(&self, position: Key) -> Key {
        index_of(position).and_then(|n| self.0[n]).unwrap_or(position)
    }

    fn set(&mut self, position: Key, label: Key) {
        if let Some(n) = index_of(position) {
            self.0[n] = Some(label).filter(|&label| label != position);
        }
    }

    /// Every plain press tells one key's label, for systems that cannot be asked and for a change of layout.
    pub(crate) fn learn(&mut self, event: &Event) {
        let Event::Key { key: label, physical_key: Some(position), pressed: true, modifiers, .. } = *event else {
            return;
        };
        if modifiers.any() || index_of(position).is_none() || self.label(position) == label {
            return;
        }
        let was_known_otherwise = self.label(position) != position;
        if was_known_otherwise {
            *self = Layout::default();
        }
        self.set(position, label);
        if AZERTY.contains(&(position, label)) {
            for (position, label) in AZERTY {
                self.set(position, label);
            }
        }
    }
}
