//! Gets sounds and tunes ready for kira to play.

use kira::Frame;
use kira::sound::static_sound::{StaticSoundData, StaticSoundSettings};
use std::sync::mpsc::{Receiver, channel};
use wickmoor_assets::{Clip, SAMPLE_RATE, SoundError, StereoSample, TuneSynthesiser, music_clip, sound_clip};
use wickmoor_quest::tables::{Music, Sound};

/// How many seconds of notes a browser synthesises in each frame. They take a few milliseconds.
const NOTE_SECONDS_PER_FRAME: f32 = 8.0;
/// The length of the silence that is played, or looped, in place of a damaged file.
const SILENCE_SAMPLES: usize = 1024;

/// Decodes or synthesises a sound effect.
pub(super) fn sound_data(sound: &Sound) -> StaticSoundData {
    playable_or_silent(sound_clip(sound))
}

/// A tune that is being made ready. That takes a moment, and the game does not wait for it.
pub(super) enum PendingTune {
    /// Another thread is decoding or synthesising it.
    OnThread(Receiver<StaticSoundData>),
    /// There are no threads, so it is synthesised a little at each poll.
    InSlices(TuneSynthesiser),
    /// There are no threads, and its file is decoded whole at the first poll.
    File(Music),
}

impl PendingTune {
    pub(super) fn start(music: Music) -> PendingTune {
        let has_threads = !cfg!(target_arch = "wasm32");
        if has_threads {
            let (sender, receiver) = channel();
            std::thread::spawn(move || {
                // This fails only if another tune has been asked for meanwhile, and this one is not wanted.
                let _ = sender.send(playable_or_silent(music_clip(&music)));
            });
            PendingTune::OnThread(receiver)
        } else if music.file.is_some() {
            PendingTune::File(music)
        } else {
            PendingTune::InSlices(TuneSynthesiser::new(music))
        }
    }

    /// The tune, once it is ready. Call it each frame until then.
    pub(super) fn poll(&mut self) -> Option<StaticSoundData> {
        match self {
            // If the thread has panicked, which it will have said, the tune never comes.
            PendingTune::OnThread(receiver) => receiver.try_recv().ok(),
            PendingTune::InSlices(synthesiser) => synthesiser.advance(NOTE_SECONDS_PER_FRAME).map(playable),
            PendingTune::File(music) => Some(playable_or_silent(music_clip(music))),
        }
    }
}

/// A damaged file is played as silence. Checking the quest is what reports it.
fn playable_or_silent(decoded: Result<Clip, SoundError>) -> StaticSoundData {
    match decoded {
        Ok(clip) => playable(clip),
        Err(_) => {
            let samples = vec![StereoSample { left: 0.0, right: 0.0 }; SILENCE_SAMPLES];
            playable(Clip { sample_rate: SAMPLE_RATE, samples })
        }
    }
}

fn playable(clip: Clip) -> StaticSoundData {
    let frames = clip.samples.iter().map(|sample| Frame::new(sample.left, sample.right)).collect();
    StaticSoundData { sample_rate: clip.sample_rate, frames, settings: StaticSoundSettings::default(), slice: None }
}
