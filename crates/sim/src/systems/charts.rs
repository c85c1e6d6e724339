//! Running actors' charts: their conditions, their timers and their mail.
//!
//! A chart is never entered while another runs. Whatever one actor does to another arrives later, as mail.

use super::context::ActionContext;
use super::{actions, branching, cast_queue, memory, scripts, strikes};
use crate::eval;
use crate::eval::{Evaluator, Scope};
use crate::event::{Event, Trace, Verdict};
use crate::fault::Fault;
use crate::limits::{ACTION_EFFORT, MAX_LETTERS};
use crate::stage::{Actor, ActorIndex, Culprit, Letter, LetterOwner, Life, Sender, Signal, Timer};
use crate::world::World;
use wickmoor_chart::{Chart, EndlessLoop, Host, Interpreter, Machine, StateId, TransitionId};
use wickmoor_quest::tables::{ActorKind, EventId, KindId, Tables, Trigger};

/// Lets every actor's chart test its conditions, and then answer its timers.
pub(crate) fn think(context: &mut ActionContext) {
    for ordinal in 0.. {
        let Some(index) = context.world.stage.actors.thinker(ordinal) else { break };
        if !context.actor(index).is_asleep() {
            think_for(context, index);
        }
    }
}

/// Lets one actor's chart test its conditions, and then answer its timers.
#[inline]
pub(super) fn think_for(context: &mut ActionContext, index: ActorIndex) {
    if context.actor(index).life() == Life::Living {
        test_conditions(context, index);
    }
    let now = context.world.stage.time_ticks;
    while let Some(transition) = take_due_timer(context.actor_mut(index), now) {
        let trigger = &context.kind_of(index).transitions[transition.index()].trigger;
        if matches!(trigger, Trigger::Timer { repeats: true, .. }) {
            set_timer(context.world, context.tables, index, transition);
        }
        send_signal(context, index, Signal::Timer(transition));
    }
}

#[inline]
fn take_due_timer(actor: &mut Actor, now_tick: u64) -> Option<TransitionId> {
    if actor.life() != Life::Living || actor.timers.first()?.due_tick > now_tick {
        return None;
    }
    Some(actor.timers.remove(0).transition)
}

/// Starts the timer of an `after` or an `every`. It runs for at least one tick.
pub(crate) fn set_timer(world: &mut World, tables: &Tables, index: ActorIndex, transition: TransitionId) {
    let kind = &tables[world.stage.actors[index].kind];
    let Trigger::Timer { time, .. } = &kind.transitions[transition.index()].trigger else { return };
    let scope = Scope::of_actor(&world.stage, index);
    let due_tick = world.stage.time_ticks + eval::ticks(world, tables, time, &scope).max(1);
    let timers = &mut world.stage.actors[index].timers;
    let place = timers.partition_point(|timer| timer.due_tick <= due_tick);
    timers.insert(place, Timer { due_tick, transition });
}

/// Starts the charts of newcomers, and delivers all the mail that is due, including the replies to it.
pub(crate) fn deliver_mail(context: &mut ActionContext) {
    start_newcomers(context);
    let mut letters_taken = 0;
    let mut round = 0;
    let mut last_letter_of_round = 0;
    while let Some(scheduled) = context.world.stage.mail.take_due(context.world.stage.time_ticks) {
        letters_taken += 1;
        if letters_taken > last_letter_of_round {
            round += 1;
            last_letter_of_round = letters_taken + context.world.stage.mail.len();
        }
        let letter = scheduled.item;
        let Some(index) = context.world.stage.actors.index_of(letter.recipient) else { continue };
        start_if_new(context, index);
        match context.actor(index).life() {
            Life::Dying if letter.is_own_death() => hear_own_death(context, index, &letter),
            Life::Living | Life::Dying if letters_taken <= MAX_LETTERS => hand_over(context, index, &letter),
            Life::Living => report_surplus_letter(context, index, round),
            Life::New | Life::Dying | Life::Dead | Life::Removed => {}
        }
    }
    start_newcomers(context);
}

/// Reports a letter that the tick has no time for. Each round of letters holds the replies to the one before.
fn report_surplus_letter(context: &mut ActionContext, recipient: ActorIndex, round: u32) {
    /// Replies that go on for longer than this are a loop, and not one burst of news.
    const MAX_ROUNDS_OF_A_BURST: u32 = 8;

    let fault = Fault::EndlessEvents(context.kind_of(recipient).name.clone());
    let stage = &mut context.world.stage;
    if round > MAX_ROUNDS_OF_A_BURST && stage.runaways.note_endless_tick(stage.time_ticks) {
        stage.runaways.stop_scene(&fault);
    }
    context.report(fault);
}

