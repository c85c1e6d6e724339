//! One shape on a map.

use super::bounds::Bounds;
use super::rounded_box::RoundedBox;
use super::segment::Segment;
use crate::model::Shape;
use glam::{Affine2, Mat2, Vec2, vec2};
use serde::{Deserialize, Serialize};

/// The furthest that a point may be from the origin. No map is nearly as large, and sums stay finite.
const MAX_COORDINATE: f32 = 1e6;

/// A shape in its place, in tiles: an area, an open line or a point.
///
/// A curve is held as a polygon that is within a 250th of a tile of it. An area that crosses itself is filled as Tiled
/// fills it: a point is inside if a ray from it crosses the outline an odd number of times.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outline {
    points: Vec<Vec2>,
    is_closed: bool,
    bounds: Bounds,
    /// The curve that the points follow, from which they are found again when it is transformed.
    curve: Option<RoundedBox>,
}

/// The turn about the origin by some degrees, clockwise on the screen. Right angles are exact.
pub fn clockwise_turn(degrees: f32) -> Affine2 {
    let degrees = degrees % 360.0;
    let mut direction = Vec2::from_angle(degrees.to_radians());
    if degrees % 90.0 == 0.0 {
        direction = direction.round();
    }
    Affine2::from_mat2(Mat2::from_cols(direction, direction.perp()))
}

impl Outline {
    /// A shape with its corner and size, turned clockwise about that corner.
    pub fn new(shape: &Shape, corner: Vec2, size: Vec2, rotation_degrees: f32) -> Outline {
        Outline::placed(shape, size, Affine2::from_translation(corner) * clockwise_turn(rotation_degrees))
    }

    /// A shape of some size whose corner is the origin, taken to its place by an affine map.
    pub fn placed(shape: &Shape, size: Vec2, placement: Affine2) -> Outline {
        let place = |points: &[Vec2]| points.iter().map(|&point| placement.transform_point2(point)).collect();
        let rounded = |radii: Vec2| Outline::from_curve(RoundedBox { size, radii: radii.copysign(size), placement });
        match shape {
            Shape::Rectangle => Outline::polygon(place(&[Vec2::ZERO, vec2(size.x, 0.0), size, vec2(0.0, size.y)])),
            Shape::Ellipse => rounded(size / 2.0),
            Shape::Capsule => rounded(Vec2::splat(size.abs().min_element() / 2.0)),
            Shape::Point => Outline::polyline(place(&[Vec2::ZERO])),
            Shape::Polygon(points) => Outline::polygon(place(points)),
            Shape::Polyline(points) => Outline::polyline(place(points)),
        }
    }

    /// The upright rectangle between two opposite corners.
    pub fn rectangle(min: Vec2, max: Vec2) -> Outline {
        Outline::polygon(vec![min, vec2(max.x, min.y), max, vec2(min.x, max.y)])
    }

    /// The area inside some points, which may run either way round.
    pub fn polygon(points: Vec<Vec2>) -> Outline {
        let mut outline = Outline::polyline(points);
        if outline.points.len() > 1 && outline.points.first() == outline.points.last() {
            outline.points.pop();
        }
        outline.is_closed = outline.points.len() > 2;
        outline
    }

    /// The open line through some points.
    pub fn polyline(mut points: Vec<Vec2>) -> Outline {
        for point in &mut points {
            let finite = if point.is_nan() { Vec2::ZERO } else { *point };
            *point = finite.clamp(Vec2::splat(-MAX_COORDINATE), Vec2::splat(MAX_COORDINATE));
        }
        points.dedup();
        Outline { bounds: Bounds::of(&points), points, is_closed: false, curve: None }
    }

    fn from_curve(curve: RoundedBox) -> Outline {
        Outline { curve: Some(curve), ..Outline::polygon(curve.points()) }
    }

    /// The same shape moved, flipped, scaled or turned. A curve stays as exact at its new size.
    pub fn transformed(&self, transform: Affine2) -> Outline {
        if let Some(curve) = self.curve {
            return Outline::from_curve(RoundedBox { placement: transform * curve.placement, ..curve });
        }
        let points = self.points.iter().map(|&point| transform.transform_point2(point)).collect();
        if self.is_closed { Outline::polygon(points) } else { Outline::polyline(points) }
    }

