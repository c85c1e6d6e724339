//! How full a `bar` is: as a strip, or as a picture that fills from the bottom.

use super::icons::FAINT_TINT;
use super::widgets::round_up;
use crate::ui::canvas::Canvas;
use crate::ui::geometry::rect;
use crate::ui::palette::{CREAM, INK, WELL, to_color32};
use crate::ui::pictures::PictureBox;
use crate::ui::text_style::TextStyle;
use eframe::egui::{Color32, Pos2, Rect, Role, Vec2, vec2};
use wickmoor_quest::tables::SpriteId;
use wickmoor_sim::Bar;

const GAUGE_RADIUS: f32 = 8.0;
/// However little is in a gauge, this much of it is shown filled.
const MIN_FILLED_WIDTH: f32 = 5.0;
/// The width of the mark between two parts, and how far it stands out above and below.
const MARK_WIDTH: f32 = 3.0;
const MARK_OVERHANG: f32 = 3.0;
const FIGURES_STYLE: TextStyle = TextStyle::bold(12.0, CREAM);

/// Draws a bar as a strip.
pub(super) fn draw_gauge(canvas: &mut Canvas, bar: &Bar, gauge: Rect) {
    canvas.fill(gauge, GAUGE_RADIUS, WELL);
    if bar.amount > 0.0 {
        let filled = gauge.with_max_x(gauge.left() + (gauge.width() * share_of(bar)).max(MIN_FILLED_WIDTH));
        let sheen = filled.shrink2(vec2(3.0, 2.0)).with_max_y(gauge.top() + 5.0);
        canvas.fill(filled, GAUGE_RADIUS, to_color32(bar.colour));
        canvas.fill(sheen, 2.0, Color32::from_white_alpha(45));
    }
    for part in 1..bar.parts {
        let x = gauge.left() + gauge.width() * part as f32 / bar.parts as f32;
        let mark =
            rect(x - MARK_WIDTH / 2.0, gauge.top(), MARK_WIDTH, gauge.height()).expand2(vec2(0.0, MARK_OVERHANG));
        canvas.fill(mark.expand(1.5), MARK_WIDTH, INK);
        canvas.fill(mark, MARK_WIDTH, CREAM);
    }
    draw_figures(canvas, bar, gauge.center());
}

/// Draws a bar as its picture, of which only the part below the level is the full one.
pub(super) fn draw_picture_gauge(canvas: &mut Canvas, bar: &Bar, full: SpriteId, place: PictureBox) {
    match bar.empty_sprite {
        Some(empty) => canvas.picture(empty, place, Color32::WHITE),
        None => canvas.picture(full, place, FAINT_TINT),
    }
    let square = Rect::from_center_size(place.centre, Vec2::splat(place.side));
    let filled = square.with_min_y(square.bottom() - place.side * share_of(bar));
    let outer_clip = canvas.painter.clip_rect();
    canvas.painter.shrink_clip_rect(canvas.page_to_window * filled);
    canvas.picture(full, place, Color32::WHITE);
    canvas.painter.set_clip_rect(outer_clip);
    canvas.describe(square, Role::Image, &canvas.translator.message(&bar.label));
    draw_figures(canvas, bar, square.center_bottom());
}

fn share_of(bar: &Bar) -> f32 {
    (bar.amount / bar.full.max(1e-6)).clamp(0.0, 1.0) as f32
}

fn draw_figures(canvas: &mut Canvas, bar: &Bar, centre: Pos2) {
    if bar.shows_figures {
        let amount = canvas.translator.number(round_up(bar.amount.max(0.0)));
        let full = canvas.translator.number(round_up(bar.full));
        canvas.outlined_text(&format!("{amount} / {full}"), centre, FIGURES_STYLE);
    }
}
