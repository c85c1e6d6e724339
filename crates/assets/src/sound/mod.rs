//! Turns sounds and tunes into samples.
//!
//! One that names a file is decoded by `file`. One that is written as text is synthesised: a sound by `tone`, and a
//! tune by `tune`, whose notes `instrument` plays. Either way the result is a [`Clip`].

mod clip;
mod error;
mod file;
mod instrument;
mod resample;
mod signal;
mod streamed_wav;
mod tone;
mod tune;

pub use clip::{Clip, StereoSample};
pub use error::SoundError;
pub(crate) use file::decode_file;
pub use signal::SAMPLE_RATE;
pub use tune::TuneSynthesiser;

use wickmoor_quest::tables::{MAX_SOUND_SECONDS, MAX_TUNE_SECONDS, Music, Sound};

/// Decodes or synthesises a sound effect, at the volume that the quest gives it.
pub fn sound_clip(sound: &Sound) -> Result<Clip, SoundError> {
    let Some(file) = &sound.file else {
        return Ok(Clip::from_mono(&tone::synthesise_sound(sound)));
    };
    let mut clip = decode_file(file, MAX_SOUND_SECONDS)?;
    clip.amplify(sound.volume.clamp(0.0, 1.0));
    Ok(clip)
}

/// Decodes or synthesises one round of a tune.
pub fn music_clip(music: &Music) -> Result<Clip, SoundError> {
    match &music.file {
        Some(file) => decode_file(file, MAX_TUNE_SECONDS),
        None => Ok(TuneSynthesiser::new(music.clone()).finish()),
    }
}

/// A sound effect as mono samples at [`SAMPLE_RATE`].
pub fn render_sound(sound: &Sound) -> Result<Vec<f32>, SoundError> {
    Ok(sound_clip(sound)?.to_mono())
}

/// One round of a tune as mono samples at [`SAMPLE_RATE`].
pub fn render_music(music: &Music) -> Result<Vec<f32>, SoundError> {
    Ok(music_clip(music)?.to_mono())
}