/// Starts the charts of newcomers. Any actors that these spawn wait for the next call, so that it always ends.
pub(crate) fn start_newcomers(context: &mut ActionContext) {
    for index in context.world.stage.actors.take_newcomers() {
        start_if_new(context, index);
    }
}

#[inline]
fn start_if_new(context: &mut ActionContext, index: ActorIndex) {
    if context.actor(index).life() == Life::New {
        context.world.stage.actors.set_life(index, Life::Living);
        run_chart(context, index, None, |interpreter, chart, host| interpreter.start(chart, host));
    }
}

/// Conditions come first, so that one great blow still passes through every state that it should.
fn hear_own_death(context: &mut ActionContext, index: ActorIndex, letter: &Letter) {
    test_conditions(context, index);
    hand_over(context, index, letter);
    if context.actor(index).life() == Life::Dying {
        context.world.stage.actors.set_life(index, Life::Dead);
        memory::note_death_or_removal(context, index);
    }
}

/// Lets an actor's chart answer a letter. A death that will be remembered counts as a change to the progress.
fn hand_over(context: &mut ActionContext, index: ActorIndex, letter: &Letter) {
    let victim = letter.sender.filter(|_| letter.event == EventId::DIED);
    let is_lasting_death = victim.is_some_and(|victim| memory::stays_gone(context.world, context.tables, victim.actor));
    let signal = letter.signal();
    run_chart(context, index, Some(signal), |interpreter, chart, host| {
        host.follows_save = letter.follows_save || is_lasting_death;
        host.take_always();
        interpreter.send(chart, host, &signal)
    });
}

/// Lets an actor's chart answer a signal at once. No other chart may be running.
pub(super) fn send_signal(context: &mut ActionContext, index: ActorIndex, signal: Signal) {
    run_chart(context, index, Some(signal), |interpreter, chart, host| {
        host.take_always();
        interpreter.send(chart, host, &signal)
    });
}

/// Runs the entries of the states that an edit to its chart has put an actor in.
pub(crate) fn enter_states(context: &mut ActionContext, index: ActorIndex, states: &[StateId]) {
    run_chart(context, index, None, |interpreter, chart, host| {
        for &state in states {
            host.entered(state);
        }
        interpreter.settle(chart, host)
    });
}

#[inline]
fn test_conditions(context: &mut ActionContext, index: ActorIndex) {
    if context.kind_of(index).has_conditions && has_condition_that_holds(context.world, context.tables, index) {
        run_chart(context, index, None, |interpreter, chart, host| interpreter.settle(chart, host));
    }
}

/// Tests an actor's conditions as the interpreter would, but more cheaply, since in most ticks none holds.
///
/// If one does hold, the random numbers are put back for the interpreter to draw again.
fn has_condition_that_holds(world: &mut World, tables: &Tables, index: ActorIndex) -> bool {
    let actor = &world.stage.actors[index];
    let kind = &tables[actor.kind];
    let scope = Scope::of_actor(&world.stage, index);
    let mut evaluator = Evaluator::for_rules(world, tables);
    let holds = actor.machine.has_transition(&kind.chart, |id| {
        let transition = &kind.transitions[id.index()];
        matches!(transition.trigger, Trigger::When)
            && may_be_tested(world, actor.kind, id)
            && evaluator.allows(&transition.only_if, &scope)
    });
    if !holds {
        world.random = evaluator.into_random();
    }
    holds
}

/// Whether a transition has not been switched off, and the tick has the effort left to test it.
#[inline]
fn may_be_tested(world: &World, kind: KindId, transition: TransitionId) -> bool {
    !world.stage.runaways.is_switched_off(Culprit::Transition(kind, transition)) && world.scratch.effort.spend(1)
}

