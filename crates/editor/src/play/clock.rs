//! Turning the time between frames into whole ticks of the game.

use wickmoor_quest::tables::TICKS_PER_SECOND;

/// After a longer stall than this, time is dropped.
const MAX_TICKS_PER_FRAME: f64 = 15.0;
/// Without this, a display at exactly 60 Hz would sometimes round to no tick in one frame and two in the next.
const ROUNDING_MARGIN_TICKS: f64 = 1e-4;

/// Counts the ticks that are due.
#[derive(Default)]
pub(crate) struct TickClock {
    /// The time of the last frame in seconds, unless the clock was stopped.
    last_frame_time: Option<f64>,
    owed_ticks: f64,
}

impl TickClock {
    /// Adds the time since the last frame.
    pub(crate) fn advance(&mut self, now: f64) {
        let elapsed_seconds = now - self.last_frame_time.unwrap_or(now);
        self.last_frame_time = Some(now);
        self.owed_ticks += elapsed_seconds * f64::from(TICKS_PER_SECOND) + ROUNDING_MARGIN_TICKS;
        self.owed_ticks = self.owed_ticks.min(MAX_TICKS_PER_FRAME);
    }

    /// Forgets what is owed, and counts no time until the next [`TickClock::advance`].
    pub(crate) fn stop(&mut self) {
        *self = TickClock::default();
    }

    /// Takes one tick, if one is due.
    pub(crate) fn take_tick(&mut self) -> bool {
        if self.owed_ticks < 1.0 {
            return false;
        }
        self.owed_ticks -= 1.0;
        true
    }

    /// How far time has gone from the last tick towards the next, from 0 to 1.
    pub(crate) fn blend(&self) -> f32 {
        self.owed_ticks.min(1.0) as f32
    }
}

/// A tick as minutes and seconds, as in `1:05.3`.
pub(super) fn format_time(tick: u64) -> String {
    let seconds = tick as f32 / TICKS_PER_SECOND as f32;
    format!("{}:{:04.1}", (seconds / 60.0) as u32, seconds % 60.0)
}
