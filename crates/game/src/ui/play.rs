//! The world, and all that the rules put over it.

use super::canvas::Canvas;
use super::hud::{draw_banner, draw_hud, draw_letterbox, draw_skip_hint};
use super::palette::SURROUND;
use super::panels::draw_panel;
use crate::input::Action;
use crate::session::Session;

/// Draws the world, `blend` of the way from the tick before to the latest.
pub(crate) fn draw_world(canvas: &mut Canvas, session: &mut Session, blend: f32) {
    let screen_in_window = canvas.state.layout.area_in_window;
    let size_in_pixels = glam::vec2(screen_in_window.width(), screen_in_window.height()) * canvas.ui.pixels_per_point();
    canvas.painter.add(session.frame(blend, size_in_pixels).into_shape(screen_in_window));
    // A world that has not ticked yet is shown without the darkness that it would fade in from.
    if session.world().ticks() > 0 {
        canvas.fill(canvas.page, 0.0, SURROUND.gamma_multiply(session.world().stage().darkness()));
    }
    draw_letterbox(canvas, session.view().cinema_progress());
}

/// Draws the HUD, and over it the open panel or else any banner.
pub(crate) fn draw_overlays(canvas: &mut Canvas, session: &Session, blend: f32) {
    let panel = session.world().panel(session.tables());
    let cinema_progress = session.view().cinema_progress();
    canvas.with_opacity(1.0 - cinema_progress, |canvas| draw_hud(canvas, session, panel.as_ref(), blend));
    if let Some(panel) = &panel {
        draw_panel(canvas, panel, session.world());
        return;
    }
    if let Some(banner) = session.banner() {
        draw_banner(canvas, banner, session, blend);
    }
    // A touch screen has a button for this.
    if !canvas.is_touch() {
        let skip_key = canvas.key_cap(Action::Talk);
        canvas.with_opacity(cinema_progress, |canvas| draw_skip_hint(canvas, skip_key));
    }
}
