//! What an importer must do, and how it gets at the files that a map names.

use crate::model::{MapData, MapError};
use std::collections::BTreeSet;
use std::fmt::Display;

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
#[derive(Debug, thiserror::Error)]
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
pub(super) struct NamedFiles<'a> {
    source: &'a mut dyn FileSource,
    paths: BTreeSet<String>,
}

impl<'a> NamedFiles<'a> {
    pub(super) fn new<E: Display>(read_file: &'a mut impl FnMut(&str) -> Result<Vec<u8>, E>) -> NamedFiles<'a> {
        NamedFiles { source: read_file, paths: BTreeSet::new() }
    }

    pub(super) fn read(&mut self, path: &str) -> Result<Vec<u8>, UnreadableFile> {
        self.paths.insert(path.to_owned());
        self.source.fetch(path)
    }

    /// The paths that have been asked for, sorted.
    pub(super) fn paths(&self) -> Vec<String> {
        self.paths.iter().cloned().collect()
    }
}
