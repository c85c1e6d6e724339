//! A quest's files, parsed but not yet understood.

use crate::limits::{MAX_QUEST, counted, counted_afresh};
use crate::outline::quoted;
use crate::syntax::{self, Node};
use crate::{Folder, MISSING, Report};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::Path;
use wickmoor_tilemap::tiled::Tiled;
use wickmoor_tilemap::{Reader, STRAY_BYTE, StrayByte, beside, decode_text, stray_byte};

/// The folder that borrowed files seem to be in.
pub const BORROWED: &str = "(built in)/";
pub(crate) const LONE_SCENE: &str = "lone-map";
/// What a sprite can be. Of namesakes, the earlier kind is used.
pub(crate) const PICTURES: [&str; 4] = ["svg", "aseprite", "ase", "png"];
pub(crate) const SOUNDS: [&str; 2] = ["wav", "ogg"];
pub(crate) const FONTS: [&str; 2] = ["ttf", "otf"];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Source {
    /// Sorted by path.
    #[serde(deserialize_with = "counted_afresh")]
    pub(crate) files: Vec<File>,
    /// Files that are there and could not be read, each with the reason, so that none is called missing.
    #[serde(skip)]
    unread: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct File {
    /// Within the quest, with `/` between folders.
    pub path: String,
    pub bytes: Vec<u8>,
    #[serde(deserialize_with = "counted")]
    pub nodes: Vec<Node>,
    #[serde(deserialize_with = "counted")]
    pub faults: Vec<(Range<u32>, String)>,
    #[serde(skip)]
    stray_byte: Option<StrayByte>,
}

impl File {
    pub(crate) fn text(&self) -> &str {
        str::from_utf8(&self.bytes).unwrap_or_default()
    }

    fn is_binary(&self) -> bool {
        let endings = [&PICTURES[1..], &["jpg", "jpeg", "gif", "bmp"], &SOUNDS, &FONTS];
        endings.iter().copied().flatten().any(|end| has_extension(&self.path, end))
    }

    fn is_art(&self) -> bool {
        self.is_binary() || self.sprite_name().is_some()
    }

    /// `art/trees/oak.svg` is the sprite `oak`.
    pub(crate) fn sprite_name(&self) -> Option<&str> {
        sprite_name(&self.path)
    }
}

pub(crate) fn sprite_name(path: &str) -> Option<&str> {
    let (name, _) = path.strip_prefix("art/")?.rsplit('/').next()?.rsplit_once('.')?;
    PICTURES.iter().any(|end| has_extension(path, end)).then_some(name)
}

pub(crate) fn has_extension(path: &str, extension: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, end)| end.eq_ignore_ascii_case(extension))
}

impl Source {
    /// Reads a quest folder or a pack.
    pub fn open(path: &Path) -> Result<Source, Report> {
        let fault = |message| Report::about(&path.display().to_string(), message);
        if !path.is_dir() {
            let bytes = crate::read_whole(path).map_err(|e| fault(format!("cannot read this quest: {e}")))?;
            let hint = |why| fault(format!("{why}. A quest is a folder of .kdl files, or a .wick file made by `pack`"));
            return Source::from_pack(&bytes).map_err(hint);
        }
        let (folder, mut source) = (Folder::new(path).map_err(fault)?, Source::default());
        let listing = folder.list()?;
        for (path, bytes) in &listing.files {
            source.insert(path, bytes);
        }
        source.unread = listing.unread;
        if !source.files.iter().any(|file| has_extension(&file.path, "kdl")) {
            return Err(fault("there is no .kdl file in this folder, so it is not a quest".into()));
        }
        source.gather(&mut |path| folder.read(path));
        Ok(source)
    }

    /// The files that `map` and `floor` lines name.
    #[doc(hidden)]
    pub fn maps(&self) -> BTreeSet<String> {
        let lines = self.nodes().filter(|node| node.depth == 1 && matches!(&node.name[..], "map" | "floor"));
        lines.filter_map(Node::first).map(|written| self.map_path(written)).collect()
    }

