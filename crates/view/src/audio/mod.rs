//! Plays a world's sounds and tunes with kira.
//!
//! [`Audio`] decides what is heard, and how loudly. `clips` gets the samples ready, and `output` keeps a device open.

mod clips;
mod output;

pub use output::AudioOutput;

use crate::noise::noise;
use clips::{PendingTune, sound_data};
use glam::Vec2;
use kira::backend::Backend;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, DefaultBackend, Tween};
use std::collections::HashMap;
use std::time::Duration;
use wickmoor_quest::tables::{MusicId, SoundId, Tables};
use wickmoor_sim::{Cue, Event, World};

const CROSSFADE: Duration = Duration::from_millis(700);
/// A sound's loudness starts from this at the camera, and falls by the second number for each screen's width away.
/// It is never above 1, so that all that is near the middle of the screen is heard in full.
const LOUDNESS_AT_CAMERA: f32 = 1.4;
const LOUDNESS_LOST_PER_SCREEN: f32 = 1.5;
/// No sound is further than this to the left or the right, where 1 is one loudspeaker alone.
const MAX_PAN: f32 = 0.6;
/// Twice the usual 20, which squares the volume, so that the steps of a slider sound even.
const DECIBELS_PER_TENFOLD_VOLUME: f32 = 40.0;
/// This keeps the logarithm of silence finite.
const MIN_VOLUME: f32 = 1e-6;

/// How loud the player wants each kind of sound.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Volumes {
    /// The volume of tunes, from 0 to 1.
    pub music: f32,
    /// The volume of sound effects, from 0 to 1.
    pub effects: f32,
}

/// The reason that no sound device could be opened.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct AudioDeviceError(<DefaultBackend as Backend>::Error);

/// The player of a quest's sounds and tunes. The default has no device, and is always silent.
#[derive(Default)]
pub struct Audio {
    output: Option<AudioOutput<DefaultBackend>>,
    startup_error: Option<AudioDeviceError>,
    volumes: Volumes,
    sound_cache: HashMap<SoundId, StaticSoundData>,
    /// The key of the next sound's random change of pitch.
    sounds_played: i32,
    /// The tune that is playing, or is being made ready to.
    current_tune: Option<MusicId>,
    pending_tune: Option<PendingTune>,
    playing_tune: Option<StaticSoundHandle>,
}

/// How a sound is heard from where the camera is.
struct Placement {
    /// From 0 to 1. At 0 or below it is out of earshot.
    loudness: f32,
    /// Below 0 for the left, and above 0 for the right.
    pan: f32,
}

impl Placement {
    /// A sound that comes from nowhere in particular.
    const CENTRED: Placement = Placement { loudness: 1.0, pan: 0.0 };

    fn of(position: Vec2, camera: Vec2, view_width: f32) -> Placement {
        let offset_in_screens = (position - camera) / view_width;
        Placement {
            loudness: (LOUDNESS_AT_CAMERA - offset_in_screens.length() * LOUDNESS_LOST_PER_SCREEN).min(1.0),
            pan: offset_in_screens.x.clamp(-MAX_PAN, MAX_PAN),
        }
    }
}

impl Audio {
    /// Opens the system's sound device. If there is none, one that comes later is used.
    pub fn open() -> Audio {
        let mut audio = Audio::default();
        let first_manager = match open_manager() {
            Ok(manager) => Some(manager),
            Err(error) => {
                audio.startup_error = Some(error);
                None
            }
        };
        // Later attempts fail for the same reasons as the first, again and again, so they are not reported.
        audio.output = Some(AudioOutput::new(first_manager, || open_manager().ok()));
        audio
    }

    /// Why [`Audio::open`] found no device, if it found none.
    pub fn startup_error(&self) -> Option<&AudioDeviceError> {
        self.startup_error.as_ref()
    }

    /// Sets the volumes of what is played next, and of the tune that is playing.
    pub fn set_volumes(&mut self, volumes: Volumes) {
        if volumes == self.volumes {
            return;
        }
        self.volumes = volumes;
        if let Some(tune) = &mut self.playing_tune {
            tune.set_volume(decibels(volumes.music), Tween::default());
        }
    }

    /// Forgets the sounds and tunes, if an edit of the quest has changed any. Call it when the quest is replaced.
    pub fn reload(&mut self, old: &Tables, new: &Tables) {
        if old.music != new.music || old.sounds != new.sounds {
            self.reset();
        }
    }

