//! What the bot is asked to play.

use crate::skill::Skill;

/// A request for a batch of runs.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The scene to play. Without one, the bot plays the whole quest from a new game, and retries whatever it loses.
    pub scene: Option<String>,
    /// The names of the items that the hero begins with, beyond the usual.
    pub items: Vec<String>,
    /// How well the bot plays.
    pub skill: Skill,
    /// The seed of the first run. Each later run has the next number.
    pub first_seed: u64,
    /// How many runs to play.
    pub run_count: usize,
    /// Whether each run keeps a recording of itself.
    pub record: bool,
}

impl Plan {
    /// The seed of a run, given its place in the batch from 0.
    pub(crate) fn seed_of_run(&self, index: usize) -> u64 {
        self.first_seed.wrapping_add(index as u64)
    }
}
