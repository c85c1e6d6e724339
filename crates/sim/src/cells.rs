//! Conversions between positions, which are measured in tiles, and the cells of a map.

use glam::{IVec2, Vec2, ivec2};

/// The furthest cell each way. It is well inside `i32`, so that stepping to a neighbour cannot overflow.
const FURTHEST_CELL: f32 = 1e6;

/// Stretches a direction before it is rounded, so that each of the eight steps takes about an eighth of the circle.
const STEP_STRETCH: f32 = 1.3;

/// The cell that holds a position.
#[inline]
pub fn cell_of(position: Vec2) -> IVec2 {
    wickmoor_tilemap::cell_at(position.clamp(Vec2::splat(-FURTHEST_CELL), Vec2::splat(FURTHEST_CELL)))
}

/// The position of a cell's centre.
pub fn middle_of(cell: IVec2) -> Vec2 {
    cell.as_vec2() + 0.5
}

/// The step to a neighbouring cell that best matches a direction, whose length is 1 or less.
pub(crate) fn step_towards(direction: Vec2) -> IVec2 {
    (direction * STEP_STRETCH).round().as_ivec2()
}

/// The step along a row or a column that best matches a direction. It is zero for no direction.
pub(crate) fn straight_step(direction: Vec2) -> IVec2 {
    if direction == Vec2::ZERO {
        IVec2::ZERO
    } else if direction.x.abs() >= direction.y.abs() {
        ivec2(direction.x.signum() as i32, 0)
    } else {
        ivec2(0, direction.y.signum() as i32)
    }
}

/// The step along a row or a column that a direction is near to, if the cosine between them is at least `min_cosine`.
pub(crate) fn straight_step_within(direction: Vec2, min_cosine: f32) -> Option<IVec2> {
    let step = straight_step(direction);
    (direction.normalize_or_zero().dot(step.as_vec2()) >= min_cosine).then_some(step)
}

/// The offset from a position to the middle of the row or the column that a straight step goes along.
pub(crate) fn offset_to_middle_line(position: Vec2, step: IVec2) -> Vec2 {
    (middle_of(cell_of(position)) - position) * step.perp().abs().as_vec2()
}

/// The cells of the square that extends `radius` cells each way from `centre`, row by row.
pub(crate) fn cells_around(centre: IVec2, radius: i32) -> impl Iterator<Item = IVec2> {
    (-radius..=radius).flat_map(move |y| (-radius..=radius).map(move |x| centre + ivec2(x, y)))
}
