//! A storage in which the files that are open in the text editor have their unsaved text.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use wickmoor_base::files::{Entry, FileError, Files, Guard, Kind, OnChange, WatchedFolder};

/// Some texts, laid over another storage. Reading a quest through it gives what `check` would read once all is saved.
pub(crate) struct Overlay {
    pub below: Arc<dyn Files>,
    /// The texts, by their true paths. Their files need not exist yet.
    pub texts: BTreeMap<PathBuf, Arc<str>>,
}

impl Files for Overlay {
    fn kind(&self, path: &Path) -> Option<Kind> {
        if self.texts.contains_key(path) { Some(Kind::File) } else { self.below.kind(path) }
    }

    fn read(&self, path: &Path, max_bytes: u64) -> Result<Vec<u8>, FileError> {
        match self.texts.get(path) {
            Some(text) => Ok(text.as_bytes().to_vec()),
            None => self.below.read(path, max_bytes),
        }
    }

    fn list(&self, folder: &Path) -> Result<Vec<Entry>, FileError> {
        let mut entries = self.below.list(folder)?;
        for path in self.texts.keys().filter(|path| path.parent() == Some(folder) && !self.below.exists(path)) {
            let name = path.file_name().map(|name| name.to_string_lossy().into_owned());
            entries.extend(name.map(|name| Entry { name, kind: Kind::File }));
        }
        Ok(entries)
    }

    fn resolve(&self, path: &Path) -> Result<PathBuf, FileError> {
        if self.texts.contains_key(path) { Ok(path.to_owned()) } else { self.below.resolve(path) }
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        self.below.write(path, bytes)
    }

    fn create(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        self.below.create(path, bytes)
    }

    fn rename(&self, from: &Path, to: &Path) -> Result<(), FileError> {
        self.below.rename(from, to)
    }

    fn remove(&self, path: &Path) -> Result<(), FileError> {
        self.below.remove(path)
    }

    fn lock(&self, path: &Path) -> Option<Guard> {
        self.below.lock(path)
    }

    fn watch(&self, folders: Vec<WatchedFolder>, on_change: OnChange) -> Guard {
        self.below.watch(folders, on_change)
    }
}
