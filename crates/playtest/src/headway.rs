//! Telling a run that is getting somewhere from one that has stalled.

use std::collections::{BTreeMap, BTreeSet};
use wickmoor_quest::tables::{SceneId, TICKS, Tables};
use wickmoor_sim::{Event, World};

/// A run is given up after this many ticks with no headway.
const PATIENCE: u64 = 90 * TICKS as u64;
/// A flag is headway for only this many of its values, so that one which counts the seconds soon is none.
const NOVEL_VALUES: usize = 8;

/// What a run has achieved so far.
#[derive(Default)]
pub(crate) struct Headway {
    /// The tick of the last.
    last: u64,
    /// The bot's discoveries, and the score, as they were a tick ago.
    before: (usize, Option<f64>),
    /// The values that each flag has had, as bits.
    flags: BTreeMap<String, BTreeSet<u64>>,
    scenes: BTreeSet<SceneId>,
}

impl Headway {
    /// Call after each tick, with its events and the bot's count of its discoveries.
    pub(crate) fn observe(&mut self, world: &World, q: &Tables, events: &[Event], discoveries: usize) {
        let stage = world.stage();
        let has_struck = events.iter().any(|event| matches!(event, Event::Harm(harm) if !harm.on_hero));
        let score = q[stage.scene].trial.as_ref().filter(|trial| !trial.lower_is_better).map(|_| stage.score());
        let has_found = std::mem::replace(&mut self.before, (discoveries, score)) != (discoveries, score);
        let has_new_flag = events.contains(&Event::Save) && self.note_flags(world);
        let is_new_scene = self.scenes.insert(stage.scene);
        if has_struck || has_found || has_new_flag || is_new_scene {
            self.last = world.ticks();
        }
    }

    /// Says whether any flag has a value that counts as headway.
    fn note_flags(&mut self, world: &World) -> bool {
        let mut is_novel = false;
        for (name, value) in &world.progress().flags {
            let values = self.flags.entry(name.clone()).or_default();
            is_novel |= values.len() < NOVEL_VALUES && values.insert(value.to_bits());
        }
        is_novel
    }

    pub(crate) fn has_stalled(&self, now: u64) -> bool {
        now >= self.last + PATIENCE
    }
}
