//! Files in a browser's `localStorage`, each under its path.

use super::api::{Entry, Files, Guard, Kind, OnChange, WatchedFolder};
use super::error::{Cause, FileError, Operation};
use super::memory::{Memory, entries_among, normalised};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use web_sys::Storage;

/// The storage holds only text. Text is kept as it is, and other bytes as Base64 after this mark.
const BINARY_MARK: &str = "\u{1}base64,";

/// The site's `localStorage`.
pub struct Browser(());

impl Browser {
    /// Gives the site's storage or, where that is blocked, files that last until the page is closed.
    pub fn or_memory() -> Arc<dyn Files> {
        match local_storage() {
            Some(_) => Arc::new(Browser(())),
            None => Arc::new(Memory::default()),
        }
    }
}

impl Files for Browser {
    fn kind(&self, path: &Path) -> Option<Kind> {
        if matches!(local_storage()?.get_item(&key_of(path)), Ok(Some(_))) {
            Some(Kind::File)
        } else if self.list(path).is_ok() {
            Some(Kind::Folder)
        } else {
            None
        }
    }

    fn read(&self, path: &Path, max_bytes: u64) -> Result<Vec<u8>, FileError> {
        let storage = storage_for(path, Operation::Read)?;
        let item = storage.get_item(&key_of(path)).map_err(|_| refusal(path, Operation::Read))?;
        let item = item.ok_or_else(|| FileError::new(path, Operation::Read, Cause::Missing))?;
        let bytes = match item.strip_prefix(BINARY_MARK) {
            Some(encoded) => STANDARD
                .decode(encoded)
                .map_err(|error| FileError::new(path, Operation::Read, io::Error::other(error)))?,
            None => item.into_bytes(),
        };
        if bytes.len() as u64 > max_bytes {
            return Err(FileError::new(path, Operation::Read, Cause::TooLarge(max_bytes)));
        }
        Ok(bytes)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        let item = match str::from_utf8(bytes) {
            Ok(text) if !text.starts_with(BINARY_MARK) => text.to_owned(),
            _ => format!("{BINARY_MARK}{}", STANDARD.encode(bytes)),
        };
        let storage = storage_for(path, Operation::Write)?;
        storage.set_item(&key_of(path), &item).map_err(|_| FileError::new(path, Operation::Write, Cause::NoRoom))
    }

    fn create(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        if self.exists(path) {
            return Err(FileError::new(path, Operation::Write, Cause::Exists));
        }
        self.write(path, bytes)
    }

    fn rename(&self, from: &Path, to: &Path) -> Result<(), FileError> {
        if key_of(from) == key_of(to) {
            return Ok(());
        }
        self.write(to, &self.read(from, u64::MAX)?)?;
        self.remove(from)
    }

    fn remove(&self, path: &Path) -> Result<(), FileError> {
        if self.kind(path) != Some(Kind::File) {
            return Err(FileError::new(path, Operation::Remove, Cause::Missing));
        }
        let storage = storage_for(path, Operation::Remove)?;
        storage.remove_item(&key_of(path)).map_err(|_| refusal(path, Operation::Remove))
    }

    fn list(&self, folder: &Path) -> Result<Vec<Entry>, FileError> {
        let storage = storage_for(folder, Operation::Read)?;
        let mut keys = Vec::new();
        for n in 0..storage.length().map_err(|_| refusal(folder, Operation::Read))? {
            if let Some(key) = storage.key(n).map_err(|_| refusal(folder, Operation::Read))? {
                keys.push(key);
            }
        }
        entries_among(keys.iter().map(Path::new), folder)
    }

    fn resolve(&self, path: &Path) -> Result<PathBuf, FileError> {
        if !self.exists(path) {
            return Err(FileError::new(path, Operation::Read, Cause::Missing));
        }
        Ok(normalised(path))
    }

    /// The page lets only one tab run at a time, so there is nobody to keep out.
    fn lock(&self, _: &Path) -> Option<Guard> {
        Some(Guard::holding(()))
    }

    /// For the same reason, nobody else changes the files.
    fn watch(&self, _: Vec<WatchedFolder>, _: OnChange) -> Guard {
        Guard::holding(())
    }
}

/// `None` where the browser blocks it.
fn local_storage() -> Option<Storage> {
    web_sys::window()?.local_storage().ok()?
}

fn storage_for(path: &Path, operation: Operation) -> Result<Storage, FileError> {
    local_storage().ok_or_else(|| refusal(path, operation))
}

fn refusal(path: &Path, operation: Operation) -> FileError {
    FileError::new(path, operation, io::Error::other("the browser refused"))
}

fn key_of(path: &Path) -> String {
    normalised(path).to_string_lossy().into_owned()
}
