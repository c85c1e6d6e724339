//! A quest, and the engine's own menus, in other languages.
//!
//! What can be translated is a list of `originals`: the quest's texts, and the engine's [`Phrase`]s. A translation is
//! a gettext [`po`] file, `text/CODE.po` in the quest. [`update`] writes one, [`check_translations`] finds its faults,
//! and a [`Translator`] puts everything that is shown into its words. The rules know nothing of any of this.

mod catalogue;
mod check;
mod language;
mod originals;
mod phrases;
mod placeholders;
mod places;
mod plural;
pub mod po;
mod room;
mod sentence;
mod translator;
mod update;
mod wrapping;

pub use check::check_translations;
pub use language::{Language, LanguageError};
pub use phrases::{Area, Phrase};
pub use plural::{PluralError, PluralRule};
pub use sentence::Sentence;
pub use translator::{Translator, has_texts_in, offered_languages};
pub use update::{Update, update};
pub use wrapping::{has_unspaced_script, wrap};
