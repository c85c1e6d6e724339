//! Upright boxes.

use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A box whose sides run along the axes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bounds {
    /// Its top left corner.
    pub min: Vec2,
    /// Its bottom right corner.
    pub max: Vec2,
}

impl Bounds {
    /// The smallest box that holds some points. With none, it is the origin.
    pub fn of(points: &[Vec2]) -> Bounds {
        let first = points.first().copied().unwrap_or(Vec2::ZERO);
        let mut bounds = Bounds { min: first, max: first };
        for &point in points {
            bounds.min = bounds.min.min(point);
            bounds.max = bounds.max.max(point);
        }
        bounds
    }

    /// Its width and height.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// Its middle.
    pub fn middle(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    /// The box that reaches further by `margin` on every side.
    pub fn grown(self, margin: f32) -> Bounds {
        Bounds { min: self.min - margin, max: self.max + margin }
    }

    /// Whether a point is in it, or on its edge.
    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }

    /// Whether it has any point in common with another box.
    pub fn overlaps(self, other: Bounds) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }
}
