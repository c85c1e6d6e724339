//! The folder of the player's files, and the few ways in which the game works on them.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use wickmoor_base::files::{Cause, FileError, Files};
use wickmoor_base::text::decode_text;

/// A save or a settings file that is larger than this is taken to be damaged.
const MAX_FILE_BYTES: u64 = 16 << 20;

/// Where saves, settings and crash reports are kept.
#[derive(Clone)]
pub struct Home {
    /// The storage that holds them: a disk, a browser's, or memory.
    pub files: Arc<dyn Files>,
    /// The folder in that storage.
    pub folder: PathBuf,
}

/// Why one of the player's files could not be worked on.
#[derive(Debug, thiserror::Error)]
pub enum StorageError {
    /// It could not be read or written.
    #[error(transparent)]
    File(#[from] FileError),
    /// It is damaged, and could not be moved out of the way.
    #[error("{}: cannot set this damaged file aside: {}", .0.path.display(), .0.cause)]
    SetAside(FileError),
}

impl Home {
    /// The home that is this folder of this storage. The folder is made when something is first written in it.
    pub fn new(files: Arc<dyn Files>, folder: impl Into<PathBuf>) -> Home {
        Home { files, folder: folder.into() }
    }

    /// The path with the lowest number, from `first_number` up, at which there is nothing yet.
    pub(crate) fn first_unused_path(&self, first_number: u64, path_for: impl Fn(u64) -> PathBuf) -> PathBuf {
        let mut number = first_number;
        while self.files.exists(&path_for(number)) {
            number += 1;
        }
        path_for(number)
    }

    /// A file's text, or `None` if there is no such file.
    pub(crate) fn read_text(&self, path: &Path) -> Result<Option<String>, FileError> {
        match self.files.read(path, MAX_FILE_BYTES) {
            Ok(bytes) => Ok(Some(decode_text(&bytes))),
            Err(error) if error.is_missing() => Ok(None),
            // No file of the game's is empty, so its reader takes this for damage and sets the file aside.
            Err(FileError { cause: Cause::TooLarge(_), .. }) => Ok(Some(String::new())),
            Err(error) => Err(error),
        }
    }

    /// An unused path beside a JSON file, such as `slot-1.damaged-2.json` for the reason `damaged`.
    pub(super) fn path_beside(&self, path: &Path, reason: &str) -> PathBuf {
        self.first_unused_path(1, |number| path.with_extension(format!("{reason}-{number}.json")))
    }

    /// Renames a damaged file to a name that nothing else has, and returns that name.
    pub(super) fn set_aside(&self, path: &Path) -> Result<String, StorageError> {
        let new_path = self.path_beside(path, "damaged");
        self.files.rename(path, &new_path).map_err(StorageError::SetAside)?;
        let name = new_path.file_name().unwrap_or(new_path.as_os_str());
        Ok(name.to_string_lossy().into_owned())
    }
}
