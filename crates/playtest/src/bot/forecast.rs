//! Adding up how a stretch of imagined play went.

use wickmoor_sim::{Event, World};

/// What a fatal blow costs beyond its damage, in points of damage.
const DEATH_COST: f32 = 300.0;
/// What it is worth to hit something that has no health, such as a target, in points of damage.
const PLAIN_HIT_WORTH: f32 = 5.0;

/// The harm done and taken in a stretch of imagined play, in points of damage.
#[derive(Clone, Copy, Default)]
pub(super) struct HarmTally {
    pub dealt: f32,
    pub suffered: f32,
}

impl HarmTally {
    /// Counts the blows among the events that led to a world. Those on the hero are multiplied by `weight`.
    pub(super) fn add(&mut self, events: &[Event], world: &World, weight: f32) {
        for event in events {
            let Event::Harm(harm) = event else { continue };
            if harm.on_hero {
                let death_cost = if world.hero().is_alive() { 0.0 } else { DEATH_COST };
                self.suffered += weight * (harm.amount + death_cost);
            } else if harm.amount == 0.0 {
                self.dealt += PLAIN_HIT_WORTH;
            } else {
                self.dealt += harm.amount;
            }
        }
    }
}
