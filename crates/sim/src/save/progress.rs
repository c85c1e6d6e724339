//! What a save holds. Everything in it goes by name, so that a save outlives edits to its quest.

use super::memory::{PlacementMemory, follow_scene_rename};
use super::seen::SeenCells;
use super::tiles::SavedTiles;
use crate::stage::{Entry, Spot};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use wickmoor_quest::tables::{Medal, Rename, SavedName, SceneId, Tables};

/// The largest number that a save may hold. Play never goes past half of it.
const MAX_SAVED_NUMBER: f64 = 2e9;

/// All that a game remembers when it is quit.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// The scene where play goes on.
    pub scene: Option<String>,
    /// The marker in that scene where the hero starts.
    pub marker: Option<String>,
    /// The position in that scene where the hero starts, having walked in over its edge.
    pub position: Option<Vec2>,
    /// The position in that scene where the hero starts, after a `checkpoint` that names no marker.
    pub checkpoint: Option<Vec2>,
    /// The flags that have been set. A truth is 1 or 0, and flags that the quest has dropped are kept.
    pub flags: BTreeMap<String, f64>,
    /// What the `text` variables that have been set say.
    pub texts: BTreeMap<String, String>,
    /// The record of every trial that has been found, by its scene's name.
    pub trials: BTreeMap<String, TrialRecord>,
    /// How many of each item the player has. Items that the quest has dropped are kept.
    pub items: BTreeMap<String, u32>,
    /// The items that are being worn in their slots.
    pub worn: BTreeSet<String>,
    /// The button of each item that has one, counted from the first that the hero's `hotbar` leaves free.
    pub buttons: BTreeMap<String, u8>,
    /// What placed things remember, by the key that each one's `PlacementId` is made from. With any thing that
    /// remembers something are all the others of its kind in its scene.
    pub placements: BTreeMap<String, PlacementMemory>,
    /// What has been seen of each `mapped` scene, by its name, for each of its floors.
    pub seen: BTreeMap<String, Vec<SeenCells>>,
    /// The tasks that have begun, by name.
    pub tasks: BTreeMap<String, TaskStatus>,
    /// The tiles that have been changed for good, by their scene's name.
    pub tiles: BTreeMap<String, SavedTiles>,
    /// The time spent playing.
    pub ticks_played: u64,
    /// Whether an ending has been reached.
    pub finished: bool,
    /// The quest's changes of name that this has already followed.
    pub renames: Vec<Rename>,
}

/// How far a task has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TaskStatus {
    /// The player has it to do.
    Begun,
    /// It is over for good.
    Done,
}

/// The best run of a trial.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TrialRecord {
    /// The best medal earned.
    pub medal: Option<Medal>,
    /// The best score made with that medal.
    pub best: Option<f64>,
    /// Whether that medal has only ever been earned with assists.
    pub assisted: bool,
}

impl TrialRecord {
    /// Takes a run if it is better: by medal first, and then by score.
    pub(crate) fn offer(&mut self, medal: Option<Medal>, score: f64, lower_is_better: bool) {
        // Giving up early is no way to a low score.
        let counts = medal.is_some() || (!lower_is_better && score > 0.0);
        let beats_best = self.best.is_none_or(|best| if lower_is_better { score < best } else { score > best });
        if counts && (medal > self.medal || (medal == self.medal && beats_best)) {
            self.medal = medal;
            self.best = Some(score);
        }
    }

    /// Takes a medal that comes with no score, as from skipping, if it is better.
    pub(crate) fn offer_medal_alone(&mut self, medal: Option<Medal>) {
        if medal > self.medal {
            self.medal = medal;
            self.best = None;
        }
    }

    /// Updates the assisted mark for a medal that has just been earned, and is about to be offered.
    pub(crate) fn note_assists(&mut self, medal: Option<Medal>, is_assisted: bool) {
        if medal > self.medal || (medal == self.medal && !is_assisted) {
            self.assisted = is_assisted;
        }
    }
}

impl Progress {
    /// The best medal earned in a trial.
    pub fn medal(&self, trial: &str) -> Option<Medal> {
        self.trials.get(trial)?.medal
    }

