//! Riding over the small lips that are left where walls are drawn by hand.
//!
//! A round body that is pushed slantwise along a wall would lodge against a lip. While it is at one, only the part of the
//! push that runs along the wall counts. It still moves by [`Ground::slide`], so it gets through nothing that it does not
//! fit.

use super::ground::Ground;
use super::segment::Segment;
use crate::sight::cell_at;
use glam::{IVec2, Vec2, vec2};

/// The highest lip, in tiles, and as a share of the body's radius. Anything higher is a corner.
const MAX_LIP: f32 = 0.2;
const MAX_LIP_SHARE: f32 = 0.9;
/// The shares of that height at which room is looked for, since a passage may have none at the full height.
const LIFT_SHARES: [f32; 3] = [1.0, 0.7, 0.35];
/// The least share of a push that must run along a wall. With less, the body is walking at the wall.
const MIN_SLANT_SHARE: f32 = 0.25;
/// A body is held up if it makes less than this share of its push along a wall.
const HELD_UP_SHARE: f32 = 0.9;
/// The share of its push along the wall that it must be able to make beyond the lip.
const ONWARD_SHARE: f32 = 0.5;
/// How far it is pushed at the wall to see whether there is a doorway, in radii.
const DOORWAY_PROBE_RADII: f32 = 3.0;

/// The face of a wall that a body is pushed along.
#[derive(Clone, Copy)]
struct Face {
    /// The direction from the face towards the body.
    outward: Vec2,
    /// The direction along the face in which the body is pushed.
    onward: Vec2,
    /// The tiles from the face's line to the body's centre.
    height: f32,
}

impl Face {
    /// A side as the face that a body has come along, if the body is pushed slantwise against it.
    fn of(side: Segment, position: Vec2, direction: Vec2) -> Option<Face> {
        let along = (side.end - side.start).try_normalize()?;
        let height = along.perp().dot(position - side.start);
        let outward = along.perp() * height.signum();
        let onward = along * along.dot(direction).signum();
        let is_slantwise = outward.dot(direction) < 0.0 && onward.dot(direction) >= MIN_SLANT_SHARE;
        let reaches_back = onward.dot(side.start - position).min(onward.dot(side.end - position)) <= 0.0;
        (is_slantwise && reaches_back).then_some(Face { outward, onward, height: height.abs() })
    }
}

impl<F: Fn(IVec2) -> bool> Ground<'_, F> {
    /// Where a body ends up that takes a step no longer than its radius. It slides, and also rides over small lips.
    pub fn ride(&self, position: Vec2, step: Vec2, radius: f32) -> Vec2 {
        let slid = self.slide(position, step, radius);
        let moved = slid - position;
        if moved.dot(step) >= step.length_squared() * HELD_UP_SHARE {
            return slid;
        }
        let direction = step.normalize_or_zero();
        let max_lip = MAX_LIP.min(radius * MAX_LIP_SHARE);
        for side in self.sides_round(position + direction * max_lip) {
            if side.distance(position) < radius + max_lip
                && let Some(face) = Face::of(side, position, direction)
                && moved.dot(face.onward) < step.dot(face.onward) * HELD_UP_SHARE
                && self.is_at_lip(position, direction, radius, face, max_lip)
            {
                // The first slide finds the way over the lip, and the second takes it at the body's pace along the wall.
                let pace = step.dot(face.onward);
                let way_over = self.slide(position, face.onward * pace, radius) - position;
                return self.slide(position, way_over.normalize_or_zero() * pace, radius);
            }
        }
        slid
    }

    /// Whether what holds a body up is low, lets it slide on beyond, and is not the far side of a doorway.
    fn is_at_lip(&self, position: Vec2, direction: Vec2, radius: f32, face: Face, max_lip: f32) -> bool {
        let ahead = position + face.onward * radius + face.outward * (radius - face.height);
        let mut tops = LIFT_SHARES.into_iter().map(|share| ahead + face.outward * max_lip * share);
        let Some(top) = tops.find(|&top| self.can_stand(top, radius)) else { return false };
        let push = direction * max_lip * 2.0;
        if (self.slide(top, push, radius) - top).dot(face.onward) < push.dot(face.onward) * ONWARD_SHARE {
            return false;
        }
        let sunk = self.slide(position, -face.outward * radius * DOORWAY_PROBE_RADII, radius);
        (position - sunk).dot(face.outward) < face.height
    }

    /// The sides of the shapes and the solid cells that are within half a tile of a point, and perhaps some others.
    fn sides_round(&self, point: Vec2) -> impl Iterator<Item = Segment> {
        let corners = [vec2(0.0, 0.0), vec2(1.0, 0.0), vec2(1.0, 1.0), vec2(0.0, 1.0)];
        let cells = corners.into_iter().map(move |corner| cell_at(point + corner - 0.5));
        let of_cells = cells.filter(|&cell| (self.is_solid_cell)(cell)).flat_map(move |cell| {
            let corner = move |i: usize| cell.as_vec2() + corners[i % corners.len()];
            (0..corners.len()).map(move |i| Segment { start: corner(i), end: corner(i + 1) })
        });
        self.shapes.sides_near(cell_at(point)).chain(of_cells)
    }
}