    #[doc(hidden)]
    pub fn sounds_and_fonts(&self) -> Vec<String> {
        let named =
            self.nodes().filter(|node| node.depth == 0).filter_map(|node| node.field("file").or(node.field("font")));
        named.map(|written| self.map_path(written)).collect()
    }

    /// Whether any line has this for a value.
    #[doc(hidden)]
    pub fn mentions(&self, name: &str) -> bool {
        self.nodes().flat_map(|node| &node.entries).any(|entry| entry.value.text() == Some(name))
    }

    #[doc(hidden)]
    pub fn map_path(&self, written: &str) -> String {
        if self.find(written).is_some() { written.to_owned() } else { beside("", written) }
    }

    /// Adds the files that are named and not yet here, and whatever those name. The checker reports what is missing.
    #[doc(hidden)]
    pub fn gather(&mut self, read: Reader) {
        let mut room = MAX_QUEST.saturating_sub(self.files.iter().map(|file| file.bytes.len()).sum());
        for path in self.maps().into_iter().chain(self.sounds_and_fonts()) {
            let mut fetch = |path: &str| {
                if self.find(path).is_none() {
                    let fitting = read(path).and_then(|bytes| {
                        room = room.checked_sub(bytes.len()).ok_or_else(crate::folder::too_large)?;
                        Ok(bytes)
                    });
                    match fitting {
                        Ok(bytes) => self.insert(path, &bytes),
                        Err(why) if why == MISSING => _ = self.unread.remove(path),
                        Err(why) => _ = self.unread.insert(path.to_owned(), why),
                    }
                }
                self.read(path)
            };
            let text = fetch(&path).ok().and_then(|bytes| String::from_utf8(bytes).ok());
            text.filter(|text| Tiled::recognises(text)).map(|text| Tiled::parse(&path, &text, &mut fetch));
        }
    }

    /// Notes which pictures are there and could not be read, in place of those noted before. Says whether that
    /// changed anything.
    pub fn set_unread_pictures(&mut self, pictures: BTreeMap<String, String>) -> bool {
        let before = self.unread.clone();
        self.unread.retain(|path, _| sprite_name(path).is_none());
        self.unread.extend(pictures);
        before != self.unread
    }

    /// Why the file at `path` could not be read, if it is there at all.
    pub(crate) fn why_unread(&self, path: &str) -> Option<&str> {
        self.unread.get(path).map(String::as_str)
    }

    /// The path of a picture for this sprite that could not be read, and why not.
    pub(crate) fn unread_picture(&self, sprite: &str) -> Option<(&String, &String)> {
        self.unread.iter().find(|(path, _)| sprite_name(path) == Some(sprite))
    }

    /// A warning for each file in use that has a byte which is not text.
    pub fn stray_bytes(&self) -> Report {
        let mut report = Report::default();
        let maps = self.maps();
        for file in &self.files {
            // These are read from a folder whether or not anything names them.
            let may_be_a_note = ["txt", "csv", "svg"].iter().any(|end| has_extension(&file.path, end));
            let is_used = !may_be_a_note || file.sprite_name().is_some() || maps.contains(&file.path);
            if let Some(stray) = file.stray_byte.filter(|_| is_used) {
                report.warn(self, &file.path, stray.offset..stray.offset, STRAY_BYTE.to_owned());
            }
        }
        report
    }

    pub(crate) fn find(&self, path: &str) -> Option<usize> {
        self.files.binary_search_by(|file| file.path[..].cmp(path)).ok()
    }

    fn nodes(&self) -> impl Iterator<Item = &Node> {
        self.files.iter().flat_map(|file| &file.nodes)
    }

    fn declared<'a>(&'a self, word: &'a str) -> impl Iterator<Item = &'a Node> {
        self.nodes().filter(move |node| node.depth == 0 && node.name == word)
    }

