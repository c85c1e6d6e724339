//! The ways in which a recording can fail to open.

use wickmoor_base::envelope::EnvelopeError;

/// Why a recording could not be opened.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RecordingError {
    /// The file is not a whole recording of a known format.
    #[error(transparent)]
    File(EnvelopeError),
    /// It holds more ticks, or a larger quest, than a recording can.
    #[error("this recording is damaged, or longer than two days")]
    TooLong,
    /// It does not say how it begins, or begins from progress that no game could have made.
    #[error("this recording is damaged: it begins from no real save")]
    BadStart,
}

impl From<EnvelopeError> for RecordingError {
    fn from(error: EnvelopeError) -> RecordingError {
        match error {
            EnvelopeError::Refused(_) => RecordingError::TooLong,
            error => RecordingError::File(error),
        }
    }
}
