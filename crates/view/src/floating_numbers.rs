//! The numbers that rise from those who are hurt or healed. Each actor has one for its wounds, and one for its healing.

use crate::units::TICK_SECONDS;
use glam::Vec2;
use wickmoor_quest::tables::Colour;
use wickmoor_sim::ActorId;

const MAX_NUMBERS: usize = 40;
const LIFE_LOST_PER_SECOND: f32 = 1.0;

/// A number that rises from someone who was hurt or healed.
pub struct FloatingNumber {
    /// Whose it is.
    pub actor: ActorId,
    /// Where that actor stood, in case it is gone.
    pub feet: Vec2,
    /// The change in health, which is below 0 for damage.
    pub amount: f32,
    /// The colour to draw it in.
    pub colour: Colour,
    /// How much of its time is left, from 1 when it is new down to 0.
    pub life: f32,
}

/// All the numbers that are rising.
#[derive(Default)]
pub(crate) struct FloatingNumbers {
    pub numbers: Vec<FloatingNumber>,
}

impl FloatingNumbers {
    /// Starts a number, or adds to the actor's one of that sort, which then starts again.
    pub(crate) fn add(&mut self, actor: ActorId, feet: Vec2, amount: f32, colour: Colour) {
        let alike = self.numbers.extract_if(.., |number| number.actor == actor && number.colour == colour);
        let amount = amount + alike.map(|number| number.amount).sum::<f32>();
        if self.numbers.len() < MAX_NUMBERS {
            self.numbers.push(FloatingNumber { actor, feet, amount, colour, life: 1.0 });
        }
    }

    pub(crate) fn age_by_a_tick(&mut self) {
        for number in &mut self.numbers {
            number.life -= LIFE_LOST_PER_SECOND * TICK_SECONDS;
        }
        self.numbers.retain(|number| number.life > 0.0);
    }
}
