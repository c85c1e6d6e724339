//! The expert bot as the prover's fighter.

use crate::bot::Bot;
use crate::skill::Skill;
use wickmoor_prover::{Feat, Fighter, Fighters};
use wickmoor_quest::Quest;
use wickmoor_sim::{Event, Input, World};

/// A source of expert bots, who fight the fights and play the trials of a proof's recordings.
#[derive(Clone, Copy, Debug, Default)]
pub struct Experts;

impl Fighters for Experts {
    fn fighter(&self, quest: &Quest, world: &World, seed: u64) -> Box<dyn Fighter> {
        Box::new(Bot::new(quest.tables(), Skill::Expert, seed, world))
    }
}

impl Fighter for Bot {
    fn input(&mut self, quest: &Quest, world: &World, events: &[Event], feat: Feat) -> Input {
        match feat {
            Feat::Beat(foe) => self.input_against(quest, world, events, foe),
            Feat::WinTrial => Bot::input(self, quest, world, events, 0),
        }
    }
}
