//! The trait that every storage back end implements.

use super::error::FileError;
use std::any::Any;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Somewhere that files are kept. Links are followed, and folders come into being as files are written to them.
pub trait Files: Send + Sync {
    /// What is at a path, if anything can be found there.
    fn kind(&self, path: &Path) -> Option<Kind>;

    /// Reads an ordinary file. One that is longer than `max_bytes` is refused without being read.
    fn read(&self, path: &Path, max_bytes: u64) -> Result<Vec<u8>, FileError>;

    /// Writes a file. It is either as it was or wholly new, whenever the program is stopped.
    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError>;

    /// Writes a file only if there is none yet.
    fn create(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError>;

    /// Moves a file, replacing any at `to`.
    fn rename(&self, from: &Path, to: &Path) -> Result<(), FileError>;

    /// Removes a file.
    fn remove(&self, path: &Path) -> Result<(), FileError>;

    /// Lists what is directly in a folder, in no particular order.
    fn list(&self, folder: &Path) -> Result<Vec<Entry>, FileError>;

    /// The one true path of something that exists, with no link, `.` or `..` in it.
    fn resolve(&self, path: &Path) -> Result<PathBuf, FileError>;

    /// Takes the lock of this name until the guard is dropped. It is `None` only if someone else holds the lock.
    fn lock(&self, path: &Path) -> Option<Guard>;

    /// Calls `on_change`, on any thread, whenever something in the folders may have changed, until the guard is
    /// dropped. A folder that is replaced is still watched.
    fn watch(&self, folders: Vec<WatchedFolder>, on_change: OnChange) -> Guard;

    /// Lets a file be run as a program, where files have such a permission.
    fn make_executable(&self, _path: &Path) -> Result<(), FileError> {
        Ok(())
    }

    /// Whether anything is at a path.
    fn exists(&self, path: &Path) -> bool {
        self.kind(path).is_some()
    }

    /// Whether a folder is at a path.
    fn is_folder(&self, path: &Path) -> bool {
        self.kind(path) == Some(Kind::Folder)
    }

    /// Reads as [`Files::read`] does, but from a pipe too. That may wait, so it is only for a path that the user gave.
    fn read_stream(&self, path: &Path, max_bytes: u64) -> Result<Vec<u8>, FileError> {
        self.read(path, max_bytes)
    }
}

/// The kinds of thing that a path can lead to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// An ordinary file.
    File,
    /// A folder.
    Folder,
    /// A device, a pipe, or in a listing a link that leads nowhere.
    Other,
}

/// Something in a folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Its name within the folder.
    pub name: String,
    /// What it is.
    pub kind: Kind,
}

/// A folder to be watched.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct WatchedFolder {
    /// Where it is.
    pub path: PathBuf,
    /// Whether the folders inside it count too.
    pub is_recursive: bool,
}

/// What a watch calls.
pub type OnChange = Arc<dyn Fn() + Send + Sync>;

/// A lock or a watch, which lasts until this is dropped.
#[must_use]
pub struct Guard {
    _held: Box<dyn Any + Send>,
}

impl Guard {
    /// Makes a guard of whatever must be kept alive.
    pub fn holding(held: impl Any + Send) -> Guard {
        Guard { _held: Box::new(held) }
    }
}
