//! Opening a quest, and finding the files that its lines and maps name.

use super::file::{field_text, has_word};
use super::store::Source;
use crate::diagnostic::{Code, Diagnostic, Report, Severity};
use crate::folder::{Folder, ReadError, read_whole};
use crate::limits::{LimitError, MAX_QUEST_BYTES};
use crate::nearby::WORLD_EXTENSION;
use crate::paths::{
    FONT_EXTENSIONS, NOTE_EXTENSIONS, TRANSLATION_EXTENSIONS, has_extension, is_kdl, is_translation, language_of_file,
    sprite_name,
};
use crate::vocabulary::WordId;
use crate::words::{scene, top};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use wickmoor_base::files::Files;
use wickmoor_base::text::STRAY_BYTE;
use wickmoor_syntax::Node;
use wickmoor_tilemap::{MapWorld, resolve_path, visit_named_files};

impl Source {
    /// Reads a quest's folder, or a pack.
    pub fn open(files: &dyn Files, path: &Path) -> Result<Source, Report> {
        let refusal = |message: String| Report::about(&path.display().to_string(), Code::UNREADABLE_FILE, message);
        if !files.is_folder(path) {
            let bytes = read_whole(files, path).map_err(|why| refusal(format!("cannot read this quest: {why}")))?;
            let hint = "A quest is a folder of .kdl files, or a .wick file made by `pack`";
            return Source::from_pack(&bytes).map_err(|why| refusal(format!("{why}. {hint}")));
        }
        let folder = Folder::new(files, path).map_err(|why| refusal(why.to_string()))?;
        let listing = folder.list()?;
        let mut source = Source::default();
        for (path, bytes) in &listing.files {
            source.insert(path, bytes);
        }
        source.unread = listing.unread;
        if !source.paths().any(is_kdl) {
            return Err(refusal("there is no .kdl file in this folder, so it is not a quest".to_owned()));
        }
        source.gather(|path| folder.read(path));
        Ok(source)
    }

    /// The paths of the files that `map` and `floor` lines name.
    pub fn maps(&self) -> BTreeSet<String> {
        self.maps_and_levels().into_keys().collect()
    }

    /// The same paths, each with the names of the levels that are used, unless some line uses the whole file.
    fn maps_and_levels(&self) -> BTreeMap<String, Option<Vec<String>>> {
        let libraries = self.library_folders();
        let is_map = |line: &&Node| has_word(line, WordId::SceneMap) || has_word(line, WordId::SceneFloor);
        let mut maps = BTreeMap::new();
        for (file, node) in self.top_nodes_with_files() {
            for line in node.children.iter().filter(is_map) {
                let Some(written) = line.first_text() else { continue };
                let path = self.path_from(libraries.folder_of(&file.path), written);
                let levels = maps.entry(path).or_insert(Some(Vec::new()));
                match (field_text(line, scene::Map::LEVEL), levels) {
                    (Some(level), Some(levels)) => levels.push(level.to_owned()),
                    (_, levels) => *levels = None,
                }
            }
        }
        maps
    }

    /// The paths of the Tiled worlds that are here, whether or not any line names them.
    pub fn worlds(&self) -> impl Iterator<Item = &str> {
        self.paths().filter(|path| has_extension(path, &[WORLD_EXTENSION]))
    }

    /// The paths of the files that `file=` and `font=` name.
    pub fn sounds_and_fonts(&self) -> Vec<String> {
        let libraries = self.library_folders();
        let mut paths = Vec::new();
        for (file, node) in self.top_nodes_with_files() {
            if let Some(written) = field_text(node, top::Sound::FILE).or(field_text(node, top::Quest::FONT)) {
                paths.push(self.path_from(libraries.folder_of(&file.path), written));
            }
        }
        paths
    }

    /// The path of each PO file in the folder of translations, however it is named.
    pub fn po_files(&self) -> impl Iterator<Item = &str> {
        self.paths().filter(|path| is_translation(path))
    }

    /// Each translation, as its language's code and its path.
    pub fn translations(&self) -> impl Iterator<Item = (&str, &str)> {
        self.paths().filter_map(|path| Some((language_of_file(path, &TRANSLATION_EXTENSIONS)?, path)))
    }

