//! Opening, saving, and noticing what others have done to the files.

use super::{Bytes, File, Outlines, Project};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use wickmoor_game::write_atomically;
use wickmoor_quest::{Folder, Listing, MISSING, Source, read_file};

const NEW_FLOOR: &str = "\
0 0 0 0 0 0 0 0 0 0 0 0 0 0
0 1 1 1 1 1 1 1 1 1 1 1 1 0
0 1 2 1 1 1 1 1 1 1 1 1 1 0
0 1 1 1 1 1 1 1 1 1 1 1 1 0
0 1 1 1 1 1 1 1 1 1 1 1 1 0
0 1 1 1 1 1 1 1 1 1 1 1 1 0
0 1 1 1 1 1 1 1 1 1 1 3 1 0
0 1 1 1 1 1 1 1 1 1 1 1 1 0
0 0 0 0 0 0 0 0 0 0 0 0 0 0
";

/// A lone map's owner opened it, so it may name files anywhere. A quest's may not.
fn read(root: &Path, lone: bool, path: &str) -> Result<Vec<u8>, String> {
    if lone { read_file(&root.join(path)) } else { Folder::new(root)?.read(path) }
}

impl Project {
    /// A quest's folder, or a lone map, which `game` lends its rules to. A grid that is not there yet is begun.
    pub fn open(path: &Path, game: &Source) -> Result<Project, String> {
        let named = |why: String| format!("{}: {why}", path.display());
        let mut project = Project {
            root: PathBuf::new(),
            lone: None,
            files: BTreeMap::new(),
            source: Source::default(),
            outlines: Outlines::default(),
            history: Default::default(),
            making: BTreeMap::new(),
            conflicts: BTreeMap::new(),
            revision: 0,
        };
        if path.is_dir() {
            let folder = Folder::new(path).map_err(named)?;
            project.root = folder.root().to_owned();
            project.rescan()?;
            if project.outlines.files().next().is_none() {
                return Err(named(
                    "there is no .kdl file in this folder, so it is not a quest; make one with `new`".into(),
                ));
            }
        } else {
            // Through any link, so that saving replaces the file and not the link.
            let whole = path.canonicalize().or_else(|_| std::path::absolute(path)).map_err(|e| named(e.to_string()))?;
            let name = whole.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let is_new = !whole.exists() && [".txt", ".csv"].iter().any(|end| name.to_lowercase().ends_with(end));
            let bytes = match name.to_lowercase().ends_with(".csv") {
                _ if !is_new => read_file(&whole).map_err(|why| named(format!("cannot read this: {why}")))?,
                true => NEW_FLOOR.replace(' ', ",").into_bytes(),
                false => NEW_FLOOR.into(),
            };
            let lent = game.with_lone_map(&name, &bytes, &mut |_| Err(String::new()));
            let (source, scene) = lent.ok_or_else(|| named("no scene can play a lone map".into()))?;
            source.paths().for_each(|path| project.outlines.refresh(&source, path));
            (project.root, project.source) = (whole.parent().unwrap_or(&whole).to_owned(), source);
            let now: Bytes = Some(bytes.into());
            project
                .files
                .insert(name.clone(), File { saved: now.clone().filter(|_| !is_new), now, is_disputed: false });
            project.lone = Some((name, scene));
        }
        project.gather();
        Ok(project)
    }

    /// Takes in a file as it is on disk. That is no step, since undo is only for what was done here.
    fn adopt(&mut self, path: &str, bytes: Bytes) {
        self.set(path, bytes.clone());
        self.files.insert(path.to_owned(), File { now: bytes.clone(), saved: bytes, is_disputed: false });
        self.history.forget(path);
    }

    /// Reads the maps, tilesets and pictures that have come to be named.
    pub(super) fn gather(&mut self) {
        let mut found = Vec::new();
        self.source.gather(&mut |path| {
            let is_deleted_here = self.files.get(path).is_some_and(|file| file.saved.is_some());
            if is_deleted_here {
                return Err(MISSING.into());
            }
            let bytes = read(&self.root, self.lone.is_some(), path)?;
            found.push((path.to_owned(), bytes.clone()));
            Ok(bytes)
        });
        for (path, bytes) in found {
            self.adopt(&path, Some(bytes.into()));
        }
    }

