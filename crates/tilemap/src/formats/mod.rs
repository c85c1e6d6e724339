//! The formats that maps are read from. This is the only place that knows them all.
//!
//! To add one, write a module here with a type that implements [`Importer`], and put it in [`IMPORTERS`]. The
//! compiler then asks for the rest: every field of a [`MapData`], and a `MapDocument` to go in it.

mod importer;
mod numbers;
mod span;
mod tiled;

use crate::model::{MapData, MapError};
use importer::{Importer, NamedFiles};
pub use numbers::read_number_grid;
use std::convert::Infallible;
use std::fmt::Display;
pub(crate) use tiled::numbered_tmx;

/// Every importer, in the order in which they are asked. The last takes any text that the others do not recognise.
const IMPORTERS: &[&dyn Importer] = &[&tiled::TiledImporter, &numbers::NumberGridImporter];

fn importer_for(text: &str) -> &'static dyn Importer {
    let importer = IMPORTERS.iter().find(|importer| importer.recognises(text));
    *importer.expect("the last importer recognises any text")
}

/// The usual endings of map files, without the dot.
pub fn map_extensions() -> impl Iterator<Item = &'static str> {
    IMPORTERS.iter().flat_map(|importer| importer.extensions()).copied()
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
        importer_for(text).read(path, text, &mut NamedFiles::new(&mut read_file))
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
