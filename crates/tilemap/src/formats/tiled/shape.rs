//! Reading the outlines of objects.

use super::element::Element;
use super::error::{Cause, Fault};
use crate::formats::span::excerpt;
use crate::model::Shape;
use glam::{Vec2, vec2};

/// The furthest that a point can be from its object, as for any other number in a map.
const MAX_COORDINATE: f32 = u32::MAX as f32;

/// The shape that an `<object>` states, if it states one. Its points are divided by `pixels_per_unit`.
pub(super) fn read_shape(object: &Element, pixels_per_unit: Vec2) -> Result<Option<Shape>, Fault> {
    for child in &object.children {
        return Ok(Some(match child.name.as_str() {
            "ellipse" => Shape::Ellipse,
            "capsule" => Shape::Capsule,
            "point" => Shape::Point,
            "polygon" => Shape::Polygon(read_points(child, pixels_per_unit)?),
            "polyline" => Shape::Polyline(read_points(child, pixels_per_unit)?),
            _ => continue,
        }));
    }
    Ok(None)
}

fn read_points(outline: &Element, pixels_per_unit: Vec2) -> Result<Vec<Vec2>, Fault> {
    let mut points = Vec::new();
    for pair in outline.get_or_empty("points").split_whitespace() {
        let Some(point) = parse_point(pair) else {
            return Err(outline.fault_at("points", Cause::NotAPoint(excerpt(pair))));
        };
        points.push(point / pixels_per_unit);
    }
    Ok(points)
}

fn parse_point(pair: &str) -> Option<Vec2> {
    let (x, y) = pair.split_once(',')?;
    let x = x.parse().ok()?;
    let y = y.parse().ok()?;
    let point = vec2(x, y);
    point.abs().cmple(Vec2::splat(MAX_COORDINATE)).all().then_some(point)
}
