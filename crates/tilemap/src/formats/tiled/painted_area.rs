//! The part of an infinite map that has something on it. Tiled saves whole chunks, however little of them is painted.

use crate::geometry::Bounds;
use crate::model::{Layer, LayerContent, MapObject, Shape, TileLayer};
use crate::tile::EMPTY;
use glam::Vec2;

/// The whole cells round a map's tiles, its pictures and its points, within its grid. There are none without tiles.
///
/// Shapes do not count, since walls and doors are often drawn a little over the edge, and nor do backdrops.
pub(super) fn painted_area(layers: &[TileLayer], stack: &[Layer], objects: &[MapObject]) -> Option<Bounds> {
    let grid_size = layers.first()?.tiles.size().as_vec2();
    let mut min = Vec2::MAX;
    let mut max = Vec2::MIN;
    for (cell, _) in layers.iter().flat_map(|layer| layer.tiles.iter()).filter(|&(_, tile)| tile != EMPTY) {
        min = min.min(cell.as_vec2());
        max = max.max(cell.as_vec2() + 1.0);
    }
    if min.x > max.x {
        return None;
    }
    for object in objects.iter().filter(|object| object.tile.is_some() || object.shape == Shape::Point) {
        min = min.min(object.feet());
        max = max.max(object.feet());
    }
    for layer in stack {
        if let LayerContent::Image(Some(image)) = &layer.content
            && layer.appearance.parallax == Vec2::ONE
            && !image.repeats.any()
        {
            min = min.min(image.corner_in_tiles);
            max = max.max(image.corner_in_tiles + image.size_in_tiles);
        }
    }
    Some(Bounds { min: min.floor().max(Vec2::ZERO), max: max.ceil().min(grid_size) })
}
