//! What a save holds. Everything goes by name, so a save outlives edits to its quest.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use wickmoor_quest::tables::{Medal, Rename, SavedName, Tables};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Progress {
    /// Where play goes on: a scene, and a marker in it.
    pub scene: Option<String>,
    pub marker: Option<String>,
    /// A truth is 1 or 0. Flags that the quest no longer has are kept.
    pub flags: BTreeMap<String, f64>,
    /// Every trial that has been found, by its scene's name.
    pub trials: BTreeMap<String, Record>,
    pub ticks_played: u64,
    pub finished: bool,
    /// The quest's changes of name that this has already followed.
    pub renames: Vec<Rename>,
}

/// The best run of a trial.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Record {
    pub medal: Option<Medal>,
    pub best: Option<f64>,
}

impl Record {
    /// Takes the run if it is better: by medal first, then by score. Giving up early is no way to a low score.
    pub(crate) fn offer(&mut self, medal: Option<Medal>, score: f64, lower_is_better: bool) -> bool {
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

    /// Follows each of the quest's changes of name that it has not followed yet.
    pub fn follow_renames(&mut self, q: &Tables) {
        let mut followed = self.renames.clone();
        let mut pending = Vec::new();
        for rename in &q.renames {
            // The same change can be made twice, with its undoing between.
            match followed.iter().position(|other| other == rename) {
                Some(n) => _ = followed.remove(n),
                None => pending.push(rename),
            }
        }
        self.renames.extend(pending.iter().copied().cloned());
        // Markers last, since they are looked up in the scene under its name of today.
        pending.sort_by_key(|rename| rename.kind == SavedName::Marker);
        for rename in pending {
            self.follow(rename, q);
        }
    }

    fn follow(&mut self, Rename { kind, old, new }: &Rename, q: &Tables) {
        match kind {
            SavedName::Flag => move_entry(&mut self.flags, old, new),
            SavedName::Scene => {
                move_entry(&mut self.trials, old, new);
                move_entry(&mut self.flags, &assisted_flag(old), &assisted_flag(new));
                if self.scene.as_ref() == Some(old) {
                    self.scene = Some(new.clone());
                }
            }
            SavedName::Marker => {
                // Scenes share the names of markers, and it may be another scene's that was renamed.
                let scene = self.scene.as_deref().and_then(|name| q.scene_named(name));
                let is_still_there =
                    scene.zip(q.marker_named(old)).is_some_and(|(scene, id)| q[scene].markers.contains_key(&id));
                if self.marker.as_ref() == Some(old) && !is_still_there {
                    self.marker = Some(new.clone());
                }
            }
        }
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

fn move_entry<T>(entries: &mut BTreeMap<String, T>, old: &str, new: &str) {
    if let Some(value) = entries.remove(old) {
        entries.insert(new.to_owned(), value);
    }
}

/// Among the flags, which every version keeps, under a name that no quest's flag can have.
fn assisted_flag(trial: &str) -> String {
    format!("assisted: {trial}")
}