/// Lends `run` the interpreter, an actor's chart and a host for it, and cuts off a chart that never settles.
fn run_chart(
    context: &mut ActionContext,
    index: ActorIndex,
    signal: Option<Signal>,
    run: impl FnOnce(&mut Interpreter, &Chart, &mut ActorHost) -> Result<(), EndlessLoop>,
) {
    if context.world.scratch.frozen_actors.binary_search(&context.actor(index).id).is_ok() {
        return;
    }
    let kind = context.kind_of(index);
    let mut interpreter = context.world.scratch.interpreter.take().unwrap_or_default();
    let first_event = context.events.len();
    let mut host = ActorHost { context, index, kind, signal, follows_save: false, first_event };
    let result = run(&mut interpreter, &kind.chart, &mut host);
    *context.world.scratch.interpreter = Some(interpreter);
    strikes::update_awaits_blows(context.actor_mut(index), kind);
    if let Err(endless) = result {
        let kind_id = context.actor(index).kind;
        for &transition in endless.transitions() {
            context.world.stage.runaways.switch_off(Culprit::Transition(kind_id, transition));
        }
        context.report(Fault::EndlessChart { kind: kind.name.clone(), cause: endless.to_string() });
    }
}

/// The link between the statechart interpreter and one actor. It says what transitions wait for, and what states do.
struct ActorHost<'borrow, 'context> {
    context: &'borrow mut ActionContext<'context>,
    index: ActorIndex,
    kind: &'context ActorKind,
    /// The signal that is being answered.
    signal: Option<Signal>,
    /// Whether the progress has changed on the way here, as far as `first_event`.
    follows_save: bool,
    /// The first of the tick's events that has not been looked at for such a change.
    first_event: usize,
}

impl ActorHost<'_, '_> {
    /// The scope of the lines of a state.
    fn scope(&self, state: StateId) -> Scope {
        let mut scope = Scope { state: Some(state), ..Scope::of_actor(&self.context.world.stage, self.index) };
        if let Some(Signal::Event { event, sender } | Signal::Blow { event, sender, .. }) = self.signal {
            scope.other = sender.map(|sender| sender.actor);
            scope.is_answering_death = event == EventId::DIED;
        }
        if let Some(Signal::Blow { ability, .. }) = self.signal {
            scope.answered_blow = Some(ability);
        }
        scope
    }

    /// The scope of a state's actions. A price that a transition takes is thus known to the next state's script.
    fn acting_scope(&mut self, state: StateId) -> Scope {
        let scope = Scope { has_saved: self.follows_save, ..self.scope(state) };
        let scope = branching::with_saves_noted(self.context, self.first_event, &scope);
        self.follows_save = scope.has_saved;
        self.first_event = self.context.events.len();
        scope
    }

    /// Whether a signal, or the lack of one, is what a transition waits for.
    fn is_triggered(&self, transition: TransitionId, signal: Option<&Signal>) -> bool {
        match (&self.kind.transitions[transition.index()].trigger, signal) {
            (Trigger::When, None) => true,
            (Trigger::Timer { .. }, Some(Signal::Timer(timer))) => *timer == transition,
            (Trigger::Done, Some(Signal::Done(state))) => *state == self.kind.chart.source(transition),
            (
                Trigger::On { event, from },
                Some(Signal::Event { event: sent, sender } | Signal::Blow { event: sent, sender, .. }),
            ) => event == sent && from.is_none_or(|kind| self.is_of_kind(*sender, kind)),
            _ => false,
        }
    }

    /// Takes each `always` transition that waits for the signal which is about to be answered.
    fn take_always(&mut self) {
        let kind = self.kind;
        for &transition in &kind.always {
            let actor = self.context.actor(self.index);
            if self.is_triggered(transition, self.signal.as_ref())
                && actor.machine.has_transition(&kind.chart, |other| other == transition)
                && may_be_tested(self.context.world, actor.kind, transition)
            {
                self.took(transition);
            }
        }
    }

    fn is_of_kind(&self, sender: Option<Sender>, kind: KindId) -> bool {
        sender.is_some_and(|sender| self.context.tables[sender.kind].lineage.contains(&kind))
    }

    fn trace(&mut self, transition: TransitionId, verdict: Verdict) {
        if self.context.world.scratch.is_tracing {
            let actor = self.context.actor(self.index);
            let trace = Trace { actor: actor.id, kind: actor.kind, transition, verdict };
            self.context.events.push(Event::Trace(trace));
        }
    }

    /// Traces the transitions that could have been taken at the same moment as the winner.
    fn trace_rivals(&mut self, winner: TransitionId, signal: Option<&Signal>) {
        let active_states = self.context.actor(self.index).machine.active().to_vec();
        for state in active_states {
            for &rival in self.kind.chart.transitions(state) {
                if rival != winner
                    && !self.kind.transitions[rival.index()].is_always
                    && self.could_be_taken(rival, signal)
                {
                    self.trace(rival, Verdict::Beaten(winner));
                }
            }
        }
    }

