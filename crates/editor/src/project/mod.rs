//! The files being edited. Every edit is a change to their bytes, and goes through one history.

mod disk;
mod history;
mod lines;
mod players;
mod recovery;
mod watch;

pub(crate) use lines::Outlines;
pub(crate) use recovery::{Recovery, Work};
pub(crate) use watch::Watch;

use history::{Change, History, Step};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use wickmoor_quest::Source;
use wickmoor_tilemap::{encode_like, from_windows_1252};

/// `None` where there is no such file.
pub(crate) type Bytes = Option<Arc<[u8]>>;

#[derive(Clone, Default)]
struct File {
    now: Bytes,
    /// As it was on disk when last looked at.
    saved: Bytes,
    /// `saved` is another program's work, which `now` does not come from. Saving must ask first.
    is_disputed: bool,
}

#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not Windows-1252 either. Save it as UTF-8 from the program that made it.")]
pub struct NotWindows1252(String);

pub struct Project {
    root: PathBuf,
    /// A lone map's name, and the scene of the built-in game that plays it. Only the map can then be changed.
    lone: Option<(String, String)>,
    files: BTreeMap<String, File>,
    source: Source,
    outlines: Outlines,
    history: History,
    /// The files that the step being made has touched, as they were before it.
    making: BTreeMap<String, Bytes>,
    /// Files that were changed both here and on disk, with what the disk has.
    conflicts: BTreeMap<String, Bytes>,
    revision: u64,
}

impl Project {
    pub fn source(&self) -> &Source {
        &self.source
    }

    pub(crate) fn outlines(&self) -> Outlines {
        self.outlines.clone()
    }

