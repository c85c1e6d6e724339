//! Reading the outlines of objects, and the collision shapes of tiles.
//!
//! A map is not refused for a fault in these: a number that cannot be read is 0, and a point is left out.

use super::element::Element;
use crate::model::{CollisionShape, Shape};
use glam::{Vec2, vec2};

/// The shape that an `<object>` states, if it states one. Its points are divided by `pixels_per_unit`.
pub(super) fn read_shape(object: &Element, pixels_per_unit: Vec2) -> Option<Shape> {
    object.children.iter().find_map(|child| match child.name.as_str() {
        "ellipse" => Some(Shape::Ellipse),
        "capsule" => Some(Shape::Capsule),
        "point" => Some(Shape::Point),
        "polygon" => Some(Shape::Polygon(read_points(child, pixels_per_unit))),
        "polyline" => Some(Shape::Polyline(read_points(child, pixels_per_unit))),
        _ => None,
    })
}

fn read_points(outline: &Element, pixels_per_unit: Vec2) -> Vec<Vec2> {
    let mut points = Vec::new();
    for pair in outline.get_or_empty("points").split_whitespace() {
        if let Some((x, y)) = pair.split_once(',')
            && let Ok(x) = x.parse()
            && let Ok(y) = y.parse()
            && vec2(x, y).is_finite()
        {
            points.push(vec2(x, y) / pixels_per_unit);
        }
    }
    points
}

/// The shapes that a `<tile>` has been given in Tiled's collision editor.
pub(super) fn read_collision_shapes(tile: &Element) -> Vec<CollisionShape> {
    let mut shapes = Vec::new();
    let Some(group) = tile.child("objectgroup") else { return shapes };
    for object in group.children_named("object") {
        shapes.push(CollisionShape {
            corner_in_pixels: vec2(object.lenient_number("x", 0.0), object.lenient_number("y", 0.0)),
            size_in_pixels: vec2(object.lenient_number("width", 0.0), object.lenient_number("height", 0.0)),
            shape: read_shape(object, Vec2::ONE).unwrap_or(Shape::Rectangle),
            rotation_degrees: object.lenient_number("rotation", 0.0),
        });
    }
    shapes
}
