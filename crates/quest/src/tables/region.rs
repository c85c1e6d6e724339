//! The ground that a marker covers.

use super::Rect;
use glam::Vec2;
use wickmoor_tilemap::geometry::Outline;

/// The ground that a marker covers: a point, an upright rectangle, or a shape from a map.
#[derive(Clone, Copy, Debug)]
pub struct Region<'a> {
    /// The box round it.
    pub bounds: Rect,
    /// Its shape, unless it fills that box.
    pub outline: Option<&'a Outline>,
}

/// Feet that are within this many tiles of a line are on it.
const LINE_REACH: f32 = 0.5;

impl Region<'_> {
    /// The point that stands for it, which is in it.
    pub fn middle(self) -> Vec2 {
        self.outline.map_or(self.bounds.middle(), Outline::middle)
    }

    /// The point of it that is nearest to `point`.
    pub fn nearest(self, point: Vec2) -> Vec2 {
        self.outline.map_or(self.bounds.nearest(point), |outline| outline.nearest(point))
    }

    /// Whether a point is in it. An open line counts as a strip that is a tile wide.
    pub fn contains(self, point: Vec2) -> bool {
        match self.outline {
            None => self.bounds.contains(point),
            Some(outline) if outline.is_closed() => outline.contains(point),
            Some(line) => line.touches_circle(point, LINE_REACH),
        }
    }

    /// Whether any of the straight line between two points lies in it.
    pub fn is_crossed(self, from: Vec2, to: Vec2) -> bool {
        match self.outline {
            None => self.bounds.is_crossed(from, to),
            Some(outline) => outline.first_contact(from, to).is_some(),
        }
    }
}
