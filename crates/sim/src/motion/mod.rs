//! Getting about: walls, neighbours, gaits, the camera and what can be seen.

mod camera;
mod crowd;
mod fog;
mod gait;
mod walls;

pub use camera::SCREEN;
pub(crate) use crowd::Crowd;
pub(crate) use gait::{Course, SHOVE_DECAY};
pub(crate) use walls::Block;

use glam::{IVec2, Vec2};

/// Held well inside `i32`, so that stepping to a neighbour cannot overflow.
#[inline]
pub fn cell_of(at: Vec2) -> IVec2 {
    wickmoor_tilemap::floor(at.clamp(Vec2::splat(-1e6), Vec2::splat(1e6)))
}

pub fn middle_of(cell: IVec2) -> Vec2 {
    cell.as_vec2() + 0.5
}

/// The step to a neighbouring cell that is most nearly this way, for a way of length 1 or less.
pub(crate) fn step_towards(way: Vec2) -> IVec2 {
    (way * 1.3).round().as_ivec2()
}

/// The cells within `reach` of `middle` each way.
fn square(middle: IVec2, reach: i32) -> impl Iterator<Item = IVec2> {
    (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| middle + IVec2::new(x, y)))
}
