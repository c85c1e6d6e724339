//! The overlay that F3 shows.

use super::canvas::Canvas;
use super::palette::CREAM;
use super::text_style::TextStyle;
use crate::performance::PerformanceMeter;
use crate::session::Session;
use eframe::egui::{Align2, Vec2, vec2};
use wickmoor_translation::Phrase;

const STYLE: TextStyle = TextStyle::plain(14.0, CREAM);
const MARGIN: f32 = 8.0;
const PADDING: Vec2 = vec2(12.0, 9.0);

/// Draws the frame and tick times in the bottom left corner, with how much there is to simulate and to draw.
pub(crate) fn draw_performance(canvas: &mut Canvas, meter: &PerformanceMeter, session: &Session) {
    let stage = session.world().stage();
    let drawn = session.view().frame_stats();
    let times = Phrase::FrameTimes
        .with("frame", format!("{:.1}", meter.mean_frame_milliseconds))
        .with("tick", format!("{:.3}", meter.mean_tick_milliseconds));
    let counts = Phrase::SceneCounts
        .with("actors", stage.actors.len())
        .with("shots", stage.shots.len())
        .with("areas", stage.zones.len())
        .with("quads", drawn.quads)
        .with("calls", drawn.draw_calls);
    let text = format!("{}\n{}", canvas.translator.sentence(times), canvas.translator.sentence(counts));
    let corner = canvas.page.left_bottom() + vec2(MARGIN, -MARGIN);
    let plate = Align2::LEFT_BOTTOM.anchor_size(corner, canvas.measure(&text, STYLE) + 2.0 * PADDING);
    canvas.plate(plate);
    canvas.text(&text, plate.min + PADDING, Align2::LEFT_TOP, STYLE);
}
