//! Where a project's files are, and reading them from there.

use super::error::RescanError;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use wickmoor_base::files::Files;
use wickmoor_quest::{Folder, FolderError, Listing, ReadError, list_near, read_file};

/// A map that is open by itself, with no quest round it.
pub(super) struct LoneMap {
    pub file_name: String,
    /// The scene of the built-in game that plays it.
    pub scene: String,
}

/// A quest's folder, or the folder that a lone map is in.
pub(super) struct Location {
    pub storage: Arc<dyn Files>,
    pub root: PathBuf,
    pub lone_map: Option<LoneMap>,
}

impl Location {
    /// Reads a file by its path within the project.
    ///
    /// A lone map was chosen by its owner, so it may name files anywhere. A quest may name none outside its folder.
    pub(super) fn read(&self, path: &str) -> Result<Vec<u8>, ReadError> {
        if self.lone_map.is_some() {
            read_file(&*self.storage, &self.root.join(path))
        } else {
            let folder =
                Folder::new(&*self.storage, &self.root).map_err(|FolderError(error)| ReadError::from(error))?;
            folder.read(path)
        }
    }

    /// Reads the files that belong to the project whether or not anything names them.
    pub(super) fn list(&self) -> Result<Listing, RescanError> {
        if let Some(map) = &self.lone_map {
            return Ok(list_near(&*self.storage, &self.root, &map.file_name));
        }
        let folder = Folder::new(&*self.storage, &self.root)?;
        Ok(folder.list()?)
    }

    /// Whether anything is at a path within the project.
    pub(super) fn exists(&self, path: &str) -> bool {
        self.storage.exists(&self.root.join(path))
    }
}

/// The last part of a path, as text. A root has none.
pub(crate) fn file_name(path: &Path) -> String {
    path.file_name().map_or_else(String::new, |name| name.to_string_lossy().into_owned())
}
