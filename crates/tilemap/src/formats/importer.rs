//! What an importer must do, and how it gets at the files that a map names.

use crate::file_paths::{folders_at_and_above, has_ending};
use crate::model::{MapData, MapError};
use std::collections::BTreeSet;
use std::fmt::Display;

/// The ending of a Tiled project, which is the one kind of file that a map needs without naming it.
pub const PROJECT_EXTENSION: &str = "tiled-project";

/// The reader of one format of map.
pub(super) trait Importer {
    /// The usual endings of its files, without the dot.
    fn extensions(&self) -> &'static [&'static str];

    /// Whether its maps can name other files, such as tilesets and pictures.
    fn names_other_files(&self) -> bool;

    /// Whether a text is meant to be in this format, even if it has faults.
    fn recognises(&self, text: &str) -> bool;

    /// Reads the map at `path`, whose text this importer has recognised.
    fn read(&self, path: &str, text: &str, files: &mut NamedFiles) -> Result<MapData, MapError>;
}

/// The error that a file which a map names cannot be read.
#[derive(Clone, Debug, thiserror::Error)]
#[error("`{path}` cannot be read: {reason}")]
pub(super) struct UnreadableFile {
    path: String,
    /// The caller's own error, in words.
    reason: String,
}

/// Whatever the caller gave to fetch files with, whichever type of error it has.
trait FileSource {
    fn fetch(&mut self, path: &str) -> Result<Vec<u8>, UnreadableFile>;
}

impl<E: Display, F: FnMut(&str) -> Result<Vec<u8>, E>> FileSource for F {
    fn fetch(&mut self, path: &str) -> Result<Vec<u8>, UnreadableFile> {
        self(path).map_err(|error| UnreadableFile { path: path.to_owned(), reason: error.to_string() })
    }
}

/// The files that a map names. It remembers which have been asked for.
pub(crate) struct NamedFiles<'a> {
    source: &'a mut dyn FileSource,
    paths: BTreeSet<String>,
    /// The paths of files that are known to be there, whether or not anything names them.
    other_files: &'a [&'a str],
}

impl<'a> NamedFiles<'a> {
    pub(super) fn new<E: Display>(
        other_files: &'a [&'a str],
        read_file: &'a mut impl FnMut(&str) -> Result<Vec<u8>, E>,
    ) -> NamedFiles<'a> {
        NamedFiles { source: read_file, paths: BTreeSet::new(), other_files }
    }

    pub(super) fn read(&mut self, path: &str) -> Result<Vec<u8>, UnreadableFile> {
        self.note(path);
        self.source.fetch(path)
    }

    /// Counts a file as asked for, without fetching it.
    pub(super) fn note(&mut self, path: &str) {
        self.paths.insert(path.to_owned());
    }

    /// The first file with this ending in the folder of `from_path` or, failing that, in the nearest folder above.
    pub(super) fn nearest(&self, from_path: &str, extension: &str) -> Option<String> {
        let candidates: Vec<&str> =
            self.other_files.iter().copied().filter(|path| has_ending(path, extension)).collect();
        folders_at_and_above(from_path).find_map(|folder| {
            let is_in_folder = |path: &&&str| path.strip_prefix(&folder).is_some_and(|name| !name.contains('/'));
            candidates.iter().filter(is_in_folder).min().map(|&path| path.to_owned())
        })
    }

    /// The paths that have been asked for, sorted.
    pub(super) fn paths(&self) -> Vec<String> {
        self.paths.iter().cloned().collect()
    }
}
