//! The quest language: from a quest's files, or a pack, to a checked and compiled [`Quest`].
//!
//! 1. A [`Source`] holds the files. It comes from a [`Folder`] or a pack.
//! 2. `matcher` holds each file's syntax tree against the [`vocabulary`], and gives lines.
//! 3. [`extends`] adds to each declaration the lines that it inherits.
//! 4. `compile` resolves names, parses expressions and fills the [`tables`]. It reads lines through `words`.
//!
//! No step stops at a mistake. Each becomes a [`Diagnostic`] in a [`Report`].

mod compile;
mod diagnostic;
pub mod extends;
mod faults;
mod folder;
mod libraries;
mod limits;
mod line;
mod literal;
mod matcher;
mod nearby;
mod pack;
mod paths;
mod quest;
mod reference;
mod setting;
mod source;
mod span;
pub mod tables;
mod value_check;
pub mod vocabulary;
mod words;

pub use compile::{Inspection, Mention, Outlook, Outlooks, inspect, is_reserved};
pub use diagnostic::{Code, Diagnostic, Fix, Location, Related, Report, Severity};
pub use folder::{Folder, FolderError, Listing, ReadError, read_file, read_whole};
pub use libraries::{Libraries, kind_declared_by, unqualified};
pub use limits::LimitError;
pub use nearby::{list_near, paths_near};
pub use pack::{PackError, Rules, format_1};
pub use paths::{BORROWED, FileKind, LENT_LIBRARIES, TEXT_FOLDER, is_language_code, is_lent};
pub use quest::{Checked, Quest};
pub use reference::reference;
pub use source::{LoneMap, Source};
pub use span::Span;
