//! Round bodies among solid cells and shapes: where they can stand, and how they slide.
//!
//! A body moves in strides that are shorter than its radius. Each stride ends at the nearest point to its goal at which
//! the body touches nothing. That is found against all that is in the way at once, so a body glides over seams and
//! comes to rest in a wedge.

use super::projection::{Limit, Projection, TOLERANCE};
use super::segment::{Precise, Segment};
use super::shape_index::ShapeIndex;
use crate::sight::{cell_at, first_obstacle};
use glam::{IVec2, Vec2, ivec2};

/// The longest stride, as a share of the radius. With a longer one, a body would feel the seams in a flat wall.
const STRIDE_SHARE: f32 = 0.45;
/// The furthest that a stride may end from its start, as a share of the radius. Nothing can then lie between the two.
const SAFE_SHARE: f32 = 0.99;
/// The most that a position is rounded by on the largest map, in tiles.
const POSITION_ROUNDING: f32 = 2e-4;
/// The tiles by which a standing body may overlap a wall.
const STANDING_SLACK: f32 = 0.002;
/// A body with less room than this round its centre, in tiles, is not pinched but buried.
const MIN_CLEARANCE: f32 = 0.02;
/// The tiles that are enough to put a point clearly past the border of a cell or a shape.
const BORDER_MARGIN: f32 = 0.01;
/// The most such borders that a line is followed across in search of open ground.
const MAX_BORDERS: usize = 256;
/// The furthest that room to stand is looked for, in cells.
const MAX_SEARCH_RADIUS: i32 = 32;
/// How many places across a cell are tried in that search.
const TRIES_ACROSS_CELL: i32 = 3;

/// What stops feet on a map. No radius that it is asked about may be more than [`ShapeIndex::REACH`].
#[derive(Clone, Copy)]
pub struct Ground<'a, F> {
    /// The solid shapes.
    pub shapes: &'a ShapeIndex,
    /// Says whether a whole cell is solid. Every cell off the map must be.
    pub is_solid_cell: F,
}

/// One convex thing in a body's way.
#[derive(Clone, Copy)]
enum Piece {
    Side(Segment),
    Cell(IVec2),
}

impl Piece {
    /// The way from its nearest point to the point that is `offset` from `origin`.
    #[inline]
    fn offset_to(self, origin: Vec2, offset: Vec2) -> Vec2 {
        match self {
            Piece::Side(segment) => segment.offset_to(Precise::beside(origin, offset)),
            Piece::Cell(cell) => {
                let from_corner = origin - cell.as_vec2() + offset;
                from_corner - from_corner.clamp(Vec2::ZERO, Vec2::ONE)
            }
        }
    }

    /// The straight limit that keeps a body clear of it on the side where `offset` is. It counts from `origin`.
    fn limit_facing(self, origin: Vec2, offset: Vec2, radius: f32) -> Option<Limit> {
        let away = self.offset_to(origin, offset);
        let normal = away.try_normalize()?;
        Some(Limit { normal, least: normal.dot(offset - away) + radius })
    }
}

