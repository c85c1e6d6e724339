//! What the player must be told outside the story, such as that a save was damaged.

use super::canvas::Canvas;
use super::geometry::rect;
use super::palette::{CREAM, DANGER};
use super::plate::{PLATE_RADIUS, PLATE_RIM_WIDTH};
use super::text_style::TextStyle;
use eframe::egui::{Align2, Vec2, vec2};

const MAX_SHOWN: usize = 4;
const STYLE: TextStyle = TextStyle::plain(17.0, CREAM).wrapped(1000.0);
const TOP_MARGIN: f32 = 12.0;
const PADDING: Vec2 = vec2(18.0, 10.0);
const GAP: f32 = 8.0;

/// Draws the first few notices down the middle of the page, each on a plate with a red rim.
pub(crate) fn draw_notices<'a>(canvas: &mut Canvas, notices: impl Iterator<Item = &'a str>) {
    let mut top = TOP_MARGIN;
    for notice in notices.take(MAX_SHOWN) {
        let size = canvas.measure(notice, STYLE) + 2.0 * PADDING;
        let plate = rect(canvas.page.center().x - size.x / 2.0, top, size.x, size.y);
        canvas.plate(plate);
        canvas.outline(plate, PLATE_RADIUS, PLATE_RIM_WIDTH, DANGER);
        canvas.text(notice, plate.center(), Align2::CENTER_CENTER, STYLE);
        top += size.y + GAP;
    }
}
