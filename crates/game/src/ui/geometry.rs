//! Small helpers for laying things out.

use eframe::egui::{Rect, Vec2, pos2, vec2};

/// A rectangle from its top left corner and its size.
pub(super) fn rect(left: f32, top: f32, width: f32, height: f32) -> Rect {
    Rect::from_min_size(pos2(left, top), vec2(width, height))
}

/// One of the rules' vectors as one of egui's.
pub(super) fn to_egui(vector: glam::Vec2) -> Vec2 {
    vec2(vector.x, vector.y)
}
