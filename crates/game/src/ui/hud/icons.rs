//! A row of icons, such as hearts, of which some are filled and one may be partly so.

use super::widgets::round_up;
use crate::ui::canvas::Canvas;
use crate::ui::pictures::PictureBox;
use crate::ui::textures::Rendering;
use eframe::egui::{Color32, Pos2, Rect, Vec2, vec2};
use wickmoor_sim::IconRow;

const MAX_ICONS: f64 = 20.0;
const ROW_HEIGHT: f32 = 34.0;
const MAX_PITCH: f32 = 34.0;
const MAX_SIDE: f32 = 32.0;
/// A row goes on in a new line after this many icons.
const ICONS_PER_LINE: u32 = 10;
/// Pixel art is not shrunk to fit, so its lines are halved if they would take more than this share of the page's width.
const MAX_LINE_SHARE: f32 = 0.35;
/// The tint of a filled icon that stands in for an empty one.
pub(super) const FAINT_TINT: Color32 = Color32::from_rgba_premultiplied(45, 45, 45, 45);

/// The least room that a row of icons needs.
pub(super) fn icons_size(canvas: &mut Canvas, icons: &IconRow) -> Vec2 {
    let count = icon_count(icons);
    let Some(icon_size) = pixel_art_size(canvas, icons) else {
        return vec2(0.0, ROW_HEIGHT * count.div_ceil(ICONS_PER_LINE).max(1) as f32);
    };
    let per_line = pixel_art_per_line(canvas, icon_size);
    icon_size * vec2(count.min(per_line) as f32, count.div_ceil(per_line) as f32)
}

/// Draws the icons from the left of an area that is at least as large as [`icons_size`] says.
pub(super) fn draw_icons(canvas: &mut Canvas, icons: &IconRow, area: Rect) {
    let count = icon_count(icons);
    let filled_parts = round_up(icons.filled.min(MAX_ICONS) * f64::from(icons.parts)) as u32;
    let pixel_art_size = pixel_art_size(canvas, icons);
    for index in 0..count {
        let place = match pixel_art_size {
            Some(size) => place_of_pixel_art(area.min, cell_of(index, pixel_art_per_line(canvas, size)), size),
            None => place_to_fit(area, cell_of(index, ICONS_PER_LINE), count.min(ICONS_PER_LINE)),
        };
        draw_icon(canvas, icons, place, filled_parts.saturating_sub(index * icons.parts).min(icons.parts));
    }
}

fn icon_count(icons: &IconRow) -> u32 {
    round_up(icons.count).min(MAX_ICONS) as u32
}

/// The size of one icon, if it is pixel art and so has a size of its own.
fn pixel_art_size(canvas: &mut Canvas, icons: &IconRow) -> Option<Vec2> {
    if !canvas.is_pixel_art(icons.full_sprite) {
        return None;
    }
    match canvas.texture(icons.full_sprite, Rendering::GaugeStage { filled_parts: 0, parts: icons.parts }) {
        Some(stage) => Some(stage.resolution_vec2() * canvas.pixel_side(icons.full_sprite)),
        None => Some(canvas.own_size(icons.full_sprite)),
    }
}

fn pixel_art_per_line(canvas: &Canvas, icon_size: Vec2) -> u32 {
    let has_room = icon_size.x * ICONS_PER_LINE as f32 <= canvas.page.width() * MAX_LINE_SHARE;
    if has_room { ICONS_PER_LINE } else { ICONS_PER_LINE / 2 }
}

/// An icon's column and line.
fn cell_of(index: u32, per_line: u32) -> Vec2 {
    vec2((index % per_line) as f32, (index / per_line) as f32)
}

fn place_of_pixel_art(corner: Pos2, cell: Vec2, size: Vec2) -> PictureBox {
    PictureBox::new(corner + (cell + Vec2::splat(0.5)) * size, size.max_elem())
}

fn place_to_fit(area: Rect, cell: Vec2, columns: u32) -> PictureBox {
    let pitch = (area.width() / columns as f32).min(MAX_PITCH);
    PictureBox::new(area.min + vec2((cell.x + 0.5) * pitch, cell.y * ROW_HEIGHT + 18.0), (pitch * 1.3).min(MAX_SIDE))
}

fn draw_icon(canvas: &mut Canvas, icons: &IconRow, place: PictureBox, filled_parts: u32) {
    if let Some(stage) = canvas.texture(icons.full_sprite, Rendering::GaugeStage { filled_parts, parts: icons.parts }) {
        canvas.fit_texture(icons.full_sprite, &stage, place, Color32::WHITE);
        return;
    }
    if filled_parts == icons.parts {
        canvas.picture(icons.full_sprite, place, Color32::WHITE);
        return;
    }
    match icons.empty_sprite {
        Some(empty_sprite) => canvas.picture(empty_sprite, place, Color32::WHITE),
        None => canvas.picture(icons.full_sprite, place, FAINT_TINT),
    }
    if filled_parts > 0 {
        let square = Rect::from_center_size(place.centre, Vec2::splat(place.side));
        let filled = square.with_max_x(square.left() + place.side * filled_parts as f32 / icons.parts as f32);
        let outer_clip = canvas.painter.clip_rect();
        canvas.painter.shrink_clip_rect(canvas.page_to_window * filled);
        canvas.picture(icons.full_sprite, place, Color32::WHITE);
        canvas.painter.set_clip_rect(outer_clip);
    }
}
