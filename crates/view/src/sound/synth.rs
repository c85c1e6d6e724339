//! Sounds and tunes from their text definitions.

use std::f32::consts::TAU;
use wickmoor_quest::tables::{Instrument, Music, Note, Sound, Tone, Wave};

pub const SAMPLE_RATE: u32 = 32_000;
const RATE: f32 = SAMPLE_RATE as f32;
const SOUND_PEAK: f32 = 0.9;
const MUSIC_PEAK: f32 = 0.7;

/// A sine of `turns`, close enough for the ear and several times quicker.
fn sine(turns: f32) -> f32 {
    let x = 1.0 - 2.0 * (turns - (turns as i32) as f32);
    let rough = 4.0 * x * (1.0 - x.abs());
    rough * (0.775 + 0.225 * rough.abs())
}

/// Two gentle poles.
#[derive(Default)]
struct LowPass(f32, f32);

impl LowPass {
    fn pass(&mut self, sample: f32, hertz: f32) -> f32 {
        let step = hertz * TAU / RATE;
        self.0 += (sample - self.0) * step / (1.0 + step);
        self.1 += (self.0 - self.1) * step / (1.0 + step);
        self.1
    }
}

fn tone(tone: Tone) -> impl Iterator<Item = f32> {
    let count = (tone.length * RATE) as usize;
    let glide = (tone.to / tone.from).powf(1.0 / count.max(1) as f32);
    let (mut hertz, mut turns, mut filter, mut hiss) = (tone.from, 0f32, LowPass::default(), 0x2545_f491u32);
    (0..count).map(move |n| {
        let (time, spent) = (n as f32 / RATE, n as f32 / count as f32);
        // Wrapped at a multiple of every partial's period, so that none of them clicks.
        turns = (turns + hertz / RATE) % 100.0;
        hertz *= glide;
        let sample = match tone.wave {
            Wave::Sine => sine(turns),
            Wave::Triangle => 4.0 * (turns.fract() - 0.5).abs() - 1.0,
            Wave::Square => (sine(turns) * 5.0).clamp(-0.7, 0.7),
            Wave::Saw => 1.6 * turns.fract() - 0.8,
            Wave::Bell => {
                0.65 * sine(turns)
                    + (0.25 * sine(turns * 2.76) + 0.1 * (1.0 - spent) * sine(turns * 5.4)) * (1.0 - spent)
            }
            Wave::Noise => {
                hiss = hiss.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                filter.pass(hiss as i32 as f32 / i32::MAX as f32, hertz) * (RATE / 6.0 / hertz).sqrt().clamp(1.0, 5.0)
            }
        };
        let soft =
            tone.cutoff.filter(|_| tone.wave != Wave::Noise).map_or(sample, |cutoff| filter.pass(sample, cutoff * 1.5));
        soft * tone.volume * (time / tone.attack.max(0.001)).min(1.0) * (1.0 - spent) * (1.0 - spent)
    })
}

/// Adds `samples` from `at` seconds on. What runs past the end comes round to the start, so a tune loops cleanly.
fn mix(into: &mut [f32], at: f32, samples: impl Iterator<Item = f32>) {
    let mut n = (at * RATE) as usize % into.len();
    for sample in samples {
        into[n] += sample;
        n = if n + 1 < into.len() { n + 1 } else { 0 };
    }
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(1e-6, |peak, sample| sample.abs().max(peak))
}

pub(super) fn render_sound(sound: &Sound) -> Vec<f32> {
    let seconds = sound.tones.iter().map(|tone| tone.at + tone.length).fold(0.0, f32::max);
    let mut samples = vec![0.0; (seconds * RATE) as usize + 2];
    sound.tones.iter().for_each(|&it| mix(&mut samples, it.at, tone(it)));
    let gain = sound.volume.clamp(0.0, SOUND_PEAK / peak(&samples));
    samples.iter().map(|sample| sample * gain).collect()
}

