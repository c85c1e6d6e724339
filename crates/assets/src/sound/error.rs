//! Why a sound file cannot be played.

/// A sound file that cannot be played. The message does not name the file.
#[derive(Debug, thiserror::Error)]
#[error("this cannot be played as WAV or Ogg Vorbis: {fault}")]
pub struct SoundError {
    /// What is wrong with the file.
    pub fault: SoundFault,
}

/// What is wrong with a sound file.
#[derive(Debug, thiserror::Error)]
pub enum SoundFault {
    /// The decoder refused it.
    #[error(transparent)]
    Refused(#[from] symphonia::core::errors::Error),
    /// The decoder panicked on it.
    #[error("it is damaged")]
    Damaged,
    /// It has no audio track, or no samples.
    #[error("it holds no sound")]
    Empty,
    /// Its sample rate is missing, or out of range.
    #[error("its rate is not from 1 to 96 kHz")]
    UnsupportedRate,
    /// It is longer than a sound or a tune may be.
    #[error("it lasts more than {max_seconds} seconds")]
    TooLong {
        /// The limit that it passed.
        max_seconds: f32,
    },
}
