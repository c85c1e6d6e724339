//! How bodies meet walls. The rules and the checks of a map both go by this.

use super::{ActorKind, Body};
use glam::{IVec2, Vec2};
use wickmoor_tilemap::cell_at;
use wickmoor_tilemap::geometry::Ground;

/// The least radius that a body has against walls. In turns, every body has this one.
pub const MIN_WALL_RADIUS: f32 = 0.15;
/// The greatest radius that a body has against walls. It still fits through a gap of one tile.
pub const MAX_WALL_RADIUS: f32 = 0.45;

/// How far ahead of its centre a body feels a wall, as a share of its radius. It suffices for a diagonal walk.
const PRESS_SHARE: f32 = 1.5;
/// In turns, a step feels a wall as far off as this, in tiles.
const PRESS_IN_TURNS: f32 = 1.2;
/// How many places across a cell a body is tried at, in real time.
const PLACES_ACROSS_CELL: i32 = 4;

/// Whether walls stop actors of a kind.
#[inline]
pub fn meets_walls(kind: &ActorKind) -> bool {
    !matches!(kind.body, Body::Fixed | Body::Floats)
}

/// The radius that a body has against walls.
#[inline]
pub fn wall_radius(body_radius: f32) -> f32 {
    body_radius.clamp(MIN_WALL_RADIUS, MAX_WALL_RADIUS)
}

/// The room that a walker takes among the walls of some scene.
#[derive(Clone, Copy, Debug)]
pub struct Footprint {
    /// Its radius against walls.
    pub radius: f32,
    /// Whether it steps from the middle of one cell to the next, as it does in turns.
    pub is_stepping: bool,
}

impl Footprint {
    /// The footprint of a kind of actor, in real time or in turns.
    pub fn of(kind: &ActorKind, is_stepping: bool) -> Footprint {
        Footprint { radius: if is_stepping { MIN_WALL_RADIUS } else { wall_radius(kind.radius) }, is_stepping }
    }

    /// How far ahead of its centre it presses against a wall.
    pub fn press_reach(self) -> f32 {
        if self.is_stepping { PRESS_IN_TURNS } else { self.radius * PRESS_SHARE }
    }

    /// The place close to `wanted` at which it can stand, if there is one.
    pub fn settle(self, ground: &Ground<impl Fn(IVec2) -> bool>, wanted: Vec2) -> Option<Vec2> {
        if !self.is_stepping {
            return ground.push_out(wanted, self.radius);
        }
        let middle = cell_at(wanted).as_vec2() + 0.5;
        ground.can_stand(middle, self.radius).then_some(middle)
    }

    /// Places at which it can stand, spread evenly over a cell.
    pub fn places_in(self, ground: &Ground<impl Fn(IVec2) -> bool>, cell: IVec2) -> impl Iterator<Item = Vec2> {
        let across = if self.is_stepping { 1 } else { PLACES_ACROSS_CELL };
        let parts = (0..across * across).map(move |i| IVec2::new(i % across, i / across));
        parts.filter_map(move |part| self.settle(ground, cell.as_vec2() + (part.as_vec2() + 0.5) / across as f32))
    }

    /// Where it is after one step towards a neighbouring cell or, in real time, after a short walk that way.
    pub fn advance(self, ground: &Ground<impl Fn(IVec2) -> bool>, from: Vec2, step: IVec2) -> Vec2 {
        if !self.is_stepping {
            return ground.slide(from, step.as_vec2().normalize() / PLACES_ACROSS_CELL as f32, self.radius);
        }
        let to = from + step.as_vec2();
        let cell = cell_at(from);
        let cuts_corner = [IVec2::X, IVec2::Y].into_iter().any(|axis| (ground.is_solid_cell)(cell + step * axis));
        let is_free = ground.can_stand(to, self.radius) && !ground.shapes.is_in_way(from, to, self.radius);
        if is_free && !cuts_corner { to } else { from }
    }
}
