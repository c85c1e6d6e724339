//! The layout of a recording in format 1, and its migration.
//!
//! It held syntax trees beside the quest's text, numbers of seven digits, and the assists among the held buttons.

use super::contents::{RecordedTick, Recording};
use crate::input::{Assists, Input};
use crate::save::format_1::{ProgressV1, RecordV1, migrate_from_format_1};
use crate::start::Start;
use serde::Deserialize;
use std::collections::BTreeMap;
use wickmoor_quest::format_1::SourceWithTrees;
use wickmoor_quest::tables::Medal;

/// The bits of the held buttons from here up were the assists.
const ASSISTS_SHIFT: u32 = 24;
const SPARED_QUARTERS_BITS: u8 = 0b111;
const REPEATS_BIT: u8 = 1 << 3;
const SLOWED_BIT: u8 = 1 << 4;

/// A recording in format 1.
#[derive(Deserialize)]
pub(super) struct RecordingV1 {
    source: SourceWithTrees,
    start: StartV1,
    #[serde(deserialize_with = "super::tick_limit::deserialize_ticks")]
    ticks: Vec<TickV1>,
}

#[derive(Deserialize)]
struct StartV1 {
    seed: u64,
    progress: RecordedProgress,
    scene: Option<String>,
    practice: bool,
    skip_intro: bool,
}

#[derive(Deserialize)]
struct RecordedProgress {
    scene: Option<String>,
    marker: Option<String>,
    flags: BTreeMap<String, f32>,
    trials: BTreeMap<String, RecordedTrial>,
    ticks_played: u64,
    finished: bool,
}

#[derive(Deserialize)]
struct RecordedTrial {
    medal: Option<Medal>,
    best: Option<f32>,
}

#[derive(Deserialize)]
struct TickV1 {
    walk: [i8; 2],
    aim: Option<[i32; 2]>,
    pressed: u32,
    held_and_assists: u32,
    choice: Option<u8>,
    fingerprint: u16,
}

impl RecordingV1 {
    pub(super) fn migrate(self) -> Recording {
        let StartV1 { seed, progress, scene, practice, skip_intro } = self.start;
        let progress = migrate_from_format_1(progress.into_save());
        Recording {
            source: self.source.into_source(),
            start: Start { seed, progress, scene, practice, skip_intro, is_replay: false },
            ticks: self.ticks.into_iter().map(TickV1::migrate).collect(),
        }
    }
}

impl RecordedProgress {
    /// The same progress as a save of format 1 would hold it.
    fn into_save(self) -> ProgressV1 {
        let widen = |trial: RecordedTrial| RecordV1 { medal: trial.medal, best: trial.best.map(f64::from) };
        ProgressV1 {
            scene: self.scene,
            marker: self.marker,
            flags: self.flags.into_iter().map(|(name, value)| (name, f64::from(value))).collect(),
            trials: self.trials.into_iter().map(|(name, trial)| (name, widen(trial))).collect(),
            ticks_played: self.ticks_played,
            finished: self.finished,
            renames: Vec::new(),
        }
    }
}

impl TickV1 {
    fn migrate(self) -> RecordedTick {
        let TickV1 { walk, aim, pressed, held_and_assists, choice, fingerprint } = self;
        let assist_bits = (held_and_assists >> ASSISTS_SHIFT) as u8;
        let assists = Assists {
            extra_checkpoints: false,
            spared_quarters: assist_bits & SPARED_QUARTERS_BITS,
            repeats: assist_bits & REPEATS_BIT != 0,
            slowed: assist_bits & SLOWED_BIT != 0,
        };
        let held = held_and_assists % (1 << ASSISTS_SHIFT);
        let input = Input { walk, aim, pressed, held, choice, ..Input::default() }.assisted(assists);
        RecordedTick { input, fingerprint }
    }
}
