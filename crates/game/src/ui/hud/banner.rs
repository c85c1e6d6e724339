//! An announcement across the bottom of the page.

use super::figures::Figures;
use super::hotbar::{hotbar_height, hotbar_yields_to_banners};
use crate::session::{Banner, Session};
use crate::ui::canvas::Canvas;
use crate::ui::palette::{CREAM, GOLD};
use crate::ui::pictures::PictureBox;
use crate::ui::text_style::TextStyle;
use crate::ui::touch::room_between_thumbs;
use eframe::egui::{Align2, Color32, Vec2, vec2};

const MAX_TEXT_WIDTH: f32 = 760.0;
/// The text is at least this much narrower than the page.
const PAGE_MARGIN: f32 = 150.0;
const PADDING: Vec2 = vec2(28.0, 13.0);
/// The side of an icon. Pixel art may be larger.
const ICON_SIDE: f32 = 56.0;
/// An icon takes this much more room from the text than its own width.
const ICON_GAP: f32 = 14.0;
/// How far an icon reaches into the padding on its left.
const ICON_OVERHANG: f32 = 4.0;
/// How far a banner rises as it fades in.
const RISE: f32 = 10.0;
/// A banner is soon gone, so over a character it fades less than the rest of the HUD, and can still be read.
const MIN_PLATE_OPACITY: f32 = 0.45;
const MIN_CONTENTS_OPACITY: f32 = 0.8;

/// Draws a banner: a large line over a small one and any prompt, beside its icon if it has one.
pub(in crate::ui) fn draw_banner(canvas: &mut Canvas, banner: &Banner, session: &Session, blend: f32) {
    let title = banner.large_line(canvas.translator);
    let text = banner.small_line(canvas.translator);
    let prompt = banner.button_line(session.world(), canvas.translator);
    let icon_side = banner.icon.map_or(ICON_SIDE, |icon| canvas.icon_side(icon, ICON_SIDE).max(ICON_SIDE));
    let room = room_between_thumbs(canvas);
    let wrap_width = (room.width() - PAGE_MARGIN - (icon_side - ICON_SIDE)).min(MAX_TEXT_WIDTH);
    let title_style = TextStyle::bold(28.0, GOLD).wrapped(wrap_width);
    let text_style = TextStyle::plain(18.0, CREAM).wrapped(wrap_width);
    let title_size = canvas.measure(&title, title_style);
    let text_size = canvas.measure(&text, text_style);
    let prompt_style = TextStyle::bold(18.0, GOLD).wrapped(wrap_width);
    let prompt_size = canvas.measure(&prompt, prompt_style);
    let lines_width = title_size.x.max(text_size.x).max(prompt_size.x);
    let lines_height = title_size.y + text_size.y + prompt_size.y;
    let icon_room = if banner.icon.is_some() { vec2(icon_side + ICON_GAP, icon_side) } else { Vec2::ZERO };
    let padding = canvas.plate_padding(PADDING);
    let size = vec2(lines_width + icon_room.x, lines_height.max(icon_room.y)) + 2.0 * padding;

    let opacity = banner.opacity();
    let room_below = if hotbar_yields_to_banners(canvas) { 0.0 } else { hotbar_height(canvas) };
    let bottom = room.center_bottom() - vec2(0.0, room_below + RISE * opacity);
    let plate = Align2::CENTER_BOTTOM.anchor_size(bottom, size);
    // With large text, a banner may reach a hero whom the camera follows, and who so cannot step out from under it.
    let may_fade = canvas.is_touch() || !hotbar_yields_to_banners(canvas);
    let fade = if may_fade { Figures::of(canvas, session, blend).without_bystanders().opacity_of(plate) } else { 1.0 };
    canvas.with_opacity(opacity * fade.max(MIN_PLATE_OPACITY), |canvas| canvas.plate(plate));
    canvas.with_opacity(opacity * fade.max(MIN_CONTENTS_OPACITY), |canvas| {
        if let Some(icon) = banner.icon {
            let centre = plate.left_center() + vec2(padding.x + icon_side / 2.0 - ICON_OVERHANG, 0.0);
            canvas.picture(icon, PictureBox::new(centre, icon_side), Color32::WHITE);
        }
        let top = plate.center() + vec2(icon_room.x / 2.0, -lines_height / 2.0);
        canvas.text(&title, top, Align2::CENTER_TOP, title_style);
        canvas.text(&text, top + vec2(0.0, title_size.y), Align2::CENTER_TOP, text_style);
        canvas.text(&prompt, top + vec2(0.0, title_size.y + text_size.y), Align2::CENTER_TOP, prompt_style);
    });
}
