//! The words of the language, as static data that the build makes from `vocabulary.kdl`.
//!
//! A [`Group`] is the words that may stand in one kind of place. A [`Word`] begins a line, and its [`Part`]s are the
//! values and fields that may follow it.

mod part;
mod setting;
mod word;

pub use part::{Form, Kind, Limits, NameKind, Part, Unit};
pub use setting::SettingKind;
pub use word::{Group, Repeat, Slot, Word, WordId, find_word, words};

/// The text of `vocabulary.kdl`. Every program that can compile a quest holds these bytes, so finding them in a built
/// player shows that it speaks the same language.
pub const TEXT: &str = include_str!("../vocabulary.kdl");
