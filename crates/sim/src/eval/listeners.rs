//! Whom the talk button is for, and what it would do: talk, use, lift or take hold.

use super::evaluator::Evaluator;
use super::lasting::first_lasting;
use super::scope::Scope;
use crate::cells::{cell_of, straight_step};
use crate::stage::{Actor, ActorIndex, Sender};
use glam::{IVec2, Vec2};
use std::f32::consts::FRAC_1_SQRT_2;
use wickmoor_chart::{StateId, TransitionId};
use wickmoor_quest::tables::{
    Action, ActorKind, Beat, DialogueId, EventId, Lasting, Liftable, Pushable, Tables, Transition, Trigger,
};

/// How far the hero's feet may be from a thing that is used or lifted, in tiles. It takes in the eight cells around.
const HAND_REACH: f32 = 1.1;
/// How far ahead of the hero's feet something pushable is felt, in tiles.
const PUSH_REACH: f32 = 0.6;
/// The cosine of the widest angle at which something is still faced.
const FACED_COSINE: f32 = FRAC_1_SQRT_2 - 0.01;

/// An actor that would respond to the talk button.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Listener {
    pub actor: ActorIndex,
    pub response: Response,
    /// The tiles between the hero and its body.
    gap: f32,
    is_faced: bool,
}

/// What the talk button does to an actor. Where several could be done, the first of these is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Response {
    Lift,
    Use,
    Talk(DialogueId),
    Grab,
}

impl Evaluator<'_, '_> {
    /// The actor that the talk button is for: the nearest that the hero faces, or else the nearest.
    pub(crate) fn nearest_listener(&mut self) -> Option<Listener> {
        if self.world.stage.handling.has_hands_full() || self.world.stage.is_tumbling(self.world.player.actor) {
            return None;
        }
        let listeners = self.world.other_actors().filter_map(|index| self.listener(index));
        listeners.min_by(|a, b| b.is_faced.cmp(&a.is_faced).then(a.gap.total_cmp(&b.gap)))
    }

    /// Whether an actor would respond if the hero were right beside it.
    pub(crate) fn would_listen_at_hand(&mut self, index: ActorIndex) -> bool {
        self.world.stage.actors[index].is_approachable() && self.response(index, 0.0).is_some()
    }

    /// An actor as a listener, if it would respond and the hero is within its reach.
    fn listener(&mut self, index: ActorIndex) -> Option<Listener> {
        let stage = &self.world.stage;
        let hero = self.world.hero();
        let actor = &stage.actors[index];
        let from = hero.position();
        let mut gap = actor.position().distance(from) - actor.radius();
        if let Some(block) = actor.block {
            gap = gap.min(block.distance(from));
        }
        let response = self.response(index, gap)?;
        let can_hear = actor.is_approachable() && stage.walls.reaches(from, actor);
        can_hear.then(|| Listener { actor: index, response, gap, is_faced: is_faced(hero, actor) })
    }

    fn response(&mut self, index: ActorIndex, gap: f32) -> Option<Response> {
        let is_at_hand = gap <= HAND_REACH;
        if is_at_hand && self.liftable(index).is_some() {
            return Some(Response::Lift);
        }
        let talk = first_lasting!(self, index, Lasting::Talk { dialogue, reach } => (*dialogue, *reach));
        let tables = self.tables;
        let kind = &tables[self.world.stage.actors[index].kind];
        let gives_way = |transition: &Transition| talk.is_some() && is_small_talk(tables, kind, transition);
        if is_at_hand && self.has_answer_to_use(index, |transition| !gives_way(transition)) {
            return Some(Response::Use);
        }
        if let Some((dialogue, reach)) = talk
            && gap <= reach
        {
            return Some(Response::Talk(dialogue));
        }
        let faced = straight_step(self.world.hero().facing);
        (is_at_hand && self.pullable_towards(faced) == Some(index)).then_some(Response::Grab)
    }

    /// Whether one of an actor's transitions would be taken, if the hero used it now.
    pub(crate) fn would_answer_use(&mut self, index: ActorIndex) -> bool {
        self.has_answer_to_use(index, |_| true)
    }

