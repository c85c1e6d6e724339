//! What a system needs if it runs a quest's actions.

use super::mail;
use super::mail::Outgoing;
use crate::eval;
use crate::eval::Scope;
use crate::event::{Cue, Event, Events, report_fault};
use crate::fault::Fault;
use crate::message::Message;
use crate::stage::{Actor, ActorIndex};
use crate::world::World;
use glam::Vec2;
use wickmoor_quest::tables::{ActorKind, EventId, Expr, Place, Scene, Tables, Wording};

/// All that a quest's actions may touch. Its methods are only shorthands, and hold no rules.
pub(crate) struct ActionContext<'a> {
    pub world: &'a mut World,
    pub tables: &'a Tables,
    pub events: &'a mut Events,
}

impl<'a> ActionContext<'a> {
    #[inline]
    pub(crate) fn scene(&self) -> &'a Scene {
        &self.tables[self.world.stage.scene]
    }

    #[inline]
    pub(crate) fn actor(&self, index: ActorIndex) -> &Actor {
        &self.world.stage.actors[index]
    }

    #[inline]
    pub(crate) fn actor_mut(&mut self, index: ActorIndex) -> &mut Actor {
        &mut self.world.stage.actors[index]
    }

    #[inline]
    pub(crate) fn kind_of(&self, index: ActorIndex) -> &'a ActorKind {
        &self.tables[self.actor(index).kind]
    }

    pub(crate) fn exact(&mut self, expression: &Expr, scope: &Scope) -> f64 {
        eval::exact(self.world, self.tables, expression, scope)
    }

    pub(crate) fn number(&mut self, expression: &Expr, scope: &Scope) -> f32 {
        eval::number(self.world, self.tables, expression, scope)
    }

    pub(crate) fn ticks(&mut self, seconds: &Expr, scope: &Scope) -> u64 {
        eval::ticks(self.world, self.tables, seconds, scope)
    }

    pub(crate) fn holds(&mut self, condition: &Expr, scope: &Scope) -> bool {
        self.exact(condition, scope) != 0.0
    }

    #[inline]
    pub(crate) fn allows(&mut self, condition: &Option<Expr>, scope: &Scope) -> bool {
        eval::allows(self.world, self.tables, condition, scope)
    }

    pub(crate) fn position(&mut self, place: &Place, scope: &Scope) -> Option<Vec2> {
        eval::position(self.world, self.tables, place, scope)
    }

    pub(crate) fn message(&mut self, wording: &Wording, scope: &Scope) -> Message {
        eval::message(self.world, self.tables, wording, scope)
    }

    pub(crate) fn cue(&mut self, cue: Cue) {
        self.events.push(Event::Cue(cue));
    }

    pub(crate) fn report(&mut self, fault: Fault) {
        report_fault(&mut self.world.stage, self.events, fault);
    }

    /// Posts an event, to be delivered in this tick.
    pub(crate) fn tell(&mut self, recipient: ActorIndex, event: EventId, sender: Option<ActorIndex>) {
        mail::post(&mut self.world.stage, self.tables, self.events, Outgoing::at_once(recipient, event, sender));
    }
}