    /// Whether a transition's moment has come and its condition holds. Asking leaves no mark on the world.
    fn could_be_taken(&self, transition: TransitionId, signal: Option<&Signal>) -> bool {
        let world = &*self.context.world;
        let timers = &world.stage.actors[self.index].timers;
        let is_due =
            timers.iter().any(|timer| timer.transition == transition && timer.due_tick <= world.stage.time_ticks);
        if !is_due && !self.is_triggered(transition, signal) {
            return false;
        }
        let condition = &self.kind.transitions[transition.index()].only_if;
        let scope = self.scope(self.kind.chart.source(transition));
        Evaluator::for_observer(world, self.context.tables).allows(condition, &scope)
    }
}

impl Host for ActorHost<'_, '_> {
    type Event = Signal;

    fn machine(&mut self) -> &mut Machine {
        &mut self.context.actor_mut(self.index).machine
    }

    fn accepts(&mut self, transition: TransitionId, signal: Option<&Signal>) -> bool {
        if !self.is_triggered(transition, signal)
            || self.kind.transitions[transition.index()].is_always
            || !may_be_tested(self.context.world, self.context.actor(self.index).kind, transition)
        {
            return false;
        }
        let scope = self.scope(self.kind.chart.source(transition));
        let holds = self.context.allows(&self.kind.transitions[transition.index()].only_if, &scope);
        if holds && self.context.world.scratch.is_tracing {
            self.trace_rivals(transition, signal);
        } else if !holds && signal.is_some() {
            self.trace(transition, Verdict::Refused);
        }
        holds
    }

    fn has_eventless(&self) -> bool {
        self.kind.has_conditions
    }

    fn entered(&mut self, id: StateId) {
        let state = &self.kind.states[id.index()];
        let scope = self.acting_scope(id);
        let context = &mut *self.context;
        let actor = &mut context.world.stage.actors[self.index];
        actor.is_move_settled = false;
        context.events.push(Event::Entered { kind: actor.kind, state: id });
        context.world.scratch.effort.spend(ACTION_EFFORT + actor.machine.active().len());
        actions::run(context, &state.enter, &scope);
        for &timer in &state.timers {
            set_timer(context.world, context.tables, self.index, timer);
        }
        if let Some(ability) = state.ability {
            let stage = &mut context.world.stage;
            cast_queue::queue_own_cast(stage, context.tables, context.events, self.index, ability, Some(id));
        }
    }

    fn exited(&mut self, id: StateId) {
        let state = &self.kind.states[id.index()];
        let world = &mut *self.context.world;
        if state.ability.is_some() {
            cast_queue::cancel_casts_of_state(&mut world.stage, self.index, id);
        }
        let actor = &mut world.stage.actors[self.index];
        actor.timers.retain(|timer| !state.timers.contains(&timer.transition));
        actor.shields.retain(|shield| shield.state != Some(id));
        actor.course.source.take_if(|source| source.state == id);
        if actor.last_owned_letter_tick.is_some_and(|tick| world.stage.mail.has_due(tick)) {
            let owner = LetterOwner { actor: actor.id, state: id };
            world.stage.mail.cancel(|letter| letter.owner == Some(owner));
            world.scratch.effort.spend(world.stage.mail.len());
        }
        if !world.stage.scripts.runs.is_empty() {
            scripts::end_scripts_of_state(self.context, self.index, id);
        }
        // What is started on the way out of a state belongs to the actor as a whole.
        let scope = self.acting_scope(StateId::ROOT);
        actions::run(self.context, &state.exit, &scope);
    }

    fn took(&mut self, transition: TransitionId) {
        self.trace(transition, Verdict::Taken);
        let source = self.kind.chart.source(transition);
        let is_still_in_source = self.context.actor(self.index).machine.is_in(source);
        let scope = self.acting_scope(if is_still_in_source { source } else { StateId::ROOT });
        actions::run(self.context, &self.kind.transitions[transition.index()].actions, &scope);
    }

    fn finished(&mut self, state: StateId) {
        self.context.world.scratch.raised_signals.push_back(Signal::Done(state));
    }

    fn next_raised(&mut self) -> Option<Signal> {
        self.signal = self.context.world.scratch.raised_signals.pop_front();
        self.take_always();
        self.signal
    }
}
