//! Keeping a double click, or a hammered key, from saying yes to a question that the player has not read.

/// For how long a new question takes no yes. This is longer than the gap in a double click.
const DELAY_SECONDS: f32 = 0.6;
/// A slower frame counts as only this long, so that one stall cannot use the delay up.
const MAX_FRAME_SECONDS: f32 = 0.1;

/// The time for which a question that has just been asked takes no yes.
#[derive(Default)]
pub(super) struct ConfirmationDelay {
    seconds_left: f32,
}

impl ConfirmationDelay {
    /// Starts the delay, or starts it again.
    pub(super) fn restart(&mut self) {
        self.seconds_left = DELAY_SECONDS;
    }

    /// Ends the delay.
    pub(super) fn cancel(&mut self) {
        self.seconds_left = 0.0;
    }

    /// Whether a yes would come too soon.
    pub(super) fn is_running(&self) -> bool {
        self.seconds_left > 0.0
    }

    /// Counts a frame that took this long.
    pub(super) fn count_frame(&mut self, frame_seconds: f32) {
        self.seconds_left = (self.seconds_left - frame_seconds.min(MAX_FRAME_SECONDS)).max(0.0);
    }
}
