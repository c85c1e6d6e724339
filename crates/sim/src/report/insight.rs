//! What goes on inside an actor, for the maker who is looking for a fault.

use crate::World;
use crate::actor::ActorId;
use crate::eval::{Context, Reader};
use wickmoor_chart::TransitionId;
use wickmoor_quest::tables::*;

pub struct Insight<'a> {
    /// Its own or, for a scene's director, the scene's.
    pub variables: Vec<(&'a str, f64)>,
    /// Each with the seconds that it has left.
    pub timers: Vec<(TransitionId, f32)>,
    pub cooldowns: Vec<(AbilityId, f32)>,
    pub casting: Option<AbilityId>,
}

impl World {
    #[doc(hidden)]
    pub fn insight<'a>(&self, q: &'a Tables, actor: ActorId) -> Option<Insight<'a>> {
        let (actor, scene) = (self.stage.actor(actor)?, &q[self.stage.scene]);
        let left = |due: u64| due.saturating_sub(self.stage.time) as f32 / TICKS as f32;
        let own = q[actor.kind].vars.iter().map(|(name, _)| &name[..]).zip(actor.vars.iter().copied());
        let shared = scene.vars.iter().filter(|_| actor.kind == scene.director);
        let cooling = actor.cooldowns.iter().filter(|&&(_, _, ready)| ready > self.stage.time);
        Some(Insight {
            variables: own.chain(shared.map(|(id, _)| (&q[*id].name[..], self.globals[id.0 as usize]))).collect(),
            timers: actor.timers.iter().map(|&(due, timer)| (timer, left(due))).collect(),
            cooldowns: cooling.map(|&(ability, _, ready)| (ability, left(ready))).collect(),
            casting: actor.casting.map(|casting| casting.ability),
        })
    }

    /// What one of an actor's own expressions comes to now.
    #[doc(hidden)]
    pub fn value(&self, q: &Tables, actor: ActorId, expr: &Expr) -> Option<f64> {
        let n = self.stage.index_of(actor)?;
        Some(Reader::new(self, q).exact(expr, &Context::of(&self.stage.actors[n], n)))
    }
}
