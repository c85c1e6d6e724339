//! Reading a world, whatever its format, and each of its maps.

use super::importer::{Importer, NamedFiles};
use super::{ldtk, tiled_world};
use crate::model::{MapData, MapError};
use crate::world::{MAX_WORLD_MAPS, MAX_WORLD_PIXELS, MapWorld, WorldError, WorldMap};
use glam::{DVec2, IVec2};
use std::fmt::{Debug, Display};

/// What the reader of a world keeps of its file in order to read its maps.
pub(crate) trait WorldDocument: Debug + Send + Sync {
    /// The path of the world's own file.
    fn path(&self) -> &str;

    /// The files that its maps may need without naming them.
    fn other_files(&self) -> &[String];

    /// Whether the sizes that it gives its maps are always theirs.
    fn states_true_sizes(&self) -> bool;

    /// Reads one map, which is given both by its index and as the world lists it.
    fn read_map(&self, index: usize, map: &WorldMap, files: &mut NamedFiles) -> Result<MapData, WorldError>;
}

/// The importer that keeps a world from being mistaken for one map.
pub(super) struct WorldImporter;

impl Importer for WorldImporter {
    fn extensions(&self) -> &'static [&'static str] {
        &["ldtk", "world"]
    }

    fn names_other_files(&self) -> bool {
        true
    }

    fn recognises(&self, text: &str) -> bool {
        MapWorld::recognises(text)
    }

    fn read(&self, _path: &str, text: &str, _files: &mut NamedFiles) -> Result<MapData, MapError> {
        Err(MapError::new(text, 0..0, WorldFault::NotOneMap))
    }
}

/// What can be wrong with a world, whatever its format.
#[derive(Debug, thiserror::Error)]
pub(super) enum WorldFault {
    #[error("a world can have at most {MAX_WORLD_MAPS} maps or levels")]
    TooManyMaps,
    #[error("a place or a size in a world can be at most {MAX_WORLD_PIXELS} pixels")]
    TooFar,
    #[error("this file holds a world of maps, and only a single map can be used here")]
    NotOneMap,
}

pub(super) fn checked_count(map_count: usize) -> Result<(), WorldFault> {
    if map_count > MAX_WORLD_MAPS { Err(WorldFault::TooManyMaps) } else { Ok(()) }
}

/// A place or a size in a world, in whole pixels.
pub(super) fn checked_pixels(pixels: DVec2) -> Result<IVec2, WorldFault> {
    let is_within_limit = pixels.abs().cmple(DVec2::splat(MAX_WORLD_PIXELS.into())).all();
    if is_within_limit { Ok(pixels.round().as_ivec2()) } else { Err(WorldFault::TooFar) }
}

impl MapWorld {
    /// Whether a text is meant to be an LDtk project or a Tiled world, even if it has faults.
    pub fn recognises(text: &str) -> bool {
        ldtk::recognises(text) || tiled_world::recognises(text)
    }

    /// Whether a text may be a Tiled world that finds maps by patterns. It is far quicker than reading the world.
    pub fn may_have_patterns(text: &str) -> bool {
        tiled_world::recognises(text) && text.contains("\"regexp\"")
    }

    /// Reads where a world's maps are, without reading the maps. The format is told from the text.
    ///
    /// `other_files` are as for [`MapData::read_among`]. A Tiled world's patterns find its maps among them too.
    pub fn read(path: &str, text: &str, other_files: &[&str]) -> Result<MapWorld, MapError> {
        if ldtk::recognises(text) { ldtk::read(path, text) } else { tiled_world::read(path, text, other_files) }
    }

    /// Reads the map at this index in `maps`. `read_file` fetches each file that it needs, its own included.
    ///
    /// The levels of an LDtk project share their pictures, each of which is fetched only the first time.
    pub fn read_map<E: Display>(
        &self,
        index: usize,
        mut read_file: impl FnMut(&str) -> Result<Vec<u8>, E>,
    ) -> Result<MapData, WorldError> {
        let other_files: Vec<&str> = self.document.other_files().iter().map(String::as_str).collect();
        self.document.read_map(index, &self.maps[index], &mut NamedFiles::new(&other_files, &mut read_file))
    }
}
