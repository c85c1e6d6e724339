//! Straight pieces of an outline.
//!
//! The sums are in double precision, so that a segment which is as long as a map is as exact as a short one.

use glam::{Vec2, vec2};

/// The straight line between two points, which may be the same.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    /// Where it begins.
    pub start: Vec2,
    /// Where it ends.
    pub end: Vec2,
}

/// A point or an offset, in double precision.
#[derive(Clone, Copy)]
pub(super) struct Precise {
    pub x: f64,
    pub y: f64,
}

impl From<Vec2> for Precise {
    #[inline]
    fn from(point: Vec2) -> Precise {
        Precise { x: f64::from(point.x), y: f64::from(point.y) }
    }
}

impl Precise {
    /// A point that is given as a short way from another.
    #[inline]
    pub(super) fn beside(origin: Vec2, offset: Vec2) -> Precise {
        Precise { x: f64::from(origin.x) + f64::from(offset.x), y: f64::from(origin.y) + f64::from(offset.y) }
    }

    #[inline]
    fn minus(self, other: Precise) -> Precise {
        Precise { x: self.x - other.x, y: self.y - other.y }
    }

    /// Twice the area of the triangle that it makes with a line. The sign says which side of the line it is on.
    #[inline]
    fn side_of(self, start: Precise, end: Precise) -> f64 {
        let line = end.minus(start);
        let offset = self.minus(start);
        line.x * offset.y - line.y * offset.x
    }
}

impl Segment {
    /// The point of it that is nearest to `point`.
    pub fn nearest(self, point: Vec2) -> Vec2 {
        point - self.offset_to(point.into())
    }

    /// The distance from it to a point.
    pub fn distance(self, point: Vec2) -> f32 {
        self.offset_to(point.into()).length()
    }

    /// How far along the line from `from` to `to` that line meets it, from 0 to 1, if it does.
    ///
    /// Touching counts, so no line slips between two segments that share an end. Running along it does not.
    #[inline]
    pub fn crossing(self, from: Vec2, to: Vec2) -> Option<f32> {
        let [start, end, from, to] = [self.start.into(), self.end.into(), Precise::from(from), Precise::from(to)];
        let from_side = from.side_of(start, end);
        let to_side = to.side_of(start, end);
        if from_side * to_side > 0.0 || from_side == to_side {
            return None;
        }
        let is_astride = start.side_of(from, to) * end.side_of(from, to) <= 0.0;
        is_astride.then(|| (from_side / (from_side - to_side)) as f32)
    }

    /// Whether any of it is nearer than `distance` to any of another segment.
    pub fn is_within(self, distance: f32, other: Segment) -> bool {
        let is_near =
            |segment: Segment, point: Vec2| segment.offset_to(point.into()).length_squared() < distance * distance;
        is_near(other, self.start)
            || is_near(other, self.end)
            || is_near(self, other.start)
            || is_near(self, other.end)
            || self.crossing(other.start, other.end).is_some()
    }

    /// The way from its nearest point to `point`.
    #[inline]
    pub(super) fn offset_to(self, point: Precise) -> Vec2 {
        let line = Precise::from(self.end).minus(self.start.into());
        let offset = point.minus(self.start.into());
        let along = offset.x * line.x + offset.y * line.y;
        let length_squared = line.x * line.x + line.y * line.y;
        let share = if along <= 0.0 {
            0.0
        } else if along >= length_squared {
            1.0
        } else {
            along / length_squared
        };
        vec2((offset.x - line.x * share) as f32, (offset.y - line.y * share) as f32)
    }

    /// Whether it parts two points. Of two segments that meet on the line between them, just one does.
    #[inline]
    pub(super) fn parts(self, from: Precise, to: Precise) -> bool {
        let start = Precise::from(self.start);
        let end = Precise::from(self.end);
        (start.side_of(from, to) > 0.0) != (end.side_of(from, to) > 0.0)
            && (from.side_of(start, end) > 0.0) != (to.side_of(start, end) > 0.0)
    }

    /// Where it passes a height, if it does. Of two segments that pass on through a shared end there, just one does.
    pub(super) fn x_on_passing(self, y: f64) -> Option<f64> {
        let passes = (f64::from(self.start.y) > y) != (f64::from(self.end.y) > y);
        passes.then(|| self.x_nearest_height(y))
    }

    /// The x of its point at a height, or else of the end that is nearer to that height. It must not be level.
    pub(super) fn x_nearest_height(self, y: f64) -> f64 {
        let start = Precise::from(self.start);
        let line = Precise::from(self.end).minus(start);
        start.x + line.x * ((y - start.y) / line.y).clamp(0.0, 1.0)
    }
}
