//! The set of files itself: adding, finding and pointing into them.

use super::file::{SourceFile, has_word};
use super::shelf::Shelf;
use crate::diagnostic::Location;
use crate::folder::ReadError;
use crate::paths::{is_binary, may_be_sprite, sprite_name};
use crate::span::Span;
use crate::vocabulary::WordId;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;
use wickmoor_syntax::{Document, Node};

/// The file that is blamed for what is missing from the quest as a whole.
const USUAL_MAIN_FILE: &str = "quest.kdl";

/// A quest's files, each known by its path within the quest. Copies share the files, so cloning is cheap.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Source {
    /// Sorted by path.
    pub(super) files: Vec<Arc<SourceFile>>,
    /// Files that are there and could not be read, each with the reason, so that none is called missing.
    pub(super) unread: BTreeMap<String, ReadError>,
    /// The files of the libraries that it lends. They are no part of this quest.
    pub(super) offered: Vec<Arc<SourceFile>>,
    pub(super) shelf: Shelf,
}

impl Source {
    /// Adds or replaces a file. Text is decoded, and its lines are made to end in `\n`.
    pub fn insert(&mut self, path: &str, bytes: &[u8]) {
        self.unread.remove(path);
        self.put(SourceFile::new(path, bytes));
    }

    pub(super) fn put(&mut self, file: SourceFile) {
        self.put_shared(Arc::new(file));
    }

    pub(super) fn put_shared(&mut self, file: Arc<SourceFile>) {
        match self.files.binary_search_by(|other| other.path.cmp(&file.path)) {
            Ok(index) => self.files[index] = file,
            Err(index) => self.files.insert(index, file),
        }
    }

    /// Removes a file, if it is here.
    pub fn remove(&mut self, path: &str) {
        self.files.retain(|file| file.path != path);
    }

    /// Every file's path, in order.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|file| file.path.as_str())
    }

    /// Every file's path and bytes, in order. Text is UTF-8.
    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.files.iter().map(|file| (file.path.as_str(), file.bytes()))
    }

    /// The plainest name of each picture under the quest's own `art/`.
    pub fn picture_names(&self) -> impl Iterator<Item = &str> {
        self.paths().filter_map(sprite_name)
    }

    /// The bytes of a file, or the reason why they are not here.
    pub fn read(&self, path: &str) -> Result<&[u8], ReadError> {
        self.file_or_reason(path).map(SourceFile::bytes)
    }

    /// The bytes of a file, without copying them.
    pub fn shared_bytes(&self, path: &str) -> Option<Arc<[u8]>> {
        Some(self.file(path)?.shared_bytes())
    }

    /// The text of a file. That of a binary file is empty.
    pub fn text(&self, path: &str) -> Option<&str> {
        self.file(path).map(SourceFile::text)
    }

    /// Whether the file is here, and is text.
    pub fn is_text(&self, path: &str) -> bool {
        self.file(path).is_some() && !is_binary(path)
    }

    /// The syntax tree of a `.kdl` file.
    pub fn document(&self, path: &str) -> Option<&Arc<Document>> {
        self.file(path)?.document.as_ref()
    }

    /// Whether any line has this for a value.
    pub fn mentions(&self, name: &str) -> bool {
        let documents = self.files.iter().filter_map(|file| file.document.as_deref());
        let mut entries = documents.flat_map(Document::descendants).flat_map(|node| &node.entries);
        entries.any(|entry| entry.value.text() == Some(name))
    }

    /// The path of the file that a span is in.
    pub fn path_of(&self, span: Span) -> Option<&str> {
        self.file_of(span).map(|file| file.path.as_str())
    }

    /// The line and column of a span, for a diagnostic.
    pub fn locate(&self, span: Span) -> Location {
        match self.file_of(span) {
            Some(file) => Location::in_text(&file.path, file.text(), span.bytes()),
            None => Location::whole_file(USUAL_MAIN_FILE),
        }
    }

    /// The line and column of some bytes of a file, for a diagnostic.
    pub fn locate_bytes(&self, path: &str, bytes: Range<usize>) -> Location {
        Location::in_text(path, self.text(path).unwrap_or(""), bytes)
    }

    /// Notes which pictures are there and could not be read, in place of those noted before. Says whether that
    /// changed anything.
    pub fn set_unread_pictures(&mut self, pictures: BTreeMap<String, ReadError>) -> bool {
        let before = self.unread.clone();
        self.unread.retain(|path, _| !may_be_sprite(path));
        self.unread.extend(pictures);
        before != self.unread
    }

    /// The path of a picture for this sprite that could not be read, and the reason.
    pub(crate) fn unread_picture(&self, sprite: &str) -> Option<(&String, &ReadError)> {
        self.unread.iter().find(|(path, _)| sprite_name(path) == Some(sprite))
    }

    /// A file's position among the files, which is what a [`Span`] knows it by.
    pub fn index_of(&self, path: &str) -> Option<usize> {
        self.files.binary_search_by(|file| file.path.as_str().cmp(path)).ok()
    }

    pub(crate) fn all_files(&self) -> &[Arc<SourceFile>] {
        &self.files
    }

    pub(crate) fn file_of(&self, span: Span) -> Option<&SourceFile> {
        self.files.get(span.file as usize).map(Arc::as_ref)
    }

    pub(super) fn file(&self, path: &str) -> Option<&SourceFile> {
        Some(&self.files[self.index_of(path)?])
    }

    pub(crate) fn file_or_reason(&self, path: &str) -> Result<&SourceFile, ReadError> {
        self.file(path).ok_or_else(|| self.unread.get(path).cloned().unwrap_or(ReadError::Missing))
    }

    /// The nodes at the top of all the `.kdl` files.
    pub(super) fn top_nodes(&self) -> impl Iterator<Item = &Node> {
        self.files.iter().flat_map(|file| file.nodes())
    }

    /// The same nodes, each with the file that it is in.
    pub(super) fn top_nodes_with_files(&self) -> impl Iterator<Item = (&SourceFile, &Node)> {
        self.files.iter().flat_map(|file| file.nodes().iter().map(move |node| (file.as_ref(), node)))
    }

    /// The nodes at the top that have this word.
    pub(super) fn declarations(&self, id: WordId) -> impl Iterator<Item = &Node> {
        self.top_nodes().filter(move |node| has_word(node, id))
    }
}
