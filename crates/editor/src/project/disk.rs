//! Opening, saving, and noticing what others have done to the files.

use super::{Bytes, File, Outlines, Project};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use wickmoor_game::write_atomically;
use wickmoor_quest::{Folder, Source, read_file};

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
            folder
                .files()
                .map_err(|report| report.to_string())?
                .into_iter()
                .for_each(|(path, bytes)| project.adopt(&path, bytes));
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
            project.files.insert(name.clone(), File { saved: now.clone().filter(|_| !is_new), now });
            project.lone = Some((name, scene));
        }
        project.gather();
        Ok(project)
    }

    fn adopt(&mut self, path: &str, bytes: Vec<u8>) {
        self.set(path, Some(bytes.into()));
        self.files.entry(path.to_owned()).and_modify(|file| file.saved = file.now.clone());
    }

    /// Reads the maps, tilesets and pictures that have come to be named.
    pub(super) fn gather(&mut self) {
        let (mut found, known) = (Vec::new(), &self.files);
        self.source.gather(&mut |path| {
            let bytes = if known.contains_key(path) {
                Err(String::new())
            } else {
                read(&self.root, self.lone.is_some(), path)
            }?;
            found.push((path.to_owned(), bytes.clone()));
            Ok(bytes)
        });
        found.into_iter().for_each(|(path, bytes)| self.adopt(&path, bytes));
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

    /// Takes in what has changed on disk, as a step that can be undone. A file that was changed here too is
    /// left as it is, and becomes a conflict.
    pub(crate) fn rescan(&mut self) -> Result<(), String> {
        let listed = if self.lone.is_some() {
            BTreeMap::new()
        } else {
            Folder::new(&self.root)?.files().map_err(|it| it.to_string())?
        };
        let mut disk: BTreeMap<String, Bytes> =
            listed.into_iter().map(|(path, bytes)| (path, Some(bytes.into()))).collect();
        for path in self.files.keys() {
            disk.entry(path.clone())
                .or_insert_with(|| read(&self.root, self.lone.is_some(), path).ok().map(Into::into));
        }
        let before = self.revision;
        self.conflicts.clear();
        self.change("changes made on disk", None, |project| {
            for (path, bytes) in disk {
                let file = project.files.entry(path.clone()).or_default();
                if file.saved != bytes && (file.now == file.saved || file.now == bytes) {
                    file.saved = bytes.clone();
                    project.replace(&path, bytes);
                } else if file.saved != bytes {
                    project.conflicts.insert(path, bytes);
                }
            }
            Ok(())
        })?;
        let lacks_a_file = self.source.sounds_and_fonts().iter().any(|path| self.bytes(path).is_none());
        if self.revision != before
            || lacks_a_file
            || self.source.maps().iter().any(|map| self.text(map).contains("source"))
        {
            self.gather();
        }
        Ok(())
    }

    pub(crate) fn conflict(&self) -> Option<&str> {
        self.conflicts.keys().next().map(String::as_str)
    }

    /// Settles the first conflict. The version that loses is one undo away.
    pub fn resolve(&mut self, keep_mine: bool) {
        let Some((path, theirs)) = self.conflicts.pop_first() else { return };
        let mine = self.bytes(&path).cloned();
        self.files.entry(path.clone()).or_default().saved = theirs.clone();
        let versions = [("taking the disk's version", theirs)]
            .into_iter()
            .chain(keep_mine.then_some(("keeping your version", mine)));
        for (label, bytes) in versions {
            let _ = self.change(label, None, |project| {
                project.replace(&path, bytes);
                Ok(())
            });
        }
    }

    /// Each file is either as it was or wholly new, whenever the program is stopped.
    pub fn save(&mut self) -> Result<(), String> {
        // A folder that cannot be listed can still be tried.
        let _ = self.rescan();
        if let Some(path) = self.conflict() {
            return Err(format!("`{path}` has changed on disk, so nothing was saved yet"));
        }
        self.seal();
        for (path, file) in self.files.iter_mut().filter(|(_, file)| file.now != file.saved) {
            let whole = self.root.join(path);
            match &file.now {
                Some(bytes) => write_atomically(&whole.canonicalize().unwrap_or(whole), bytes)?,
                None => {
                    std::fs::remove_file(&whole).map_err(|e| format!("{}: cannot remove this: {e}", whole.display()))?
                }
            }
            file.saved = file.now.clone();
        }
        Ok(())
    }
}
