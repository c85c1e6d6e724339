//! Text files of tile numbers, as people really keep them.
//!
//! Comments are blanked first (`words`). Then one of three readers finds the rows: `flare` for Flare's maps, `arrays`
//! for rows in brackets, and `rows` for a row to a line. Each gives a `NumberGrid` (`number_grid`), which knows where
//! every number stands, so that `write` can put tiles back in the file's own `style`. `ambiguity` looks for signs that
//! the file could have been meant in another way.

mod ambiguity;
mod arrays;
mod error;
mod flare;
mod number_grid;
mod read;
mod rows;
mod style;
mod words;
mod write;

use super::importer::{Importer, NamedFiles};
use super::span::Span;
use crate::grid::Grid;
use crate::model::{
    Capabilities, Conversion, EditError, Layer, LayerContent, MapData, MapDocument, MapEdit, MapError, MapWarning,
    TileLayer,
};
use crate::tile::EMPTY;
use glam::IVec2;
use number_grid::{NO_TILE_IN_UPPER_LAYERS, NumberGrid};
use std::sync::Arc;
use write::Restyling;

/// Reads a grid of numbers, such as one that is pasted, and gives its lowest layer.
///
/// The rows may be parted or packed, bare or in brackets, among comments, titles, a size and a legend. A text that
/// could be read in two ways is refused.
pub fn read_number_grid(text: &str) -> Result<Grid<i32>, MapError> {
    let mut grid = read::read_unambiguous(text)?;
    Ok(grid.layers.swap_remove(0).tiles)
}

/// The importer of grids of numbers.
pub(super) struct NumberGridImporter;

impl Importer for NumberGridImporter {
    fn extensions(&self) -> &'static [&'static str] {
        &["txt", "csv"]
    }

    fn names_other_files(&self) -> bool {
        false
    }

    fn recognises(&self, _text: &str) -> bool {
        true
    }

    fn read(&self, _path: &str, text: &str, _files: &mut NamedFiles) -> Result<MapData, MapError> {
        let mut grid = read::read(text)?;
        let mut warnings = Vec::new();
        if let Some(ambiguity) = grid.ambiguity.take() {
            warnings.push(MapWarning::Ambiguous(ambiguity));
        }
        let mut layers = Vec::new();
        let mut stack = Vec::new();
        for (index, layer) in grid.layers.iter().enumerate() {
            stack.push(Layer::plain(&layer.name, LayerContent::Tiles(index)));
            layers.push(TileLayer {
                name: layer.name.clone(),
                tiles: layer.tiles.map(|tile| if index > 0 && tile == NO_TILE_IN_UPPER_LAYERS { EMPTY } else { tile }),
                ..TileLayer::default()
            });
        }
        let capabilities = Capabilities { edit_tiles: true, ..Capabilities::default() };
        Ok(MapData { stack, layers, warnings, capabilities, ..MapData::blank(grid.size(), Arc::new(grid)) })
    }
}

impl MapDocument for NumberGrid {
    fn format_name(&self) -> &'static str {
        "number grid"
    }

    fn unread_object_count(&self) -> usize {
        self.unread_section_count
    }

    fn tile_span(&self, layer: usize, cell: IVec2) -> Option<Span> {
        self.layers[layer].rows.get(cell.y as usize)?.get(cell.x as usize).cloned()
    }

    fn tiles_as_written(&self, _map: &MapData, layer: usize) -> Grid<i32> {
        self.layers[layer].tiles.clone()
    }

    fn edit(&self, _map: &MapData, text: &str, edit: &MapEdit) -> Result<String, EditError> {
        let written = match *edit {
            MapEdit::SetTiles { layers, .. } => write::with_tiles(self, text, layers, Restyling::Forbidden),
            MapEdit::SetTilesRestyled { layers } => write::with_tiles(self, text, layers, Restyling::Allowed),
            MapEdit::AddLayer { .. }
            | MapEdit::RenameLayer { .. }
            | MapEdit::SwapLayers { .. }
            | MapEdit::RemoveLayer { .. }
            | MapEdit::MoveObject { .. }
            | MapEdit::ResizeObject { .. }
            | MapEdit::RemoveObject { .. } => return Err(EditError::Unsupported),
        };
        written.map_err(EditError::does_not_fit)
    }

    fn to_tmx(&self, _rebase: &dyn Fn(&str) -> String) -> Option<Conversion> {
        None
    }
}
