//! What goes on inside an actor, for a maker who is looking for a fault.

use crate::eval::{Evaluator, Scope};
use crate::stage::{Actor, ActorId};
use crate::time::seconds_until;
use crate::world::World;
use wickmoor_chart::TransitionId;
use wickmoor_quest::tables::{AbilityId, Expr, Tables};

/// The inner state of an actor.
pub struct Inspection<'a> {
    /// The name and the value of each of its variables. A scene's director also has the scene's.
    pub variables: Vec<(&'a str, f64)>,
    /// Its running timers, with the soonest first.
    pub timers: Vec<TimerLeft>,
    /// Its abilities that are not ready.
    pub cooldowns: Vec<CooldownLeft>,
    /// The ability that it is busy casting.
    pub casting: Option<AbilityId>,
}

/// A running `after` or `every`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimerLeft {
    /// The transition that it is for.
    pub transition: TransitionId,
    /// The time until it runs out.
    pub seconds: f32,
}

/// An ability that is cooling down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CooldownLeft {
    /// The ability.
    pub ability: AbilityId,
    /// The time until it is ready.
    pub seconds: f32,
}

impl World {
    /// The inner state of an actor, if it is still in the scene.
    pub fn inspect<'a>(&self, tables: &'a Tables, id: ActorId) -> Option<Inspection<'a>> {
        let actor = self.stage.actor(id)?;
        let now = self.stage.time_ticks;
        let mut timers = Vec::new();
        for timer in &actor.timers {
            timers.push(TimerLeft { transition: timer.transition, seconds: seconds_until(now, timer.due_tick) });
        }
        let mut cooldowns = Vec::new();
        for cooldown in actor.cooldowns.iter().filter(|cooldown| cooldown.ready_tick > now) {
            cooldowns
                .push(CooldownLeft { ability: cooldown.ability, seconds: seconds_until(now, cooldown.ready_tick) });
        }
        let casting = actor.current_cast.map(|cast| cast.ability);
        Some(Inspection { variables: self.variables_of(tables, actor), timers, cooldowns, casting })
    }

    /// The value of one of an actor's own expressions, if the actor is still in the scene.
    pub fn evaluate(&self, tables: &Tables, id: ActorId, expression: &Expr) -> Option<f64> {
        let scope = Scope::of_actor(&self.stage, self.stage.actors.index_of(id)?);
        Some(Evaluator::for_observer(self, tables).exact(expression, &scope))
    }

    fn variables_of<'a>(&self, tables: &'a Tables, actor: &Actor) -> Vec<(&'a str, f64)> {
        let mut variables = Vec::new();
        for (variable, &value) in tables[actor.kind].vars.iter().zip(&actor.variables) {
            variables.push((variable.name.as_str(), value));
        }
        let scene = &tables[self.stage.scene];
        if actor.kind == scene.director {
            for variable in &scene.vars {
                variables.push((tables[variable.global].name.as_str(), self.global(variable.global)));
            }
        }
        variables
    }
}
