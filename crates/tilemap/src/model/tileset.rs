//! What a map says of its tiles: how they look, what they block, and their properties.

use super::object::Shape;
use super::picture::Picture;
use super::properties::Properties;
use super::terrain::Terrain;
use crate::tile::FLIP_DIAGONAL;
use glam::{UVec2, Vec2, Vec2Swizzles};
use std::collections::BTreeMap;

/// All of a map's tilesets, joined into one run of tile numbers.
#[derive(Clone, Debug)]
pub struct Tilesets {
    /// The size of one cell of the map.
    pub cell_size_in_pixels: Vec2,
    /// Each tile, by its number without flips.
    pub tiles: BTreeMap<i32, TileDefinition>,
    /// The pictures that the tiles are cut from.
    pub pictures: Vec<Picture>,
    /// The sets of tiles that can be painted as kinds of ground.
    pub terrains: Vec<Terrain>,
    /// Whether the tiles are only the numbered squares that a grid of numbers is shown with.
    pub(crate) are_placeholders: bool,
}

/// One tile of a tileset.
#[derive(Clone, Debug, Default)]
pub struct TileDefinition {
    /// A name to show for it: its class, or else its own picture's name, or else its tileset's name and its id.
    pub name: String,
    /// Its class, which may be empty.
    pub class: String,
    /// How it looks. For an animated tile, this is the first frame.
    pub image: Option<TileImage>,
    /// Its properties.
    pub properties: Properties,
    /// The parts of it that block the way.
    pub collision_shapes: Vec<CollisionShape>,
    /// The point of it that an object's position names, as a share of its size from its top left corner.
    pub anchor: Vec2,
    /// How the map's own editor shows it, where that can differ from `image`: when a picture has been widened, the
    /// editor renumbers its tiles, and the game does not.
    pub(crate) image_in_editor: Option<TileImage>,
}

/// A part of a tile that blocks the way.
#[derive(Clone, Debug, PartialEq)]
pub struct CollisionShape {
    /// Its top left corner, from the tile's.
    pub corner_in_pixels: Vec2,
    /// Its width and height.
    pub size_in_pixels: Vec2,
    /// Its outline. Any points are in pixels.
    pub shape: Shape,
    /// How far it is turned clockwise about its corner.
    pub rotation_degrees: f32,
}

/// The part of a picture that a tile shows. All is in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TileImage {
    /// The picture's index in [`Tilesets::pictures`].
    pub picture: usize,
    /// The part's top left corner in the picture.
    pub corner: UVec2,
    /// The part's size in the picture.
    pub size: UVec2,
    /// The size at which it is drawn.
    pub drawn_size: Vec2,
    /// How far its bottom left corner is drawn from its cell's.
    pub offset: Vec2,
}

/// The rectangle in which a tile is drawn, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TilePlacement {
    /// Its top left corner, from the bottom left corner of the tile's cell.
    pub corner: Vec2,
    /// Its width and height.
    pub size: Vec2,
}

impl TileImage {
    /// The rectangle in which this is drawn, given the flips in the tile's number.
    pub fn placement(&self, tile: i32) -> TilePlacement {
        let size = if tile & FLIP_DIAGONAL != 0 { self.drawn_size.yx() } else { self.drawn_size };
        TilePlacement { corner: self.offset - Vec2::Y * size.y, size }
    }
}
