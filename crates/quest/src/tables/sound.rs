//! Sound effects and tunes, as recipes for the synthesiser or as files.

use super::Asset;

/// The length of the longest sound effect.
pub const MAX_SOUND_SECONDS: f32 = 20.0;
/// The length of the longest tune.
pub const MAX_TUNE_SECONDS: f32 = 300.0;

/// A sound effect.
#[derive(Clone, Debug, PartialEq)]
pub struct Sound {
    /// Its name in the quest.
    pub name: String,
    /// Its volume, from 0 to 1.
    pub volume: f32,
    /// The share by which its pitch varies each time.
    pub vary: f32,
    /// The tones that it is made of.
    pub tones: Vec<Tone>,
    /// The file that it is read from, in place of tones.
    pub file: Option<Asset>,
}

/// One wave that rises quickly and dies away.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tone {
    /// Its shape.
    pub wave: Wave,
    /// The pitch that it starts at, in hertz.
    pub from: f32,
    /// The pitch that it glides to, in hertz.
    pub to: f32,
    /// The pitch above which it is softened, in hertz.
    pub cutoff: Option<f32>,
    /// The time at which it starts.
    pub at: f32,
    /// The time for which it lasts.
    pub length: f32,
    /// The time that it takes to rise.
    pub attack: f32,
    /// Its volume, from 0 to 1.
    pub volume: f32,
}

/// The shape of a tone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wave {
    /// A pure tone.
    Sine,
    /// A triangle wave.
    Triangle,
    /// A square wave.
    Square,
    /// A sawtooth wave.
    Saw,
    /// A hiss.
    Noise,
    /// A ringing tone.
    Bell,
}

/// A looping tune.
#[derive(Clone, Debug, PartialEq)]
pub struct Music {
    /// Its name in the quest.
    pub name: String,
    /// The length of one round of its notes.
    pub seconds: f32,
    /// The length of a beat.
    pub beat_seconds: f32,
    /// The share of it that comes back as an echo.
    pub echo: f32,
    /// The notes of all its voices.
    pub notes: Vec<Note>,
    /// The file that it is read from, in place of notes.
    pub file: Option<Asset>,
}

/// One note of a tune.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    /// What plays it.
    pub instrument: Instrument,
    /// Its pitch in semitones, where middle C is 60.
    pub key: i32,
    /// The time at which it starts.
    pub at: f32,
    /// The time for which it lasts.
    pub length: f32,
    /// Its volume, from 0 to 1.
    pub volume: f32,
}

/// A voice of the synthesiser.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instrument {
    /// A flute.
    Flute,
    /// A plucked string.
    Pluck,
    /// A bell.
    Bell,
    /// A soft, held sound.
    Pad,
    /// A brass instrument.
    Brass,
    /// A bass.
    Bass,
    /// A drum kit, in which the key chooses the drum.
    Drum,
}
