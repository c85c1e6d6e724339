//! What is left of a run once it has ended.

use super::mishaps::Mishap;
use std::collections::{BTreeMap, BTreeSet};
use wickmoor_quest::tables::{KindId, Medal};
use wickmoor_sim::Recording;

/// The result of one run of the bot.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    /// The seed of the world, and of the bot's own mistakes.
    pub seed: u64,
    /// How it ended.
    pub end: RunEnd,
    /// How long it lasted, in the game's time.
    pub seconds: f32,
    /// The best medal in each trial that was played.
    pub medals: BTreeMap<String, Option<Medal>>,
    /// The score, if the one scene that was played is a trial.
    pub score: Option<f64>,
    /// The damage that the hero took, by the ability or else the actor that dealt it.
    pub damage_taken: BTreeMap<String, f64>,
    /// The damage that the hero's enemies took, by the ability or else the actor that dealt it.
    pub damage_dealt: BTreeMap<String, f64>,
    /// How often the hero cast each ability.
    pub casts: BTreeMap<String, f64>,
    /// How often each answer in a dialogue was given.
    pub choices: BTreeMap<String, f64>,
    /// The final value of each flag, and of each variable of the last scene.
    pub variables: BTreeMap<String, f64>,
    /// How often the hero fell, by the scene and the states that the scene was in.
    pub falls: BTreeMap<String, f64>,
    /// The faults of the quest that the rules reported.
    pub faults: BTreeSet<String>,
    /// The recording, if the plan asked for one.
    pub recording: Option<Recording>,
    /// The hero's share of full health, once a second and at each death.
    pub(crate) health_shares: Vec<f32>,
    pub(crate) mishaps: Vec<Mishap>,
    pub(crate) entered_states: BTreeSet<EnteredState>,
}

/// The way that a run ended.
#[derive(Clone, Debug, PartialEq)]
pub enum RunEnd {
    /// The scene was won or left behind, or the quest was finished.
    Won,
    /// The hero fell, or left a trial without a medal.
    Lost,
    /// The run took too long, or stopped getting anywhere.
    Timeout {
        /// Where the hero was, as a phrase that begins with "in".
        whereabouts: String,
    },
}

/// A state that some actor of a kind entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct EnteredState {
    pub kind: KindId,
    /// The state's index in that kind's chart.
    pub state_index: usize,
}
