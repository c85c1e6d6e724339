//! The formats that maps are read from. This is the only place that knows them all.
//!
//! To add one, write a module here with a type that implements [`Importer`], and put it in [`IMPORTERS`]. The
//! compiler then asks for the rest: every field of a [`MapData`], and a `MapDocument` to go in it. A format whose
//! files hold several maps gives a `MapWorld` instead, and is named in `worlds`.

mod importer;
mod json;
mod ldtk;
mod numbers;
mod span;
mod tiled;
mod tiled_world;
mod worlds;

use crate::model::{MAX_SIDE, MAX_TILES, MapData, MapError};
use crate::world::MapWorld;
pub use importer::PROJECT_EXTENSION;
use importer::{Importer, NamedFiles};
pub use numbers::read_number_grid;
use std::collections::BTreeSet;
use std::convert::Infallible;
use std::fmt::Display;
pub(crate) use tiled::numbered_tmx;
pub(crate) use worlds::WorldDocument;

/// The importers of formats that can be recognised, in the order in which they are asked.
const IMPORTERS: &[&dyn Importer] = &[&worlds::WorldImporter, &tiled::TiledImporter];

/// The importer of any text that no other recognises.
const FALLBACK: &dyn Importer = &numbers::NumberGridImporter;

/// A map that is past the limits, whatever its format.
#[derive(Debug, thiserror::Error)]
#[error("a map can be at most {MAX_SIDE} tiles each way, with {MAX_TILES} in all")]
struct TooLarge;

fn importer_for(text: &str) -> &'static dyn Importer {
    IMPORTERS.iter().copied().find(|importer| importer.recognises(text)).unwrap_or(FALLBACK)
}

fn read_single_map(path: &str, text: &str, files: &mut NamedFiles) -> Result<MapData, MapError> {
    let map = importer_for(text).read(path, text, files)?;
    // An importer should refuse such a map sooner, but the rest of the engine does not have to trust it to.
    if map.size.max_element() > MAX_SIDE || map.tile_count() > MAX_TILES {
        return Err(MapError::new(text, 0..0, TooLarge));
    }
    Ok(map)
}

/// The usual endings of map files, without the dot.
pub fn map_extensions() -> impl Iterator<Item = &'static str> {
    IMPORTERS.iter().chain([&FALLBACK]).flat_map(|importer| importer.extensions()).copied()
}

/// Has `read_file` fetch every file that a map or a world needs, as far as it can be read.
///
/// Of a world, only `levels` are looked into if they are given. `other_files` are as for [`MapData::read_among`].
pub fn visit_named_files<E: Display>(
    path: &str,
    text: &str,
    other_files: &[&str],
    levels: Option<&[String]>,
    mut read_file: impl FnMut(&str) -> Result<Vec<u8>, E>,
) {
    // Only the files are wanted here. Whoever reads the map in earnest hears of its mistakes.
    if !MapWorld::recognises(text) {
        if MapData::may_name_files(text) {
            let _ = MapData::read_among(path, text, other_files, read_file);
        }
        return;
    }
    let Ok(world) = MapWorld::read(path, text, other_files) else { return };
    let indexes: BTreeSet<usize> = match levels {
        Some(names) => names.iter().filter_map(|name| world.find(name).ok()).collect(),
        None => (0..world.maps.len()).collect(),
    };
    let mut tile_count = 0;
    for index in indexes {
        tile_count += world.read_map(index, &mut read_file).map_or(0, |map| map.tile_count());
        // No quest has room for more, and a small file can call for any number of vast, empty levels.
        if tile_count > MAX_TILES {
            return;
        }
    }
}

impl MapData {
    /// Reads a map. Its format is told from the text, whatever the file is called.
    ///
    /// `path` is the map's own, which the files that it names are relative to. `read_file` fetches each of those.
    pub fn read<E: Display>(
        path: &str,
        text: &str,
        read_file: impl FnMut(&str) -> Result<Vec<u8>, E>,
    ) -> Result<MapData, MapError> {
        MapData::read_among(path, text, &[], read_file)
    }

    /// Reads a map that may also need a file which it does not name, as a Tiled map needs its project's classes.
    ///
    /// Such a file is looked for among `other_files`, which are paths in the form that `path` has.
    pub fn read_among<E: Display>(
        path: &str,
        text: &str,
        other_files: &[&str],
        mut read_file: impl FnMut(&str) -> Result<Vec<u8>, E>,
    ) -> Result<MapData, MapError> {
        read_single_map(path, text, &mut NamedFiles::new(other_files, &mut read_file))
    }

    /// Reads a map without the files that it names, each of which is taken to be empty.
    pub fn read_alone(path: &str, text: &str) -> Result<MapData, MapError> {
        MapData::read(path, text, |_| Ok::<_, Infallible>(Vec::new()))
    }

    /// Whether this text is in a format that can name other files. It is far quicker than reading the map.
    pub fn may_name_files(text: &str) -> bool {
        importer_for(text).names_other_files()
    }
}
