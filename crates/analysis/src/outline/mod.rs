//! A quest's files as trees of lines, for editors.
//!
//! An `Item` is a node of the syntax tree together with its word in the vocabulary, and an `Address` leads to one.
//! `Outlines` holds the items of every file and follows `extends` among them. `edit` has an item's changes to its
//! file's text, and `declarations` finds the line that a name stands for.

mod address;
mod declarations;
mod edit;
mod item;
mod outlines;
mod settings;

pub use address::Address;
pub use edit::format_value;
pub use item::{Item, ItemValue};
pub use outlines::Outlines;
pub use settings::Setting;