    /// Whether all that a listener could do is to open a conversation.
    pub(crate) fn would_only_talk(&mut self, listener: Listener) -> bool {
        let tables = self.tables;
        match listener.response {
            Response::Talk(_) => true,
            Response::Use => !self.has_answer_to_use(listener.actor, |transition| !speaks(tables, transition)),
            Response::Lift | Response::Grab => false,
        }
    }

    /// Whether one of the transitions that `counts` could be taken, if the hero used an actor now.
    fn has_answer_to_use(&mut self, index: ActorIndex, counts: impl Fn(&Transition) -> bool) -> bool {
        let tables = self.tables;
        let stage = &self.world.stage;
        let actor = &stage.actors[index];
        let kind = &tables[actor.kind];
        if !kind.heard_events.contains(&EventId::USE) {
            return false;
        }
        let user = Sender::of(self.world.hero());
        let scope = Scope { other: Some(user.actor), ..Scope::of_actor(stage, index) };
        actor.machine.has_transition(&kind.chart, |id| {
            let transition = &kind.transitions[id.index()];
            let Trigger::On { event: EventId::USE, from, .. } = transition.trigger else { return false };
            from.is_none_or(|from| tables[user.kind].lineage.contains(&from))
                && counts(transition)
                && self.allows(&transition.only_if, &scope)
        })
    }

    /// The `liftable` line that holds for an actor.
    pub(crate) fn liftable(&mut self, index: ActorIndex) -> Option<Liftable> {
        first_lasting!(self, index, Lasting::Liftable(liftable) => *liftable)
    }

    /// The `pushable` line that holds for an actor.
    pub(crate) fn pushable(&mut self, index: ActorIndex) -> Option<Pushable> {
        first_lasting!(self, index, Lasting::Pushable(pushable) => *pushable)
    }

    /// The thing that the hero is up against in one of the four directions, if it can be pushed now.
    pub(crate) fn pushable_towards(&mut self, step: IVec2) -> Option<ActorIndex> {
        let stage = &self.world.stage;
        let cell = cell_of(self.world.hero().position() + step.as_vec2() * PUSH_REACH);
        if stage.walls.is_open(cell) {
            return None;
        }
        let index = stage.blocker_at(cell)?;
        let is_at_rest = stage.handling.slide_of(stage.actors[index].id).is_none();
        (is_at_rest && self.pushable(index).is_some()).then_some(index)
    }

    /// As [`Evaluator::pushable_towards`], for a thing that can be pulled too.
    pub(crate) fn pullable_towards(&mut self, step: IVec2) -> Option<ActorIndex> {
        let index = self.pushable_towards(step)?;
        self.pushable(index)?.can_be_pulled.then_some(index)
    }
}

/// Whether the nearest part of an actor is ahead of the hero.
fn is_faced(hero: &Actor, actor: &Actor) -> bool {
    let from = hero.position();
    let nearest = match actor.block {
        Some(block) if block.distance(from).is_finite() => block.area().nearest(from),
        _ => actor.position(),
    };
    (nearest - from).normalize_or(Vec2::ZERO).dot(hero.facing) >= FACED_COSINE
}

/// Whether a transition does nothing but say lines, always and in every state, as a villager's greeting does.
fn is_small_talk(tables: &Tables, kind: &ActorKind, transition: &Transition) -> bool {
    let is_this = |id: &&TransitionId| std::ptr::eq(&kind.transitions[id.index()], transition);
    let Some(&id) = kind.chart.transitions(StateId::ROOT).iter().find(is_this) else { return false };
    let is_plain_line = |beat: &Beat| match beat {
        Beat::Say { choices, .. } => choices.is_empty(),
        other => matches!(other, Beat::Jump(_)),
    };
    let only_says = transition.actions.iter().all(|action| match action.value {
        Action::Branching(id) => tables[id].beats.iter().all(is_plain_line),
        _ => false,
    });
    only_says && transition.only_if.is_none() && kind.chart.targets(id).is_empty()
}

/// Whether a transition's actions open a dialogue, or say a line.
fn speaks(tables: &Tables, transition: &Transition) -> bool {
    transition.actions.iter().any(|action| match action.value {
        Action::Dialogue(_) => true,
        Action::Branching(id) | Action::Script(id) => {
            tables[id].beats.iter().any(|beat| matches!(beat, Beat::Say { .. }))
        }
        _ => false,
    })
}
