//! A copy of a project's unsaved files, and putting it back.

use super::Project;
use super::history::bytes_or_empty;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

/// The checksum of a file that is an edit of nothing that is on disk.
const NO_BASE: u64 = 0;

/// Every file that differs from the disk's. Its layout is a released format.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct UnsavedWork {
    files: Vec<UnsavedFile>,
}

#[derive(Serialize, Deserialize)]
struct UnsavedFile {
    path: String,
    /// The checksum of the saved file that this is an edit of.
    base_checksum: u64,
    /// `None` if the file was deleted.
    bytes: Option<Vec<u8>>,
}

impl UnsavedWork {
    pub(crate) fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    pub(crate) fn paths(&self) -> Vec<&str> {
        self.files.iter().map(|file| file.path.as_str()).collect()
    }

    /// Drops the files that the project has just as they are here.
    pub(crate) fn drop_files_already_in(&mut self, project: &Project) {
        self.files.retain(|file| project.bytes(&file.path).map(|bytes| &bytes[..]) != file.bytes.as_deref());
    }
}

impl Project {
    pub(crate) fn unsaved_work(&self) -> UnsavedWork {
        let mut files = Vec::new();
        for path in self.unsaved_paths() {
            let bytes = self.bytes(path).map(|bytes| bytes.to_vec());
            files.push(UnsavedFile { path: path.to_owned(), base_checksum: self.base_checksum(path), bytes });
        }
        UnsavedWork { files }
    }

    fn base_checksum(&self, path: &str) -> u64 {
        match self.files.get(path) {
            Some(file) if file.is_disputed => NO_BASE,
            Some(file) => xxh3_64(bytes_or_empty(&file.saved)),
            None => xxh3_64(&[]),
        }
    }

    fn has_changed_on_disk_since(&self, file: &UnsavedFile) -> bool {
        file.base_checksum != self.base_checksum(&file.path)
    }

    /// The paths of those of the work's files that have changed on disk since it was copied.
    pub(crate) fn changed_on_disk_since<'a>(&self, work: &'a UnsavedWork) -> Vec<&'a str> {
        work.files.iter().filter(|file| self.has_changed_on_disk_since(file)).map(|file| file.path.as_str()).collect()
    }

    /// Puts the work back, as one step. A file that has changed on disk since becomes a conflict.
    pub(crate) fn restore(&mut self, work: UnsavedWork) {
        for unsaved in work.files {
            let is_conflict = self.has_changed_on_disk_since(&unsaved);
            self.replace(&unsaved.path, unsaved.bytes.map(Into::into));
            if is_conflict {
                let file = self.files.entry(unsaved.path.clone()).or_default();
                file.is_disputed = true;
                self.conflicts.insert(unsaved.path, file.saved.clone());
            }
        }
        self.finish_step("restoring unsaved work");
    }
}
