//! From frames, which come at any pace, to ticks, which come at a fixed one.

use wickmoor_quest::tables::TICKS_PER_SECOND;

/// Added to the ticks that are owed each frame. Without it, a display at exactly 60 Hz would round to no ticks in one
/// frame and two in the next.
const ROUNDING_ALLOWANCE_TICKS: f64 = 1e-4;

/// The time of the latest frame, and how many ticks the world is behind it.
#[derive(Default)]
pub(crate) struct FrameClock {
    now_seconds: f64,
    owed_ticks: f64,
}

impl FrameClock {
    /// The time of the latest frame.
    pub(crate) fn now_seconds(&self) -> f64 {
        self.now_seconds
    }

    /// Moves on to a later time without owing the world anything for it, as during a pause.
    pub(crate) fn skip_to(&mut self, now_seconds: f64) {
        self.now_seconds = now_seconds;
    }

    /// Moves on to a later time, and owes the world the ticks that fit in between at `speed` times the real pace.
    ///
    /// No more than `max_owed_ticks` are ever owed, so after a stall time is dropped and not caught up in a rush.
    pub(crate) fn advance_to(&mut self, now_seconds: f64, speed: f64, max_owed_ticks: f64) {
        let elapsed_ticks = (now_seconds - self.now_seconds) * speed * f64::from(TICKS_PER_SECOND);
        self.owed_ticks = (self.owed_ticks + elapsed_ticks + ROUNDING_ALLOWANCE_TICKS).min(max_owed_ticks);
        self.now_seconds = now_seconds;
    }

    /// Takes one tick off what is owed. Returns `false`, and takes none, if less than a whole tick is.
    pub(crate) fn take_tick(&mut self) -> bool {
        if self.owed_ticks < 1.0 {
            return false;
        }
        self.owed_ticks -= 1.0;
        true
    }

    /// How far the frame lies between the latest tick and the next, from 0 to 1.
    pub(crate) fn blend(&self) -> f32 {
        self.owed_ticks.min(1.0) as f32
    }
}
