//! An object that stands for an actor gives its size to each `blocks` line of that actor which has none.

use super::handling::has_snap;
use crate::line::{Line, TypedLine};
use crate::tables::Rect;
use crate::words::lasting;
use glam::{UVec2, Vec2, vec2};
use wickmoor_syntax::Value;
use wickmoor_tilemap::MapData;

/// The most tiles that `blocks` can cover each way.
const MAX_SIDE: f32 = 256.0;
const SIZE_PARTS: [&str; 2] = [lasting::Blocks::WIDTH, lasting::Blocks::HEIGHT];

/// The tiles that an object's actor is to block.
#[derive(Clone, Copy)]
pub(super) struct ObjectBlock {
    pub size: UVec2,
    /// Where the actor must stand for them to lie under the object: in the middle of their lowest row.
    pub feet: Vec2,
}

impl ObjectBlock {
    /// There is none if the object covers only one tile, or its actor leaves no size to it.
    pub(super) fn of(map: &MapData, index: usize, actor: &Line) -> Option<ObjectBlock> {
        let bounds = Rect::round(&map.outline_of(index));
        let size = bounds.size().round().clamp(Vec2::ONE, Vec2::splat(MAX_SIDE)).as_uvec2();
        if size == UVec2::ONE || !has_unsized_blocks(actor) {
            return None;
        }
        let lowest_row = bounds.max.y.max(bounds.max.y.round()) - 0.5;
        Some(ObjectBlock { size, feet: vec2(bounds.middle().x, lowest_row) })
    }
}

/// Where an object's actor stands. One that is snapped stands in the lowest row that the object covers.
pub(super) fn object_feet(map: &MapData, index: usize, actor: &Line) -> Vec2 {
    let feet = map.objects[index].feet();
    if !has_snap(actor) {
        return feet;
    }
    vec2(feet.x, feet.y.max(Rect::round(&map.outline_of(index)).max.y - 0.5))
}

/// Gives this size to each `blocks` inside a line that has none.
pub(super) fn size_blocks(line: &mut Line, size: UVec2) {
    if is_unsized_blocks(line) {
        for (part, tiles) in SIZE_PARTS.into_iter().zip(size.to_array()) {
            for given in line.values.iter_mut().filter(|given| given.part.name == part) {
                given.value = Value::Number(tiles.into());
            }
        }
    }
    for inner in &mut line.lines {
        size_blocks(inner, size);
    }
}

fn has_unsized_blocks(line: &Line) -> bool {
    is_unsized_blocks(line) || line.lines.iter().any(has_unsized_blocks)
}

fn is_unsized_blocks(line: &Line) -> bool {
    let mut sizes = line.values.iter().filter(|given| SIZE_PARTS.contains(&given.part.name));
    // A default has the place of its line's word.
    lasting::Blocks::of(line).is_some() && sizes.all(|given| given.span == line.span)
}
