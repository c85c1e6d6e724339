//! Frame and tick times, for the overlay that F3 shows.

use eframe::egui::{Event, Key};
use std::time::Duration;

/// Each figure is the mean over this long.
const PERIOD_SECONDS: f64 = 1.0;
const MILLISECONDS_PER_SECOND: f64 = 1000.0;

/// How long frames and ticks have lately taken.
#[derive(Default)]
pub(crate) struct PerformanceMeter {
    pub is_shown: bool,
    pub mean_frame_milliseconds: f64,
    pub mean_tick_milliseconds: f64,
    period: Period,
}

/// The counts from which the next means will be taken.
#[derive(Default)]
struct Period {
    began_at_seconds: f64,
    frames: u32,
    ticks: u32,
    time_in_ticks: Duration,
}

impl PerformanceMeter {
    /// Shows or hides the overlay if F3 is among a frame's events.
    pub(crate) fn handle_events(&mut self, events: &[Event]) {
        let is_toggle = |event: &Event| matches!(event, Event::Key { key: Key::F3, pressed: true, repeat: false, .. });
        if events.iter().any(is_toggle) {
            self.is_shown = !self.is_shown;
        }
    }

    /// Counts a frame that begins at this time.
    pub(crate) fn count_frame(&mut self, now_seconds: f64) {
        self.period.frames += 1;
        let period_seconds = now_seconds - self.period.began_at_seconds;
        if period_seconds < PERIOD_SECONDS {
            return;
        }
        let tick_seconds = self.period.time_in_ticks.as_secs_f64();
        self.mean_frame_milliseconds = period_seconds * MILLISECONDS_PER_SECOND / f64::from(self.period.frames);
        self.mean_tick_milliseconds = tick_seconds * MILLISECONDS_PER_SECOND / f64::from(self.period.ticks.max(1));
        self.period = Period { began_at_seconds: now_seconds, ..Period::default() };
    }

    /// Counts a tick that took this long.
    pub(crate) fn count_tick(&mut self, duration: Duration) {
        self.period.ticks += 1;
        self.period.time_in_ticks += duration;
    }
}
