//! Recordings: a quest's rules, a start, and every input.
//!
//! `contents` is a recording in memory, and this module reads and writes its file. Each format of the file has a
//! module with its layout. `replay` plays a recording again, and checks each tick.

mod contents;
mod error;
mod format_1;
mod format_2;
mod format_3;
mod format_4;
mod replay;
mod tick_limit;

pub use contents::Recording;
pub use error::RecordingError;
pub use replay::{Replay, ReplayError};

use format_1::RecordingV1;
use format_2::RecordingV2;
use format_3::RecordingV3;
use format_4::RecordingV4;
use wickmoor_base::envelope::Envelope;

const RECORDING_FILE: Envelope = Envelope { signature: *b"WICKPLAY", version: 4, name: "recording" };

impl Recording {
    /// The bytes of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        RECORDING_FILE.seal(&RecordingV4::from(self))
    }

    /// The recording in a file of any format so far.
    pub fn from_bytes(bytes: &[u8]) -> Result<Recording, RecordingError> {
        let contents = RECORDING_FILE.open(bytes)?;
        let recording = match contents.version {
            1 => contents.decode::<RecordingV1>()?.migrate(),
            2 => contents.decode::<RecordingV2>()?.into_recording()?,
            3 => contents.decode::<RecordingV3>()?.into_recording()?,
            _ => contents.decode::<RecordingV4>()?.into_recording()?,
        };
        if !recording.start.progress.has_sound_numbers() {
            return Err(RecordingError::BadStart);
        }
        Ok(recording)
    }
}
