//! The things on a map that stand free of its grid.

use super::properties::Properties;
use glam::{Vec2, vec2};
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
    /// Its top left corner, before it is turned. For a polygon or a polyline, the place that its points count from.
    pub corner_in_tiles: Vec2,
    /// Its width and height. A point, a polygon and a polyline usually have none.
    pub size_in_tiles: Vec2,
    /// Its outline. Any points are in tiles.
    pub shape: Shape,
    /// How far it is turned clockwise: about its corner or, if it has a tile, about that tile's anchor.
    pub rotation_degrees: f32,
    /// The tile that it looks like, with its flips.
    pub tile: Option<i32>,
    /// Whether it and its layer are shown.
    pub visible: bool,
    /// Its own properties, and then those that it inherits.
    pub properties: Properties,
    /// Where its name is written, or else where it begins.
    pub name_span: Range<usize>,
    /// Where its class is written, or else where it begins.
    pub class_span: Range<usize>,
    /// Where it begins.
    pub span: Range<usize>,
}

/// The outline of something that has a corner and a size. Points count from that corner, in the same unit.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// The whole of its box.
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

impl MapObject {
    /// The place, in tiles, where an actor that this stands for has its feet.
    ///
    /// That is its middle or, if it looks like a tile, the middle of its lowest cell.
    pub fn feet(&self) -> Vec2 {
        let size = self.size_in_tiles;
        let from_top = if self.tile.is_some() { size.y - size.y.min(1.0) / 2.0 } else { size.y / 2.0 };
        self.corner_in_tiles + vec2(size.x / 2.0, from_top)
    }
}
