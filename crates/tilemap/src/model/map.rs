//! The whole of a map, and the part of it that stays with its format.

use super::edit::{Capabilities, EditError, MapEdit};
use super::error::{MapError, MapWarning};
use super::layer::TileLayer;
use super::object::MapObject;
use super::tileset::Tilesets;
use crate::grid::Grid;
use glam::{BVec2, IVec2, Vec2};
use std::fmt::Debug;
use std::ops::Range;
use std::sync::Arc;

/// The most tiles that a map can have each way.
pub const MAX_SIDE: i32 = 2048;
/// The most tiles that a map can have, over all its layers.
pub(crate) const MAX_TILES: usize = 32 << 20;

/// A map, whatever format it was read from. Its spans are ranges of bytes in the text that it was read from.
#[derive(Clone, Debug)]
pub struct MapData {
    /// The width and the height, in tiles. Every layer has this size.
    pub size: IVec2,
    /// The layers of tiles, lowest first, taken out of any groups.
    pub layers: Vec<TileLayer>,
    /// The objects of all layers, in the file's order.
    pub objects: Vec<MapObject>,
    /// What the map says of its tiles. There is none in a format that holds only their numbers.
    pub tilesets: Option<Tilesets>,
    /// The paths of the other files that the map needs, sorted, whether or not they could be read.
    pub files_used: Vec<String>,
    /// What is wrong with the map without stopping it from being read.
    pub warnings: Vec<MapWarning>,
    /// What can be changed in a map of this format, beyond its tiles.
    pub capabilities: Capabilities,
    pub(crate) document: Arc<dyn MapDocument>,
}

/// What an importer keeps of a file in order to answer the questions that depend on its format.
///
/// Each `map` is the one that was read together with this document, and each index is within it.
pub(crate) trait MapDocument: Debug + Send + Sync {
    /// The format's name, fit for a message.
    fn format_name(&self) -> &'static str;

    /// How many objects the file has that are not in [`MapData::objects`].
    fn unread_object_count(&self) -> usize;

    /// The bytes that hold one tile, if the format has such a place.
    fn tile_span(&self, layer: usize, cell: IVec2) -> Option<Range<usize>>;

    /// A layer's tiles, numbered as the file numbers them.
    fn tiles_as_written(&self, map: &MapData, layer: usize) -> Grid<i32>;

    /// `text` with the edit made. A format that is only read gives [`EditError::Unsupported`].
    fn edit(&self, map: &MapData, text: &str, edit: &MapEdit) -> Result<String, EditError>;

    /// How the format's own editor lays out a picture of the map.
    fn canvas(&self, map: &MapData) -> Canvas;

    /// The whole map as TMX, if the format can give more than its layers' numbers.
    fn to_tmx(&self, rebase: &dyn Fn(&str) -> String) -> Option<Conversion>;
}

/// The area that a picture of a map covers, and the order in which its cells are drawn.
pub(crate) struct Canvas {
    pub first_cell: IVec2,
    pub size_in_tiles: IVec2,
    /// The room for offset layers, at the left and the top.
    pub margin_before_in_pixels: Vec2,
    /// The room for offset layers, at the right and the bottom.
    pub margin_after_in_pixels: Vec2,
    /// For each axis, whether it is drawn from its far end.
    pub is_reversed: BVec2,
}

impl Canvas {
    /// Just the cells of a map of this size, drawn from the top left.
    pub(crate) fn plain(size_in_tiles: IVec2) -> Canvas {
        Canvas {
            first_cell: IVec2::ZERO,
            size_in_tiles,
            margin_before_in_pixels: Vec2::ZERO,
            margin_after_in_pixels: Vec2::ZERO,
            is_reversed: BVec2::FALSE,
        }
    }
}

/// A map that has been written in another format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conversion {
    /// The text of the new file.
    pub text: String,
    /// A few words for each thing that the new format could not hold.
    pub left_out: Vec<String>,
}

impl MapData {
    /// The name of the format that the map was read from, fit for a message.
    pub fn format_name(&self) -> &'static str {
        self.document.format_name()
    }

    /// The reason why the file could also have been read in another way, if it could.
    pub fn ambiguity(&self) -> Option<&MapError> {
        self.warnings.iter().find_map(|warning| match warning {
            MapWarning::Ambiguous(error) => Some(error),
            MapWarning::UnreadFile(_) => None,
        })
    }

    /// The reason for each tileset, template or picture that could not be read.
    pub fn unread_files(&self) -> impl Iterator<Item = &MapError> {
        self.warnings.iter().filter_map(|warning| match warning {
            MapWarning::UnreadFile(error) => Some(error),
            MapWarning::Ambiguous(_) => None,
        })
    }

    /// Whether the map has tilesets of its own. The numbered squares of a converted grid do not count.
    pub fn has_own_art(&self) -> bool {
        self.tilesets.as_ref().is_some_and(|tilesets| !tilesets.are_placeholders)
    }

    /// The number of cells in all the layers together.
    pub fn tile_count(&self) -> usize {
        self.layers.len() * self.size.element_product() as usize
    }

    /// The number of objects in the file, including those that are of no use here and so are not in `objects`.
    pub fn object_count(&self) -> usize {
        self.objects.len() + self.document.unread_object_count()
    }

    /// The bytes that hold a tile or, failing that, the place where its layer begins.
    pub fn tile_span(&self, layer: usize, cell: IVec2) -> Range<usize> {
        let Some(tile_layer) = self.layers.get(layer) else { return 0..0 };
        self.document.tile_span(layer, cell).unwrap_or(tile_layer.span.clone())
    }

    /// A layer's tiles, numbered as the file numbers them and without flips. It is empty if there is no such layer.
    pub fn tiles_as_written(&self, layer: usize) -> Grid<i32> {
        if layer < self.layers.len() { self.document.tiles_as_written(self, layer) } else { Grid::default() }
    }

    /// The file's text with one edit made and all else kept. `text` must be what this map was read from.
    pub fn edit(&self, text: &str, edit: &MapEdit) -> Result<String, EditError> {
        let is_in_map = match *edit {
            MapEdit::SetTiles { .. } | MapEdit::SetTilesRestyled { .. } | MapEdit::AddLayer { .. } => true,
            MapEdit::RenameLayer { layer, .. } | MapEdit::RemoveLayer { layer } => layer < self.layers.len(),
            MapEdit::SwapLayers { first, second } => first.max(second) < self.layers.len(),
            MapEdit::MoveObject { object, .. }
            | MapEdit::ResizeObject { object, .. }
            | MapEdit::RemoveObject { object } => object < self.objects.len(),
        };
        if !is_in_map {
            return Err(EditError::Unsupported);
        }
        self.document.edit(self, text, edit)
    }
}
