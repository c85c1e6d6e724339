//! What a map says of its tiles: how they look, what they block, and their properties.

use super::object::Shape;
use super::picture::Picture;
use super::properties::Properties;
use super::terrain::Terrain;
use glam::{UVec2, Vec2};
use std::collections::BTreeMap;

/// All of a map's tilesets, joined into one run of tile numbers.
#[derive(Clone, Debug)]
pub struct Tilesets {
    /// The size of one cell of the map.
    pub cell_size_in_pixels: Vec2,
    /// Each tile, by its number without flips.
    pub tiles: BTreeMap<i32, TileDefinition>,
    /// The pictures that the tiles are cut from, and those of the image layers.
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
    /// Any further classes that it has.
    pub tags: Vec<String>,
    /// How it looks. For an animated tile, this is the first frame.
    ///
    /// It is there even if its picture is missing or left out, so long as the map says how large that is.
    pub image: Option<TileImage>,
    /// The frames that it shows in turn, for ever. A tile that stands still has none.
    pub frames: Vec<TileFrame>,
    /// Its own properties, and then its class's.
    pub properties: Properties,
    /// The parts of it that block the way.
    pub collision_shapes: Vec<CollisionShape>,
    /// The point of it that an object's position names, as a share of its size from its top left corner.
    pub anchor: Vec2,
    /// How the map's own editor shows it, where that can differ from `image`: when a picture has been widened, the
    /// editor renumbers its tiles, and the game does not.
    pub(crate) image_in_editor: Option<TileImage>,
}

/// One frame of an animated tile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TileFrame {
    /// What it shows. All of a tile's frames are drawn in the same place, at the same size.
    pub image: TileImage,
    /// How long it lasts. It is at least 1.
    pub duration_in_milliseconds: u32,
}

/// A part of a tile that blocks the way.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CollisionShape {
    /// Its name, which may be empty.
    pub name: String,
    /// Its class, which may be empty.
    pub class: String,
    /// Its own properties, and its class's.
    pub properties: Properties,
    /// Its top left corner, from the tile's.
    pub corner_in_pixels: Vec2,
    /// Its width and height.
    pub size_in_pixels: Vec2,
    /// Its outline. Any points are in pixels.
    pub shape: Shape,
    /// How far it is turned clockwise about its corner.
    pub rotation_degrees: f32,
}

/// The part of a picture that a tile shows, and how that is fitted to a cell or an object. All is in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TileImage {
    /// The picture's index in [`Tilesets::pictures`].
    pub picture: usize,
    /// The part's top left corner in the picture.
    pub corner: UVec2,
    /// The part's size in the picture.
    pub size: UVec2,
    /// The tile's size, in which its offset and collision shapes are measured. Only a frame's `size` can differ.
    pub own_size: Vec2,
    /// The size of the box that it is drawn in, on the bottom left corner of a cell.
    pub drawn_size: Vec2,
    /// How far it is drawn from its box. This grows and shrinks with the tile.
    pub offset: Vec2,
    /// Whether it is fitted in the middle of a box of another shape, and not stretched to fill it.
    pub keeps_shape: bool,
}

impl TileImage {
    /// A part of a picture that is drawn at its own size, with no offset. The size must not be zero.
    pub fn plain(picture: usize, corner: UVec2, size: UVec2) -> TileImage {
        let own_size = size.as_vec2();
        TileImage { picture, corner, size, own_size, drawn_size: own_size, offset: Vec2::ZERO, keeps_shape: false }
    }
}
