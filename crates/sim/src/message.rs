//! Text for the player, held in a form that does not depend on its words.

use serde::{Deserialize, Serialize};
use wickmoor_quest::tables::{Tables, TextId};

/// One of the quest's texts, with a value for each `{expression}` in it.
///
/// The world holds these and never the words themselves, so it hashes alike whatever language it is shown in. Only
/// what a `text` variable says is held as words, since the player may have typed it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Message {
    /// The text.
    pub text: TextId,
    /// The values, in the order that the text is written with.
    pub values: Vec<f64>,
    /// The gaps that `text` variables fill, in place of those values.
    pub inserts: Vec<Insert>,
}

/// What a `text` variable said when a message was made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Insert {
    /// The position of its gap among the text's.
    pub gap: usize,
    /// Its words.
    pub text: String,
}

/// An invisible mark that keeps a bracket from being read as part of a prompt such as `[talk]`. Whoever expands
/// prompts takes it out again.
pub const NOT_A_PROMPT: char = '\u{2060}';

/// These words with each opening bracket marked, so that none begins a prompt.
pub fn escape_prompts(words: &str) -> String {
    words.replace('[', &format!("[{NOT_A_PROMPT}"))
}

impl Message {
    /// A message of a text that has no values.
    pub fn plain(text: TextId) -> Message {
        Message { text, ..Message::default() }
    }

    /// The message in words. Nothing that a `text` variable says can make a prompt in them.
    pub fn word(&self, tables: &Tables) -> String {
        let text = &tables[self.text];
        let mut values: Vec<String> = self.values.iter().map(|&value| format_number(value)).collect();
        for insert in &self.inserts {
            let mut words = escape_prompts(&insert.text);
            let is_in_brackets =
                text.pieces.get(insert.gap).is_some_and(|before| before.rfind('[') > before.rfind(']'));
            if is_in_brackets {
                words.insert(0, NOT_A_PROMPT);
            }
            values[insert.gap] = words;
        }
        text.fill(values)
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
