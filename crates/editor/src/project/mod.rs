//! The files being edited. Every edit is a change to their bytes, and goes through one history.
//!
//! This file holds the bytes and makes the steps that `history` keeps. `lines` edits a quest's lines on top of that.
//! `open` and `sync` go between the project and its `location`. `player_saves` keeps saves good through edits, and
//! `unsaved_work` is what outlives a crash.

mod error;
mod history;
mod lines;
mod location;

mod open;
mod player_saves;
mod sync;
mod unsaved_work;

pub use error::{EditError, OpenError, RescanError, SaveError};
pub(crate) use lines::LAST;
pub(crate) use location::file_name;

pub use sync::ConflictChoice;
pub(crate) use unsaved_work::UnsavedWork;

use history::{Contents, Direction, FileChange, History, Step};
use location::Location;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use wickmoor_analysis::{Outlines, free_name};
use wickmoor_base::text::{encode_like, from_windows_1252};
use wickmoor_quest::{Source, is_lent};

/// One file, here and on disk.
#[derive(Clone, Default)]
struct FileState {
    current: Contents,
    /// As it was on disk when it was last looked at.
    saved: Contents,
    /// Whether `saved` is another program's work that `current` does not come from. Saving must then ask first.
    is_disputed: bool,
}

impl FileState {
    fn is_unsaved(&self) -> bool {
        self.current != self.saved
    }
}

/// A quest's files, or a lone map, as they are being edited. Paths are within the project, with `/` between folders.
pub struct Project {
    location: Location,
    files: BTreeMap<String, FileState>,
    /// The same files, decoded and parsed. It also has the libraries that the program lends or, for a lone map, the
    /// built-in game's files.
    source: Source,
    /// The built-in game, for its libraries.
    lender: Source,
    outlines: Outlines,
    history: History,
    /// The files that the step being made has touched, as they were before it.
    before_step: BTreeMap<String, Contents>,
    /// The files that were changed both here and on disk, with what the disk has.
    conflicts: BTreeMap<String, Contents>,
    revision: u64,
}

impl Project {
    fn new(location: Location, source: Source, lender: &Source) -> Project {
        Project {
            location,
            files: BTreeMap::new(),
            outlines: Outlines::of(&source),
            source,
            lender: lender.clone(),
            history: History::default(),
            before_step: BTreeMap::new(),
            conflicts: BTreeMap::new(),
            revision: 0,
        }
    }

    /// The files as the compiler takes them, before any art is borrowed.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// A copy of every file's lines. It is cheap, so a panel reads one while it changes the project.
    pub(crate) fn outlines(&self) -> Outlines {
        self.outlines.clone()
    }

    /// Every file's lines, for as long as the project is not changed.
    pub(crate) fn current_outlines(&self) -> &Outlines {
        &self.outlines
    }

    /// A number that grows with every change.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The name of the built-in game's scene that plays the project, if that is a lone map.
    pub fn lone_scene(&self) -> Option<&str> {
        self.location.lone_map.as_ref().map(|map| map.scene.as_str())
    }

    /// The quest's folder, or the lone map's file.
    pub(crate) fn path(&self) -> PathBuf {
        match &self.location.lone_map {
            Some(map) => self.location.root.join(&map.file_name),
            None => self.location.root.clone(),
        }
    }

    /// A file's bytes, as they would be saved.
    pub fn bytes(&self, path: &str) -> Option<&Arc<[u8]>> {
        self.files.get(path)?.current.as_ref()
    }

    /// A file's text, decoded and with plain line endings. A file that is not there has none.
    pub fn text(&self, path: &str) -> &str {
        self.source.text(path).unwrap_or("")
    }