    /// For a map that names another file.
    #[doc(hidden)]
    pub fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        match self.find(path) {
            Some(n) => Ok(self.files[n].bytes.clone()),
            None => Err(self.why_unread(path).unwrap_or(MISSING).to_owned()),
        }
    }

    /// Adds or replaces a file, given its path within the quest.
    pub fn insert(&mut self, path: &str, bytes: &[u8]) {
        let mut file = File { path: path.to_owned(), ..File::default() };
        if file.is_binary() {
            file.bytes = bytes.to_vec();
        } else {
            file.bytes = decode_text(bytes).into_bytes();
            file.stray_byte = stray_byte(bytes);
        }
        self.unread.remove(path);
        if has_extension(path, "kdl") {
            (file.nodes, file.faults) = syntax::parse(file.text());
        }
        self.put(file);
    }

    fn put(&mut self, file: File) {
        match self.files.binary_search_by(|other| other.path.cmp(&file.path)) {
            Ok(at) => self.files[at] = file,
            Err(at) => self.files.insert(at, file),
        }
    }

    #[doc(hidden)]
    pub fn remove(&mut self, path: &str) {
        self.files.retain(|file| file.path != path);
    }

    /// Every file's path within the quest, in order.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|file| &file.path[..])
    }

    /// Every file's path and bytes, in order. Text is UTF-8.
    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.files.iter().map(|file| (&file.path[..], &file.bytes[..]))
    }

    #[doc(hidden)]
    pub fn is_text(&self, path: &str) -> bool {
        self.find(path).is_some_and(|n| !self.files[n].is_binary())
    }

    /// The text of a file, given its path within the quest.
    pub fn text(&self, path: &str) -> Option<&str> {
        self.find(path).map(|n| self.files[n].text())
    }

    #[doc(hidden)]
    pub fn borrows(&self) -> bool {
        self.declared("quest").any(|quest| quest.is_on("borrow"))
    }

    /// If the quest says `borrow=#true`, adds each picture, sound and tune of `lender` that it has no namesake of.
    /// A quest from a pack keeps what it was packed with.
    pub fn borrowing_from(mut self, lender: &Source) -> Source {
        if !self.borrows() || self.paths().any(|path| path.contains(BORROWED)) {
            return self;
        }
        let name = |node: &Node| (node.name.clone(), node.first().unwrap_or_default().to_owned());
        let own_art =
            self.files.iter().filter_map(File::sprite_name).map(|name| ("sprite".to_owned(), name.to_owned()));
        let own_art: BTreeSet<_> = own_art.collect();
        let own: BTreeSet<_> = self.nodes().filter(|node| node.depth == 0).map(name).chain(own_art.clone()).collect();
        for file in &lender.files {
            if let Some(sprite) = file.sprite_name().filter(|&it| !own_art.contains(&("sprite".into(), it.into()))) {
                let ending = file.path.rsplit('.').next().unwrap_or_default();
                self.put(File { path: format!("art/{BORROWED}{sprite}.{ending}"), ..file.clone() });
            }
            let lent =
                |node: &Node| matches!(&node.name[..], "sprite" | "sound" | "music") && !own.contains(&name(node));
            let lines = syntax::siblings(&file.nodes).filter(|(node, _)| lent(node));
            let nodes: Vec<Node> = lines.flat_map(|(node, inside)| [node].into_iter().chain(inside)).cloned().collect();
            if !nodes.is_empty() {
                self.put(File {
                    path: format!("{BORROWED}{}", file.path),
                    bytes: file.bytes.clone(),
                    nodes,
                    ..File::default()
                });
            }
        }
        self
    }

    /// Without stray notes, and maps that no scene names.
    #[doc(hidden)]
    pub fn only_what_is_used(&self) -> Source {
        let mut used = self.clone();
        used.files.retain(|file| has_extension(&file.path, "kdl") || file.sprite_name().is_some());
        used.gather(&mut |path| self.read(path));
        used
    }

    /// Only what the rules need: the syntax trees, the maps and the pictures' names.
    pub fn without_art(&self) -> Source {
        let mut source = self.clone();
        for file in source.files.iter_mut().filter(|f| f.is_art() || has_extension(&f.path, "kdl")) {
            file.bytes = Vec::new();
        }
        source
    }

    /// This quest with another expression for one `number`; `None` if it has none of that name.
    pub fn with_number(&self, name: &str, expression: &str) -> Option<Source> {
        let mut source = self.clone();
        let mut nodes = source.files.iter_mut().flat_map(|file| &mut file.nodes);
        let node = nodes.find(|node| node.depth == 0 && node.name == "number" && node.first() == Some(name))?;
        node.entries.get_mut(1)?.value = syntax::Value::Text(expression.to_owned());
        Some(source)
    }

    /// Gives pictures back to a source without art, wherever `other` has them.
    pub fn with_art_of(&self, other: &Source) -> Source {
        let mut source = self.clone();
        for file in source.files.iter_mut().filter(|file| file.is_art()) {
            let namesake = |it: &&File| it.sprite_name().is_some() && it.sprite_name() == file.sprite_name();
            let twin = other.find(&file.path).map(|n| &other.files[n]).or_else(|| other.files.iter().find(namesake));
            file.bytes = twin.map(|twin| twin.bytes.clone()).unwrap_or_default();
        }
        source
    }

    /// This quest with `grid` as the only floor of its `lone-floor` scene, and that scene's name.
    pub fn with_lone_floor(&self, name: &str, grid: &[u8]) -> Option<(Source, String)> {
        let scene = self.declared("quest").next()?.field("lone-floor")?.to_owned();
        let mut source = self.clone();
        for file in &mut source.files {
            let (mut inside, mut floors) = (false, 0);
            file.nodes.retain_mut(|node| {
                if node.depth == 0 {
                    inside = node.name == "scene" && node.first() == Some(&scene);
                } else if inside && node.depth == 1 && node.name == "floor" {
                    node.set_first(name);
                    floors += 1;
                    return floors == 1;
                }
                true
            });
        }
        source.insert(name, grid);
        Some((source, scene))
    }

    /// As [`Source::with_lone_floor`] for a grid. A Tiled map gets a scene of its own, with the first scene's hero.
    #[doc(hidden)]
    pub fn with_lone_map(&self, name: &str, bytes: &[u8], read: Reader) -> Option<(Source, String)> {
        let text = decode_text(bytes);
        let tiled = Tiled::recognises(&text).then(|| Tiled::parse(name, &text, &mut |_| Ok(Vec::new())));
        let Some(Ok(map)) = tiled.filter(|map| map.as_ref().is_ok_and(|map| !map.is_numbered())) else {
            return self.with_lone_floor(name, bytes);
        };
        let start = self.declared("quest").next()?.field("start")?;
        let mut scenes = self.files.iter().flat_map(|file| syntax::siblings(&file.nodes));
        let (_, first) = scenes.find(|(node, _)| node.name == "scene" && node.first() == Some(start))?;
        let hero = first.iter().find(|node| node.name == "hero")?.first()?;
        let named = map.objects.iter().find(|object| object.name.eq_ignore_ascii_case("start"));
        let at = named.map_or(map.size.as_vec2() / 2.0, |object| object.feet());
        let (hero, file) = (quoted(hero), quoted(name));
        let scene = format!(
            "scene {LONE_SCENE} {{\nmap {file}\nmarker lone-start {} {}\nhero {hero} at=lone-start\n}}",
            at.x, at.y
        );
        let mut source = self.clone();
        source.insert(&format!("{BORROWED}{LONE_SCENE}.kdl"), scene.as_bytes());
        source.insert(name, bytes);
        source.gather(read);
        Some((source, LONE_SCENE.to_owned()))
    }
}
