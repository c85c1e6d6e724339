//! The layout of a save in format 1, and its migration.

use super::progress::{Progress, TrialRecord};
use serde::Deserialize;
use std::collections::BTreeMap;
use wickmoor_quest::tables::{Medal, Rename};

/// Format 1 marked a trial as assisted with a flag whose name was this and then the trial's.
const ASSISTED_FLAG_PREFIX: &str = "assisted: ";

/// The progress in a save of format 1.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct ProgressV1 {
    pub scene: Option<String>,
    pub marker: Option<String>,
    pub flags: BTreeMap<String, f64>,
    pub trials: BTreeMap<String, RecordV1>,
    pub ticks_played: u64,
    pub finished: bool,
    pub renames: Vec<Rename>,
}

/// A trial's record in a save of format 1.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct RecordV1 {
    pub medal: Option<Medal>,
    pub best: Option<f64>,
}

/// Migrates progress from format 1 to format 2, where the assisted mark is a field of a trial's record.
pub(crate) fn migrate_from_format_1(old: ProgressV1) -> Progress {
    let mut trials = BTreeMap::new();
    for (name, record) in old.trials {
        let assisted = old.flags.contains_key(&format!("{ASSISTED_FLAG_PREFIX}{name}"));
        trials.insert(name, TrialRecord { medal: record.medal, best: record.best, assisted });
    }
    let mut flags = old.flags;
    flags.retain(|name, _| !name.starts_with(ASSISTED_FLAG_PREFIX));
    Progress {
        scene: old.scene,
        marker: old.marker,
        flags,
        texts: BTreeMap::new(),
        trials,
        ticks_played: old.ticks_played,
        finished: old.finished,
        renames: old.renames,
        ..Progress::default()
    }
}
