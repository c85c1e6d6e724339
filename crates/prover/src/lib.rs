//! The prover. STUB: the lead replaces this file.
#![allow(dead_code, unused_variables)]
mod fighter;
mod request;
mod verdict;
pub use fighter::{Feat, Fighter, Fighters};
pub use request::{Milestone, Monitor, Phase, Question, Request};
pub use verdict::{Proof, Reply, Step, Unreached, UnreachedKind, Witness};
use wickmoor_quest::Quest;
use wickmoor_sim::{ActorId, Input, StartError, World};

/// Finds out whether a quest can be won, whether a player can get stuck, and what nobody can reach.
pub fn prove(quest: &Quest, request: Request) -> Result<Proof, StartError> {
    Ok(Proof::default())
}

/// Answers one question about a quest.
pub fn answer(quest: &Quest, question: Question, request: Request) -> Result<Reply, StartError> {
    Ok(Reply::default())
}

/// The way to the goal from wherever a player has got to. It is worked out once, by a fixed amount of work and so
/// alike on every machine, and can be shared between threads.
pub struct Guide;

/// What a guide says to do next.
#[derive(Clone, Debug, PartialEq)]
pub enum Advice {
    /// Give these inputs, one a tick, from this very tick. They take one step of the route.
    Inputs(Vec<Input>),
    /// Beat this foe, which is within reach.
    Beat(ActorId),
    /// Win the trial that is in play.
    WinTrial,
}

impl Guide {
    /// A guide to an ending or, given a scene, to winning that scene when it is started alone.
    pub fn new(quest: &Quest, scene: Option<&str>) -> Result<Guide, StartError> {
        Ok(Guide)
    }

    /// The next step from a world of the guide's own quest, if it knows of a way on. It takes some milliseconds.
    pub fn advise(&self, quest: &Quest, world: &World) -> Option<Advice> {
        None
    }
}
