//! Frame and tick times, for the overlay that F3 shows.

use eframe::egui::{Event, Key};
use web_time::Instant;

/// Each figure is the mean over this many seconds.
const PERIOD: f64 = 1.0;

#[derive(Default)]
pub(crate) struct Meter {
    pub is_shown: bool,
    /// Milliseconds, as is `tick_time`.
    pub frame_time: f64,
    pub tick_time: f64,
    /// In this period: when it began, its frames, its ticks, and the seconds that those took.
    since: f64,
    frames: u32,
    ticks: u32,
    ticking: f64,
}

impl Meter {
    pub(crate) fn frame(&mut self, now: f64, events: &[Event]) {
        self.is_shown ^=
            events.iter().any(|it| matches!(it, Event::Key { key: Key::F3, pressed: true, repeat: false, .. }));
        self.frames += 1;
        if now - self.since >= PERIOD {
            let (frame_time, tick_time) =
                ((now - self.since) * 1e3 / f64::from(self.frames), self.ticking * 1e3 / f64::from(self.ticks.max(1)));
            *self = Meter { is_shown: self.is_shown, frame_time, tick_time, since: now, ..Meter::default() };
        }
    }

    pub(crate) fn tick(&mut self, step: impl FnOnce()) {
        let began = Instant::now();
        step();
        (self.ticks, self.ticking) = (self.ticks + 1, self.ticking + began.elapsed().as_secs_f64());
    }
}