    /// Grows with every change.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    pub fn lone_scene(&self) -> Option<&str> {
        self.lone.as_ref().map(|(_, scene)| &scene[..])
    }

    /// The quest's folder, or the lone map.
    pub(crate) fn path(&self) -> PathBuf {
        self.lone.as_ref().map_or(self.root.clone(), |(name, _)| self.root.join(name))
    }

    pub fn bytes(&self, path: &str) -> Option<&Arc<[u8]>> {
        self.files.get(path)?.now.as_ref()
    }

    pub fn text(&self, path: &str) -> &str {
        self.source.text(path).unwrap_or_default()
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.iter().filter(|(_, file)| file.now.is_some()).map(|(path, _)| &path[..])
    }

    pub(crate) fn unsaved(&self) -> impl Iterator<Item = &str> {
        self.files.iter().filter(|(_, file)| file.now != file.saved).map(|(path, _)| &path[..])
    }

    pub(crate) fn is_on_disk(&self, path: &str) -> bool {
        self.files.get(path).is_some_and(|file| file.saved.is_some())
    }

    /// A path that no file has, such as `maps/cave-2.txt` for `maps/cave` and `txt`.
    pub(crate) fn free_path(&self, stem: &str, ending: &str) -> String {
        let taken =
            |path: &str| self.paths().any(|other| other.eq_ignore_ascii_case(path)) || self.root.join(path).exists();
        format!("{}.{ending}", free_name(stem, |stem| taken(&format!("{stem}.{ending}"))))
    }

    fn set(&mut self, path: &str, bytes: Bytes) {
        match &bytes {
            Some(bytes) => self.source.insert(path, bytes),
            None => self.source.remove(path),
        }
        self.files.entry(path.to_owned()).or_default().now = bytes;
        self.outlines.refresh(&self.source, path);
        self.revision += 1;
    }

    /// Only as part of a step.
    fn replace(&mut self, path: &str, bytes: Bytes) {
        let before = self.bytes(path).cloned();
        if before != bytes {
            self.making.entry(path.to_owned()).or_insert(before);
            self.set(path, bytes);
        }
    }

    /// Only within `change`. The file keeps its encoding and its line endings.
    pub fn write(&mut self, path: &str, text: &str) -> Result<(), String> {
        if self.lone.is_some() && !self.files.contains_key(path) {
            return Err("A lone map borrows its scene from the built-in game. Make a quest to change more.".into());
        }
        let bytes = encode_like(self.bytes(path).map_or(&[], |bytes| bytes), text);
        self.replace(path, Some(bytes.into()));
        Ok(())
    }

    /// Only within `change`.
    pub fn delete(&mut self, path: &str) {
        self.replace(path, None);
    }

    /// Takes each byte that is not UTF-8 for Windows-1252, as one step.
    pub fn convert_to_utf8(&mut self, path: &str) -> Result<(), NotWindows1252> {
        let converted = self.bytes(path).and_then(|bytes| from_windows_1252(bytes));
        let converted = converted.ok_or_else(|| NotWindows1252(path.to_owned()))?;
        self.replace(path, Some(converted.into()));
        self.finish_step("converting a file to UTF-8", false);
        Ok(())
    }

    /// All that `edit` does is one step, or on an error nothing at all. Steps in a row with one `key` are joined.
    pub fn change<T>(
        &mut self,
        label: &str,
        key: Option<u64>,
        edit: impl FnOnce(&mut Project) -> Result<T, String>,
    ) -> Result<T, String> {
        let result = edit(self);
        let step = self.take_step(label);
        if result.is_err() {
            self.replay(&step, false);
        } else if !step.changes.is_empty() {
            self.history.push(step, key);
            if self.source.maps().iter().any(|map| self.source.text(map).is_none()) {
                self.gather();
            }
        }
        result
    }

    /// All that has been replaced since the last step.
    fn take_step(&mut self, label: &str) -> Step {
        let mut changes = Vec::new();
        for (path, before) in std::mem::take(&mut self.making) {
            let after = self.bytes(&path).cloned();
            if after != before {
                changes.push(Change::new(&path, &before, &after));
            }
        }
        Step { label: label.to_owned(), changes, takes_theirs: false }
    }

    /// Makes a step of edits that cannot fail.
    fn finish_step(&mut self, label: &str, takes_theirs: bool) {
        let step = Step { takes_theirs, ..self.take_step(label) };
        if !step.changes.is_empty() {
            self.history.push(step, None);
            self.gather();
        }
    }

    /// The next step stands by itself, whatever its key.
    pub(crate) fn seal(&mut self) {
        self.history.open = None;
    }

    fn replay(&mut self, step: &Step, forwards: bool) {
        let (mut files, mut changes) = (BTreeMap::new(), step.changes.iter());
        while let Some(change) = if forwards { changes.next() } else { changes.next_back() } {
            let bytes = files.entry(&change.path).or_insert_with(|| self.bytes(&change.path).cloned());
            *bytes = change.apply(bytes, forwards);
        }
        for (path, bytes) in files {
            self.set(path, bytes);
            if step.takes_theirs {
                self.files.entry(path.clone()).or_default().is_disputed = !forwards;
            }
        }
    }

    /// Says what was undone, if anything.
    pub fn undo(&mut self) -> Option<&str> {
        let step = self.history.done.pop()?;
        self.seal();
        self.replay(&step, false);
        self.history.undone.push(step);
        self.next_redo()
    }

    pub fn redo(&mut self) -> Option<&str> {
        let step = self.history.undone.pop()?;
        self.replay(&step, true);
        self.history.done.push(step);
        self.next_undo()
    }

    pub(crate) fn next_undo(&self) -> Option<&str> {
        self.history.done.last().map(|step| &step.label[..])
    }

    pub(crate) fn next_redo(&self) -> Option<&str> {
        self.history.undone.last().map(|step| &step.label[..])
    }
}

/// `stem` itself, or else `stem-2` and so on.
pub(crate) fn free_name(stem: &str, taken: impl Fn(&str) -> bool) -> String {
    let name = |n: u32| if n == 1 { stem.to_owned() } else { format!("{stem}-{n}") };
    (1..).map(name).find(|name| !taken(name)).unwrap_or_default()
}
