//! Where bodies can stand and walk, and how they slide along walls.
//!
//! Near a shape, the answers come from [`Ground`]. Among whole cells alone they are worked out here, more quickly.

use super::Walls;
use super::surroundings::Surroundings;
use crate::cells::{cell_of, cells_around, middle_of};
use glam::{IVec2, Vec2, ivec2};
use wickmoor_quest::tables::{MAX_WALL_RADIUS, MIN_WALL_RADIUS, wall_radius};
use wickmoor_tilemap::first_obstacle;
use wickmoor_tilemap::geometry::{Ground, ShapeIndex};

/// The share of a body's radius that must be clear of cells beside a straight walk, and the longest part of a slide.
const RADIUS_SHARE: f32 = 0.9;
/// The tiles by which a straight walk may graze a shape.
const GRAZE: f32 = 0.003;
/// The furthest that a body slides at once, in tiles.
const MAX_SLIDE: f32 = 8.0;
/// The sizes of the squares that are searched, one after another, for a cell to stand in.
const SEARCH_RADII: [i32; 3] = [2, 6, 32];
/// The tiles that are enough to put a point clearly inside the map.
const EDGE_MARGIN: f32 = 0.01;

impl Walls {
    /// The cells and shapes that stop feet.
    #[inline]
    pub fn ground(&self) -> Ground<'_, impl Fn(IVec2) -> bool> {
        Ground { shapes: self.shapes.for_feet(), is_solid_cell: |cell| !self.is_open(cell) }
    }

    /// Whether a point is in a solid cell or inside a solid shape.
    #[inline]
    pub fn is_solid_at(&self, point: Vec2) -> bool {
        let cell = cell_of(point);
        !self.is_open(cell) || (self.has_shape_near(cell) && self.shapes.for_feet().contains(point))
    }

    /// Whether a circle overlaps nothing solid. Its radius is no more than half a tile.
    #[inline]
    pub fn fits(&self, position: Vec2, radius: f32) -> bool {
        self.is_bare_at(position) || self.ground().can_stand(position, radius)
    }

    /// Whether the middle of a cell can be stood on, as it is in turns.
    #[inline]
    pub fn can_stand_in(&self, cell: IVec2) -> bool {
        self.is_open(cell)
            && !(self.has_shape_near(cell) && self.shapes.for_feet().touches_circle(middle_of(cell), MIN_WALL_RADIUS))
    }

    /// Whether a step from the middle of one cell to the next squeezes past no corner, and meets no shape.
    #[inline]
    pub fn has_room_to_step(&self, from: IVec2, step: IVec2) -> bool {
        let is_straight = step.x == 0 || step.y == 0;
        let has_shape_near = self.has_shape_near(from) || self.has_shape_near(from + step);
        (is_straight || (self.is_open(from + ivec2(step.x, 0)) && self.is_open(from + ivec2(0, step.y))))
            && !(has_shape_near
                && self.shapes.for_feet().is_in_way(middle_of(from), middle_of(from + step), MIN_WALL_RADIUS))
    }

    /// Whether the walls allow a step from the middle of one cell to the next.
    #[inline]
    pub fn can_step(&self, from: IVec2, step: IVec2) -> bool {
        self.can_stand_in(from + step) && self.has_room_to_step(from, step)
    }

    /// Whether a body of this radius can walk in a straight line between two positions.
    pub fn is_clear(&self, from: Vec2, to: Vec2, body_radius: f32) -> bool {
        let radius = wall_radius(body_radius);
        let flank = (to - from).normalize_or_zero().perp() * radius * RADIUS_SHARE;
        let meets_cell = |flank: Vec2| first_obstacle(from + flank, to + flank, |cell| !self.is_open(cell)).is_some();
        let meets_shape = || {
            let shapes = self.shapes.for_feet();
            shapes.is_in_way(from, to, radius - GRAZE) || shapes.contains(from)
        };
        !(meets_cell(flank) || meets_cell(-flank) || (self.has_shapes() && meets_shape()))
    }

    /// Whether nothing that stops feet lies on a line.
    pub fn is_line_open(&self, from: Vec2, to: Vec2) -> bool {
        self.ground().first_contact(from, to).is_none() && !self.is_solid_at(from)
    }

    /// `wanted` if that is open ground, or else the first open ground on the way back from it to `from`.
    pub(crate) fn near_side(&self, from: Vec2, wanted: Vec2) -> Vec2 {
        self.ground().first_open_point(wanted, from).unwrap_or(wanted)
    }

    /// The furthest point that feet can reach along a straight line.
    pub(crate) fn furthest_along(&self, from: Vec2, to: Vec2) -> Vec2 {
        match self.ground().first_contact(from, to) {
            Some(share) => from.move_towards(to, (from.distance(to) * share - MAX_WALL_RADIUS).max(0.0)),
            None => to,
        }
    }

    /// Where a body ends up that tries to move by `offset`, sliding along any wall in its way.
    #[inline]
    pub fn slide(&self, position: Vec2, offset: Vec2, body_radius: f32) -> Vec2 {
        let end = position + offset;
        if offset.length_squared() < ShapeIndex::REACH * ShapeIndex::REACH && self.is_bare_at(end) {
            return end;
        }
        self.slide_in_strides(position, offset, wall_radius(body_radius))
    }

    /// The nearest position to `wanted` at which a body overlaps nothing.
    pub(crate) fn nearest_room(&self, wanted: Vec2, body_radius: f32) -> Vec2 {
        let radius = wall_radius(body_radius);
        let on_map = self.nearest_on_map(wanted);
        if self.has_shapes() {
            self.ground().nearest_room(on_map, radius).unwrap_or(on_map)
        } else {
            self.push_out_of_cells(self.nearest_open(on_map), radius)
        }
    }

    /// Moves a circle just clear of whatever it overlaps, if that is not far.
    pub fn push_out(&self, position: Vec2, radius: f32) -> Vec2 {
        if self.has_shape_near(cell_of(position)) {
            self.ground().push_out(position, radius).unwrap_or(position)
        } else {
            self.push_out_of_cells(position, radius)
        }
    }

    /// A position itself if its cell `suits`, or else the middle of the nearest cell that does.
    pub(crate) fn nearest_suitable(&self, position: Vec2, suits: impl Fn(IVec2) -> bool) -> Vec2 {
        let position = self.nearest_on_map(position);
        let cell = cell_of(position);
        if suits(cell) {
            return position;
        }
        for radius in SEARCH_RADII {
            let candidates = cells_around(cell, radius).filter(|&cell| suits(cell)).map(middle_of);
            let nearest =
                candidates.min_by(|a, b| a.distance_squared(position).total_cmp(&b.distance_squared(position)));
            if let Some(nearest) = nearest {
                return nearest;
            }
        }
        position
    }

    /// A position itself if its cell is open, or else the middle of the nearest open cell.
    pub(crate) fn nearest_open(&self, position: Vec2) -> Vec2 {
        self.nearest_suitable(position, |cell| self.is_open(cell))
    }

    fn nearest_on_map(&self, position: Vec2) -> Vec2 {
        position.min(self.size().as_vec2() - EDGE_MARGIN).max(Vec2::ZERO)
    }

    /// Whether nothing solid is within half a tile of a position.
    #[inline]
    fn is_bare_at(&self, position: Vec2) -> bool {
        // Rounding towards zero errs only just off the map, and gives a cell at the edge, which is never bare.
        self.surroundings.get(position.as_ivec2()).is_some_and(Surroundings::is_bare)
    }

    /// The strides are shorter than the radius, so that the body's centre never enters a wall.
    fn slide_in_strides(&self, mut position: Vec2, offset: Vec2, radius: f32) -> Vec2 {
        if offset.length_squared() < radius * radius * 0.5 {
            return self.stride(position, offset, radius);
        }
        let offset = offset.clamp_length_max(MAX_SLIDE);
        let strides = (offset.length() / (radius * RADIUS_SHARE)).ceil().max(1.0);
        for _ in 0..strides as u32 {
            position = self.stride(position, offset / strides, radius);
        }
        position
    }

    #[inline]
    fn stride(&self, position: Vec2, step: Vec2, radius: f32) -> Vec2 {
        if self.has_shapes() && self.has_shape_near(cell_of(self.nearest_on_map(position + step))) {
            self.ground().ride(position, step, radius)
        } else {
            self.push_out_of_cells(position + step, radius)
        }
    }

    /// Moves a circle clear of the solid cells next to the one that its centre is in.
    ///
    /// Sides come first, and then the corner, which is round. A body then slides along walls and round their ends.
    #[inline]
    fn push_out_of_cells(&self, mut position: Vec2, radius: f32) -> Vec2 {
        let cell = cell_of(position);
        let quadrant = IVec2::select(position.cmplt(middle_of(cell)), IVec2::NEG_ONE, IVec2::ONE);
        let corner = middle_of(cell) + quadrant.as_vec2() * 0.5;
        if (corner.x - position.x).abs() < radius && !self.is_open(cell + ivec2(quadrant.x, 0)) {
            position.x = corner.x - quadrant.x as f32 * radius;
        }
        if (corner.y - position.y).abs() < radius && !self.is_open(cell + ivec2(0, quadrant.y)) {
            position.y = corner.y - quadrant.y as f32 * radius;
        }
        if position.distance_squared(corner) < radius * radius && !self.is_open(cell + quadrant) {
            position = corner + (position - corner).normalize_or(-quadrant.as_vec2().normalize()) * radius;
        }
        position
    }
}
