//! Keeping a project and its stored files in step: noticing what other programs have done, and saving.

use super::error::{RescanError, SaveError};
use super::history::Contents;
use super::{FileState, Project};
use std::collections::{BTreeMap, BTreeSet};
use wickmoor_base::files::WatchedFolder;
use wickmoor_quest::ReadError;
use wickmoor_tilemap::MapData;

/// Which version wins when a file has been changed both in the editor and by another program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConflictChoice {
    /// The editor's.
    KeepMine,
    /// The other program's.
    TakeTheirs,
}

impl Project {
    /// The folders in which a change calls for [`Project::rescan`].
    pub fn folders_to_watch(&self) -> Vec<WatchedFolder> {
        if self.location.lone_map.is_none() {
            return vec![WatchedFolder { path: self.location.root.clone(), is_recursive: true }];
        }
        let mut folders = BTreeSet::new();
        for path in self.files.keys() {
            if let Some(folder) = self.location.root.join(path).parent() {
                folders.insert(WatchedFolder { path: folder.to_owned(), is_recursive: false });
            }
        }
        folders.into_iter().collect()
    }

    /// Takes in what has changed on disk. A file that was changed here too is left as it is, and becomes a conflict.
    pub fn rescan(&mut self) -> Result<(), RescanError> {
        let listing = self.location.list()?;
        let mut on_disk: BTreeMap<String, Contents> = BTreeMap::new();
        for (path, bytes) in listing.files {
            on_disk.insert(path, Some(bytes.into()));
        }
        for path in self.files.keys() {
            if !on_disk.contains_key(path) {
                // A file that cannot be read counts as gone. If a line names it, the checker gives the reason.
                on_disk.insert(path.clone(), self.location.read(path).ok().map(Into::into));
            }
        }
        let revision_before = self.revision;
        self.conflicts.retain(|path, _| self.files.get(path).is_some_and(|file| file.is_disputed));
        for (path, contents) in on_disk {
            self.compare_with_disk(&path, contents);
        }
        if self.source.set_unread_pictures(listing.unread) {
            self.revision += 1;
        }
        if self.revision != revision_before || self.may_lack_named_files() {
            self.read_named_files();
        }
        Ok(())
    }

    /// Whether a line names a file that has not been read, or a map could do so.
    fn may_lack_named_files(&self) -> bool {
        let maps = self.source.maps();
        let is_unread = |path: &String| self.source.text(path).is_none();
        maps.iter().any(is_unread)
            || self.source.sounds_and_fonts().iter().any(is_unread)
            || maps.iter().any(|map| MapData::may_name_files(self.text(map)))
    }

    /// Reads the maps, tilesets, pictures, sounds and fonts that have come to be named.
    pub(super) fn read_named_files(&mut self) {
        let mut found = BTreeMap::new();
        self.source.gather(|path| {
            let is_deleted_here = self.files.get(path).is_some_and(|file| file.saved.is_some());
            if is_deleted_here {
                return Err(ReadError::Missing);
            }
            let bytes = self.location.read(path)?;
            found.insert(path.to_owned(), bytes.clone());
            Ok(bytes)
        });
        for (path, bytes) in found {
            self.adopt(&path, Some(bytes.into()));
        }
    }

    fn compare_with_disk(&mut self, path: &str, on_disk: Contents) {
        let file = self.files.entry(path.to_owned()).or_default();
        if file.saved == on_disk {
            return;
        }
        if file.is_unsaved() && file.current != on_disk {
            self.conflicts.insert(path.to_owned(), on_disk);
        } else {
            self.conflicts.remove(path);
            self.adopt(path, on_disk);
        }
    }

    /// Takes in a file as it is on disk. That is no step, since undo is only for what was done here.
    pub(super) fn adopt(&mut self, path: &str, contents: Contents) {
        self.set_contents(path, contents.clone());
        self.files
            .insert(path.to_owned(), FileState { current: contents.clone(), saved: contents, is_disputed: false });
        self.history.forget_file(path);
    }

    /// The path of the first file that has been changed both here and on disk.
    pub fn conflict(&self) -> Option<&str> {
        self.conflicts.keys().next().map(String::as_str)
    }

    /// Settles the first conflict. The version that loses is one undo away.
    pub fn resolve_conflict(&mut self, choice: ConflictChoice) {
        let Some((path, theirs)) = self.conflicts.pop_first() else { return };
        let mine = self.bytes(&path).cloned();
        self.files.insert(path.clone(), FileState { current: mine.clone(), saved: theirs.clone(), is_disputed: false });
        self.replace(&path, theirs);
        let mut step = self.take_step("taking the disk's version");
        step.takes_theirs = true;
        self.push_step(step);
        if choice == ConflictChoice::KeepMine {
            self.replace(&path, mine);
            self.finish_step("keeping your version");
        }
    }

    /// Writes every unsaved file. Nothing is written while that would replace what another program has done.
    ///
    /// Whenever the program is stopped, each file is either as it was or wholly new.
    pub fn save(&mut self) -> Result<(), SaveError> {
        // Each unsaved file is compared below, so a folder that cannot be listed can still be saved to.
        let _ = self.rescan();
        self.keep_saves_under_old_title()?;
        let unsaved: Vec<String> = self.unsaved_paths().map(str::to_owned).collect();
        for path in &unsaved {
            self.look_for_conflict(path)?;
        }
        if let Some(path) = self.conflict() {
            return Err(SaveError::Conflict(path.to_owned()));
        }
        self.end_step();
        for (path, file) in &mut self.files {
            if !file.is_unsaved() {
                continue;
            }
            let full_path = self.location.root.join(path);
            match &file.current {
                Some(bytes) => self.location.storage.write(&full_path, bytes)?,
                None => self.location.storage.remove(&full_path)?,
            }
            file.saved = file.current.clone();
        }
        Ok(())
    }

    fn look_for_conflict(&mut self, path: &str) -> Result<(), SaveError> {
        let mut on_disk: Contents = None;
        if self.location.exists(path) {
            let read = self.location.read(path);
            let bytes = read.map_err(|cause| SaveError::Compare { path: self.location.root.join(path), cause })?;
            on_disk = Some(bytes.into());
        }
        self.compare_with_disk(path, on_disk.clone());
        if self.files[path].is_disputed {
            self.conflicts.insert(path.to_owned(), on_disk);
        }
        Ok(())
    }
}
