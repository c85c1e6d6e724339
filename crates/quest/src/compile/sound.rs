//! Sound effects and tunes.

use super::compiler::Compiler;
use crate::diagnostic::Code;
use crate::line::{Argument, Line};
use crate::paths::SOUND_EXTENSIONS;
use crate::tables::{Asset, MAX_SOUND_SECONDS, MAX_TUNE_SECONDS, Music, Note, Sound, Tone};
use crate::words::kinds::Plain;
use crate::words::{music, sound, top, voice};
use wickmoor_syntax::clip;

const MAX_NOTES: usize = 20_000;
const SECONDS_PER_MINUTE: f32 = 60.0;
/// The length of the shortest note, and the most by which the lengths of voices may differ.
const LEAST_BEATS: f32 = 0.01;
const SEMITONES_PER_OCTAVE: i32 = 12;

/// Notes that sound together. A rest has none.
struct Chord {
    keys: Vec<i32>,
    beats: f32,
}

impl Compiler<'_> {
    pub(super) fn sound(&mut self, line: top::Sound) -> Sound {
        Sound {
            name: line.name().text_or_empty().to_owned(),
            volume: line.volume(),
            vary: line.vary(),
            tones: line.each().map(|tone| self.tone(tone)).collect(),
            file: self.sound_file(&line, line.file()),
        }
    }

    fn tone(&mut self, line: sound::Tone) -> Tone {
        if line.at() + line.length() > MAX_SOUND_SECONDS {
            let message = format!("a sound can last at most {MAX_SOUND_SECONDS} seconds");
            self.faults.error(line.span, Code::TOO_LARGE, message);
        }
        Tone {
            wave: line.wave(),
            from: line.pitch(),
            to: line.to().unwrap_or(line.pitch()),
            cutoff: line.cutoff(),
            at: line.at(),
            length: line.length(),
            attack: line.attack(),
            volume: line.volume(),
        }
    }

    pub(super) fn music(&mut self, line: top::Music) -> Music {
        let beat_seconds = SECONDS_PER_MINUTE / line.tempo();
        let mut notes = Vec::new();
        let mut first_beats = None;
        for voice in line.each::<music::Voice>() {
            let Some(beats) = self.add_voice(voice, beat_seconds, &mut notes) else { continue };
            let expected = *first_beats.get_or_insert(beats);
            if (beats - expected).abs() > LEAST_BEATS {
                let message = format!("this voice lasts {beats} beats and the first {expected}; make them equal");
                self.faults.error(voice.span, Code::INVALID_TUNE, message);
            }
        }
        Music {
            name: line.name().text_or_empty().to_owned(),
            seconds: first_beats.unwrap_or(0.0) * beat_seconds,
            beat_seconds,
            echo: line.echo(),
            notes,
            file: self.sound_file(&line, line.file()),
        }
    }

    fn sound_file(&mut self, line: &Line, file: Argument<Plain>) -> Option<Asset> {
        if let Some(inner) = line.lines.first()
            && file.is_given()
        {
            let message = format!("with `file=`, a `{}` is never heard; keep one or the other", inner.word.name);
            self.faults.error(inner.span, Code::MISPLACED_WORD, message);
        }
        self.asset(file, &SOUND_EXTENSIONS)
    }

    /// Adds a voice's notes, and gives its length in beats unless it has an error.
    fn add_voice(&mut self, voice: music::Voice, beat_seconds: f32, notes: &mut Vec<Note>) -> Option<f32> {
        let instrument = voice.instrument();
        let volume = voice.volume();
        let mut beats_so_far = 0.0;
        for line in voice.each::<voice::Notes>() {
            let words = line.notes().text_or_empty().split(|letter: char| letter.is_whitespace() || letter == '|');
            for word in std::iter::repeat_n(words, line.repeat() as usize).flatten().filter(|word| !word.is_empty()) {
                let Some(Chord { keys, beats }) = parse_chord(word) else {
                    let message = format!("`{}` is not a note; write one like `c4`, `f#5:0.5` or `-:2`", clip(word));
                    self.faults.error(line.notes().span(), Code::INVALID_TUNE, message);
                    return None;
                };
                if !self.faults.spend_work(line.span, keys.len().max(1)) {
                    return None;
                }
                let at = beats_so_far * beat_seconds;
                for key in keys {
                    notes.push(Note { instrument, key, at, length: beats * beat_seconds, volume });
                }
                beats_so_far += beats;
                if beats_so_far * beat_seconds > MAX_TUNE_SECONDS || notes.len() > MAX_NOTES {
                    let message = format!("a tune can have at most {MAX_TUNE_SECONDS} seconds and {MAX_NOTES} notes");
                    self.faults.error(line.span, Code::TOO_LARGE, message);
                    return None;
                }
            }
        }
        Some(beats_so_far)
    }
}

/// Reads `c4`, `c3+g3:4` or `-:2`.
fn parse_chord(word: &str) -> Option<Chord> {
    let (names, beats) = word.split_once(':').unwrap_or((word, "1"));
    let keys = if names == "-" { Vec::new() } else { names.split('+').map(parse_key).collect::<Option<_>>()? };
    let beats: f32 = beats.parse().ok()?;
    (beats >= LEAST_BEATS).then_some(Chord { keys, beats })
}

/// Reads `c4`, `f#5` or `eb2`, as semitones where middle C is 60.
fn parse_key(name: &str) -> Option<i32> {
    let (letter, accidental, octave) = match *name.to_ascii_lowercase().as_bytes() {
        [letter, octave] => (letter, 0, octave),
        [letter, b'#', octave] => (letter, 1, octave),
        [letter, b'b', octave] => (letter, -1, octave),
        _ => return None,
    };
    let semitones_above_c = match letter {
        b'c' => 0,
        b'd' => 2,
        b'e' => 4,
        b'f' => 5,
        b'g' => 7,
        b'a' => 9,
        b'b' => 11,
        _ => return None,
    };
    if !(b'0'..=b'8').contains(&octave) {
        return None;
    }
    Some(semitones_above_c + accidental + SEMITONES_PER_OCTAVE * (i32::from(octave - b'0') + 1))
}
