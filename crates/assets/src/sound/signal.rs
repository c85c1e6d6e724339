//! The synthesiser's building blocks. A phase is counted in turns, so that a wave repeats at each whole number.

use std::f32::consts::TAU;

/// How many samples make a second of synthesised sound.
pub const SAMPLE_RATE: u32 = 32_000;
/// [`SAMPLE_RATE`], for arithmetic.
pub(super) const SAMPLES_PER_SECOND: f32 = SAMPLE_RATE as f32;
/// The least that [`peak_level`] gives, so that silence can be divided by.
const MIN_PEAK_LEVEL: f32 = 1e-6;

/// The sine of a phase that is not negative. It is close enough for the ear, and several times quicker than `sin`.
#[inline]
pub(super) fn fast_sine(turns: f32) -> f32 {
    let fraction = turns - (turns as i32) as f32;
    let ramp = 1.0 - 2.0 * fraction;
    let parabola = 4.0 * ramp * (1.0 - ramp.abs());
    // Blending the parabola with its own square brings it to within a thousandth of a sine.
    parabola * (0.775 + 0.225 * parabola.abs())
}

/// A gentle low-pass filter: two one-pole stages, one after the other.
#[derive(Default)]
pub(super) struct LowPassFilter {
    first_stage: f32,
    second_stage: f32,
}

impl LowPassFilter {
    /// Takes the next sample, and gives it with what lies above the cutoff softened.
    pub(super) fn filter(&mut self, level: f32, cutoff_hertz: f32) -> f32 {
        let step = cutoff_hertz * TAU / SAMPLES_PER_SECOND;
        self.first_stage += (level - self.first_stage) * step / (1.0 + step);
        self.second_stage += (self.first_stage - self.second_stage) * step / (1.0 + step);
        self.second_stage
    }
}

/// Adds a signal to a track, from `start_seconds` on.
///
/// What runs past the track's end comes round to its start, so that a tune loops cleanly.
pub(super) fn mix_into(track: &mut [f32], start_seconds: f32, signal: impl Iterator<Item = f32>) {
    let mut index = (start_seconds * SAMPLES_PER_SECOND) as usize % track.len();
    for level in signal {
        track[index] += level;
        index += 1;
        if index == track.len() {
            index = 0;
        }
    }
}

/// The loudest level in a track.
pub(super) fn peak_level(track: &[f32]) -> f32 {
    track.iter().fold(MIN_PEAK_LEVEL, |peak, level| level.abs().max(peak))
}

pub(super) fn amplify(track: &mut [f32], gain: f32) {
    for level in track {
        *level *= gain;
    }
}
