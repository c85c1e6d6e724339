//! The player whom the prover hands the controls to, where a witness calls for skill.

use wickmoor_quest::Quest;
use wickmoor_sim::{ActorId, Event, Input, World};

/// A feat of skill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feat {
    /// Beating this foe, and staying alive. It calls for no talking, and no leaving.
    Beat(ActorId),
    /// Earning the best medal that can be earned in the trial in play.
    WinTrial,
}

/// A player of some skill.
pub trait Fighter {
    /// The input for the next tick, given the events of the last.
    fn input(&mut self, quest: &Quest, world: &World, events: &[Event], feat: Feat) -> Input;
}

/// A source of fighters.
pub trait Fighters: Sync {
    /// A fighter who takes over in this world. Equal seeds give equal play.
    fn fighter(&self, quest: &Quest, world: &World, seed: u64) -> Box<dyn Fighter>;
}