    /// Its corners, in order. An area's last is joined to its first.
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// Whether it is an area, and not a line or a point.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// The smallest upright box that holds it.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// Whether it is an upright rectangle with some area, and so the same as its bounds.
    pub fn is_upright_rectangle(&self) -> bool {
        let is_upright = |side: Segment| side.start.x == side.end.x || side.start.y == side.end.y;
        let [first, second, third, fourth] = self.points[..] else { return false };
        let has_diagonals = first.cmpne(third).all() && second.cmpne(fourth).all();
        self.is_closed && has_diagonals && self.segments().all(is_upright)
    }

    /// Its sides. A lone point has one, of no length.
    pub fn segments(&self) -> impl Iterator<Item = Segment> {
        let points = &self.points;
        let count = if self.is_closed || points.len() < 2 { points.len() } else { points.len() - 1 };
        (0..count).map(|i| Segment { start: points[i], end: *points.get(i + 1).unwrap_or(&points[0]) })
    }

    /// Whether a point is inside it. Nothing is inside a line.
    pub fn contains(&self, point: Vec2) -> bool {
        if !self.is_closed || !self.bounds.contains(point) {
            return false;
        }
        let passings = self.segments().filter_map(|segment| segment.x_on_passing(f64::from(point.y)));
        passings.filter(|&x| x > f64::from(point.x)).count() % 2 == 1
    }

    /// The point of it that is nearest to `point`, which is that point itself if it is inside.
    pub fn nearest(&self, point: Vec2) -> Vec2 {
        if self.contains(point) {
            return point;
        }
        let candidates = self.segments().map(|segment| segment.nearest(point));
        let nearest = candidates.min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)));
        nearest.unwrap_or(self.bounds.min)
    }

    /// The distance from it to a point, which is 0 inside it.
    pub fn distance(&self, point: Vec2) -> f32 {
        self.nearest(point).distance(point)
    }

    /// Whether any of it is in a circle.
    pub fn touches_circle(&self, centre: Vec2, radius: f32) -> bool {
        self.bounds.grown(radius).contains(centre) && self.distance(centre) <= radius
    }

    /// How far along a line it is first met, from 0 to 1. A line that begins inside it meets it at once.
    pub fn first_contact(&self, from: Vec2, to: Vec2) -> Option<f32> {
        if !self.bounds.overlaps(Bounds::of(&[from, to])) {
            return None;
        }
        if self.contains(from) {
            return Some(0.0);
        }
        self.segments().filter_map(|segment| segment.crossing(from, to)).min_by(f32::total_cmp)
    }

    /// A point that stands for it: the middle of its bounds if that is inside it, or else a point that is.
    pub fn middle(&self) -> Vec2 {
        let middle = self.bounds.middle();
        if !self.is_closed || self.contains(middle) {
            return self.nearest(middle);
        }
        let stretches = [-1.0, 1.0].into_iter().filter_map(|direction| self.first_stretch_inside(middle, direction));
        let widest = stretches.max_by(|a, b| a.size().x.total_cmp(&b.size().x));
        widest.map_or_else(|| self.nearest(middle), Bounds::middle)
    }

    /// The first part that is inside it of a level ray from outside. The ray's `direction` is -1 or 1.
    fn first_stretch_inside(&self, from: Vec2, direction: f64) -> Option<Bounds> {
        let passing_after = |x: f64| {
            let passings = self.segments().filter_map(|side| side.x_on_passing(f64::from(from.y)));
            let ahead = passings.filter(|passing| (passing - x) * direction > 0.0);
            ahead.min_by(|a, b| (a * direction).total_cmp(&(b * direction)))
        };
        let enters = passing_after(f64::from(from.x))?;
        let leaves = passing_after(enters)?;
        Some(Bounds::of(&[vec2(enters as f32, from.y), vec2(leaves as f32, from.y)]))
    }
}
