//! A map in any format, as the game and the editor see it.

use crate::tiled::Tiled;
use crate::{Grid, GridError, NumberGrid};
use glam::IVec2;
use std::ops::Range;

pub const EMPTY: i32 = -1;
pub const MAX_SIDE: i32 = 2048;
/// Over all of a map's layers.
pub(crate) const MAX_TILES: usize = 32 << 20;

/// Fetches a file that a map names, or says why it cannot.
pub type Reader<'a> = &'a mut dyn FnMut(&str) -> Result<Vec<u8>, String>;

#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    pub name: String,
    pub tiles: Grid<i32>,
}

#[derive(Clone, Debug)]
pub enum MapFile {
    Numbers(NumberGrid),
    Tiled(Box<Tiled>),
}

/// The path of `name`, as written in the file at `path`.
pub fn beside(path: &str, name: &str) -> String {
    let (path, name) = (path.replace('\\', "/"), name.replace('\\', "/"));
    if name.starts_with('/') || name.get(1..3) == Some(":/") {
        return name;
    }
    let mut parts: Vec<&str> = path.split('/').collect();
    parts.pop();
    for part in name.split('/').filter(|part| !matches!(*part, "" | ".")) {
        if part == ".." && parts.last().is_some_and(|last| !matches!(*last, "" | "." | "..")) {
            parts.pop();
        } else {
            parts.push(part);
        }
    }
    parts.join("/")
}

/// What the file at `to` must write to mean the file that `from` calls `name`. Both are whole paths, in any system's
/// form. Between two drives there is no relative way, so the answer is then a whole path.
pub fn rebased(from: &str, to: &str, name: &str) -> String {
    let target = beside(from, name);
    if target == name.replace('\\', "/") {
        return name.to_owned();
    }
    let to = to.replace('\\', "/");
    // A network share's server and name are its drive.
    let root_length = if to.starts_with("//") { 4 } else { 1 };
    let (root, rest) = to.split_at(to.match_indices('/').nth(root_length - 1).map_or(0, |(at, _)| at + 1));
    let is_same_drive = target.get(..root.len()).is_some_and(|other| other.eq_ignore_ascii_case(root));
    if !is_same_drive {
        return target;
    }
    let base = beside("", rest);
    let mut folders: Vec<&str> = base.split('/').collect();
    folders.pop();
    let target = beside("", &target[root.len()..]);
    let parts: Vec<&str> = target.split('/').collect();
    let shared = folders.iter().zip(&parts).take_while(|(a, b)| a == b).count();
    "../".repeat(folders.len() - shared) + &parts[shared..].join("/")
}

impl MapFile {
    /// The format is told from the text, whatever the file is called.
    pub fn parse(path: &str, text: &str, read: Reader) -> Result<MapFile, GridError> {
        if Tiled::recognises(text) {
            Tiled::parse(path, text, read).map(|map| MapFile::Tiled(Box::new(map)))
        } else {
            NumberGrid::read(text).map(MapFile::Numbers)
        }
    }

    /// Over all its layers.
    pub fn tile_count(&self) -> usize {
        let layers = match self {
            MapFile::Numbers(grid) => grid.sheets.len(),
            MapFile::Tiled(map) => map.layers.len(),
        };
        layers * self.size().element_product() as usize
    }

    /// Why the file could also be read another way, if it could.
    pub fn doubt(&self) -> Option<&GridError> {
        if let MapFile::Numbers(grid) = self { grid.doubt.as_ref() } else { None }
    }

    pub fn tiled(&self) -> Option<&Tiled> {
        if let MapFile::Tiled(map) = self { Some(map) } else { None }
    }

    pub fn size(&self) -> IVec2 {
        match self {
            MapFile::Numbers(grid) => grid.tiles().size(),
            MapFile::Tiled(map) => map.size,
        }
    }

    /// Lowest first, with `EMPTY` for no tile. A Tiled map's numbers count from 0, and carry their flips.
    pub fn layers(&self) -> Vec<Layer> {
        match self {
            MapFile::Numbers(grid) => grid.layers(),
            MapFile::Tiled(map) => {
                map.layers.iter().map(|it| Layer { name: it.name.clone(), tiles: it.tiles.clone() }).collect()
            }
        }
    }

    /// With the numbers that the file itself uses: for Tiled, global ids without flips, and 0 for empty.
    pub fn layers_as_written(&self) -> Vec<Layer> {
        let MapFile::Numbers(grid) = self else {
            let id = |tile| if tile == EMPTY { 0 } else { crate::tiled::unflipped(tile) + 1 };
            return self.layers().into_iter().map(|layer| Layer { tiles: layer.tiles.map(id), ..layer }).collect();
        };
        grid.sheets.iter().map(|sheet| Layer { name: sheet.name.clone(), tiles: sheet.tiles.clone() }).collect()
    }

    pub fn objects(&self) -> usize {
        match self {
            MapFile::Numbers(grid) => grid.objects,
            MapFile::Tiled(map) => map.objects.len(),
        }
    }

    /// The bytes that hold a tile or, failing that, its layer.
    pub fn span(&self, layer: usize, at: IVec2) -> Range<usize> {
        match self {
            MapFile::Numbers(grid) => grid.sheets.get(layer).and_then(|sheet| sheet.span(at)),
            MapFile::Tiled(map) => map.layers.get(layer).map(|layer| layer.span.clone()),
        }
        .unwrap_or_default()
    }

    /// `text`, which this was parsed from, with these layers and all else kept. Objects move by `shift` tiles.
    /// An error says why the file's style cannot hold them.
    pub fn with_tiles(&self, text: &str, layers: &[Grid<i32>], shift: IVec2) -> Result<String, String> {
        match self {
            MapFile::Numbers(grid) => grid.with_tiles(text, layers, false),
            MapFile::Tiled(map) => map.with_tiles(text, layers, shift),
        }
    }

    /// As `with_tiles`, with leave to put spaces between packed digits.
    pub fn restyled(&self, text: &str, layers: &[Grid<i32>]) -> Option<String> {
        let MapFile::Numbers(grid) = self else { return None };
        grid.with_tiles(text, layers, true).ok()
    }
}
