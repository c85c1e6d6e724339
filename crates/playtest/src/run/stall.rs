//! Telling a run that is making headway from one that has stalled.

use std::collections::{BTreeMap, BTreeSet};
use wickmoor_quest::tables::{SceneId, TICKS_PER_SECOND, Tables};
use wickmoor_sim::{Event, World};

/// A run is given up after this long with no headway.
const PATIENCE_TICKS: u64 = 90 * TICKS_PER_SECOND as u64;
/// Only this many values of one flag count as headway, so that a flag which counts the seconds soon stops counting.
const MOST_VALUES_OF_A_FLAG: usize = 8;

/// A watch on what a run has achieved.
///
/// Headway is a blow struck, a discovery, a change of score, a new value of a flag or an item's count, or a new scene.
#[derive(Default)]
pub(super) struct StallDetector {
    last_headway_tick: u64,
    /// The bot's count of its discoveries, as it was a tick ago.
    discoveries: usize,
    /// The score as it was a tick ago, in a trial where higher is better.
    score: Option<f64>,
    /// The values that each flag has had, as bits.
    flag_values: BTreeMap<String, BTreeSet<u64>>,
    /// The counts that each item has had.
    item_counts: BTreeMap<String, BTreeSet<u32>>,
    scenes_visited: BTreeSet<SceneId>,
}

impl StallDetector {
    /// Looks for headway in the tick that has just been played.
    pub(super) fn note_tick(&mut self, world: &World, tables: &Tables, events: &[Event], discoveries: usize) {
        let score = rising_score(world, tables);
        let has_gained = discoveries != self.discoveries || score != self.score;
        self.discoveries = discoveries;
        self.score = score;
        let has_struck = events.iter().any(|event| matches!(event, Event::Harm(harm) if !harm.on_hero));
        let is_new_scene = self.scenes_visited.insert(world.stage().scene);
        if has_gained || has_struck || is_new_scene {
            self.last_headway_tick = world.ticks();
        }
        if events.contains(&Event::Save) {
            self.note_flags(world);
            self.note_items(world);
        }
    }

    /// Whether there has been no headway for too long.
    pub(super) fn has_stalled(&self, now: u64) -> bool {
        self.ticks_without_headway(now) >= PATIENCE_TICKS
    }

    pub(super) fn ticks_without_headway(&self, now: u64) -> u64 {
        now.saturating_sub(self.last_headway_tick)
    }

    fn note_items(&mut self, world: &World) {
        for (name, &count) in &world.progress().items {
            let counts = self.item_counts.entry(name.clone()).or_default();
            if counts.len() < MOST_VALUES_OF_A_FLAG && counts.insert(count) {
                self.last_headway_tick = world.ticks();
            }
        }
    }

    fn note_flags(&mut self, world: &World) {
        for (name, value) in &world.progress().flags {
            let values = self.flag_values.entry(name.clone()).or_default();
            if values.len() < MOST_VALUES_OF_A_FLAG && values.insert(value.to_bits()) {
                self.last_headway_tick = world.ticks();
            }
        }
    }
}

/// The score, if the scene is a trial in which higher is better. Other scores, such as a time, grow for nothing.
fn rising_score(world: &World, tables: &Tables) -> Option<f64> {
    let trial = tables[world.stage().scene].trial.as_ref()?;
    if trial.lower_is_better { None } else { Some(world.stage().score()) }
}
