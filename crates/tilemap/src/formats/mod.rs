//! The formats that maps are read from. This is the only place that knows them all.
//!
//! To add one, write a module here with a type that implements [`Importer`], and put it in [`IMPORTERS`]. The
//! compiler then asks for the rest: every field of a [`MapData`], and a `MapDocument` to go in it.

mod importer;
mod numbers;
mod span;
mod tiled;

use crate::model::{MAX_SIDE, MAX_TILES, MapData, MapError};
use importer::{Importer, NamedFiles};
pub use numbers::read_number_grid;
use std::convert::Infallible;
use std::fmt::Display;
pub(crate) use tiled::numbered_tmx;

/// The importers of formats that can be recognised, in the order in which they are asked.
const IMPORTERS: &[&dyn Importer] = &[&tiled::TiledImporter];

/// The importer of any text that no other recognises.
const FALLBACK: &dyn Importer = &numbers::NumberGridImporter;

/// A map that is past the limits, whatever its format.
#[derive(Debug, thiserror::Error)]
#[error("a map can be at most {MAX_SIDE} tiles each way, with {MAX_TILES} in all")]
struct TooLarge;

fn importer_for(text: &str) -> &'static dyn Importer {
    IMPORTERS.iter().copied().find(|importer| importer.recognises(text)).unwrap_or(FALLBACK)
}

/// The usual endings of map files, without the dot.
pub fn map_extensions() -> impl Iterator<Item = &'static str> {
    IMPORTERS.iter().chain([&FALLBACK]).flat_map(|importer| importer.extensions()).copied()
}

impl MapData {
    /// Reads a map. Its format is told from the text, whatever the file is called.
    ///
    /// `path` is the map's own, which the files that it names are relative to. `read_file` fetches each of those.
    pub fn read<E: Display>(
        path: &str,
        text: &str,
        mut read_file: impl FnMut(&str) -> Result<Vec<u8>, E>,
    ) -> Result<MapData, MapError> {
        let map = importer_for(text).read(path, text, &mut NamedFiles::new(&mut read_file))?;
        // An importer should refuse such a map sooner, but the rest of the engine does not have to trust it to.
        if map.size.max_element() > MAX_SIDE || map.tile_count() > MAX_TILES {
            return Err(MapError::new(text, 0..0, TooLarge));
        }
        Ok(map)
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
