//! A language server for quests, which puts the `wickmoor_analysis` crate's answers in the protocol's terms.
//!
//! `server` takes the messages, and keeps an `open_quest` for each folder that has a file open. That is checked on
//! another thread, through an `overlay` of the unsaved text, and its `diagnostics` are sent as they come. The answers in
//! `typing` and `outline` come from the outlines, and so never wait for a check. Those in `names` need the compiler.

mod diagnostics;
mod error;
mod lines;
mod names;
mod open_quest;
mod outline;
mod overlay;
mod roots;
mod server;
mod typing;

pub use error::ServeError;
pub use server::serve;

use std::path::PathBuf;
use std::sync::Arc;
use wickmoor_base::files::Files;
use wickmoor_quest::Source;

/// What the server is given by the program that runs it.
#[derive(Clone)]
pub struct Setup {
    /// The storage that quests are read from.
    pub files: Arc<dyn Files>,
    /// The built-in game, which lends its art and libraries to quests.
    pub game: Arc<Source>,
    /// The folder that gets a copy of a built-in file, when an editor is to show one.
    pub copies_folder: PathBuf,
}
