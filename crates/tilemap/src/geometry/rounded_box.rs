//! Ellipses and capsules, and the polygons that stand for them.

use glam::{Affine2, Vec2, vec2};
use serde::{Deserialize, Serialize};
use std::f32::consts::FRAC_PI_2;

/// The furthest that a polygon strays from its curve, in tiles. With tiles of 32 pixels, it is an eighth of a pixel.
const MAX_ERROR: f32 = 0.004;
/// The most sides that a quarter of a curve is given. It is enough for a curve as large as any map.
const MAX_SIDES_PER_CORNER: f32 = 512.0;

/// A box whose corners are quarters of an ellipse.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct RoundedBox {
    pub size: Vec2,
    pub radii: Vec2,
    /// Takes the box, whose top left corner is the origin, to its place on the map.
    pub placement: Affine2,
}

impl RoundedBox {
    /// The corners of a polygon that follows it closely, at the size that it has on the map.
    pub(super) fn points(self) -> Vec<Vec2> {
        let across = self.placement.transform_vector2(vec2(self.radii.x, 0.0));
        let down = self.placement.transform_vector2(vec2(0.0, self.radii.y));
        // This is the longest radius of the ellipse, unless it has been sheared, when it is a little more.
        let radius = (across.length_squared().max(down.length_squared()) + across.dot(down).abs()).sqrt();
        let radians_per_side = (8.0 * MAX_ERROR / radius).sqrt();
        let sides = (FRAC_PI_2 / radians_per_side).ceil().clamp(2.0, MAX_SIDES_PER_CORNER) as usize;

        let mut arc: Vec<Vec2> = (0..sides).map(|i| Vec2::from_angle(FRAC_PI_2 * i as f32 / sides as f32)).collect();
        arc.push(Vec2::Y);
        let half_size = self.size / 2.0;
        let mut points = Vec::with_capacity(arc.len() * 4);
        for quarter in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            let centre = half_size + quarter.rotate(Vec2::ONE) * (half_size - self.radii);
            for &direction in &arc {
                points.push(self.placement.transform_point2(centre + quarter.rotate(direction) * self.radii));
            }
        }
        points
    }
}
