//! Sprites, sounds and tunes. Lengths are SVG pixels unless said, times seconds, angles radians.

use super::Colour;
use glam::Vec2;
use std::sync::Arc;

pub const MAX_SOUND_SECONDS: f32 = 20.0;
pub const MAX_TUNE_SECONDS: f32 = 300.0;

/// A file that only the view can read.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Asset {
    pub path: String,
    /// Empty in a recording.
    pub bytes: Arc<[u8]>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sprite {
    pub name: String,
    pub file: Asset,
    /// Unless it is an SVG.
    pub sheet: Option<Sheet>,
    /// Tiles.
    pub shadow: f32,
    pub parts: Vec<Part>,
    pub lights: Vec<Light>,
}

/// Lengths are the picture's own pixels.
#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    pub frame: [Option<u32>; 2],
    pub scale: f32,
    pub feet: f32,
    pub runs: Vec<Frames>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Frames {
    pub pose: String,
    /// The first and the last, from 0.
    pub ends: [usize; 2],
    pub each: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    pub id: String,
    pub pivot: Vec2,
    pub unlit: bool,
    /// Empty for every pose.
    pub poses: Vec<String>,
    pub unless: Vec<String>,
    pub motions: Vec<PartMotion>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PartMotion {
    pub sway: Sway,
    pub period: f32,
    pub phase: f32,
    pub poses: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sway {
    Swing(f32),
    Slide(Vec2),
    Pulse(f32),
    Spin(f32),
    Flicker(f32),
    Frame { index: u32, of: u32 },
    Hold { angle: f32, offset: Vec2, scale: f32 },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Light {
    pub colour: Colour,
    /// Tiles, as is `glow`.
    pub radius: f32,
    pub glow: f32,
    pub at: Vec2,
    pub flicker: f32,
    pub poses: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sound {
    pub name: String,
    pub volume: f32,
    pub vary: f32,
    pub tones: Vec<Tone>,
    pub file: Option<Asset>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tone {
    pub wave: Wave,
    /// Hertz, as are `to` and `cutoff`.
    pub from: f32,
    pub to: f32,
    pub cutoff: Option<f32>,
    pub at: f32,
    pub length: f32,
    pub attack: f32,
    pub volume: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wave {
    Sine,
    Triangle,
    Square,
    Saw,
    Noise,
    Bell,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Music {
    pub name: String,
    pub seconds: f32,
    pub beat: f32,
    pub echo: f32,
    pub notes: Vec<Note>,
    pub file: Option<Asset>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    pub instrument: Instrument,
    /// Semitones; middle C is 60.
    pub key: i32,
    pub at: f32,
    pub length: f32,
    pub volume: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instrument {
    Flute,
    Pluck,
    Bell,
    Pad,
    Brass,
    Bass,
    Drum,
}
