//! The whole of a map, and the part of it that stays with its format.

use super::edit::{Capabilities, EditError, MapEdit};
use super::error::{MapError, MapWarning};
use super::layer::{Layer, LayerGroup, TileLayer};
use super::object::MapObject;
use super::properties::Properties;
use super::tileset::Tilesets;
use crate::geometry::Bounds;
use crate::grid::Grid;
use glam::{BVec2, IVec2, Vec2, Vec4};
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
    /// The cell, as the map's editor counts them, that is (0, 0) here. Only an infinite map's is not zero.
    pub origin: IVec2,
    /// The whole cells round all that is painted on an infinite map, whose chunks may reach further.
    pub(crate) painted_area: Option<Bounds>,
    /// The layers of every kind, lowest first, taken out of their groups. This is the order in which they are drawn.
    pub stack: Vec<Layer>,
    /// The groups that the layers were in.
    pub groups: Vec<LayerGroup>,
    /// The tiles of each layer of tiles, lowest first.
    pub layers: Vec<TileLayer>,
    /// The objects of all layers, in the file's order.
    pub objects: Vec<MapObject>,
    /// What the map says of its tiles. There is none in a format that holds only their numbers.
    pub tilesets: Option<Tilesets>,
    /// The properties of the map as a whole. Its layers do not inherit them.
    pub properties: Properties,
    /// The red, green, blue and opacity of what lies behind every layer, each from 0 to 1 and in sRGB.
    pub background: Option<Vec4>,
    /// Where the middle of the view is when parallax moves no layer.
    pub parallax_origin_in_tiles: Vec2,
    /// For each axis, whether a layer's cells are drawn from its far end. They are always drawn row by row.
    pub is_drawn_backwards: BVec2,
    /// The paths of the other files that the map needs, sorted, whether or not they could be read.
    pub files_used: Vec<String>,
    /// What is wrong with the map without stopping it from being read.
    pub warnings: Vec<MapWarning>,
    /// What can be changed in a map of this format.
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
    fn canvas(&self, map: &MapData) -> Canvas {
        Canvas::plain(map)
    }

    /// The whole map as TMX, if the format can give more than its layers' numbers.
    fn to_tmx(&self, rebase: &dyn Fn(&str) -> String) -> Option<Conversion>;
}

/// The area that a picture of a map covers, and what lies behind it.
pub(crate) struct Canvas {
    /// Its top left corner, from the map's.
    pub corner_in_pixels: Vec2,
    pub size_in_pixels: Vec2,
    pub background: Vec4,
}

impl Canvas {
    /// Just the cells of a map, on its background.
    pub(crate) fn plain(map: &MapData) -> Canvas {
        Canvas {
            corner_in_pixels: Vec2::ZERO,
            size_in_pixels: map.size.as_vec2() * map.cell_size_in_pixels(),
            background: map.background.unwrap_or(Vec4::ZERO),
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
    /// A map that has nothing on it and cannot be changed, for an importer to fill.
    pub(crate) fn blank(size: IVec2, document: Arc<dyn MapDocument>) -> MapData {
        MapData {
            size,
            origin: IVec2::ZERO,
            painted_area: None,
            stack: Vec::new(),
            groups: Vec::new(),
            layers: Vec::new(),
            objects: Vec::new(),
            tilesets: None,
            properties: Properties::default(),
            background: None,
            parallax_origin_in_tiles: Vec2::ZERO,
            is_drawn_backwards: BVec2::FALSE,
            files_used: Vec::new(),
            warnings: Vec::new(),
            capabilities: Capabilities::default(),
            document,
        }
    }

    /// The cells that can be played on: all of them or, on an infinite map, the box round what is painted.
    pub fn area_in_play(&self) -> Bounds {
        self.painted_area.unwrap_or(Bounds { min: Vec2::ZERO, max: self.size.as_vec2() })
    }

    /// The groups that a layer is in, from the innermost outwards.
    pub fn groups_round(&self, layer: &Layer) -> impl Iterator<Item = &LayerGroup> {
        let group_at = |index: Option<usize>| self.groups.get(index?);
        std::iter::successors(group_at(layer.group), move |group| group_at(group.parent))
    }

    /// The name of the format that the map was read from, fit for a message.
    pub fn format_name(&self) -> &'static str {
        self.document.format_name()
    }

    /// The reason why the file could also have been read in another way, if it could.
    pub fn ambiguity(&self) -> Option<&MapError> {
        self.warnings.iter().find_map(|warning| match warning {
            MapWarning::Ambiguous(error) => Some(error),
            MapWarning::UnreadFile(_) | MapWarning::NotShown(_) => None,
        })
    }

    /// The reason for each tileset, template or picture that could not be read.
    pub fn unread_files(&self) -> impl Iterator<Item = &MapError> {
        self.warnings.iter().filter_map(|warning| match warning {
            MapWarning::UnreadFile(error) => Some(error),
            MapWarning::Ambiguous(_) | MapWarning::NotShown(_) => None,
        })
    }

    /// Each thing that the map's editor shows or does, and that is left out or done otherwise here.
    pub fn not_shown(&self) -> impl Iterator<Item = &MapError> {
        self.warnings.iter().filter_map(|warning| match warning {
            MapWarning::NotShown(error) => Some(error),
            MapWarning::Ambiguous(_) | MapWarning::UnreadFile(_) => None,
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
