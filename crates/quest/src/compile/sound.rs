//! Sound effects and tunes.

use super::Compiler;
use crate::diagnostic::clip;
use crate::line::Line;
use crate::source::SOUNDS;
use crate::tables::*;

const MAX_NOTES: usize = 20_000;

impl Compiler<'_> {
    pub(super) fn sound(&mut self, line: &Line) -> Sound {
        let tones = line.lines.iter().map(|tone| self.tone(tone)).collect();
        Sound {
            name: line.text("name").to_owned(),
            volume: line.number("volume"),
            vary: line.number("vary"),
            tones,
            file: self.recorded(line),
        }
    }

    fn tone(&mut self, line: &Line) -> Tone {
        use Wave::*;
        let hertz = |part| line.maybe_number(part);
        let (from, at, length) = (hertz("pitch").unwrap_or(1.0), line.number("at"), line.number("length"));
        if at + length > MAX_SOUND_SECONDS {
            self.faults.error(line.span, format!("a sound can last at most {MAX_SOUND_SECONDS} seconds"));
        }
        let wave = line.choice("wave", &[Sine, Triangle, Square, Saw, Noise, Bell]);
        let (attack, volume) = (line.number("attack"), line.number("volume"));
        Tone { wave, from, to: hertz("to").unwrap_or(from), cutoff: hertz("cutoff"), at, length, attack, volume }
    }

    pub(super) fn music(&mut self, line: &Line) -> Music {
        let beat = 60.0 / line.number("tempo");
        let mut notes = Vec::new();
        let mut first = None;
        for voice in &line.lines {
            let Some(beats) = self.voice(voice, beat, &mut notes) else { continue };
            let expected = *first.get_or_insert(beats);
            if (beats - expected).abs() > 0.01 {
                self.faults.error(
                    voice.span,
                    format!("this voice lasts {beats} beats and the first {expected}; make them equal"),
                );
            }
        }
        let (seconds, echo) = (first.unwrap_or(0.0) * beat, line.number("echo"));
        Music { name: line.text("name").to_owned(), seconds, beat, echo, notes, file: self.recorded(line) }
    }

    fn recorded(&mut self, line: &Line) -> Option<Asset> {
        if let Some(inner) = line.lines.first().filter(|_| line.get("file").is_some()) {
            self.faults
                .error(inner.span, format!("with `file=`, a `{}` is never heard; keep one or the other", inner.name()));
        }
        self.asset(line, "file", &SOUNDS)
    }

    /// Returns its length in beats.
    fn voice(&mut self, voice: &Line, beat: f32, notes: &mut Vec<Note>) -> Option<f32> {
        use Instrument::*;
        let instrument = voice.choice("instrument", &[Flute, Pluck, Bell, Pad, Brass, Bass, Drum]);
        let (volume, mut at) = (voice.number("volume"), 0.0);
        for line in &voice.lines {
            let words =
                line.text("notes").split(|c: char| c.is_whitespace() || c == '|').filter(|word| !word.is_empty());
            for word in std::iter::repeat_n(words, line.number("repeat") as usize).flatten() {
                let Some((keys, beats)) = chord(word) else {
                    let message = format!("`{}` is not a note; write one like `c4`, `f#5:0.5` or `-:2`", clip(word));
                    self.faults.error(line.span_of("notes"), message);
                    return None;
                };
                self.faults.spend(line.span, keys.len().max(1), 0).then_some(())?;
                notes.extend(keys.into_iter().map(|key| Note {
                    instrument,
                    key,
                    at: at * beat,
                    length: beats * beat,
                    volume,
                }));
                at += beats;
                if at * beat > MAX_TUNE_SECONDS || notes.len() > MAX_NOTES {
                    let message = format!("a tune can have at most {MAX_TUNE_SECONDS} seconds and {MAX_NOTES} notes");
                    self.faults.error(line.span, message);
                    return None;
                }
            }
        }
        Some(at)
    }
}

fn chord(word: &str) -> Option<(Vec<i32>, f32)> {
    let (keys, beats) = word.split_once(':').unwrap_or((word, "1"));
    let keys = if keys == "-" { Vec::new() } else { keys.split('+').map(key).collect::<Option<_>>()? };
    Some((keys, beats.parse().ok().filter(|&beats: &f32| beats >= 0.01)?))
}

fn key(name: &str) -> Option<i32> {
    let (letter, shift, octave) = match *name.to_ascii_lowercase().as_bytes() {
        [letter, octave] => (letter, 0, octave),
        [letter, b'#', octave] => (letter, 1, octave),
        [letter, b'b', octave] => (letter, -1, octave),
        _ => return None,
    };
    let semitone = b"c.d.ef.g.a.b".iter().position(|&l| l == letter && l != b'.')? as i32;
    Some(semitone + shift + 12 * (char::from(octave).to_digit(9)? as i32 + 1))
}