    /// The best score on record in a trial.
    pub(crate) fn best_score(&self, trial: &str) -> Option<f64> {
        self.trials.get(trial)?.best
    }

    /// Whether a trial's medal has only ever been earned with assists.
    pub fn is_assisted(&self, trial: &str) -> bool {
        self.trials.get(trial).is_some_and(|record| record.assisted)
    }

    /// Follows each of the quest's changes of name that it has not followed yet.
    pub fn follow_renames(&mut self, tables: &Tables) {
        let mut followed = self.renames.clone();
        let mut pending = Vec::new();
        for rename in &tables.renames {
            // The same change can be made twice, with its undoing between, so each is ticked off only once.
            if let Some(place) = followed.iter().position(|other| other == rename) {
                followed.remove(place);
            } else {
                pending.push(rename);
                self.renames.push(rename.clone());
            }
        }
        // Markers come last, since they are looked up in the scene under its latest name.
        pending.sort_by_key(|rename| rename.kind == SavedName::Marker);
        for rename in pending {
            self.follow_rename(rename, tables);
        }
    }

    fn follow_rename(&mut self, rename: &Rename, tables: &Tables) {
        let Rename { kind, old, new } = rename;
        match kind {
            SavedName::Flag => {
                move_entry(&mut self.flags, old, new);
                move_entry(&mut self.texts, old, new);
            }
            SavedName::Task => move_entry(&mut self.tasks, old, new),
            SavedName::Item => self.rename_item(old, new),
            SavedName::Scene => {
                move_entry(&mut self.trials, old, new);
                move_entry(&mut self.seen, old, new);
                move_entry(&mut self.tiles, old, new);
                follow_scene_rename(&mut self.placements, old, new);
                if self.scene.as_ref() == Some(old) {
                    self.scene = Some(new.clone());
                }
            }
            SavedName::Marker => {
                // Scenes share the names of markers, and it may be another scene's that was renamed.
                if self.marker.as_ref() == Some(old) && !self.saved_scene_has_marker(tables, old) {
                    self.marker = Some(new.clone());
                }
            }
        }
    }

    fn saved_scene_has_marker(&self, tables: &Tables, name: &str) -> bool {
        let Some(scene) = self.saved_scene(tables) else { return false };
        tables.marker_named(name).is_some_and(|marker| tables[scene].markers.contains_key(&marker))
    }

    /// The scene where play goes on, if one is saved and the quest still has it.
    pub fn saved_scene(&self, tables: &Tables) -> Option<SceneId> {
        tables.scene_named(self.scene.as_deref()?)
    }

    /// The place where play goes on. Without a saved scene, it is in the quest's first.
    pub(crate) fn saved_place(&self, tables: &Tables) -> Entry {
        let scene = self.saved_scene(tables);
        let marker = self.marker.as_deref().and_then(|name| tables.marker_named(name)).map(Spot::Marker);
        let at_edge = scene.and(self.position).map(Spot::AtEdge);
        let checkpoint = scene.and(self.checkpoint).map(Spot::Checkpoint);
        Entry { scene: scene.unwrap_or(tables.start), spot: marker.or(at_edge).or(checkpoint).unwrap_or(Spot::Start) }
    }

    /// Whether every number in it is one that play could have made.
    pub(crate) fn has_sound_numbers(&self) -> bool {
        let scores = self.trials.values().filter_map(|record| record.best.as_ref());
        let remembered = self.placements.values().flat_map(|memory| memory.variables.values());
        let rostered = self.placements.values().map(|memory| memory.position);
        self.position.into_iter().chain(self.checkpoint).chain(rostered).all(Vec2::is_finite)
            && self.flags.values().chain(scores).chain(remembered).all(|number| number.abs() <= MAX_SAVED_NUMBER)
    }
}

pub(super) fn move_entry<T>(entries: &mut BTreeMap<String, T>, old_name: &str, new_name: &str) {
    if let Some(value) = entries.remove(old_name) {
        entries.insert(new_name.to_owned(), value);
    }
}