    /// Every file's path, in order.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.iter().filter(|(_, file)| file.current.is_some()).map(|(path, _)| path.as_str())
    }

    /// The paths of the files that have been changed, added or deleted since they were saved.
    pub(crate) fn unsaved_paths(&self) -> impl Iterator<Item = &str> {
        self.files.iter().filter(|(_, file)| file.is_unsaved()).map(|(path, _)| path.as_str())
    }

    pub(crate) fn has_unsaved_work(&self) -> bool {
        self.unsaved_paths().next().is_some()
    }

    pub(crate) fn is_on_disk(&self, path: &str) -> bool {
        self.files.get(path).is_some_and(|file| file.saved.is_some())
    }

    /// A path that no file has, such as `maps/cave-2.txt` for `maps/cave` and `txt`.
    pub(crate) fn free_path(&self, stem: &str, extension: &str) -> String {
        let free_stem = free_name(stem, |stem| self.is_path_taken(&format!("{stem}.{extension}")));
        format!("{free_stem}.{extension}")
    }

    /// Whether a file or a folder has this path, here or on disk, in any letter case.
    pub(crate) fn is_path_taken(&self, path: &str) -> bool {
        let as_folder = format!("{path}/").to_lowercase();
        self.paths().any(|other| format!("{other}/").to_lowercase().starts_with(&as_folder))
            || self.location.exists(path)
    }

    /// Makes all that `edit` does one step of the history or, if it fails, takes it all back.
    ///
    /// `label` says what the step does, as in "painting".
    pub fn change<T, E>(&mut self, label: &str, edit: impl FnOnce(&mut Project) -> Result<T, E>) -> Result<T, E> {
        self.make_step(label, None, edit)
    }

    /// Like [`Project::change`], but changes in a row with the same `key` are one step, as typing in one field is.
    pub(crate) fn change_continuing<T, E>(
        &mut self,
        label: &str,
        key: u64,
        edit: impl FnOnce(&mut Project) -> Result<T, E>,
    ) -> Result<T, E> {
        self.make_step(label, Some(key), edit)
    }

    fn make_step<T, E>(
        &mut self,
        label: &str,
        key: Option<u64>,
        edit: impl FnOnce(&mut Project) -> Result<T, E>,
    ) -> Result<T, E> {
        let result = edit(self);
        let step = self.take_step(label);
        if result.is_err() {
            self.replay(&step, Direction::Undo);
        } else if !step.changes.is_empty() {
            self.history.push(step, key);
            if self.source.maps().iter().any(|map| self.source.text(map).is_none()) {
                self.read_named_files();
            }
        }
        result
    }

    /// Makes the next change a step by itself, whatever its key.
    pub(crate) fn end_step(&mut self) {
        self.history.end_step();
    }

    /// Gives a file new text, in its own encoding and line endings. It is for use within [`Project::change`].
    pub fn write(&mut self, path: &str, text: &str) -> Result<(), EditError> {
        if self.location.lone_map.is_some() && !self.files.contains_key(path) {
            return Err(EditError::OutsideLoneMap);
        }
        if is_lent(path) {
            return Err(EditError::LentLibrary);
        }
        let bytes = encode_like(self.bytes(path).map_or(&[], |bytes| bytes), text);
        self.replace(path, Some(bytes.into()));
        Ok(())
    }

    /// Adds a file as it is. It is for use within [`Project::change`].
    pub(crate) fn add_file(&mut self, path: &str, bytes: &Arc<[u8]>) -> Result<(), EditError> {
        if self.location.lone_map.is_some() {
            return Err(EditError::OutsideLoneMap);
        }
        self.replace(path, Some(bytes.clone()));
        Ok(())
    }

    /// Deletes a file. It is for use within [`Project::change`].
    pub fn delete(&mut self, path: &str) {
        self.replace(path, None);
    }

    /// Takes each of a file's bytes that is not UTF-8 to be Windows-1252, and converts it, as one step.
    pub fn convert_to_utf8(&mut self, path: &str) -> Result<(), EditError> {
        let converted = self.bytes(path).and_then(|bytes| from_windows_1252(bytes));
        let converted = converted.ok_or_else(|| EditError::NotWindows1252(path.to_owned()))?;
        self.replace(path, Some(converted.into()));
        self.finish_step("converting a file to UTF-8");
        Ok(())
    }

    /// Changes a file as part of the step being made.
    fn replace(&mut self, path: &str, contents: Contents) {
        let before = self.bytes(path).cloned();
        if before != contents {
            self.before_step.entry(path.to_owned()).or_insert(before);
            self.set_contents(path, contents);
        }
    }

    /// Changes a file without telling the history.
    fn set_contents(&mut self, path: &str, contents: Contents) {
        match &contents {
            Some(bytes) => self.source.insert(path, bytes),
            None => self.source.remove(path),
        }
        self.files.entry(path.to_owned()).or_default().current = contents;
        if self.source.document(path).is_some() || self.outlines.file(path).is_some() {
            self.source.refresh_libraries(&self.lender);
        }
        self.outlines.refresh(&self.source, path);
        self.revision += 1;
    }

    /// Gathers all that has been replaced since the last step.
    fn take_step(&mut self, label: &str) -> Step {
        let mut changes = Vec::new();
        for (path, before) in std::mem::take(&mut self.before_step) {
            let after = self.bytes(&path).cloned();
            if after != before {
                changes.push(FileChange::between(&path, &before, &after));
            }
        }
        Step { label: label.to_owned(), changes, takes_theirs: false }
    }

    /// Makes a step of replacements that were made outside [`Project::change`].
    fn finish_step(&mut self, label: &str) {
        let step = self.take_step(label);
        self.push_step(step);
    }

    fn push_step(&mut self, step: Step) {
        if !step.changes.is_empty() {
            self.history.push(step, None);
            self.read_named_files();
        }
    }

    /// Takes the last step back, and returns its label.
    pub fn undo(&mut self) -> Option<&str> {
        let step = self.history.done.pop()?;
        self.end_step();
        self.replay(&step, Direction::Undo);
        self.history.undone.push(step);
        self.next_redo()
    }

    /// Does the last undone step again, and returns its label.
    pub fn redo(&mut self) -> Option<&str> {
        let step = self.history.undone.pop()?;
        self.replay(&step, Direction::Redo);
        self.history.done.push(step);
        self.next_undo()
    }

    /// The label of the step that undo would take back.
    pub(crate) fn next_undo(&self) -> Option<&str> {
        self.history.done.last().map(|step| step.label.as_str())
    }

    /// The label of the step that redo would do again.
    pub(crate) fn next_redo(&self) -> Option<&str> {
        self.history.undone.last().map(|step| step.label.as_str())
    }

    fn replay(&mut self, step: &Step, direction: Direction) {
        let mut changes: Vec<&FileChange> = step.changes.iter().collect();
        if direction == Direction::Undo {
            changes.reverse();
        }
        // A step may change one file many times, and it is parsed only once.
        let mut replayed = BTreeMap::new();
        for change in changes {
            let contents = replayed.entry(&change.path).or_insert_with(|| self.bytes(&change.path).cloned());
            *contents = change.replay(contents, direction);
        }
        for (path, contents) in replayed {
            self.set_contents(path, contents);
            if step.takes_theirs {
                self.files.entry(path.clone()).or_default().is_disputed = direction == Direction::Undo;
            }
        }
    }
}
