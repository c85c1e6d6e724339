//! Rectangles on a map.

use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};
use wickmoor_tilemap::geometry::Outline;

/// A rectangle whose sides run along the axes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rect {
    /// Its top left corner.
    pub min: Vec2,
    /// Its bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// The rectangle of this size that has this middle.
    pub fn around(middle: Vec2, size: Vec2) -> Rect {
        Rect { min: middle - size / 2.0, max: middle + size / 2.0 }
    }

    /// The ground that a cell covers.
    pub fn of_cell(cell: IVec2) -> Rect {
        Rect { min: cell.as_vec2(), max: cell.as_vec2() + 1.0 }
    }

    /// The smallest rectangle that holds a shape.
    pub fn round(outline: &Outline) -> Rect {
        Rect { min: outline.bounds().min, max: outline.bounds().max }
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Rect) -> Rect {
        Rect { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The part of it that is also in another. If there is none, it has no size.
    pub fn intersection(self, other: Rect) -> Rect {
        let min = self.min.max(other.min);
        Rect { min, max: self.max.min(other.max).max(min) }
    }

    /// The rectangle that reaches this much further on every side. A margin below 0 shrinks it, down to its middle.
    pub fn grown(self, margin: f32) -> Rect {
        Rect { min: (self.min - margin).min(self.middle()), max: (self.max + margin).max(self.middle()) }
    }

    /// Its middle.
    pub fn middle(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    /// Its width and height.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The point of it that is nearest to `point`.
    pub fn nearest(self, point: Vec2) -> Vec2 {
        point.max(self.min).min(self.max)
    }

    /// How far a point is from it. It is 0 for one inside.
    pub fn distance(self, point: Vec2) -> f32 {
        self.nearest(point).distance(point)
    }

    /// Whether the point is in it, or on its edge.
    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }

    /// Whether any of the straight line between two points lies in it.
    pub fn is_crossed(self, from: Vec2, to: Vec2) -> bool {
        // These are shares of the way along the line.
        let mut enters = 0.0f32;
        let mut leaves = 1.0f32;
        for axis in 0..2 {
            let step = to[axis] - from[axis];
            if step == 0.0 {
                if from[axis] < self.min[axis] || from[axis] > self.max[axis] {
                    return false;
                }
                continue;
            }
            let at_min = (self.min[axis] - from[axis]) / step;
            let at_max = (self.max[axis] - from[axis]) / step;
            enters = enters.max(at_min.min(at_max));
            leaves = leaves.min(at_min.max(at_max));
        }
        enters <= leaves
    }
}
