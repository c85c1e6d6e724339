//! Several maps that are laid out side by side, and the borders along which they meet.

use crate::formats::WorldDocument;
use crate::model::{MapData, MapError};
use glam::{IVec2, Vec2};
use std::ops::Range;
use std::sync::Arc;

/// The most maps that a world can have.
pub(crate) const MAX_WORLD_MAPS: usize = 2000;
/// How far a map can be from its world's origin, and how large, so that no sum of places overflows.
pub(crate) const MAX_WORLD_PIXELS: i32 = 1 << 28;
/// The most names that a message lists.
const MAX_LISTED_NAMES: usize = 12;

/// The levels of an LDtk project, or the maps of a Tiled world. Each is read only when it is asked for.
#[derive(Clone, Debug)]
pub struct MapWorld {
    /// The maps, in the file's order. There is at least one.
    pub maps: Vec<WorldMap>,
    pub(crate) document: Arc<dyn WorldDocument>,
}

/// One map of a world, and its place there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WorldMap {
    /// The level's name, or the name of the map's file without its ending. No other map of the world has it.
    pub name: String,
    /// The path of the file that holds the map, in which the spans of its [`MapData`] lie.
    pub file: String,
    /// Its top left corner in the world.
    pub corner_in_pixels: IVec2,
    /// Its width and height, which are zero if the world's file does not say.
    pub size_in_pixels: IVec2,
    /// Which of the world's planes it lies in. Maps in different planes never meet.
    pub plane: usize,
    /// Where the world's file names it.
    pub span: Range<usize>,
}

/// A stretch of one map's edge, beyond which lies another map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Border {
    /// The index of the map whose edge this is.
    pub map: usize,
    /// The index of the map beyond.
    pub neighbour: usize,
    /// The stretch's top or left end, from the corner of `map`.
    pub start_in_pixels: IVec2,
    /// The stretch's bottom or right end, from the corner of `map`.
    pub end_in_pixels: IVec2,
    /// The unit step that leads across it, out of `map`.
    pub outward: IVec2,
    /// What is added to a place in `map` to give the same place in `neighbour`.
    pub offset_in_pixels: IVec2,
}

/// A fault in one of a world's files.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{file}: {error}")]
pub struct WorldError {
    /// The path of the file at fault: the map's own or, if that cannot be read, the world's.
    pub file: String,
    /// The fault, and its place in that file.
    pub error: MapError,
}

/// The error that a world has no map of some name.
#[derive(Clone, Debug, thiserror::Error)]
#[error("there is no level `{name}`; there {known}")]
pub struct NoSuchLevel {
    name: String,
    /// The end of the sentence, which lists the names that there are.
    known: String,
}

impl MapWorld {
    /// The index of the map that has this name, or this file's name. Failing that, only its letters and digits
    /// count, in any case.
    pub fn find(&self, name: &str) -> Result<usize, NoSuchLevel> {
        if let Some(index) = self.maps.iter().position(|map| map.name == name) {
            return Ok(index);
        }
        let wanted = letters_of(name);
        let has_own_file = |map: &WorldMap| map.file != self.path() && map.file.rsplit('/').next() == Some(name);
        let found = self.maps.iter().position(|map| has_own_file(map) || letters_of(&map.name) == wanted);
        found.ok_or_else(|| self.no_such_level(name))
    }

    /// The path of the world's own file.
    pub fn path(&self) -> &str {
        self.document.path()
    }

    /// Takes a map's size from the map itself, since a Tiled world may state an old size or none.
    ///
    /// A world places an infinite map by its cell (0, 0), so its corner moves to that of its
    /// [area in play](MapData::area_in_play). This is to be done once for each map.
    pub fn fit_to(&mut self, index: usize, map: &MapData) {
        if self.document.states_true_sizes() {
            return;
        }
        let Some(tilesets) = &map.tilesets else { return };
        let in_pixels = |cells: Vec2| {
            let limit = Vec2::splat(MAX_WORLD_PIXELS as f32);
            (cells * tilesets.cell_size_in_pixels).clamp(-limit, limit).as_ivec2()
        };
        let placed = &mut self.maps[index];
        let area = map.area_in_play();
        placed.size_in_pixels = in_pixels(area.max - area.min);
        placed.corner_in_pixels = placed.corner_in_pixels.saturating_add(in_pixels(map.origin.as_vec2() + area.min));
    }

    /// The first map that covers some of this one. Two such maps have no border.
    pub fn overlapping(&self, index: usize) -> Option<&WorldMap> {
        let near = &self.maps[index];
        let end_of = |map: &WorldMap| map.corner_in_pixels.saturating_add(map.size_in_pixels);
        let overlaps = |far: &WorldMap| {
            let start = near.corner_in_pixels.max(far.corner_in_pixels);
            far.plane == near.plane && start.cmplt(end_of(near).min(end_of(far))).all()
        };
        self.maps.iter().find(|far| !std::ptr::eq(*far, near) && overlaps(far))
    }

    /// Every stretch along which two maps touch, once from each side, in the order of the maps.
    pub fn borders(&self) -> Vec<Border> {
        let mut borders = Vec::new();
        for map in 0..self.maps.len() {
            for neighbour in 0..self.maps.len() {
                borders.extend(self.border_between(map, neighbour));
            }
        }
        borders
    }

    fn border_between(&self, map: usize, neighbour: usize) -> Option<Border> {
        let near = &self.maps[map];
        let far = &self.maps[neighbour];
        if near.plane != far.plane || near.size_in_pixels.min_element() <= 0 || far.size_in_pixels.min_element() <= 0 {
            return None;
        }
        let far_corner = far.corner_in_pixels - near.corner_in_pixels;
        let start_in_pixels = far_corner.max(IVec2::ZERO);
        let end_in_pixels = (far_corner + far.size_in_pixels).min(near.size_in_pixels);
        let outward = match (end_in_pixels - start_in_pixels).signum().to_array() {
            [0, 1] => IVec2::X * far_corner.x.signum(),
            [1, 0] => IVec2::Y * far_corner.y.signum(),
            _ => return None,
        };
        Some(Border { map, neighbour, start_in_pixels, end_in_pixels, outward, offset_in_pixels: -far_corner })
    }

    fn no_such_level(&self, name: &str) -> NoSuchLevel {
        let names: Vec<String> = self.maps.iter().take(MAX_LISTED_NAMES).map(|map| format!("`{}`", map.name)).collect();
        let listed = names.join(", ").replace(char::is_control, " ");
        let known = match self.maps.len() {
            1 => format!("is only {listed}"),
            ..=MAX_LISTED_NAMES => format!("are {listed}"),
            count => format!("are {listed} and {} more", count - MAX_LISTED_NAMES),
        };
        NoSuchLevel { name: name.to_owned(), known }
    }
}

fn letters_of(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
