//! Placed things that lines speak of by name.

use super::evaluator::Evaluator;
use super::scope::Scope;
use crate::stage::{ActorIndex, Life};
use wickmoor_quest::tables::{Place, ThingId};

impl Evaluator<'_, '_> {
    /// The actor that was placed with a name, if it is in the scene. Once the tick's effort has run out, the rules
    /// find none.
    pub(super) fn thing(&self, thing: ThingId) -> Option<ActorIndex> {
        let stage = &self.world.stage;
        let scene = &self.tables[stage.scene];
        let placement = &scene.placed[*scene.things.get(&thing)?].value;
        for index in stage.actors.of_kinds(std::slice::from_ref(&placement.kind)) {
            if self.spends_effort && !self.world.scratch.effort.spend(1) {
                return None;
            }
            let actor = &stage.actors[index];
            if actor.placement == Some(placement.id) && actor.life() != Life::Removed {
                return Some(index);
            }
        }
        None
    }

    /// A variable of the actor at a place. It is 0 if nobody is there, or it has no such variable.
    pub(super) fn variable_of(&mut self, who: &Place, name: &str, scope: &Scope) -> f64 {
        let Some(index) = self.actor_index(who, scope) else { return 0.0 };
        let actor = &self.world.stage.actors[index];
        let position = self.tables[actor.kind].vars.iter().position(|variable| variable.name == name);
        position.map_or(0.0, |position| actor.variables[position])
    }
}