    /// Stops the tune, and keeps nothing of the quest.
    pub fn reset(&mut self) {
        self.sound_cache.clear();
        self.stop_tune();
    }

    /// Plays the quest's sound for a cue, if it has one.
    pub fn play_cue(&mut self, tables: &Tables, cue: Cue) {
        if let Some(sound) = tables.sound_named(cue.sound_name()) {
            self.play_sound(tables, sound, &Placement::CENTRED);
        }
    }

    /// Plays one sound by itself.
    pub fn play_alone(&mut self, tables: &Tables, sound: SoundId) {
        self.play_sound(tables, sound, &Placement::CENTRED);
    }

    /// Plays the sounds of one tick's events. Each is played once, however many things made it.
    pub fn play_events(&mut self, world: &World, tables: &Tables, events: &[Event]) {
        let mut played = Vec::new();
        for event in events {
            let Some((sound, placement)) = sound_of(event, world, tables) else {
                continue;
            };
            if placement.loudness > 0.0 && !played.contains(&sound) {
                played.push(sound);
                self.play_sound(tables, sound, &placement);
            }
        }
    }

    /// Fades to the tune that should be playing, and looks after the device. Call it every frame.
    pub fn update_music(&mut self, tables: &Tables, tune: Option<MusicId>) {
        // A browser looks after its own devices.
        #[cfg(not(target_arch = "wasm32"))]
        if let Some(output) = &mut self.output
            && output.maintain(std::time::Instant::now())
        {
            // Nothing is playing on a new device, so the tune must be started again.
            self.stop_tune();
        }
        if self.output.as_mut().and_then(AudioOutput::manager).is_none() {
            return;
        }
        if tune != self.current_tune {
            self.stop_tune();
            self.current_tune = tune;
            self.pending_tune = tune.map(|id| PendingTune::start(tables[id].clone()));
        }
        if let Some(data) = self.pending_tune.as_mut().and_then(PendingTune::poll) {
            self.pending_tune = None;
            self.start_tune(&data);
        }
    }

    fn start_tune(&mut self, data: &StaticSoundData) {
        let Some(manager) = self.output.as_mut().and_then(AudioOutput::manager) else {
            return;
        };
        let looping = data.loop_region(..).volume(decibels(self.volumes.music)).fade_in_tween(crossfade());
        // This fails only if too many sounds are playing, and then the game goes on without its tune.
        self.playing_tune = manager.play(looping).ok();
    }

    fn stop_tune(&mut self) {
        self.current_tune = None;
        self.pending_tune = None;
        if let Some(mut tune) = self.playing_tune.take() {
            tune.stop(crossfade());
        }
    }

    fn play_sound(&mut self, tables: &Tables, sound: SoundId, placement: &Placement) {
        let Some(manager) = self.output.as_mut().and_then(AudioOutput::manager) else {
            return;
        };
        self.sounds_played = self.sounds_played.wrapping_add(1);
        let pitch = 1.0 + tables[sound].vary * (2.0 * noise([self.sounds_played, 0, 0]) - 1.0);
        let volume = decibels(self.volumes.effects * placement.loudness);
        let data = self.sound_cache.entry(sound).or_insert_with(|| sound_data(&tables[sound]));
        // This fails only if too many sounds are playing, and then one more would not be missed.
        let _ = manager.play(data.volume(volume).playback_rate(f64::from(pitch)).panning(placement.pan));
    }
}

fn open_manager() -> Result<AudioManager, AudioDeviceError> {
    AudioManager::new(AudioManagerSettings::default()).map_err(AudioDeviceError)
}

/// The sound that an event makes, if any, and how it is heard.
fn sound_of(event: &Event, world: &World, tables: &Tables) -> Option<(SoundId, Placement)> {
    match *event {
        Event::Cue(cue) => Some((tables.sound_named(cue.sound_name())?, Placement::CENTRED)),
        Event::Sound { sound, position: None } => Some((sound, Placement::CENTRED)),
        Event::Sound { sound, position: Some(position) } => {
            Some((sound, Placement::of(position, world.stage().camera, tables.style.view_size.x)))
        }
        _ => None,
    }
}

fn crossfade() -> Tween {
    Tween { duration: CROSSFADE, ..Tween::default() }
}

fn decibels(volume: f32) -> Decibels {
    let level = DECIBELS_PER_TENFOLD_VOLUME * volume.max(MIN_VOLUME).log10();
    Decibels(level.max(Decibels::SILENCE.0))
}
