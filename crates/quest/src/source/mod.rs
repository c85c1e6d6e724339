//! A quest's files, before anything in them is understood.
//!
//! A [`Source`] holds only files. Each `.kdl` file keeps its syntax tree beside it, but that always follows from its
//! text, so every variation on a quest is a change to files. `store` keeps the files, `gather` finds those that lines
//! name, `borrow` adds another quest's art, `library_files` finds and lends libraries, and `variants` makes changed
//! copies.

mod borrow;
mod file;
mod gather;
mod library_files;
mod shelf;
mod store;
mod variants;

pub(crate) use file::SourceFile;
pub(crate) use library_files::LibraryFolders;
pub use store::Source;
pub(crate) use variants::LONE_SCENE;
pub use variants::LoneMap;
