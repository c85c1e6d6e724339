//! The layout of a recording in format 3, which is that of format 2 followed by the letters that were typed.

use super::contents::Recording;
use super::error::RecordingError;
use super::format_2::RecordingV2;
use serde::{Deserialize, Serialize};

/// A recording in format 3.
#[derive(Serialize, Deserialize)]
pub(super) struct RecordingV3 {
    untyped: RecordingV2,
    typed: Vec<TypedLetter>,
}

#[derive(Serialize, Deserialize)]
struct TypedLetter {
    /// The position of its tick among the recording's.
    tick: usize,
    letter: char,
}

impl From<&Recording> for RecordingV3 {
    fn from(recording: &Recording) -> RecordingV3 {
        let mut typed = Vec::new();
        for (tick, input) in recording.inputs().enumerate() {
            if let Some(letter) = input.typed {
                typed.push(TypedLetter { tick, letter });
            }
        }
        RecordingV3 { untyped: RecordingV2::from(recording), typed }
    }
}

impl RecordingV3 {
    pub(super) fn into_recording(self) -> Result<Recording, RecordingError> {
        let mut recording = self.untyped.into_recording()?;
        for TypedLetter { tick, letter } in self.typed {
            // A letter after the last tick could never be played.
            if let Some(recorded) = recording.ticks.get_mut(tick) {
                recorded.input = recorded.input.typing(letter);
            }
        }
        Ok(recording)
    }
}
