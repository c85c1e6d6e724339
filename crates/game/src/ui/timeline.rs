//! The controls under a recording that is being watched.

use super::button::Button;
use super::canvas::Canvas;
use super::geometry::rect;
use super::palette::{CREAM, GOLD, WELL};
use super::state::UiState;
use super::text_style::TextStyle;
use eframe::egui::{Align2, Rect, Shape, pos2};
use wickmoor_quest::tables::TICKS_PER_SECOND;
use wickmoor_translation::Phrase;

const PLATE_HEIGHT: f32 = 48.0;
const BUTTON_HEIGHT: f32 = 34.0;
const BUTTON_TEXT_SIZE: f32 = 15.5;
/// A label shrinks until its button has this much room beside it.
const BUTTON_SPARE_WIDTH: f32 = 16.0;
const KNOB_RADIUS: f32 = 9.0;

/// Where on the screen the bar lies along which the recording can be sought.
pub(crate) fn timeline_track(state: &UiState) -> Rect {
    let screen = state.layout.screen;
    Rect::from_min_max(pos2(410.0, screen.bottom() - 113.0), pos2(screen.right() - 280.0, screen.bottom() - 103.0))
}

/// One of the timeline's buttons.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TimelineButton {
    PlayOrPause,
    Slower,
    Faster,
}

impl TimelineButton {
    /// The button that was drawn with this index.
    pub(crate) fn from_index(index: usize) -> Option<TimelineButton> {
        let all = [TimelineButton::PlayOrPause, TimelineButton::Slower, TimelineButton::Faster];
        all.into_iter().find(|&button| button as usize == index)
    }

    fn draw(self, canvas: &mut Canvas, label: Phrase, left: f32, width: f32) {
        let label = canvas.phrase(label);
        let has_cursor = self == TimelineButton::PlayOrPause;
        let full_width = canvas.measure(label, TextStyle::bold(BUTTON_TEXT_SIZE, CREAM)).x;
        let text_size = BUTTON_TEXT_SIZE * ((width - BUTTON_SPARE_WIDTH) / full_width).min(1.0);
        let button = Button { index: self as usize, label, text_size, has_cursor, ..Button::default() };
        let y = timeline_track(canvas.state).center().y;
        button.draw(canvas, rect(left, y - BUTTON_HEIGHT / 2.0, width, BUTTON_HEIGHT));
    }
}

/// What the timeline shows.
pub(crate) struct Timeline {
    pub tick: usize,
    pub total_ticks: usize,
    pub is_paused: bool,
    /// As a factor of the real speed.
    pub speed: f64,
}

impl Timeline {
    /// Draws it. Its buttons are then the only ones that can be clicked, whatever panel the recording has open.
    pub(crate) fn draw(&self, canvas: &mut Canvas) {
        let track = timeline_track(canvas.state);
        let y = track.center().y;
        canvas.state.forget_buttons();
        canvas.plate(rect(40.0, y - PLATE_HEIGHT / 2.0, canvas.page.width() - 80.0, PLATE_HEIGHT));
        TimelineButton::PlayOrPause.draw(
            canvas,
            if self.is_paused { Phrase::PlayReplay } else { Phrase::PauseReplay },
            50.0,
            90.0,
        );
        TimelineButton::Slower.draw(canvas, Phrase::Slower, 150.0, 86.0);
        canvas.text(&format!("{}x", self.speed), pos2(268.0, y), Align2::CENTER_CENTER, TextStyle::bold(16.0, CREAM));
        TimelineButton::Faster.draw(canvas, Phrase::Faster, 300.0, 86.0);

        let knob_x = track.left() + track.width() * self.tick as f32 / self.total_ticks.max(1) as f32;
        let track_radius = track.height() / 2.0;
        canvas.fill(track, track_radius, canvas.recess_colour(WELL));
        canvas.fill(track.with_max_x(knob_x), track_radius, GOLD);
        canvas.shape(Shape::circle_filled(pos2(knob_x, y), KNOB_RADIUS, CREAM));

        let time = Phrase::ReplayTime
            .with("time", clock_time(self.tick))
            .with("length", clock_time(self.total_ticks))
            .with("tick", self.tick);
        canvas.text(
            &canvas.translator.sentence(time),
            pos2(track.right() + 20.0, y),
            Align2::LEFT_CENTER,
            TextStyle::plain(15.0, CREAM),
        );
    }
}

/// A number of ticks as minutes and seconds, as in "2:05".
fn clock_time(ticks: usize) -> String {
    let seconds = ticks / TICKS_PER_SECOND as usize;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
