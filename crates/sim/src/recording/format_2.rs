//! The layout of a recording in format 2. It holds text where it can, so that it outlives changes to the types in memory.

use crate::input::{ASSISTS, Assists};
use crate::{Input, Start, save};
use serde::{Deserialize, Serialize};
use wickmoor_quest::Rules;

#[derive(Serialize, Deserialize)]
pub(super) struct Recording {
    rules: Rules,
    /// A `Beginning`, as JSON.
    beginning: String,
    /// The progress that it begins from, as a save of any version.
    save: String,
    #[serde(deserialize_with = "super::two_days_at_most")]
    ticks: Vec<Tick>,
}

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
struct Tick {
    walk: [i8; 2],
    aim: Option<[i32; 2]>,
    /// A bit for each button.
    pressed: u32,
    held: u32,
    choice: Option<u8>,
    assists: Assists,
    fingerprint: u16,
}

impl Recording {
    pub(super) fn of(recording: &super::Recording) -> Recording {
        let Start { seed, progress, scene, practice, skip_intro, is_replay } = recording.start.clone();
        let beginning = Beginning { seed, scene, practice, skip_intro, is_replay };
        let mut ticks = Vec::new();
        for &(input, fingerprint) in &recording.ticks {
            let Input { walk, aim, pressed, held, choice } = input;
            let held = held % (1 << ASSISTS);
            ticks.push(Tick { walk, aim, pressed, held, choice, assists: input.assists(), fingerprint });
        }
        Recording {
            rules: Rules::of(&recording.source),
            beginning: serde_json::to_string(&beginning).expect("plain data always serialises"),
            save: save::encode(&progress),
            ticks,
        }
    }

    /// `None` if it does not say how it begins.
    pub(super) fn read(self) -> Option<super::Recording> {
        let Beginning { seed, scene, practice, skip_intro, is_replay } = serde_json::from_str(&self.beginning).ok()?;
        let progress = save::decode(&self.save).ok()?;
        let mut ticks = Vec::new();
        for Tick { walk, aim, pressed, held, choice, assists, fingerprint } in self.ticks {
            ticks.push((Input { walk, aim, pressed, held, choice }.assisted(assists), fingerprint));
        }
        let start = Start { seed, progress, scene, practice, skip_intro, is_replay };
        Some(super::Recording { source: self.rules.into_source(), start, ticks })
    }
}
