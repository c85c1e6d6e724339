//! The layout of a recording in format 4, which is that of format 3 followed by the assist of extra checkpoints.

use super::contents::Recording;
use super::error::RecordingError;
use super::format_3::RecordingV3;
use serde::{Deserialize, Serialize};

/// A recording in format 4.
#[derive(Serialize, Deserialize)]
pub(super) struct RecordingV4 {
    earlier: RecordingV3,
    /// The positions of the ticks at which the assist is turned on or off, in order. It is off at first.
    checkpoint_switches: Vec<usize>,
}

impl From<&Recording> for RecordingV4 {
    fn from(recording: &Recording) -> RecordingV4 {
        let mut checkpoint_switches = Vec::new();
        let mut is_on = false;
        for (tick, input) in recording.inputs().enumerate() {
            if input.assists.extra_checkpoints != is_on {
                is_on = !is_on;
                checkpoint_switches.push(tick);
            }
        }
        RecordingV4 { earlier: RecordingV3::from(recording), checkpoint_switches }
    }
}

impl RecordingV4 {
    pub(super) fn into_recording(self) -> Result<Recording, RecordingError> {
        let mut recording = self.earlier.into_recording()?;
        let mut switches = self.checkpoint_switches.into_iter().peekable();
        let mut is_on = false;
        for (tick, recorded) in recording.ticks.iter_mut().enumerate() {
            if switches.next_if_eq(&tick).is_some() {
                is_on = !is_on;
            }
            recorded.input.assists.extra_checkpoints = is_on;
        }
        Ok(recording)
    }
}
