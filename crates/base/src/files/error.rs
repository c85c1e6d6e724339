//! What can go wrong with a file.

use std::io;
use std::path::{Path, PathBuf};

/// A file that could not be worked on. A message that names the file in its own way shows only the `cause`.
#[derive(Debug, thiserror::Error)]
#[error("{path}: cannot {} this: {cause}", operation.verb())]
pub struct FileError {
    /// The file or folder.
    pub path: PathBuf,
    /// What was tried.
    pub operation: Operation,
    /// Why it failed.
    pub cause: Cause,
}

/// What can be tried on a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    /// Reading, listing or resolving.
    Read,
    /// Writing or creating.
    Write,
    /// Renaming.
    Rename,
    /// Removing.
    Remove,
}

/// Why an operation on a file failed.
#[derive(Debug, thiserror::Error)]
pub enum Cause {
    /// Nothing is there.
    #[error("there is no such file or folder")]
    Missing,
    /// Something is there, and was not to be replaced.
    #[error("there is something here already")]
    Exists,
    /// A folder, a device or a pipe is there.
    #[error("this is not an ordinary file")]
    NotAFile,
    /// It is longer than the limit, which this holds in bytes.
    #[error("this is too large: a file can be at most {} MB", .0 >> 20)]
    TooLarge(u64),
    /// A browser refused to store more.
    #[error("this browser has no room left for this site")]
    NoRoom,
    /// Any other failure, in the system's words.
    #[error(transparent)]
    System(io::Error),
}

impl FileError {
    /// Makes an error of its parts.
    pub fn new(path: &Path, operation: Operation, cause: impl Into<Cause>) -> FileError {
        FileError { path: path.to_owned(), operation, cause: cause.into() }
    }

    /// Whether the file is simply not there.
    pub fn is_missing(&self) -> bool {
        matches!(self.cause, Cause::Missing)
    }
}

impl Operation {
    fn verb(self) -> &'static str {
        match self {
            Operation::Read => "read",
            Operation::Write => "write",
            Operation::Rename => "rename",
            Operation::Remove => "remove",
        }
    }
}

impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Cause {
        match error.kind() {
            io::ErrorKind::NotFound => Cause::Missing,
            io::ErrorKind::AlreadyExists => Cause::Exists,
            _ => Cause::System(error),
        }
    }
}
