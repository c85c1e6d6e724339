//! Straight lines through a grid.

use glam::{IVec2, Vec2};
use std::cmp::Ordering;

/// The most cell borders that a line is followed across. No map is as large, so a longer line has left it.
const MAX_CROSSINGS: u64 = 8192;

/// A solid cell that a line meets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Obstacle {
    /// The cell.
    pub cell: IVec2,
    /// How far along the line it is met, from 0 to 1.
    pub share_of_line: f32,
}

/// The first solid cell that a line meets.
///
/// Every cell that the line crosses is visited, so nothing is fast enough to skip a wall.
pub fn first_obstacle(from: Vec2, to: Vec2, is_solid: impl Fn(IVec2) -> bool) -> Option<Obstacle> {
    let mut cell = cell_at(from);
    if is_solid(cell) {
        return Some(Obstacle { cell, share_of_line: 0.0 });
    }
    let last_cell = cell_at(to);
    let line = to - from;
    let crossings = u64::from(cell.x.abs_diff(last_cell.x)) + u64::from(cell.y.abs_diff(last_cell.y));
    for _ in 0..crossings.min(MAX_CROSSINGS) {
        let across = next_crossing(cell.x, last_cell.x, from.x, line.x);
        let down = next_crossing(cell.y, last_cell.y, from.y, line.y);
        let share_of_line = if down.share_of_line < across.share_of_line {
            cell.y += down.step;
            down.share_of_line
        } else {
            cell.x += across.step;
            across.share_of_line
        };
        if is_solid(cell) {
            return Some(Obstacle { cell, share_of_line: share_of_line.clamp(0.0, 1.0) });
        }
    }
    None
}

/// The place where a line next crosses a cell's border on one axis.
struct Crossing {
    /// How far along the line that is. It is infinite if the line crosses no more borders on this axis.
    share_of_line: f32,
    /// The change in the cell's coordinate.
    step: i32,
}

/// All the arguments are coordinates on the same axis.
#[inline]
fn next_crossing(cell: i32, last_cell: i32, start: f32, length: f32) -> Crossing {
    match last_cell.cmp(&cell) {
        Ordering::Equal => Crossing { share_of_line: f32::INFINITY, step: 0 },
        Ordering::Greater => Crossing { share_of_line: (cell as f32 + 1.0 - start) / length, step: 1 },
        Ordering::Less => Crossing { share_of_line: (cell as f32 - start) / length, step: -1 },
    }
}

/// The cell that holds a position.
#[inline]
pub fn cell_at(position_in_tiles: Vec2) -> IVec2 {
    // This is `floor`, without the call that `floor` is on processors that have no instruction for it.
    let truncated = position_in_tiles.as_ivec2();
    let was_rounded_up = truncated.as_vec2().cmpgt(position_in_tiles);
    truncated.saturating_sub(IVec2::select(was_rounded_up, IVec2::ONE, IVec2::ZERO))
}
