//! The controls under a recording that is being watched.

use super::canvas::{Canvas, Type};
use super::pieces::Button;
use super::{CREAM, GOLD, WELL, rect};
use eframe::egui::{Align2, Rect, Shape, pos2};
use wickmoor_quest::tables::TICKS;

pub(crate) const TIMELINE: Rect = Rect { min: pos2(410.0, 607.0), max: pos2(1000.0, 617.0) };

/// Its buttons are, in order: pause, slower, faster.
pub(crate) fn timeline(canvas: &mut Canvas, [tick, ticks]: [usize; 2], paused: bool, speed: f64) {
    let y = TIMELINE.center().y;
    canvas.kit.forget_choices();
    let button = |n, label| Button { n, label, size: 15.5, has_cursor: n == 0, ..Button::default() };
    canvas.plate(rect(40.0, y - 24.0, 1200.0, 48.0));
    button(0, if paused { "Play" } else { "Pause" }).draw(canvas, rect(50.0, y - 17.0, 90.0, 34.0));
    button(1, "Slower").draw(canvas, rect(150.0, y - 17.0, 86.0, 34.0));
    canvas.text(&format!("{speed}x"), pos2(268.0, y), Align2::CENTER_CENTER, Type::bold(16.0, CREAM));
    button(2, "Faster").draw(canvas, rect(300.0, y - 17.0, 86.0, 34.0));
    let knob = pos2(TIMELINE.left() + TIMELINE.width() * tick as f32 / ticks.max(1) as f32, y);
    canvas.fill(TIMELINE, 5.0, WELL);
    canvas.fill(TIMELINE.with_max_x(knob.x), 5.0, GOLD);
    canvas.shape(Shape::circle_filled(knob, 9.0, CREAM));
    let clock = |ticks: usize| format!("{}:{:02}", ticks / TICKS as usize / 60, ticks / TICKS as usize % 60);
    let time = format!("{} of {}, tick {tick}", clock(tick), clock(ticks));
    canvas.text(&time, pos2(1020.0, y), Align2::LEFT_CENTER, Type::plain(15.0, CREAM));
}
