//! Small things that several panels show: medals, portraits and key caps.

use super::canvas::Canvas;
use super::palette::{BRASS, CREAM, GOLD, INK, WELL};
use super::pictures::PictureBox;
use super::plate::PLATE_RADIUS;
use super::text_style::TextStyle;
use eframe::egui::{Align2, Color32, Pos2, Rect, Role, Shape, Stroke, Vec2, vec2};
use std::f32::consts::TAU;
use wickmoor_quest::tables::{Medal, SpriteId};
use wickmoor_translation::Phrase;

const BRONZE: Color32 = Color32::from_rgb(200, 125, 70);
const SILVER: Color32 = Color32::from_rgb(205, 212, 225);
/// The colour of the spark on a medal that was won with assists.
const SPARK: Color32 = Color32::from_rgb(170, 225, 255);

const KEY_CAP_STYLE: TextStyle = TextStyle::bold(16.0, INK).wrapped(260.0);
/// How much larger a key cap is than its text.
const KEY_CAP_PADDING: Vec2 = vec2(18.0, 6.0);
const MIN_KEY_CAP_SIZE: Vec2 = vec2(28.0, 27.0);

/// Draws the quest's sprite `medal-gold` and so on, or else a plain disc. A medal that is not lit is dull.
pub(super) fn draw_medal(canvas: &mut Canvas, medal: Medal, place: PictureBox, is_lit: bool) {
    if let Some(sprite) = canvas.tables.sprite_named(&format!("medal-{}", medal.name())) {
        let tint = if is_lit { Color32::WHITE } else { Color32::from_rgba_unmultiplied(120, 110, 150, 130) };
        canvas.picture(sprite, place, tint);
        return;
    }
    let colour = match medal {
        _ if !is_lit => WELL,
        Medal::Bronze => BRONZE,
        Medal::Silver => SILVER,
        Medal::Gold => GOLD,
    };
    canvas.shape(Shape::circle_filled(place.centre, place.side * place.scale * 0.4, colour));
}

/// Draws the medal that was earned or, if none was, a dull one in its place.
pub(super) fn draw_earned_medal(canvas: &mut Canvas, earned: Option<Medal>, place: PictureBox) {
    draw_medal(canvas, earned.unwrap_or(Medal::Bronze), place, earned.is_some());
}

/// Draws the small spark that marks a medal won with assists, on the medal in `place`.
pub(super) fn draw_assist_mark(canvas: &mut Canvas, place: PictureBox) {
    let centre = place.centre + Vec2::splat(place.side * 0.32);
    let radius = 5.0 + place.side * 0.1;
    canvas.shape(Shape::circle_filled(centre, radius + 2.0, INK));
    for quarter_of_turn in 0..4 {
        let point = Vec2::angled(quarter_of_turn as f32 * TAU / 4.0) * radius;
        let half_base = point.rot90() * 0.38;
        let corners = vec![centre + point, centre + half_base, centre - half_base];
        canvas.shape(Shape::convex_polygon(corners, SPARK, Stroke::NONE));
    }
    canvas.describe(
        Rect::from_center_size(centre, Vec2::splat(radius * 2.0)),
        Role::Image,
        canvas.phrase(Phrase::WithAssists),
    );
}

/// Draws a sprite in a square frame.
pub(super) fn draw_portrait(canvas: &mut Canvas, sprite: SpriteId, frame: Rect) {
    const RIM_WIDTH: f32 = 3.0;
    canvas.fill(frame, PLATE_RADIUS, WELL);
    canvas.picture(sprite, PictureBox::new(frame.center(), frame.width() - 2.0 * RIM_WIDTH), Color32::WHITE);
    canvas.outline(frame, PLATE_RADIUS, RIM_WIDTH, BRASS);
}

/// The room that [`draw_key_cap`] takes.
pub(super) fn key_cap_size(canvas: &Canvas, keys: &str) -> Vec2 {
    (canvas.measure(keys, KEY_CAP_STYLE) + KEY_CAP_PADDING).max(MIN_KEY_CAP_SIZE)
}

/// Draws the name of a control on the picture of a key.
pub(super) fn draw_key_cap(canvas: &mut Canvas, keys: &str, position: Pos2, anchor: Align2) {
    let cap = anchor.anchor_size(position, key_cap_size(canvas, keys));
    let shadow = cap.expand(1.5).translate(vec2(0.0, 1.0));
    canvas.fill(shadow, 8.0, INK);
    canvas.fill(cap, 7.0, CREAM);
    canvas.text(keys, cap.center(), Align2::CENTER_CENTER, KEY_CAP_STYLE);
}
