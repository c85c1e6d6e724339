//! What each instrument sounds like. A drum plays tones, and every other instrument is a sum of sines.

use super::signal::{SAMPLES_PER_SECOND, fast_sine, mix_into};
use super::tone::ToneSignal;
use wickmoor_quest::tables::{Instrument, Note, Tone, Wave};

/// The key of the A above middle C, and its pitch.
const CONCERT_A_KEY: i32 = 69;
const CONCERT_A_HERTZ: f32 = 440.0;
const KEYS_PER_OCTAVE: f32 = 12.0;
/// The share of its written length for which a note is held, before it fades.
const HELD_SHARE: f32 = 0.95;
const VIBRATO_HERTZ: f32 = 5.2;
/// How quickly vibrato sets in, as a share of its depth each second.
const VIBRATO_ONSET_PER_SECOND: f32 = 3.0;
/// The phase wraps at a multiple of the period of every harmonic, so that none of them clicks.
const PHASE_WRAP_TURNS: f32 = 200.0;
const DRUM_ATTACK_SECONDS: f32 = 0.002;

/// The sound of an instrument that has a pitch.
struct Timbre {
    attack_seconds: f32,
    /// The share of its level that is left after a second.
    sustain: f32,
    release_seconds: f32,
    /// How far the pitch wavers, as a share of it.
    vibrato: f32,
    harmonics: &'static [Harmonic],
}

/// One sine of a timbre.
struct Harmonic {
    /// Its pitch, as a multiple of the note's.
    multiple: f32,
    level: f32,
}

const fn harmonic(multiple: f32, level: f32) -> Harmonic {
    Harmonic { multiple, level }
}

const FLUTE: Timbre = Timbre {
    attack_seconds: 0.05,
    sustain: 0.75,
    release_seconds: 0.12,
    vibrato: 0.004,
    harmonics: &[harmonic(1.0, 0.8), harmonic(2.0, 0.18), harmonic(3.0, 0.07)],
};

const PLUCK: Timbre = Timbre {
    attack_seconds: 0.003,
    sustain: 0.02,
    release_seconds: 0.25,
    vibrato: 0.0,
    harmonics: &[harmonic(1.0, 0.8), harmonic(2.0, 0.35), harmonic(3.0, 0.2), harmonic(4.0, 0.08)],
};

const BELL: Timbre = Timbre {
    attack_seconds: 0.003,
    sustain: 0.1,
    release_seconds: 0.9,
    vibrato: 0.0,
    harmonics: &[harmonic(1.0, 0.75), harmonic(2.0, 0.12), harmonic(4.0, 0.2), harmonic(5.4, 0.05)],
};

const PAD: Timbre = Timbre {
    attack_seconds: 0.3,
    sustain: 0.95,
    release_seconds: 0.5,
    vibrato: 0.0,
    harmonics: &[harmonic(1.0, 0.3), harmonic(1.005, 0.2), harmonic(2.0, 0.08)],
};

const BRASS: Timbre = Timbre {
    attack_seconds: 0.04,
    sustain: 0.7,
    release_seconds: 0.1,
    vibrato: 0.004,
    harmonics: &[
        harmonic(1.0, 0.5),
        harmonic(2.0, 0.35),
        harmonic(3.0, 0.25),
        harmonic(4.0, 0.14),
        harmonic(5.0, 0.07),
    ],
};

const BASS: Timbre = Timbre {
    attack_seconds: 0.008,
    sustain: 0.35,
    release_seconds: 0.08,
    vibrato: 0.0,
    harmonics: &[harmonic(1.0, 0.85), harmonic(2.0, 0.3), harmonic(3.0, 0.1)],
};

/// One piece of the drum kit: a short tone that falls in pitch.
struct Drum {
    wave: Wave,
    from_hertz: f32,
    to_hertz: f32,
    seconds: f32,
    level: f32,
}