fn drum(note: &Note) -> impl Iterator<Item = f32> {
    let (wave, from, to, length, volume) = match note.key {
        ..42 => (Wave::Sine, 130.0, 42.0, 0.22, 1.2),
        42..54 => (Wave::Sine, 210.0, 95.0, 0.25, 0.8),
        54..66 => (Wave::Noise, 5000.0, 1200.0, 0.16, 0.8),
        _ => (Wave::Noise, 12_000.0, 9000.0, 0.06, 0.35),
    };
    tone(Tone { wave, from, to, cutoff: None, at: 0.0, length, attack: 0.002, volume: volume * note.volume })
}

fn pitched(note: &Note) -> impl Iterator<Item = f32> {
    // Seconds to rise, the share of its level that is left after a second, seconds to fade, and its harmonics.
    let (attack, sustain, release, harmonics): (f32, f32, f32, &[(f32, f32)]) = match note.instrument {
        Instrument::Flute => (0.05, 0.75, 0.12, &[(1.0, 0.8), (2.0, 0.18), (3.0, 0.07)]),
        Instrument::Pluck => (0.003, 0.02, 0.25, &[(1.0, 0.8), (2.0, 0.35), (3.0, 0.2), (4.0, 0.08)]),
        Instrument::Bell => (0.003, 0.1, 0.9, &[(1.0, 0.75), (2.0, 0.12), (4.0, 0.2), (5.4, 0.05)]),
        Instrument::Pad => (0.3, 0.95, 0.5, &[(1.0, 0.3), (1.005, 0.2), (2.0, 0.08)]),
        Instrument::Brass => (0.04, 0.7, 0.1, &[(1.0, 0.5), (2.0, 0.35), (3.0, 0.25), (4.0, 0.14), (5.0, 0.07)]),
        Instrument::Bass | Instrument::Drum => (0.008, 0.35, 0.08, &[(1.0, 0.85), (2.0, 0.3), (3.0, 0.1)]),
    };
    let hertz = 440.0 * 2f32.powf((note.key - 69) as f32 / 12.0);
    let vibrato = if matches!(note.instrument, Instrument::Flute | Instrument::Brass) { 0.004 } else { 0.0 };
    let (held, decay) = (note.length * 0.95, sustain.powf(1.0 / RATE));
    let (mut turns, mut level) = (0f32, note.volume);
    (0..((held + release) * RATE) as usize).map(move |n| {
        let time = n as f32 / RATE;
        turns += hertz / RATE * (1.0 + vibrato * sine(time * 5.2) * (time * 3.0).min(1.0));
        turns -= if turns >= 200.0 { 200.0 } else { 0.0 };
        level *= decay;
        let sample: f32 = harmonics.iter().map(|&(multiple, share)| sine(turns * multiple) * share).sum();
        sample * level * (time / attack).min(1.0) * ((held + release - time) / release).min(1.0)
    })
}

/// One round of a tune, made some notes at a time.
pub(super) struct Performance {
    music: Music,
    dry: Vec<f32>,
    played: usize,
}

impl Performance {
    pub(super) fn of(music: Music) -> Performance {
        Performance { dry: vec![0.0; ((music.seconds * RATE) as usize).max(1)], music, played: 0 }
    }

    /// Adds about this many seconds of notes. Once none is left, gives the tune at a standard level.
    pub(super) fn play_on(&mut self, mut seconds: f32) -> Option<Vec<f32>> {
        let Performance { music, dry, played } = self;
        for note in &music.notes[*played..] {
            if seconds <= 0.0 {
                return None;
            }
            match note.instrument {
                Instrument::Drum => mix(dry, note.at, drum(note)),
                _ => mix(dry, note.at, pitched(note)),
            }
            // Each rings on for a while.
            (seconds, *played) = (seconds - note.length - 0.3, *played + 1);
        }
        let mut samples = dry.clone();
        for repeat in 1..=3 {
            let gain = music.echo.powi(repeat);
            mix(&mut samples, music.beat * 0.75 * repeat as f32, dry.iter().map(|sample| sample * gain));
        }
        let gain = MUSIC_PEAK / peak(&samples);
        Some(samples.iter().map(|sample| sample * gain).collect())
    }
}
