//! How an entity's tile is fitted to its box, when it is not simply stretched. Lengths are in pixels.

use super::definitions::EntityDefinition;
use super::instances::Part;
use glam::{Vec2, vec2};

/// The box that an entity fills.
#[derive(Clone, Copy)]
pub(super) struct EntityBox {
    pub size: Vec2,
    /// The point that it is placed by, as a share of its size.
    pub pivot: Vec2,
}

/// A part of a picture, and where it is drawn from the corner of an entity's box.
pub(super) struct Piece {
    pub part: Part,
    pub corner: Vec2,
    pub size: Vec2,
}

/// A stretch of a tile along one axis, and where it is drawn at its own size.
struct Strip {
    start_in_tile: f32,
    start_in_box: f32,
    length: f32,
}

/// The pieces that show `tile` on an entity: none if it is just stretched, and `None` if they would be over `budget`.
pub(super) fn pieces_of(
    tile: Part,
    entity: EntityBox,
    definition: &EntityDefinition,
    budget: usize,
) -> Option<Vec<Piece>> {
    let tile_size = tile.size.as_vec2();
    if tile_size == entity.size {
        return Some(Vec::new());
    }
    let scale = entity.size / tile_size;
    let on_pivot = |shown: Vec2, scale: f32| {
        let size = shown * scale;
        vec![Piece { part: Part::new(tile.corner.as_vec2(), shown), corner: (entity.size - size) * entity.pivot, size }]
    };
    match (definition.tile_render_mode.as_str(), &definition.nine_slice_borders[..]) {
        ("FitInside", _) => Some(on_pivot(tile_size, scale.min_element())),
        ("Cover", _) => Some(on_pivot(entity.size / scale.max_element(), scale.max_element())),
        ("FullSizeCropped", _) => Some(on_pivot(tile_size.min(entity.size), 1.0)),
        ("FullSizeUncropped", _) => Some(on_pivot(tile_size, 1.0)),
        ("NineSlice", &[top, right, bottom, left]) => {
            repeated(tile, entity.size, [vec2(left.0, top.0), vec2(right.0, bottom.0)], budget)
        }
        ("Repeat" | "NineSlice", _) => repeated(tile, entity.size, [Vec2::ZERO; 2], budget),
        _ => Some(Vec::new()),
    }
}

/// The tile's borders at the edges of the box, and its middle repeated between them.
fn repeated(tile: Part, box_size: Vec2, [before, after]: [Vec2; 2], budget: usize) -> Option<Vec<Piece>> {
    let tile_size = tile.size.as_vec2();
    // The borders leave at least a pixel of the tile between them, and both fit in the box.
    let room = (tile_size - 1.0).min(box_size).floor();
    let before = before.floor().clamp(Vec2::ZERO, room);
    let after = after.floor().clamp(Vec2::ZERO, room - before);
    let most_strips = (box_size / (tile_size - before - after)).ceil() + 2.0;
    if most_strips.element_product() > budget as f32 {
        return None;
    }
    let columns = strips(tile_size.x, box_size.x, before.x, after.x);
    let mut pieces = Vec::new();
    for row in strips(tile_size.y, box_size.y, before.y, after.y) {
        for column in &columns {
            let size = vec2(column.length, row.length);
            let part = Part::new(tile.corner.as_vec2() + vec2(column.start_in_tile, row.start_in_tile), size);
            pieces.push(Piece { part, corner: vec2(column.start_in_box, row.start_in_box), size });
        }
    }
    Some(pieces)
}

fn strips(tile_length: f32, box_length: f32, before: f32, after: f32) -> Vec<Strip> {
    let middle_length = tile_length - before - after;
    let end_of_middle = box_length - after;
    let mut strips = vec![Strip { start_in_tile: 0.0, start_in_box: 0.0, length: before }];
    for repeat in 0..((end_of_middle - before) / middle_length).ceil() as usize {
        let start_in_box = before + repeat as f32 * middle_length;
        strips.push(Strip {
            start_in_tile: before,
            start_in_box,
            length: middle_length.min(end_of_middle - start_in_box),
        });
    }
    strips.push(Strip { start_in_tile: tile_length - after, start_in_box: end_of_middle, length: after });
    strips.retain(|strip| strip.length > 0.0);
    strips
}