const KICK: Drum = Drum { wave: Wave::Sine, from_hertz: 130.0, to_hertz: 42.0, seconds: 0.22, level: 1.2 };
const TOM: Drum = Drum { wave: Wave::Sine, from_hertz: 210.0, to_hertz: 95.0, seconds: 0.25, level: 0.8 };
const SNARE: Drum = Drum { wave: Wave::Noise, from_hertz: 5000.0, to_hertz: 1200.0, seconds: 0.16, level: 0.8 };
const SHAKER: Drum = Drum { wave: Wave::Noise, from_hertz: 12_000.0, to_hertz: 9000.0, seconds: 0.06, level: 0.35 };

/// Adds one note to a track, at the note's own time.
pub(super) fn play_note(track: &mut [f32], note: &Note) {
    let timbre = match note.instrument {
        Instrument::Drum => return mix_into(track, note.at, drum_signal(note)),
        Instrument::Flute => &FLUTE,
        Instrument::Pluck => &PLUCK,
        Instrument::Bell => &BELL,
        Instrument::Pad => &PAD,
        Instrument::Brass => &BRASS,
        Instrument::Bass => &BASS,
    };
    mix_into(track, note.at, PitchedSignal::new(note, timbre));
}

/// The note's octave chooses the drum.
fn drum_signal(note: &Note) -> ToneSignal {
    let drum = match note.key {
        ..42 => KICK,
        42..54 => TOM,
        54..66 => SNARE,
        _ => SHAKER,
    };
    ToneSignal::new(Tone {
        wave: drum.wave,
        from: drum.from_hertz,
        to: drum.to_hertz,
        cutoff: None,
        at: 0.0,
        length: drum.seconds,
        attack: DRUM_ATTACK_SECONDS,
        volume: drum.level * note.volume,
    })
}

/// The samples of one note that has a pitch.
struct PitchedSignal {
    timbre: &'static Timbre,
    turns_per_sample: f32,
    /// How long it sounds, with its fading.
    length_seconds: f32,
    sample_count: usize,
    samples_made: usize,
    phase_turns: f32,
    level: f32,
    /// What the level is multiplied by at each sample.
    decay_per_sample: f32,
}

impl PitchedSignal {
    fn new(note: &Note, timbre: &'static Timbre) -> PitchedSignal {
        let hertz = CONCERT_A_HERTZ * 2f32.powf((note.key - CONCERT_A_KEY) as f32 / KEYS_PER_OCTAVE);
        let length_seconds = note.length * HELD_SHARE + timbre.release_seconds;
        PitchedSignal {
            timbre,
            turns_per_sample: hertz / SAMPLES_PER_SECOND,
            length_seconds,
            sample_count: (length_seconds * SAMPLES_PER_SECOND) as usize,
            samples_made: 0,
            phase_turns: 0.0,
            level: note.volume,
            decay_per_sample: timbre.sustain.powf(1.0 / SAMPLES_PER_SECOND),
        }
    }
}

impl Iterator for PitchedSignal {
    type Item = f32;

    #[inline]
    fn next(&mut self) -> Option<f32> {
        if self.samples_made == self.sample_count {
            return None;
        }
        let timbre = self.timbre;
        let seconds = self.samples_made as f32 / SAMPLES_PER_SECOND;
        self.samples_made += 1;

        let onset = (seconds * VIBRATO_ONSET_PER_SECOND).min(1.0);
        let waver = timbre.vibrato * fast_sine(seconds * VIBRATO_HERTZ) * onset;
        self.phase_turns += self.turns_per_sample * (1.0 + waver);
        if self.phase_turns >= PHASE_WRAP_TURNS {
            self.phase_turns -= PHASE_WRAP_TURNS;
        }
        self.level *= self.decay_per_sample;

        let mut wave = 0.0;
        for harmonic in timbre.harmonics {
            wave += fast_sine(self.phase_turns * harmonic.multiple) * harmonic.level;
        }
        let risen = (seconds / timbre.attack_seconds).min(1.0);
        let unfaded = ((self.length_seconds - seconds) / timbre.release_seconds).min(1.0);
        Some(wave * self.level * risen * unfaded)
    }
}
