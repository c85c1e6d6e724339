//! Files that last only as long as the program.

use super::api::{Entry, Files, Guard, Kind, OnChange, WatchedFolder};
use super::error::{Cause, FileError, Operation};
use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

/// Files in memory. A folder exists while it holds a file.
#[derive(Default)]
pub struct Memory(Mutex<State>);

#[derive(Default)]
struct State {
    files: BTreeMap<PathBuf, Vec<u8>>,
    /// Each is held, and each watch goes on, for as long as its guard is alive.
    locks: BTreeMap<PathBuf, Weak<()>>,
    watches: Vec<Weak<Watch>>,
}

struct Watch {
    folders: Vec<WatchedFolder>,
    on_change: OnChange,
}

impl Memory {
    /// No change is ever left half made, so a panic elsewhere does the files no harm.
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn tell_watches(&self, changed: &Path) {
        let watches: Vec<Arc<Watch>> = self.state().watches.iter().filter_map(Weak::upgrade).collect();
        for watch in watches {
            if watch.folders.iter().any(|folder| covers(folder, changed)) {
                (watch.on_change)();
            }
        }
    }

    fn take(&self, path: &Path, operation: Operation) -> Result<Vec<u8>, FileError> {
        let key = normalised(path);
        let bytes = self.state().files.remove(&key).ok_or_else(|| FileError::new(path, operation, Cause::Missing))?;
        self.tell_watches(&key);
        Ok(bytes)
    }
}

impl Files for Memory {
    fn kind(&self, path: &Path) -> Option<Kind> {
        let key = normalised(path);
        let state = self.state();
        // A folder's files are sorted directly after its own path.
        let (next, _) = state.files.range(key.clone()..).next()?;
        if *next == key {
            Some(Kind::File)
        } else if next.starts_with(&key) {
            Some(Kind::Folder)
        } else {
            None
        }
    }

    fn read(&self, path: &Path, max_bytes: u64) -> Result<Vec<u8>, FileError> {
        if self.is_folder(path) {
            return Err(FileError::new(path, Operation::Read, Cause::NotAFile));
        }
        let cause = match self.state().files.get(&normalised(path)) {
            Some(bytes) if bytes.len() as u64 <= max_bytes => return Ok(bytes.clone()),
            Some(_) => Cause::TooLarge(max_bytes),
            None => Cause::Missing,
        };
        Err(FileError::new(path, Operation::Read, cause))
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        let key = normalised(path);
        let is_inside_a_file = key.ancestors().skip(1).any(|folder| self.kind(folder) == Some(Kind::File));
        if is_inside_a_file || self.is_folder(&key) {
            return Err(FileError::new(path, Operation::Write, Cause::Exists));
        }
        self.state().files.insert(key.clone(), bytes.to_vec());
        self.tell_watches(&key);
        Ok(())
    }

    fn create(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        if self.exists(path) {
            return Err(FileError::new(path, Operation::Write, Cause::Exists));
        }
        self.write(path, bytes)
    }

    fn rename(&self, from: &Path, to: &Path) -> Result<(), FileError> {
        if normalised(from) == normalised(to) {
            return Ok(());
        }
        // The copy comes first, so that a failure loses nothing.
        self.write(to, &self.read(from, u64::MAX)?)?;
        self.take(from, Operation::Rename)?;
        Ok(())
    }

    fn remove(&self, path: &Path) -> Result<(), FileError> {
        self.take(path, Operation::Remove)?;
        Ok(())
    }

    fn list(&self, folder: &Path) -> Result<Vec<Entry>, FileError> {
        entries_among(self.state().files.keys().map(PathBuf::as_path), folder)
    }

    fn resolve(&self, path: &Path) -> Result<PathBuf, FileError> {
        if !self.exists(path) {
            return Err(FileError::new(path, Operation::Read, Cause::Missing));
        }
        Ok(normalised(path))
    }

    fn lock(&self, path: &Path) -> Option<Guard> {
        let mut state = self.state();
        let holder = state.locks.entry(normalised(path)).or_default();
        if holder.strong_count() > 0 {
            return None;
        }
        let held = Arc::new(());
        *holder = Arc::downgrade(&held);
        Some(Guard::holding(held))
    }

    fn watch(&self, folders: Vec<WatchedFolder>, on_change: OnChange) -> Guard {
        let watch = Arc::new(Watch { folders, on_change });
        let mut state = self.state();
        state.watches.retain(|watch| watch.strong_count() > 0);
        state.watches.push(Arc::downgrade(&watch));
        Guard::holding(watch)
    }
}

fn covers(folder: &WatchedFolder, file: &Path) -> bool {
    let path = normalised(&folder.path);
    if folder.is_recursive { file.starts_with(path) } else { file.parent() == Some(&path) }
}

/// The path without `.` and `..`, for storage that has no links.
pub(super) fn normalised(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => _ = plain.pop(),
            name => plain.push(name),
        }
    }
    plain
}

/// Lists a folder, given the paths of all the files that there are.
pub(super) fn entries_among<'a>(files: impl Iterator<Item = &'a Path>, folder: &Path) -> Result<Vec<Entry>, FileError> {
    let prefix = normalised(folder);
    let mut kinds = BTreeMap::new();
    for file in files {
        let Ok(inside) = file.strip_prefix(&prefix) else { continue };
        let mut names = inside.iter();
        let Some(name) = names.next() else { continue };
        let kind = if names.next().is_some() { Kind::Folder } else { Kind::File };
        kinds.insert(name.to_string_lossy().into_owned(), kind);
    }
    if kinds.is_empty() {
        return Err(FileError::new(folder, Operation::Read, Cause::Missing));
    }
    Ok(kinds.into_iter().map(|(name, kind)| Entry { name, kind }).collect())
}
