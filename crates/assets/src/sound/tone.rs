//! Synthesises sound effects from their tones. A tone is one wave that rises quickly and dies away.

use super::signal::{LowPassFilter, SAMPLES_PER_SECOND, amplify, fast_sine, mix_into, peak_level};
use wickmoor_quest::tables::{Sound, Tone, Wave};

/// A sound that would be louder than this is turned down.
const MAX_SOUND_LEVEL: f32 = 0.9;
/// Samples of silence after the last tone, so that rounding never brings its end round to the start.
const SPARE_SAMPLES: usize = 2;
const MIN_ATTACK_SECONDS: f32 = 0.001;
/// The phase wraps at a multiple of the period of every partial of the bell, so that none of them clicks.
const PHASE_WRAP_TURNS: f32 = 100.0;
/// Each stage of the filter is set above the cutoff that was asked for, since the two together fall off sooner.
const CUTOFF_ALLOWANCE: f32 = 1.5;

/// The seed and the steps of the linear congruential generator that makes noise.
const NOISE_SEED: u32 = 0x2545_f491;
const NOISE_MULTIPLIER: u32 = 1_664_525;
const NOISE_INCREMENT: u32 = 1_013_904_223;

/// Mixes a sound's tones into mono samples.
pub(super) fn synthesise_sound(sound: &Sound) -> Vec<f32> {
    let length_seconds = sound.tones.iter().map(|tone| tone.at + tone.length).fold(0.0, f32::max);
    let mut track = vec![0.0; (length_seconds * SAMPLES_PER_SECOND) as usize + SPARE_SAMPLES];
    for &tone in &sound.tones {
        mix_into(&mut track, tone.at, ToneSignal::new(tone));
    }
    let gain = sound.volume.clamp(0.0, MAX_SOUND_LEVEL / peak_level(&track));
    amplify(&mut track, gain);
    track
}

/// The samples of one tone.
pub(super) struct ToneSignal {
    tone: Tone,
    sample_count: usize,
    samples_made: usize,
    hertz: f32,
    /// What the pitch is multiplied by at each sample, so that it glides from the first pitch to the last.
    glide_per_sample: f32,
    phase_turns: f32,
    low_pass: LowPassFilter,
    noise_state: u32,
}

impl ToneSignal {
    pub(super) fn new(tone: Tone) -> ToneSignal {
        let sample_count = (tone.length * SAMPLES_PER_SECOND) as usize;
        ToneSignal {
            tone,
            sample_count,
            samples_made: 0,
            hertz: tone.from,
            glide_per_sample: (tone.to / tone.from).powf(1.0 / sample_count.max(1) as f32),
            phase_turns: 0.0,
            low_pass: LowPassFilter::default(),
            noise_state: NOISE_SEED,
        }
    }

    /// The level of the bare wave. `remaining` falls from 1 to 0 over the tone.
    fn wave_level(&mut self, remaining: f32) -> f32 {
        let turns = self.phase_turns;
        match self.tone.wave {
            Wave::Sine => fast_sine(turns),
            Wave::Triangle => 4.0 * (turns.fract() - 0.5).abs() - 1.0,
            // A clipped sine has softer corners than a true square.
            Wave::Square => (fast_sine(turns) * 5.0).clamp(-0.7, 0.7),
            Wave::Saw => 1.6 * turns.fract() - 0.8,
            Wave::Bell => {
                // A bell's partials are out of tune with it, and the higher die sooner.
                let partials = 0.25 * fast_sine(turns * 2.76) + 0.1 * remaining * fast_sine(turns * 5.4);
                0.65 * fast_sine(turns) + partials * remaining
            }
            Wave::Noise => self.noise_level(),
        }
    }

    /// White noise, filtered at the tone's pitch.
    fn noise_level(&mut self) -> f32 {
        self.noise_state = self.noise_state.wrapping_mul(NOISE_MULTIPLIER).wrapping_add(NOISE_INCREMENT);
        let white = self.noise_state as i32 as f32 / i32::MAX as f32;
        // The lower the cutoff, the less gets through, so dull noise is turned up.
        let make_up_gain = (SAMPLES_PER_SECOND / 6.0 / self.hertz).sqrt().clamp(1.0, 5.0);
        self.low_pass.filter(white, self.hertz) * make_up_gain
    }
}

impl Iterator for ToneSignal {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.samples_made == self.sample_count {
            return None;
        }
        let seconds = self.samples_made as f32 / SAMPLES_PER_SECOND;
        let remaining = 1.0 - self.samples_made as f32 / self.sample_count as f32;
        self.samples_made += 1;
        self.phase_turns = (self.phase_turns + self.hertz / SAMPLES_PER_SECOND) % PHASE_WRAP_TURNS;
        self.hertz *= self.glide_per_sample;

        let mut level = self.wave_level(remaining);
        if let Some(cutoff_hertz) = self.tone.cutoff
            && self.tone.wave != Wave::Noise
        {
            level = self.low_pass.filter(level, cutoff_hertz * CUTOFF_ALLOWANCE);
        }
        let risen = (seconds / self.tone.attack.max(MIN_ATTACK_SECONDS)).min(1.0);
        Some(level * self.tone.volume * risen * remaining * remaining)
    }
}
