//! What the prover is asked, and how it is watched and stopped while it works.

use crate::fighter::Fighters;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU64, Ordering};
use std::time::Duration;
use wickmoor_quest::tables::{Expr, SceneId};

/// How the prover is to go about its work.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// The one scene to prove, as it is when it is started alone. Without one, it is the whole quest from a new game.
    pub scene: Option<&'a str>,
    /// The time after which whatever is still open is "not decided".
    pub time_limit: Duration,
    /// Who does the fighting in a witness. With nobody, the hero is spared all damage and trades blows.
    pub fighters: Option<&'a dyn Fighters>,
    /// Where it says how far it has got.
    pub monitor: &'a Monitor,
}

/// Whether play can come to one milestone without having passed another.
#[derive(Clone, Copy, Debug, Default)]
pub struct Question<'a> {
    /// What is to be reached.
    pub goal: Milestone<'a>,
    /// What must not have been reached before that.
    pub without: Option<Milestone<'a>>,
}

/// A moment of play. It has been reached when all that it gives holds at once.
#[derive(Clone, Copy, Debug, Default)]
pub struct Milestone<'a> {
    /// The scene that the hero is in.
    pub scene: Option<SceneId>,
    /// A condition on what a save holds: flags, items and medals.
    pub condition: Option<&'a Expr>,
    /// Whether an ending has just been reached.
    pub is_ending: bool,
}

/// A part of the prover's work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Trying moves.
    Searching,
    /// Playing a witness.
    Recording,
    /// Looking for what the search did not come across.
    Sweeping,
}

/// A window on a prover at work, for another thread to look through or to stop it by.
#[derive(Debug, Default)]
pub struct Monitor {
    situation_count: AtomicU64,
    phase: AtomicU8,
    is_cancelled: AtomicBool,
}

impl Monitor {
    /// How many situations have been found so far.
    pub fn situation_count(&self) -> u64 {
        self.situation_count.load(Ordering::Relaxed)
    }

    /// What the prover is doing.
    pub fn phase(&self) -> Phase {
        [Phase::Searching, Phase::Recording, Phase::Sweeping][usize::from(self.phase.load(Ordering::Relaxed))]
    }

    /// Makes the prover stop soon, as if its time had run out.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// Whether it has been told to stop.
    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }

    pub(crate) fn add_situations(&self, count: usize) {
        self.situation_count.fetch_add(count as u64, Ordering::Relaxed);
    }

    pub(crate) fn begin(&self, phase: Phase) {
        self.phase.store(phase as u8, Ordering::Relaxed);
    }
}
