//! Tilesets: what the numbers in a map mean.

use super::{Colour, KindId, SpriteId, Surface};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use wickmoor_tilemap::{Picture, TileImage, unflipped};

/// The meaning of each number in a map. A quest declares it, or a map brings its own.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tileset {
    /// The kinds of ground. The first lies under all the others.
    pub grounds: Vec<Ground>,
    /// The tiles, by their numbers.
    pub tiles: BTreeMap<i32, Tile>,
    /// The pictures that its tiles are cut from.
    pub pictures: Vec<Picture>,
    /// The size of a cell in those pictures. A tileset with no picture has none.
    pub cell_size_in_pixels: Option<Vec2>,
    /// Whether a map brings it. The map's layers and shapes then say what is solid, and not the tiles alone.
    pub is_maps_own: bool,
}

impl Tileset {
    /// The tile that a number in a map stands for. A flipped tile is the same tile.
    pub fn tile(&self, number: i32) -> Option<&Tile> {
        match self.tiles.get(&number) {
            None if number >= 0 => self.tiles.get(&unflipped(number)),
            found => found,
        }
    }
}

/// A kind of ground, which is painted with soft edges.
#[derive(Clone, Debug, PartialEq)]
pub struct Ground {
    /// Its colour.
    pub colour: Colour,
    /// The colour of its rim.
    pub edge: Colour,
    /// The pictures that are strewn over it.
    pub scatter: Vec<Scatter>,
}

/// Pictures that are strewn over a ground.
#[derive(Clone, Debug, PartialEq)]
pub struct Scatter {
    /// The pictures to choose from.
    pub sprites: Vec<SpriteId>,
    /// The share of tiles that get one.
    pub density: f32,
}

/// What one number in a map means.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tile {
    /// What makers call it.
    pub name: String,
    /// The part of the tileset's pictures that shows it.
    pub image: Option<TileImage>,
    /// The frames that it shows in turn, in place of `image`. A still tile has none.
    pub frames: Vec<TileFrame>,
    /// The position of its ground among the tileset's.
    pub ground: Option<usize>,
    /// What it stops.
    pub solid: Solid,
    /// What it does to whoever stands on it. With none, the tiles under it decide.
    pub surface: Option<Surface>,
    /// The actor that starts on it.
    pub spawn: Option<KindId>,
    /// Its part in a floor.
    pub role: Option<Role>,
    /// The pictures that stand on it.
    pub stands: Vec<Stand>,
}

impl Tile {
    /// Whether it does anything to whoever stands on it.
    pub fn has_rules(&self) -> bool {
        self.surface.is_some_and(|surface| surface != Surface::default())
    }
}

/// One frame of an animated tile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TileFrame {
    /// What it shows.
    pub image: TileImage,
    /// How long it is shown.
    pub seconds: f32,
}

/// What a cell stops, from least to most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Solid {
    /// Nothing.
    #[default]
    No,
    /// Feet.
    Low,
    /// Feet, shots and sight.
    Wall,
}

/// The part that a tile plays in a floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The hero starts on it.
    Entrance,
    /// It leads to the next floor.
    Exit,
}

/// Pictures of which one stands on a tile.
#[derive(Clone, Debug, PartialEq)]
pub struct Stand {
    /// The pictures to choose from.
    pub sprites: Vec<SpriteId>,
    /// How far it may stray from the tile's middle.
    pub jitter: f32,
    /// The share of such tiles that get one.
    pub density: f32,
    /// Whether it lies on the ground.
    pub flat: bool,
}