    /// Each font that lies beside a translation and has its name, as its language's code and its path.
    pub fn language_fonts(&self) -> impl Iterator<Item = (&str, &str)> {
        let codes: BTreeSet<&str> = self.translations().map(|(code, _)| code).collect();
        let fonts = self.paths().filter_map(|path| Some((language_of_file(path, &FONT_EXTENSIONS)?, path)));
        fonts.filter(move |(code, _)| codes.contains(code))
    }

    /// The paths of the translations and of their fonts.
    pub(super) fn language_files(&self) -> BTreeSet<&str> {
        self.translations().chain(self.language_fonts()).map(|(_, path)| path).collect()
    }

    /// The path of the file that a line means by `written`, which may have `.`, `..` or backslashes in it.
    pub fn map_path(&self, written: &str) -> String {
        if self.file(written).is_some() { written.to_owned() } else { resolve_path("", written) }
    }

    /// Adds the files that are named and not yet here, and whatever those name. The checker reports what is missing.
    pub fn gather(&mut self, read: impl FnMut(&str) -> Result<Vec<u8>, ReadError>) {
        let listed = self.clone();
        self.gather_among(&listed.paths().collect::<Vec<_>>(), read);
    }

    /// Gathers, and takes from `other_files` those that a map needs without naming them.
    fn gather_among(&mut self, other_files: &[&str], mut read: impl FnMut(&str) -> Result<Vec<u8>, ReadError>) {
        let bytes_held: usize = self.files.iter().map(|file| file.bytes().len()).sum();
        let mut room = MAX_QUEST_BYTES.saturating_sub(bytes_held);
        for (path, levels) in self.maps_and_levels() {
            self.fetch(&path, &mut room, &mut read);
            let Some(file) = self.file(&path).cloned() else { continue };
            visit_named_files(&path, file.text(), other_files, levels.as_deref(), |named: &str| {
                self.fetch(named, &mut room, &mut read);
                self.read(named).map(<[u8]>::to_vec)
            });
        }
        for path in self.sounds_and_fonts() {
            self.fetch(&path, &mut room, &mut read);
        }
    }

    /// Adds a file that is not yet here, or notes why it cannot be. `room` is the bytes that may still be added.
    fn fetch(&mut self, path: &str, room: &mut usize, read: &mut dyn FnMut(&str) -> Result<Vec<u8>, ReadError>) {
        if self.file(path).is_some() {
            return;
        }
        match read(path) {
            Ok(bytes) if bytes.len() <= *room => {
                *room -= bytes.len();
                self.insert(path, &bytes);
            }
            Ok(_) => {
                self.unread.insert(path.to_owned(), LimitError::Files.into());
            }
            Err(ReadError::Missing) => {
                self.unread.remove(path);
            }
            Err(why) => {
                self.unread.insert(path.to_owned(), why);
            }
        }
    }

    /// The quest without stray notes, maps that no scene names, and worlds that join none of its maps.
    pub fn only_what_is_used(&self) -> Source {
        let libraries = self.library_folders();
        let mut used = Source { offered: Vec::new(), ..self.clone() };
        let language_files = self.language_files();
        used.files.retain(|file| {
            is_kdl(&file.path) || libraries.is_sprite(&file.path) || language_files.contains(&*file.path)
        });
        let paths: Vec<&str> = self.paths().collect();
        used.gather_among(&paths, |path| self.read(path).map(<[u8]>::to_vec));
        let maps = self.maps();
        for file in self.worlds().filter_map(|path| self.file(path)) {
            let world = MapWorld::read(&file.path, file.text(), &paths);
            if world.is_ok_and(|world| world.maps.iter().any(|map| maps.contains(&map.file))) {
                used.put(file.clone());
            }
        }
        used
    }

    /// A warning for each file in use that has a byte which is not text.
    pub fn stray_bytes(&self) -> Report {
        let mut report = Report::default();
        let maps = self.maps();
        // The reader of translations reports these itself.
        for file in self.files.iter().filter(|file| !is_translation(&file.path)) {
            let Some(stray) = file.stray_byte else { continue };
            let may_be_a_note = has_extension(&file.path, &NOTE_EXTENSIONS);
            if !may_be_a_note || sprite_name(&file.path).is_some() || maps.contains(&file.path) {
                let location = self.locate_bytes(&file.path, stray.offset..stray.offset);
                report.add(Diagnostic::new(Severity::Warning, Code::STRAY_BYTE, location, STRAY_BYTE));
            }
        }
        report
    }
}
