//! What a map editor's file shows, in the order in which that editor draws it.
//!
//! Each picture has a [`MapDepth`], by which it is sorted among the actors. Of two that overlap, the later never has
//! the lesser depth, so a stable sort leaves the map looking as it does in its editor.

use super::{Layer, TilesetId};
use glam::{Affine2, BVec2, IVec2, Vec2, Vec4};
use wickmoor_tilemap::{Grid, TileImage};

/// All that a scene's maps show with pictures of their own. It is empty for grids of numbers.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawing {
    /// The layers, from the lowest up.
    pub layers: Vec<DrawnLayer>,
    /// The red, green, blue and opacity of what lies under them all, if the map says.
    pub background: Option<Vec4>,
    /// The place that the middle of the view is at when parallax shifts nothing.
    pub parallax_origin: Vec2,
    /// For each axis, whether a layer's cells are drawn from its far end. Rows are drawn one after another.
    pub is_reversed: BVec2,
}

/// One layer of a [`Drawing`].
#[derive(Clone, Debug, PartialEq)]
pub enum DrawnLayer {
    /// Tiles on the grid.
    Cells(DrawnCells),
    /// Tiles that are free of the grid.
    Tiles {
        /// How they are all drawn. Its offset is 0, since each tile's transform has that.
        look: LayerLook,
        /// The tiles, in the order of drawing.
        tiles: Vec<FreeTile>,
    },
    /// One picture.
    Picture(DrawnPicture),
}

/// The way that a layer is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LayerLook {
    /// Red, green, blue and opacity. The opacity of a hidden layer is 0.
    pub tint: Vec4,
    /// How far it is shifted.
    pub offset: Vec2,
    /// How fast it scrolls along each axis: 1 with the ground, and 0 not at all.
    pub parallax: Vec2,
    /// Whether all of it is drawn over the actors.
    pub above: bool,
}

impl LayerLook {
    /// The look of a layer that is drawn as it is, under the actors.
    pub const PLAIN: LayerLook = LayerLook { tint: Vec4::ONE, offset: Vec2::ZERO, parallax: Vec2::ONE, above: false };
}

/// A layer of tiles on the grid.
#[derive(Clone, Debug, PartialEq)]
pub struct DrawnCells {
    /// Its position among the layout's layers, and among the scene's looks for those.
    pub layer: usize,
    /// The depth of every cell, if `depths` is empty.
    pub depth: MapDepth,
    /// Each cell's depth, where they differ.
    pub depths: Grid<MapDepth>,
}

impl DrawnCells {
    /// The depth of the tile in a cell.
    pub fn depth_at(&self, cell: IVec2) -> MapDepth {
        self.depths.get(cell).unwrap_or(self.depth)
    }
}

/// A tile that is free of the grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FreeTile {
    /// The tile's number in the scene's tileset. It has no flips, since `transform` has them.
    pub tile: i32,
    /// Where its picture lies on the map: (0, 0) is the picture's top left corner, and (1, 1) its bottom right.
    pub transform: Affine2,
    /// What its layer's opacity is multiplied by.
    pub opacity: f32,
    /// Its place among the actors.
    pub depth: MapDepth,
}

/// A layer that is one picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DrawnPicture {
    /// How it is drawn. The offset is the place of its top left corner.
    pub look: LayerLook,
    /// The tileset among whose pictures it is.
    pub tileset: TilesetId,
    /// The part of that tileset's pictures that it shows.
    pub image: TileImage,
    /// Its width and height on the map.
    pub size: Vec2,
    /// For each axis, whether it is repeated without end.
    pub repeats: BVec2,
    /// Its place among the actors.
    pub depth: MapDepth,
}

/// A picture's place among the actors: it covers those whose feet have a lesser y than this.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct MapDepth(pub f32);

impl Default for MapDepth {
    fn default() -> MapDepth {
        MapDepth::FLAT
    }
}

impl MapDepth {
    /// Under every actor, and under all that lies on the ground.
    pub const FLAT: MapDepth = MapDepth(f32::NEG_INFINITY);
    /// Over every actor that stands.
    pub const ABOVE: MapDepth = MapDepth(f32::INFINITY);

    /// The height at which it is drawn.
    pub fn layer(self) -> Layer {
        if self == MapDepth::FLAT {
            Layer::Ground
        } else if self == MapDepth::ABOVE {
            Layer::Sky
        } else {
            Layer::Standing
        }
    }
}
