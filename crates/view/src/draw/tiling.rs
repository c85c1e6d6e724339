//! Repeats a `tiled` sprite over the cells that its actor blocks.

use super::canvas::Canvas;
use super::sprite::{SpriteInstance, draw_sprite};
use crate::units::PIXELS_PER_TILE;
use glam::{IVec2, Vec2, vec2};

/// A picture covers a cell that it falls short of by no more than this share.
const COVER_TOLERANCE: f32 = 0.25;

/// Draws a sprite as often as it takes to cover some cells, or else once, and gives the height of the whole.
///
/// The instance stands in the middle of the lowest row. A last copy that would stick out overlaps its neighbour instead.
pub(super) fn draw_tiled_sprite(canvas: &mut Canvas, instance: &SpriteInstance, cells: Option<IVec2>) -> f32 {
    let Some(cells) = cells.filter(|&cells| cells != IVec2::ONE) else { return draw_sprite(canvas, instance) };
    let span = cells_covered(canvas, instance).clamp(IVec2::ONE, cells);
    let spare = cells - span;
    let mut height: f32 = 0.0;
    for rise in starts(spare.y, span.y) {
        for column in starts(spare.x, span.x) {
            let mut copy = *instance;
            copy.position += vec2(column - spare.x as f32 / 2.0, -rise);
            copy.depth.order -= rise;
            let own_height = draw_sprite(canvas, &copy);
            if own_height > 0.0 {
                height = height.max(own_height + rise);
            }
        }
    }
    height
}

/// Where each copy begins along one axis, in cells: every `span` from 0, with the last at `last`.
fn starts(last: i32, span: i32) -> impl Iterator<Item = f32> {
    (0..last).step_by(span as usize).chain([last]).map(|start| start as f32)
}

/// The whole columns and rows that a sprite's first frame covers.
fn cells_covered(canvas: &mut Canvas, instance: &SpriteInstance) -> IVec2 {
    let mut min = Vec2::INFINITY;
    let mut max = Vec2::NEG_INFINITY;
    for piece in canvas.atlas.sprite_pieces(canvas.tables, instance.sprite, 0, instance.zoom) {
        min = min.min(piece.centre - piece.half_size);
        max = max.max(piece.centre + piece.half_size);
    }
    ((max - min) * instance.zoom / PIXELS_PER_TILE + COVER_TOLERANCE).as_ivec2()
}
