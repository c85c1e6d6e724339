//! The layout of a recording in format 1, and its migration. Its numbers had seven digits.

use crate::Input;
use serde::Deserialize;
use std::collections::BTreeMap;
use wickmoor_quest::Source;
use wickmoor_quest::tables::Medal;

#[derive(Deserialize)]
pub(super) struct Recording {
    source: Source,
    start: Start,
    #[serde(deserialize_with = "super::two_days_at_most")]
    ticks: Vec<(Input, u16)>,
}

#[derive(Deserialize)]
struct Start {
    seed: u64,
    progress: Progress,
    scene: Option<String>,
    practice: bool,
    skip_intro: bool,
}

#[derive(Deserialize)]
struct Progress {
    scene: Option<String>,
    marker: Option<String>,
    flags: BTreeMap<String, f32>,
    trials: BTreeMap<String, Record>,
    ticks_played: u64,
    finished: bool,
}

#[derive(Deserialize)]
struct Record {
    medal: Option<Medal>,
    best: Option<f32>,
}

impl From<Recording> for super::Recording {
    fn from(old: Recording) -> Self {
        let Start { seed, progress, scene, practice, skip_intro } = old.start;
        let start = crate::Start { seed, progress: progress.into(), scene, practice, skip_intro, is_replay: false };
        super::Recording { source: old.source, start, ticks: old.ticks }
    }
}

impl From<Progress> for crate::Progress {
    fn from(old: Progress) -> Self {
        let record = |old: Record| crate::Record { medal: old.medal, best: old.best.map(f64::from) };
        crate::Progress {
            scene: old.scene,
            marker: old.marker,
            flags: old.flags.into_iter().map(|(name, value)| (name, value.into())).collect(),
            trials: old.trials.into_iter().map(|(name, old)| (name, record(old))).collect(),
            ticks_played: old.ticks_played,
            finished: old.finished,
            renames: Vec::new(),
        }
    }
}