    /// The folders that hold its files, each with whether those inside it count too.
    pub(crate) fn folders(&self) -> BTreeSet<(PathBuf, bool)> {
        let folder = |path: &String| Some((self.root.join(path).parent()?.to_owned(), false));
        if self.lone.is_some() {
            self.files.keys().filter_map(folder).collect()
        } else {
            [(self.root.clone(), true)].into()
        }
    }

    /// Takes in what has changed on disk. A file that was changed here too is left as it is, and becomes a conflict.
    pub fn rescan(&mut self) -> Result<(), String> {
        let listing = match self.lone {
            Some(_) => Listing::default(),
            None => Folder::new(&self.root)?.list().map_err(|report| report.to_string())?,
        };
        let mut disk: BTreeMap<String, Bytes> =
            listing.files.into_iter().map(|(path, bytes)| (path, Some(bytes.into()))).collect();
        for path in self.files.keys() {
            disk.entry(path.clone())
                .or_insert_with(|| read(&self.root, self.lone.is_some(), path).ok().map(Into::into));
        }
        let before = self.revision;
        self.conflicts.retain(|path, _| self.files.get(path).is_some_and(|file| file.is_disputed));
        for (path, bytes) in disk {
            self.compare_with_disk(path, bytes);
        }
        if self.source.set_unread_pictures(listing.unread) {
            self.revision += 1;
        }
        let mut named = self.source.sounds_and_fonts().into_iter().chain(self.source.maps());
        let lacks_a_file = named.any(|path| self.source.text(&path).is_none());
        if self.revision != before
            || lacks_a_file
            || self.source.maps().iter().any(|map| self.text(map).contains("source"))
        {
            self.gather();
        }
        Ok(())
    }

    fn compare_with_disk(&mut self, path: String, on_disk: Bytes) {
        let file = self.files.entry(path.clone()).or_default();
        if file.saved == on_disk {
            return;
        }
        if file.now == file.saved || file.now == on_disk {
            self.conflicts.remove(&path);
            self.adopt(&path, on_disk);
        } else {
            self.conflicts.insert(path, on_disk);
        }
    }

    /// The first file that has been changed both here and on disk.
    pub fn conflict(&self) -> Option<&str> {
        self.conflicts.keys().next().map(String::as_str)
    }

    /// Settles the first conflict. The version that loses is one undo away.
    pub fn resolve(&mut self, keep_mine: bool) {
        let Some((path, theirs)) = self.conflicts.pop_first() else { return };
        let mine = self.bytes(&path).cloned();
        self.files.insert(path.clone(), File { now: mine.clone(), saved: theirs.clone(), is_disputed: false });
        self.replace(&path, theirs);
        self.finish_step("taking the disk's version", true);
        if keep_mine {
            self.replace(&path, mine);
            self.finish_step("keeping your version", false);
        }
    }

    /// Each file is either as it was or wholly new, whenever the program is stopped. Nothing is written while that
    /// would replace what another program has done.
    pub fn save(&mut self) -> Result<(), String> {
        // Each file is looked at below, so a folder that cannot be listed can still be saved to.
        let _ = self.rescan();
        self.keep_identity()?;
        for path in self.unsaved().map(str::to_owned).collect::<Vec<_>>() {
            let whole = self.root.join(&path);
            let mut on_disk = None;
            if whole.exists() {
                let bytes = read(&self.root, self.lone.is_some(), &path);
                on_disk = Some(bytes.map_err(|why| format!("{}: {why}", whole.display()))?.into());
            }
            self.compare_with_disk(path.clone(), on_disk.clone());
            if self.files[&path].is_disputed {
                self.conflicts.insert(path, on_disk);
            }
        }
        if let Some(path) = self.conflict() {
            return Err(format!("`{path}` has changed on disk, so nothing was saved yet"));
        }
        self.seal();
        for (path, file) in self.files.iter_mut().filter(|(_, file)| file.now != file.saved) {
            let whole = self.root.join(path);
            match &file.now {
                Some(bytes) => write_atomically(&whole, bytes)?,
                None => {
                    std::fs::remove_file(&whole).map_err(|e| format!("{}: cannot remove this: {e}", whole.display()))?
                }
            }
            file.saved = file.now.clone();
        }
        Ok(())
    }
}
