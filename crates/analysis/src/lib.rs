//! What tools need to know of a quest's text. It has no window and no sound, so the editor, the language server
//! and the command line are all its clients.
//!
//! - [`check`] finds every diagnostic: the compiler's, those of assets and doors, and hints about maps.
//! - [`Outlines`] holds each file as a tree of [`Item`]s, matched against the vocabulary. An item has an [`Address`],
//!   and makes structural edits to its file's text. Outlines need no compiler, so they are there despite errors.
//! - [`Completer`] suggests names and likely values, and [`words_to_offer`] the words that can go in a line.
//! - A [`Cursor`] says what can be typed at a place in a text, and what is meant there.
//! - [`Symbols`] finds where the compiler takes a name to mean the same thing, and [`rename`] changes it there.
//! - [`highlight`] classes a text's tokens for colouring.
//!
//! The rules of the language are not repeated here. Matching values to parts, `extends` and scope come from `quest`.

mod check;
mod completion;
mod cursor;
mod door_check;
mod highlight;
mod map_hints;
mod outline;
mod rename;
mod symbols;

pub use check::{Analysis, Problem, check};
pub use completion::{
    Completer, Completion, Insertion, NestedWord, best_word, free_name, kind_named_by, missing_fields, nested_words,
    place_for, words_to_offer,
};
pub use cursor::{Cursor, Help, Suggestion, SuggestionKind, Suggestions};
pub use highlight::{Highlight, HighlightClass, highlight};
pub use map_hints::MapHint;
pub use outline::{Address, Item, ItemValue, Outlines, Setting, format_value};
pub use rename::{ChangedFile, RenameError, Renaming, rename};
pub use symbols::{Occurrence, Symbols};
