//! Synthesises a tune from its notes, all at once or a little at a time.

use super::clip::Clip;
use super::instrument::play_note;
use super::signal::{SAMPLES_PER_SECOND, amplify, mix_into, peak_level};
use wickmoor_quest::tables::Music;

/// Every tune is brought to this level at its loudest.
const TUNE_LEVEL: f32 = 0.7;
/// About how long a note rings on after its end, which is also work to be done.
const RING_SECONDS: f32 = 0.3;
const ECHO_COUNT: i32 = 3;
const ECHO_DELAY_BEATS: f32 = 0.75;

/// One round of a tune that is being synthesised.
///
/// Where there are no threads, call [`TuneSynthesiser::advance`] once a frame until it gives the tune.
pub struct TuneSynthesiser {
    music: Music,
    /// The notes played so far, with no echo.
    dry_track: Vec<f32>,
    notes_played: usize,
}

impl TuneSynthesiser {
    /// Starts on a tune, with no note played yet.
    pub fn new(music: Music) -> TuneSynthesiser {
        let sample_count = ((music.seconds * SAMPLES_PER_SECOND) as usize).max(1);
        TuneSynthesiser { music, dry_track: vec![0.0; sample_count], notes_played: 0 }
    }

    /// Plays notes that last about `note_seconds` between them. Gives the tune if no note is left.
    pub fn advance(&mut self, note_seconds: f32) -> Option<Clip> {
        self.play_notes(note_seconds);
        if self.notes_played < self.music.notes.len() {
            return None;
        }
        Some(self.mix_down())
    }

    /// Plays all the notes that are left, and gives the tune.
    pub(super) fn finish(mut self) -> Clip {
        self.play_notes(f32::INFINITY);
        self.mix_down()
    }

    fn play_notes(&mut self, note_seconds: f32) {
        let mut seconds_left = note_seconds;
        for note in &self.music.notes[self.notes_played..] {
            if seconds_left <= 0.0 {
                break;
            }
            play_note(&mut self.dry_track, note);
            self.notes_played += 1;
            seconds_left -= note.length + RING_SECONDS;
        }
    }

    /// Adds the echoes, and brings the whole to the standard level.
    fn mix_down(&self) -> Clip {
        let mut track = self.dry_track.clone();
        for echo in 1..=ECHO_COUNT {
            let echo_gain = self.music.echo.powi(echo);
            let delay_seconds = self.music.beat_seconds * ECHO_DELAY_BEATS * echo as f32;
            mix_into(&mut track, delay_seconds, self.dry_track.iter().map(|level| level * echo_gain));
        }
        let gain = TUNE_LEVEL / peak_level(&track);
        amplify(&mut track, gain);
        Clip::from_mono(&track)
    }
}
