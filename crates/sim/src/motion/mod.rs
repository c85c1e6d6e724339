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
pub(crate) fn cell_of(at: Vec2) -> IVec2 {
    at.clamp(Vec2::splat(-1e6), Vec2::splat(1e6)).floor().as_ivec2()
}

pub(crate) fn middle_of(cell: IVec2) -> Vec2 {
    cell.as_vec2() + 0.5
}
