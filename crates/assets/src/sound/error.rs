//! Why a sound file cannot be played.

use symphonia::core::errors::Error as DecoderError;
use wickmoor_quest::tables::{MAX_SOUND_SECONDS, MAX_TUNE_SECONDS};

/// The reason that a sound file cannot be played. The message does not name the file.
#[derive(Debug, thiserror::Error)]
pub enum SoundError {
    /// The file has no bytes.
    #[error("this file is empty")]
    NoBytes,
    /// It is of some other format, or has an encoding that there is no decoder for.
    #[error("this cannot be played, since it is not WAV (PCM or ADPCM), Ogg Vorbis or MP3; save it as one of those")]
    Unsupported,
    /// The decoder found a fault in it.
    #[error("this cannot be played, since it is damaged: {0}")]
    Refused(#[source] DecoderError),
    /// The decoder panicked on it.
    #[error("this cannot be played, since it is damaged")]
    Damaged,
    /// It has no audio track, or no samples.
    #[error("this cannot be played, since it holds no sound")]
    Empty,
    /// Its sample rate is missing, or out of range.
    #[error("this cannot be played, since its rate is not from 1 to 96 kHz")]
    UnsupportedRate,
    /// It is longer than a sound may be.
    #[error(
        "this lasts more than {MAX_SOUND_SECONDS} seconds, which is too long for a `sound`; shorten it, or declare it \
         as `music`, which may last {MAX_TUNE_SECONDS}"
    )]
    SoundTooLong,
    /// It is longer than a tune may be.
    #[error("this lasts more than {MAX_TUNE_SECONDS} seconds, which is too long for `music`; shorten it")]
    MusicTooLong,
}

impl From<DecoderError> for SoundError {
    fn from(error: DecoderError) -> SoundError {
        match error {
            DecoderError::Unsupported(_) => SoundError::Unsupported,
            error => SoundError::Refused(error),
        }
    }
}
