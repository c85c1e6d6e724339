//! The things on a map that stand free of its grid.

use super::layer::LooseTile;
use super::properties::Properties;
use glam::{Affine2, Vec2, vec2};
use std::ops::Range;

/// A thing that is placed on a map, with all that it inherits from a template, its tile and its layer.
#[derive(Clone, Debug)]
pub struct MapObject {
    /// The id that the map's editor gave it, which stays the same when it is moved or renamed.
    pub id: Option<String>,
    /// Its name, which may be empty.
    pub name: String,
    /// Its class, which may be empty.
    pub class: String,
    /// Any further classes that it has.
    pub tags: Vec<String>,
    /// Its layer's index in [`MapData::stack`](super::MapData::stack). Its places include that layer's offset.
    pub layer: usize,
    /// Its top left corner, before it is turned. For a polygon or a polyline, the place that its points count from.
    pub corner_in_tiles: Vec2,
    /// Its width and height. A point, a polygon and a polyline usually have none.
    pub size_in_tiles: Vec2,
    /// The point that it is placed by, turned about and sorted by: its corner, or its tile's anchor.
    pub pivot_in_tiles: Vec2,
    /// Its outline. Any points are in tiles.
    pub shape: Shape,
    /// How far it is turned clockwise about its pivot.
    pub rotation_degrees: f32,
    /// Where that turn takes each place on the map, in tiles. It allows for cells that are not square.
    pub turn: Affine2,
    /// The tile that it looks like, with its flips.
    pub tile: Option<i32>,
    /// What is drawn for it, if that is not just its tile stretched over it. Their places include its layer's offset.
    pub pieces: Vec<LooseTile>,
    /// Whether it is a box of text, which is only a label.
    pub is_text: bool,
    /// Whether it and its layer are shown.
    pub visible: bool,
    /// How opaque its tile is, from 0 to 1, before its layer's tint.
    pub opacity: f32,
    /// The properties that it would have in any layer: its own, its template's, its tile's and its class's.
    pub own_properties: Properties,
    /// `own_properties`, and then those of its layer.
    pub properties: Properties,
    /// Where its name is written, or else where it begins.
    pub name_span: Range<usize>,
    /// Where its class is written, or else where it begins.
    pub class_span: Range<usize>,
    /// Where it begins.
    pub span: Range<usize>,
}

/// The outline of something that has a corner and a size. Points count from that corner, in the same unit.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Shape {
    /// The whole of its box.
    #[default]
    Rectangle,
    /// The ellipse that fills its box.
    Ellipse,
    /// Its box, with the two shorter sides made half circles.
    Capsule,
    /// Its corner alone.
    Point,
    /// The area inside these points.
    Polygon(Vec<Vec2>),
    /// The open line through these points.
    Polyline(Vec<Vec2>),
}

impl Default for MapObject {
    fn default() -> MapObject {
        MapObject {
            id: None,
            name: String::new(),
            class: String::new(),
            tags: Vec::new(),
            layer: 0,
            corner_in_tiles: Vec2::ZERO,
            size_in_tiles: Vec2::ZERO,
            pivot_in_tiles: Vec2::ZERO,
            shape: Shape::Rectangle,
            rotation_degrees: 0.0,
            turn: Affine2::IDENTITY,
            tile: None,
            pieces: Vec::new(),
            is_text: false,
            visible: true,
            opacity: 1.0,
            own_properties: Properties::default(),
            properties: Properties::default(),
            name_span: 0..0,
            class_span: 0..0,
            span: 0..0,
        }
    }
}

impl MapObject {
    /// The place, in tiles, where an actor that this stands for has its feet.
    ///
    /// That is its middle or, if it looks like a tile, the middle of its lowest cell.
    pub fn feet(&self) -> Vec2 {
        let size = self.size_in_tiles;
        let from_top = if self.tile.is_some() { size.y - size.y.min(1.0) / 2.0 } else { size.y / 2.0 };
        self.turn.transform_point2(self.corner_in_tiles + vec2(size.x / 2.0, from_top))
    }
}
