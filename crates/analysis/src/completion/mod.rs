//! Suggestions for someone who is writing a quest. They come from the outlines, with no compiling, so they are quick
//! and are there despite errors.
//!
//! `names` lists what a value could name, `values` picks a likely value and fills in new lines, and `words` says
//! what can be added to a line and where.

mod libraries;
mod names;
mod settings;
mod values;
mod words;

pub use names::{Completer, Completion, kind_named_by};
pub(crate) use names::{KINDS_IN_EXPRESSIONS, is_route};
pub use values::free_name;
pub use words::{Insertion, NestedWord, best_word, missing_fields, nested_words, place_for, words_to_offer};
