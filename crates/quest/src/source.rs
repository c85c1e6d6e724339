//! A quest's files, parsed but not yet understood. This is what a pack holds.

use crate::syntax::{self, Node};
use crate::{Envelope, Report};
use serde::{Deserialize, Serialize};
use std::ops::Range;
use std::path::Path;
use wickmoor_tilemap::decode_text;

const PACK: Envelope = Envelope { signature: *b"WICKPACK", version: 1, what: "pack" };
const EXTENSIONS: [&str; 4] = ["kdl", "svg", "txt", "csv"];
const MAX_FILE: u64 = 32 << 20;
const MAX_FOLDER_DEPTH: usize = 16;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Source {
    /// Sorted by path.
    pub(crate) files: Vec<File>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct File {
    /// Within the quest, with `/` between folders.
    pub path: String,
    bytes: Vec<u8>,
    pub nodes: Vec<Node>,
    pub faults: Vec<(Range<u32>, String)>,
}

impl File {
    pub(crate) fn text(&self) -> &str {
        str::from_utf8(&self.bytes).unwrap_or_default()
    }

    /// `art/trees/oak.svg` is the sprite `oak`.
    pub(crate) fn sprite_name(&self) -> Option<&str> {
        let name = self.path.strip_prefix("art/")?.rsplit('/').next()?;
        has_extension(name, "svg").then(|| &name[..name.len() - 4])
    }
}

fn has_extension(path: &str, extension: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, end)| end.eq_ignore_ascii_case(extension))
}

impl Source {
    /// Reads a quest folder or a pack.
    pub fn open(path: &Path) -> Result<Source, Report> {
        let fault = |message| Report::about(&path.display().to_string(), message);
        if !path.is_dir() {
            let bytes = std::fs::read(path).map_err(|e| fault(format!("cannot read this quest: {e}")))?;
            let hint = |why| fault(format!("{why}. A quest is a folder of .kdl files, or a .wick file made by `pack`"));
            return Source::from_pack(&bytes).map_err(hint);
        }
        let mut source = Source::default();
        let root = path.canonicalize().map_err(|e| fault(format!("cannot read this quest: {e}")))?;
        source.add_folder(&root, &root, "")?;
        if !source.files.iter().any(|file| has_extension(&file.path, "kdl")) {
            return Err(fault("there is no .kdl file in this folder, so it is not a quest".into()));
        }
        Ok(source)
    }

    fn add_folder(&mut self, root: &Path, folder: &Path, prefix: &str) -> Result<(), Report> {
        let unreadable = |name: &str, e: std::io::Error| Report::about(name, format!("cannot read this: {e}"));
        for entry in std::fs::read_dir(folder).map_err(|e| unreadable(prefix, e))? {
            let entry = entry.map_err(|e| unreadable(prefix, e))?;
            let name = entry.file_name().to_string_lossy().into_owned();
            let (path, is_folder) = (format!("{prefix}{name}"), entry.path().is_dir());
            // Editors and systems leave hidden files about, such as `._hero.kdl`.
            let hidden = name.starts_with('.') || name == "__MACOSX";
            if hidden || !(is_folder || EXTENSIONS.iter().any(|e| has_extension(&name, e))) {
                continue;
            }
            let real = entry.path().canonicalize().map_err(|e| unreadable(&path, e))?;
            let about = real.metadata().map_err(|e| unreadable(&path, e))?;
            let refuse = |why: &str| Err(Report::about(&path, why.to_owned()));
            if !real.starts_with(root) {
                return refuse("this is a link to somewhere outside the quest's folder; copy it in instead");
            } else if is_folder && (folder.starts_with(&real) || path.matches('/').count() > MAX_FOLDER_DEPTH) {
                return refuse("folders nest too deeply here, or link round in a circle");
            } else if is_folder {
                self.add_folder(root, &real, &format!("{path}/"))?;
            } else if !about.is_file() || about.len() > MAX_FILE {
                return refuse("this is not an ordinary file of at most 32 MB");
            } else {
                self.insert(&path, &std::fs::read(&real).map_err(|e| unreadable(&path, e))?);
            }
        }
        Ok(())
    }

    /// Adds or replaces a file, given its path within the quest.
    pub fn insert(&mut self, path: &str, bytes: &[u8]) {
        let text = decode_text(bytes);
        let (nodes, faults) = if has_extension(path, "kdl") { syntax::parse(&text) } else { Default::default() };
        let file = File { path: path.to_owned(), bytes: text.into_bytes(), nodes, faults };
        match self.files.binary_search_by(|other| other.path.as_str().cmp(path)) {
            Ok(at) => self.files[at] = file,
            Err(at) => self.files.insert(at, file),
        }
    }

    /// The text of a file, given its path within the quest.
    pub fn text(&self, path: &str) -> Option<&str> {
        self.files.iter().find(|file| file.path == path).map(File::text)
    }

    /// Equal sources give equal bytes.
    pub fn to_pack(&self) -> Vec<u8> {
        PACK.seal(self)
    }

    pub fn from_pack(bytes: &[u8]) -> Result<Source, String> {
        PACK.open(bytes)
    }

    /// Only what the rules need: the syntax trees, the maps and the pictures' names.
    pub fn without_art(&self) -> Source {
        let mut source = self.clone();
        for file in source.files.iter_mut().filter(|f| f.sprite_name().is_some() || has_extension(&f.path, "kdl")) {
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
        for file in source.files.iter_mut().filter(|file| file.sprite_name().is_some()) {
            file.bytes = other.text(&file.path).unwrap_or_default().into();
        }
        source
    }

    /// This quest with `grid` as the only floor of its `lone-floor` scene, and that scene's name.
    pub fn with_lone_floor(&self, name: &str, grid: &[u8]) -> Option<(Source, String)> {
        let nodes = || self.files.iter().flat_map(|file| &file.nodes);
        let scene = nodes().find(|n| n.depth == 0 && n.name == "quest")?.field("lone-floor")?.to_owned();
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
}
