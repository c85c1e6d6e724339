//! Straight lines through a grid.

use glam::{IVec2, Vec2};

/// No map is wider, so a longer line has left it.
const MAX_CELLS: i64 = 8192;

/// How far along the line, from 0 to 1, it first meets a `solid` cell. Every cell crossed is visited, so
/// no speed skips a wall.
pub fn first_obstacle(from: Vec2, to: Vec2, solid: impl Fn(IVec2) -> bool) -> Option<f32> {
    let (mut cell, last) = (floor(from), floor(to));
    if solid(cell) {
        return Some(0.0);
    }
    let way = to - from;
    let crossings = (0..2).map(|axis| i64::from(cell[axis].abs_diff(last[axis]))).sum::<i64>();
    for _ in 0..crossings.min(MAX_CELLS) {
        let leaves_at = |axis: usize| match last[axis].cmp(&cell[axis]) {
            std::cmp::Ordering::Equal => f32::INFINITY,
            std::cmp::Ordering::Greater => (cell[axis] as f32 + 1.0 - from[axis]) / way[axis],
            std::cmp::Ordering::Less => (cell[axis] as f32 - from[axis]) / way[axis],
        };
        let axis = usize::from(leaves_at(1) < leaves_at(0));
        let along = leaves_at(axis);
        cell[axis] += last[axis].cmp(&cell[axis]) as i32;
        if solid(cell) {
            return Some(along.clamp(0.0, 1.0));
        }
    }
    None
}

/// Most processors are not assumed to have `floor`, which is then a call.
#[inline]
pub fn floor(at: Vec2) -> IVec2 {
    let cut = at.as_ivec2();
    cut.saturating_sub(IVec2::new((cut.x as f32 > at.x).into(), (cut.y as f32 > at.y).into()))
}
