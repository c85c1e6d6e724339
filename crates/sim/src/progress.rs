//! What a save holds. Everything goes by name, so a save outlives edits to its quest.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use wickmoor_quest::tables::Medal;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Progress {
    /// Where play goes on: a scene, and a marker in it.
    pub scene: Option<String>,
    pub marker: Option<String>,
    /// A truth is 1 or 0. Flags that the quest no longer has are kept.
    pub flags: BTreeMap<String, f32>,
    /// Every trial that has been found, by its scene's name.
    pub trials: BTreeMap<String, Record>,
    pub ticks_played: u64,
    pub finished: bool,
}

/// The best run of a trial.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Record {
    pub medal: Option<Medal>,
    pub best: Option<f32>,
}

impl Record {
    /// Takes the run if it is better: by medal first, then by score. Giving up early is no way to a low score.
    pub(crate) fn offer(&mut self, medal: Option<Medal>, score: f32, lower_is_better: bool) -> bool {
        let beats = |best| if lower_is_better { score < best } else { score > best };
        let counts = medal.is_some() || !lower_is_better && score > 0.0;
        let better = counts && (medal > self.medal || medal == self.medal && self.best.is_none_or(beats));
        if better {
            *self = Record { medal, best: Some(score) };
        }
        better
    }
}

impl Progress {
    pub fn medal(&self, trial: &str) -> Option<Medal> {
        self.trials.get(trial)?.medal
    }

    /// Whether the trial's medal has only ever been earned with assists.
    pub fn is_assisted(&self, trial: &str) -> bool {
        self.flags.contains_key(&assisted_flag(trial))
    }

    /// Play never makes a number that is endless, or no number.
    pub(crate) fn is_sound(&self) -> bool {
        self.flags.values().chain(self.trials.values().flat_map(|record| &record.best)).all(|it| it.abs() <= 2e9)
    }

    pub(crate) fn mark_assisted(&mut self, trial: &str, assisted: bool) {
        self.flags.remove(&assisted_flag(trial));
        self.flags.extend(assisted.then(|| (assisted_flag(trial), 1.0)));
    }
}

/// Among the flags, which every version keeps, under a name that no quest's flag can have.
fn assisted_flag(trial: &str) -> String {
    format!("assisted: {trial}")
}
