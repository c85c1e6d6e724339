//! The layout of a recording in format 2. It holds text where it can, so that it outlives changes to the types in
//! memory.

use super::contents::{RecordedTick, Recording};
use super::error::RecordingError;
use crate::input::{Assists, Input};
use crate::save;
use crate::start::Start;
use serde::{Deserialize, Serialize};
use wickmoor_quest::Rules;

/// A recording in format 2.
#[derive(Serialize, Deserialize)]
pub(super) struct RecordingV2 {
    rules: Rules,
    /// A [`Beginning`], as JSON.
    beginning: String,
    /// The progress that it begins from, as a save of any format.
    save: String,
    #[serde(deserialize_with = "super::tick_limit::deserialize_ticks")]
    ticks: Vec<TickV2>,
}

/// All of a start but its progress.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Beginning {
    seed: u64,
    scene: Option<String>,
    practice: bool,
    skip_intro: bool,
    is_replay: bool,
}

#[derive(Serialize, Deserialize)]
struct TickV2 {
    walk: [i8; 2],
    aim: Option<[i32; 2]>,
    /// A bit for each button, as is `held`.
    pressed: u32,
    held: u32,
    choice: Option<u8>,
    spared_quarters: u8,
    repeats: bool,
    slowed: bool,
    fingerprint: u16,
}

impl From<&Recording> for RecordingV2 {
    fn from(recording: &Recording) -> RecordingV2 {
        let Start { seed, progress, scene, practice, skip_intro, is_replay } = recording.start.clone();
        let beginning = Beginning { seed, scene, practice, skip_intro, is_replay };
        let mut ticks = Vec::new();
        for &RecordedTick { input, fingerprint } in &recording.ticks {
            let Input { walk, aim, pressed, held, choice, assists, typed: _ } = input;
            let Assists { spared_quarters, repeats, slowed, extra_checkpoints: _ } = assists;
            ticks.push(TickV2 { walk, aim, pressed, held, choice, spared_quarters, repeats, slowed, fingerprint });
        }
        RecordingV2 {
            rules: Rules::of(&recording.source),
            beginning: serde_json::to_string(&beginning).expect("plain data always serialises"),
            save: save::encode(&progress),
            ticks,
        }
    }
}

impl RecordingV2 {
    pub(super) fn into_recording(self) -> Result<Recording, RecordingError> {
        let beginning = serde_json::from_str(&self.beginning).map_err(|_| RecordingError::BadStart)?;
        let Beginning { seed, scene, practice, skip_intro, is_replay } = beginning;
        let progress = save::decode(&self.save).map_err(|_| RecordingError::BadStart)?;
        let mut ticks = Vec::new();
        for TickV2 { walk, aim, pressed, held, choice, spared_quarters, repeats, slowed, fingerprint } in self.ticks {
            let input = Input { walk, aim, pressed, held, choice, ..Input::default() };
            ticks.push(RecordedTick {
                input: input.assisted(Assists { spared_quarters, repeats, slowed, extra_checkpoints: false }),
                fingerprint,
            });
        }
        let start = Start { seed, progress, scene, practice, skip_intro, is_replay };
        Ok(Recording { source: self.rules.into_source(), start, ticks })
    }
}
