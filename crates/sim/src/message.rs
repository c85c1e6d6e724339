//! Text for the player, held in a form that does not depend on its words.

use serde::{Deserialize, Serialize};
use wickmoor_quest::tables::{Tables, Text, TextId};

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

    /// The message in the words that the quest is written in, for the rules and for tools.
    pub fn word(&self, tables: &Tables) -> String {
        let text = &tables[self.text];
        let mut values: Vec<String> = self.values.iter().map(|&value| format_number(value)).collect();
        for insert in &self.inserts {
            values[insert.gap].clone_from(&insert.text);
        }
        if self.count(text) == 1 { text.fill_singular(values) } else { text.fill(values) }
    }

    /// The whole number that chooses the form of its text. A fraction reads as two does, in most languages.
    pub fn count(&self, text: &Text) -> u64 {
        const LIKE_A_FRACTION: u64 = 2;
        let Some(value) = text.count_gap.and_then(|gap| self.values.get(gap)) else { return 0 };
        format_number(value.abs()).parse().unwrap_or(LIKE_A_FRACTION)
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
