//! Plays a world's sounds and tunes.

mod file;
mod output;
mod synth;

pub(crate) use file::decode;
pub use output::Output;
pub use synth::SAMPLE_RATE;

use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, DefaultBackend, Tween};
use std::collections::HashMap;
use std::sync::mpsc::channel;
use std::time::Duration;
use synth::Performance;
use wickmoor_quest::tables::{MAX_SOUND_SECONDS, MAX_TUNE_SECONDS, Music, MusicId, Sound, SoundId, Tables};
use wickmoor_sim::state::{Cue, SCREEN};
use wickmoor_sim::{Event, World};

const CROSSFADE: Duration = Duration::from_millis(700);
/// Seconds of notes, which take a few milliseconds to make.
const NOTES_A_FRAME: f32 = 8.0;

/// Each from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Volumes {
    pub music: f32,
    pub effects: f32,
}

/// The default is silent.
#[derive(Default)]
pub struct Audio {
    output: Option<Output<DefaultBackend>>,
    volumes: Volumes,
    sounds: HashMap<SoundId, StaticSoundData>,
    played: i32,
    tune: Option<MusicId>,
    /// A tune takes a moment to synthesise, and the game does not wait for it.
    coming: Option<Coming>,
    playing: Option<StaticSoundHandle>,
}

fn data(samples: &[f32]) -> StaticSoundData {
    let frames = samples.iter().map(|&sample| kira::Frame::from_mono(sample)).collect();
    StaticSoundData { sample_rate: SAMPLE_RATE, frames, settings: Default::default(), slice: None }
}

/// A damaged file is silent; `check` names it.
fn sound_data(sound: &Sound) -> StaticSoundData {
    let Some(file) = &sound.file else { return data(&synth::render_sound(sound)) };
    let whole = decode(file, MAX_SOUND_SECONDS).unwrap_or_else(|_| data(&[0.0]));
    StaticSoundData {
        frames: whole.frames.iter().map(|&frame| frame * sound.volume.clamp(0.0, 1.0)).collect(),
        ..whole
    }
}

fn music_data(music: &Music) -> StaticSoundData {
    match &music.file {
        Some(file) => decode(file, MAX_TUNE_SECONDS).unwrap_or_else(|_| data(&[0.0; 1024])),
        None => data(&Performance::of(music.clone()).play_on(f32::INFINITY).unwrap_or_default()),
    }
}

/// Asked each frame, until it gives the tune.
type Coming = Box<dyn FnMut() -> Option<StaticSoundData>>;

/// On another thread or, in a browser, which has none, a little in each frame.
fn prepare(music: Music) -> Coming {
    if !cfg!(target_arch = "wasm32") {
        let (done, coming) = channel();
        std::thread::spawn(move || drop(done.send(music_data(&music))));
        Box::new(move || coming.try_recv().ok())
    } else if music.file.is_some() {
        Box::new(move || Some(music_data(&music)))
    } else {
        let mut performance = Performance::of(music);
        Box::new(move || performance.play_on(NOTES_A_FRAME).map(|samples| data(&samples)))
    }
}

fn mono(data: StaticSoundData) -> Vec<f32> {
    let (from, to) = (u64::from(data.sample_rate), u64::from(SAMPLE_RATE));
    (0..data.frames.len() as u64 * to / from).map(|n| data.frames[(n * from / to) as usize].as_mono().left).collect()
}

/// Mono, at `SAMPLE_RATE`.
pub fn render_sound(sound: &Sound) -> Vec<f32> {
    mono(sound_data(sound))
}

pub fn render_music(music: &Music) -> Vec<f32> {
    mono(music_data(music))
}

/// Squared, so that a slider's steps sound even.
fn decibels(volume: f32) -> Decibels {
    Decibels((40.0 * volume.max(1e-6).log10()).max(Decibels::SILENCE.0))
}

impl Audio {
    /// With the reason, if there is no device to be heard on yet. One that comes later is used.
    pub fn open() -> (Audio, Option<String>) {
        let first = AudioManager::new(AudioManagerSettings::default());
        let trouble = first.as_ref().err().map(ToString::to_string);
        let output = Output::new(first.ok(), || AudioManager::new(AudioManagerSettings::default()).ok());
        (Audio { output: Some(output), ..Audio::default() }, trouble)
    }

    pub fn set_volumes(&mut self, volumes: Volumes) {
        if std::mem::replace(&mut self.volumes, volumes) != volumes {
            self.playing.iter_mut().for_each(|tune| tune.set_volume(decibels(volumes.music), Tween::default()));
        }
    }

    /// Call when the quest is exchanged for an edit of it.
    pub fn reload(&mut self, old: &Tables, new: &Tables) {
        if old.music != new.music || old.sounds != new.sounds {
            self.forget();
        }
    }

    /// Falls silent, and keeps nothing of the quest.
    pub fn forget(&mut self) {
        self.sounds.clear();
        self.keep_playing(&Tables::default(), None);
    }

    pub fn cue(&mut self, q: &Tables, cue: Cue) {
        q.sound_named(cue.sound_name()).into_iter().for_each(|id| self.play(q, id, 1.0, 0.0));
    }

    /// Plays one tick's sounds, each once however many made it.
    pub fn hear(&mut self, world: &World, q: &Tables, events: &[Event]) {
        let mut heard = Vec::new();
        for event in events {
            let (id, at) = match *event {
                Event::Cue(cue) => (q.sound_named(cue.sound_name()), None),
                Event::Sound(id, at) => (Some(id), at),
                _ => continue,
            };
            let offset = at.map(|at| (at - world.stage().camera) / SCREEN.x).unwrap_or_default();
            let nearness = (1.4 - offset.length() * 1.5).min(1.0);
            if let Some(id) = id.filter(|id| nearness > 0.0 && !heard.contains(id)) {
                heard.push(id);
                self.play(q, id, nearness, offset.x.clamp(-0.6, 0.6));
            }
        }
    }

    fn play(&mut self, q: &Tables, id: SoundId, nearness: f32, pan: f32) {
        let Some(manager) = self.output.as_mut().and_then(Output::manager) else { return };
        self.played = self.played.wrapping_add(1);
        let pitch = 1.0 + q[id].vary * (2.0 * crate::noise([self.played, 0, 0]) - 1.0);
        let sound = self.sounds.entry(id).or_insert_with(|| sound_data(&q[id]));
        // This fails only when too many are playing, and then one more would not be missed.
        let _ = manager
            .play(sound.volume(decibels(self.volumes.effects * nearness)).playback_rate(f64::from(pitch)).panning(pan));
    }

    /// Call every frame with the tune that should be playing.
    pub fn keep_playing(&mut self, q: &Tables, tune: Option<MusicId>) {
        // A browser looks after its own devices.
        #[cfg(not(target_arch = "wasm32"))]
        if self.output.as_mut().is_some_and(|output| output.tend(std::time::Instant::now())) {
            self.tune = None;
            self.coming = None;
        }
        let Some(manager) = self.output.as_mut().and_then(Output::manager) else { return };
        let fade = Tween { duration: CROSSFADE, ..Tween::default() };
        if std::mem::replace(&mut self.tune, tune) != tune {
            self.playing.take().into_iter().for_each(|mut old| old.stop(fade));
            self.coming = tune.map(|id| prepare(q[id].clone()));
        }
        if let Some(tune) = self.coming.as_mut().and_then(|coming| coming()) {
            self.coming = None;
            self.playing =
                manager.play(tune.loop_region(..).volume(decibels(self.volumes.music)).fade_in_tween(fade)).ok();
        }
    }
}
