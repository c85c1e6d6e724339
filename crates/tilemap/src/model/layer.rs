//! A map's layers: of tiles, of objects and of one picture each, and the groups that they are in.

use super::properties::Properties;
use super::tileset::TileImage;
use crate::grid::Grid;
use glam::{BVec2, Vec2, Vec4};
use std::ops::Range;

/// A layer of any kind, with all that comes down to it from the groups round it.
#[derive(Clone, Debug)]
pub struct Layer {
    /// Its name, which may be empty.
    pub name: String,
    /// Its class, which may be empty.
    pub class: String,
    /// The innermost group that it is in, as an index in [`MapData::groups`](super::MapData::groups).
    pub group: Option<usize>,
    /// Its own properties, then its class's, then those of its groups.
    pub properties: Properties,
    /// How it is drawn.
    pub appearance: LayerAppearance,
    /// What it holds.
    pub content: LayerContent,
    /// The place that a message about the whole layer points to.
    pub span: Range<usize>,
}

impl Layer {
    /// A layer of which nothing is said but its name.
    pub(crate) fn plain(name: &str, content: LayerContent) -> Layer {
        Layer {
            name: name.to_owned(),
            class: String::new(),
            group: None,
            properties: Properties::default(),
            appearance: LayerAppearance::PLAIN,
            content,
            span: 0..0,
        }
    }
}

/// What a layer holds.
#[derive(Clone, Debug, PartialEq)]
pub enum LayerContent {
    /// The tiles at this index in [`MapData::layers`](super::MapData::layers).
    Tiles(usize),
    /// Some of the map's objects.
    Objects {
        /// Their indexes in [`MapData::objects`](super::MapData::objects).
        objects: Range<usize>,
        /// Which of them are drawn over which.
        order: DrawOrder,
    },
    /// One picture. There is none if it has not been chosen, or its size is not known.
    Image(Option<LayerImage>),
}

/// The order in which a layer's objects are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrawOrder {
    /// From the top of the map to its bottom, by their pivots.
    TopDown,
    /// As they are listed.
    Listed,
}

/// The picture of an image layer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LayerImage {
    /// The part of a picture that is shown. It is stretched to `size_in_tiles`.
    pub image: TileImage,
    /// Its top left corner on the map, with the layer's offset.
    pub corner_in_tiles: Vec2,
    /// Its width and height.
    pub size_in_tiles: Vec2,
    /// For each axis, whether it is repeated without end in both directions.
    pub repeats: BVec2,
}

/// A group of layers. What it gives them is already in each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LayerGroup {
    /// Its name, which may be empty.
    pub name: String,
    /// Its class, which may be empty.
    pub class: String,
    /// The group that it is in, which comes before it in [`MapData::groups`](super::MapData::groups).
    pub parent: Option<usize>,
}

/// The tiles of one layer.
#[derive(Clone, Debug, Default)]
pub struct TileLayer {
    /// The layer's name.
    pub name: String,
    /// Each cell's tile, counted from 0 and with its flips, or [`EMPTY`](crate::EMPTY).
    pub tiles: Grid<i32>,
    /// The tiles that the grid cannot hold, which are drawn over it in this order.
    pub loose_tiles: Vec<LooseTile>,
    /// Whether the map's editor painted the tiles by rules, to dress another layer.
    pub is_decoration: bool,
    /// The place that a message about the whole layer points to.
    pub span: Range<usize>,
}

/// A tile of a layer that is off the grid, or shares its cell with another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LooseTile {
    /// Its number, with its flips.
    pub tile: i32,
    /// Its top left corner, without the layer's offset.
    pub corner_in_tiles: Vec2,
    /// Its width and height.
    pub size_in_tiles: Vec2,
    /// How opaque it is, from 0 to 1.
    pub opacity: f32,
}

/// How a layer is drawn, with all that the groups round it add.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LayerAppearance {
    /// Whether it is drawn at all.
    pub visible: bool,
    /// What its red, green, blue and opacity are multiplied by. The colours are as files hold them, in sRGB.
    pub tint: Vec4,
    /// How far it is drawn from the grid.
    pub offset_in_pixels: Vec2,
    /// How fast it passes as the view moves: 1 with the map, and 0 not at all.
    ///
    /// It is drawn further by `(1 - parallax) * (the middle of the view - the map's parallax origin)`.
    pub parallax: Vec2,
}

impl LayerAppearance {
    /// The appearance of a layer of which nothing is said.
    pub const PLAIN: LayerAppearance =
        LayerAppearance { visible: true, tint: Vec4::ONE, offset_in_pixels: Vec2::ZERO, parallax: Vec2::ONE };
}
