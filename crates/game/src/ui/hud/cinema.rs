//! What takes the HUD's place in a moment that is only to be watched.

use crate::ui::badges::draw_key_cap;
use crate::ui::canvas::Canvas;
use crate::ui::palette::{FAINT, SURROUND};
use crate::ui::text_style::TextStyle;
use eframe::egui::{Align2, vec2};
use wickmoor_translation::Phrase;

/// The height of each dark bar, as a share of the page's.
const BAR_SHARE: f32 = 0.085;

/// Draws dark bars along the top and the bottom, which slide in as `progress` goes from 0 to 1.
pub(in crate::ui) fn draw_letterbox(canvas: &Canvas, progress: f32) {
    if progress <= 0.0 {
        return;
    }
    let page = canvas.page;
    let height = page.height() * BAR_SHARE * progress * (2.0 - progress);
    canvas.fill(page.with_max_y(height), 0.0, SURROUND);
    canvas.fill(page.with_min_y(page.bottom() - height), 0.0, SURROUND);
}

/// Says, at the right of the lower bar, what to press to skip.
pub(in crate::ui) fn draw_skip_hint(canvas: &mut Canvas, keys: &str) {
    let right = canvas.page.right_bottom() - vec2(24.0, canvas.page.height() * BAR_SHARE / 2.0);
    let style = TextStyle::plain(16.0, FAINT);
    let word = Align2::RIGHT_CENTER.anchor_size(right, canvas.measure(canvas.phrase(Phrase::Skip), style));
    canvas.outlined_text(canvas.phrase(Phrase::Skip), word.center(), style);
    draw_key_cap(canvas, keys, word.left_center() - vec2(10.0, 0.0), Align2::RIGHT_CENTER);
}