impl<F: Fn(IVec2) -> bool> Ground<'_, F> {
    /// Whether a point is in a solid cell or inside a shape.
    pub fn is_solid_at(&self, point: Vec2) -> bool {
        (self.is_solid_cell)(cell_at(point)) || self.shapes.contains(point)
    }

    /// Whether a body can stand somewhere without overlapping anything.
    pub fn can_stand(&self, position: Vec2, radius: f32) -> bool {
        self.nearest_piece(position, Vec2::ZERO, radius - STANDING_SLACK).is_none() && !self.is_solid_at(position)
    }

    /// How far along a line it first meets a solid cell or the side of a shape, from 0 to 1.
    pub fn first_contact(&self, from: Vec2, to: Vec2) -> Option<f32> {
        let at_cell = first_obstacle(from, to, &self.is_solid_cell).map(|obstacle| obstacle.share_of_line);
        at_cell.into_iter().chain(self.shapes.first_crossing(from, to)).min_by(f32::total_cmp)
    }

    /// The first point of a line that is in no solid cell and inside no shape, if there is one.
    pub fn first_open_point(&self, from: Vec2, to: Vec2) -> Option<Vec2> {
        let mut point = from;
        for _ in 0..MAX_BORDERS {
            let share = if (self.is_solid_cell)(cell_at(point)) {
                first_obstacle(point, to, |cell| !(self.is_solid_cell)(cell))?.share_of_line
            } else if self.shapes.contains(point) {
                self.shapes.first_crossing(point, to)?
            } else {
                return Some(point);
            };
            point = point.lerp(to, share).move_towards(to, BORDER_MARGIN);
        }
        None
    }

    /// Where a body ends up that tries to move by `offset`, sliding along whatever is in its way.
    pub fn slide(&self, mut position: Vec2, offset: Vec2, radius: f32) -> Vec2 {
        let strides = (offset.length() / (radius * STRIDE_SHARE)).ceil().max(1.0);
        for _ in 0..strides as u32 {
            position = self.stride(position, offset / strides, radius);
        }
        position
    }

    /// The position at which a body that overlaps something is just clear of it, if that is less than its radius away.
    pub fn push_out(&self, position: Vec2, radius: f32) -> Option<Vec2> {
        if self.is_solid_at(position) { None } else { self.clear_position(position, Vec2::ZERO, radius) }
    }

    /// The nearest place to `wanted` at which a body can stand, unless there is none for a long way round.
    ///
    /// A place on the same side of the walls is better than a nearer one beyond them.
    pub fn nearest_room(&self, wanted: Vec2, radius: f32) -> Option<Vec2> {
        if let Some(position) = self.push_out(wanted, radius) {
            return Some(position);
        }
        if !self.is_solid_at(wanted)
            && let Some(position) = self.search(wanted, radius, 2, |room| self.first_contact(wanted, room).is_none())
        {
            return Some(position);
        }
        self.search(wanted, radius, MAX_SEARCH_RADIUS, |_| true)
    }

    fn stride(&self, position: Vec2, step: Vec2, radius: f32) -> Vec2 {
        if let Some(end) = self.clear_position(position, step, radius) {
            return end;
        }
        // The body is pinched, as by a gate that has shut beside it. It may go wherever it is pinched no harder.
        let nearest = self.nearest_piece(position, Vec2::ZERO, radius);
        let clearance = nearest.map_or(radius, |piece| piece.offset_to(position, Vec2::ZERO).length());
        if clearance < MIN_CLEARANCE {
            return self.nearest_room(position, radius).unwrap_or(position);
        }
        self.clear_position(position, step.clamp_length_max(clearance * STRIDE_SHARE), clearance).unwrap_or(position)
    }

    /// The nearest position to the end of a step at which a body touches nothing, if there is one close to its start.
    fn clear_position(&self, origin: Vec2, step: Vec2, radius: f32) -> Option<Vec2> {
        let mut projection = Projection::new(step);
        let mut offset = step;
        while let Some(piece) = self.nearest_piece(origin, offset, radius - 2.0 * TOLERANCE) {
            // A limit that shuts out the body's own place could take it through the piece, or through too narrow a gap.
            let limit = piece.limit_facing(origin, offset, radius).filter(|limit| limit.least < POSITION_ROUNDING);
            offset = projection.add(limit.or_else(|| piece.limit_facing(origin, Vec2::ZERO, radius))?)?;
            if offset.length_squared() > (radius * SAFE_SHARE) * (radius * SAFE_SHARE) {
                return None;
            }
        }
        Some(origin + offset)
    }

    /// The nearest piece within `reach` of the point that is `offset` from `origin`.
    ///
    /// The cell that `origin` is in does not count, so that a body which blocks its own cell can still move.
    fn nearest_piece(&self, origin: Vec2, offset: Vec2, reach: f32) -> Option<Piece> {
        let position = origin + offset;
        let mut nearest = None;
        let mut least_squared = reach * reach;
        let mut consider = |piece: Piece| {
            let squared = piece.offset_to(origin, offset).length_squared();
            if squared < least_squared {
                nearest = Some(piece);
                least_squared = squared;
            }
        };
        let low = cell_at(position - ShapeIndex::REACH);
        for corner in [ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)] {
            let cell = low.saturating_add(corner);
            if (self.is_solid_cell)(cell) && cell != cell_at(origin) {
                consider(Piece::Cell(cell));
            }
        }
        for side in self.shapes.sides_near(cell_at(position)) {
            consider(Piece::Side(side));
        }
        nearest
    }

    /// The nearest room that `suits`, searched for in ever larger rings of cells.
    fn search(&self, wanted: Vec2, radius: f32, max_ring: i32, suits: impl Fn(Vec2) -> bool) -> Option<Vec2> {
        let mut best = None;
        let mut best_distance = f32::INFINITY;
        for ring in 0..=max_ring {
            if best_distance < (ring - 1) as f32 {
                break;
            }
            let cells = ring_of_cells(cell_at(wanted), ring).filter(|&cell| !(self.is_solid_cell)(cell));
            for start in cells.flat_map(places_to_try) {
                if start.distance(wanted) - radius < best_distance
                    && let Some(room) = self.push_out(start, radius)
                    && room.distance(wanted) < best_distance
                    && suits(room)
                {
                    best = Some(room);
                    best_distance = room.distance(wanted);
                }
            }
        }
        best
    }
}

/// The cells at the edge of the square that extends `ring` cells each way from `centre`.
fn ring_of_cells(centre: IVec2, ring: i32) -> impl Iterator<Item = IVec2> {
    (-ring..=ring).flat_map(move |y| {
        let spacing = if y.abs() == ring { 1 } else { 2 * ring as usize };
        (-ring..=ring).step_by(spacing).map(move |x| centre.saturating_add(ivec2(x, y)))
    })
}

fn places_to_try(cell: IVec2) -> impl Iterator<Item = Vec2> {
    let parts = crate::grid::cells_within(IVec2::splat(TRIES_ACROSS_CELL));
    parts.map(move |part| cell.as_vec2() + (part.as_vec2() + 0.5) / TRIES_ACROSS_CELL as f32)
}
