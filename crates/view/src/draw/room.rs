//! Hides what lies outside the hero's room.
//!
//! The darkness sets in over the room's border, so that a door or a wall that two rooms share can be seen from both.

use super::canvas::Canvas;
use crate::quad::Quad;
use glam::{Vec3, vec2, vec3};
use wickmoor_quest::tables::{Rect, Rooms};
use wickmoor_sim::Stage;

/// The colour of the bars beside the screen, which the darkness runs into.
const DARKNESS: Vec3 = vec3(13.0 / 255.0, 9.0 / 255.0, 22.0 / 255.0);
/// The border is shaded in this many bands, each darker than the one inside it.
const BANDS: u32 = 8;
/// The opacity of the innermost band.
const LEAST_OPACITY: f32 = 0.25;

/// Darkens all that is outside the room that is shown, if the scene has rooms.
pub(super) fn hide_other_rooms(canvas: &mut Canvas, stage: &Stage) {
    let Some(room) = stage.shown_area(canvas.blend) else { return };
    // Nothing is shown beyond the map's edges.
    let map = Rect { min: canvas.tables[stage.scene].first_cell.as_vec2(), max: stage.walls.size().as_vec2() };
    let mut inner = room.intersection(map);
    for band in 0..BANDS {
        let share = band as f32 / BANDS as f32;
        let outer = room.grown(Rooms::BORDER_TILES * (band + 1) as f32 / BANDS as f32).intersection(map);
        shade_between(canvas, inner, outer, LEAST_OPACITY + (1.0 - LEAST_OPACITY) * share * share);
        inner = outer;
    }
    shade_between(canvas, inner, inner.union(canvas.frame.visible_area.grown(1.0)), 1.0);
}

/// Shades the frame that lies between a rectangle and a larger one round it.
fn shade_between(canvas: &mut Canvas, inner: Rect, outer: Rect, opacity: f32) {
    let above = Rect { min: outer.min, max: vec2(outer.max.x, inner.min.y) };
    let below = Rect { min: vec2(outer.min.x, inner.max.y), max: outer.max };
    let left = Rect { min: vec2(outer.min.x, inner.min.y), max: vec2(inner.min.x, inner.max.y) };
    let right = Rect { min: vec2(inner.max.x, inner.min.y), max: vec2(outer.max.x, inner.max.y) };
    for side in [above, below, left, right] {
        let shown = side.intersection(canvas.frame.visible_area.grown(1.0));
        if shown.size().min_element() > 0.0 {
            canvas.frame.overlay_shapes.push(Quad::bar(shown.middle(), shown.size() / 2.0, DARKNESS.extend(opacity)));
        }
    }
}
