//! A map's layers of tiles.

use super::properties::Properties;
use crate::grid::Grid;
use glam::{Vec2, Vec4};
use std::ops::Range;

/// One layer of a map's tiles.
#[derive(Clone, Debug)]
pub struct TileLayer {
    /// The layer's name.
    pub name: String,
    /// Each cell's tile, counted from 0 and with its flips, or [`EMPTY`](crate::EMPTY).
    pub tiles: Grid<i32>,
    /// The layer's own properties.
    pub properties: Properties,
    /// How the layer is drawn.
    pub appearance: LayerAppearance,
    /// The place that a message about the whole layer points to.
    pub span: Range<usize>,
}

/// How a layer is drawn, with all that the groups round it add.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LayerAppearance {
    /// Whether it is drawn at all.
    pub visible: bool,
    /// What its red, green, blue and opacity are multiplied by.
    pub tint: Vec4,
    /// How far it is drawn from the grid.
    pub offset_in_pixels: Vec2,
}

impl LayerAppearance {
    /// The appearance of a layer of which nothing is said.
    pub const PLAIN: LayerAppearance = LayerAppearance { visible: true, tint: Vec4::ONE, offset_in_pixels: Vec2::ZERO };
}
