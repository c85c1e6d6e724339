//! Text for the player, held in a form that does not depend on its words.

use serde::{Deserialize, Serialize};
use wickmoor_quest::tables::{Tables, TextId};

/// One of the quest's texts, with a value for each `{expression}` in it.
///
/// The world holds these and never the words themselves, so it hashes alike whatever language it is shown in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Message {
    /// The text.
    pub text: TextId,
    /// The values, in the order that the text is written with.
    pub values: Vec<f64>,
}

impl Message {
    /// A message of a text that has no values.
    pub fn plain(text: TextId) -> Message {
        Message { text, values: Vec::new() }
    }

    /// The message in words.
    pub fn word(&self, tables: &Tables) -> String {
        tables[self.text].fill(self.values.iter().map(|&value| format_number(value)))
    }
}

/// A number as players read it: whole, or to one decimal place.
pub fn format_number(number: f64) -> String {
    let text = format!("{number:.1}");
    if text == "-0.0" {
        return "0".to_owned();
    }
    text.strip_suffix(".0").unwrap_or(&text).to_owned()
}
