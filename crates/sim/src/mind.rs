//! Running actors' charts: conditions, timers and mail. A chart is never entered while another runs; whatever
//! one actor does to another arrives as mail.

use crate::actor::{ActorId, Life};
use crate::effort::DEED;
use crate::eval::{Context, Reader};
use crate::event::{Trace, Verdict};
use crate::reload::Twins;
use crate::world::Tick;
use serde::{Deserialize, Serialize};
use wickmoor_chart::{Endless, Host, Interpreter, Machine, StateId, TransitionId};
use wickmoor_quest::tables::*;

/// Letters delivered in one tick before actors are taken to be answering each other without end.
const MAX_LETTERS: usize = 50_000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Signal {
    Event {
        event: EventId,
        from: Option<(ActorId, KindId)>,
    },
    /// Each timer is its own signal, so none can stand in for another.
    Timer(TransitionId),
    Done(StateId),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Letter {
    to: ActorId,
    signal: Signal,
    /// Leaving this state of this actor calls it off.
    owner: Option<(ActorId, StateId)>,
}

impl Letter {
    pub(crate) fn sender(&self) -> Option<ActorId> {
        match self.signal {
            Signal::Event { from, .. } => from.map(|(id, _)| id),
            Signal::Timer(_) | Signal::Done(_) => None,
        }
    }

    pub(crate) fn carried(self, twins: &Twins) -> Option<Letter> {
        let Signal::Event { event, from } = self.signal else { return None };
        let from = from.and_then(|(id, kind)| Some((id, twins.kind(kind)?)));
        let owner = self.owner.map_or(Some(None), |(id, state)| Some(Some((id, twins.state(id, state)?))))?;
        Some(Letter { signal: Signal::Event { event: twins.event(event)?, from }, owner, ..self })
    }
}

struct Mind<'t, 'a> {
    tick: &'t mut Tick<'a>,
    me: usize,
    kind: &'a ActorKind,
    /// The signal being answered.
    signal: Option<Signal>,
}

impl Mind<'_, '_> {
    fn context(&self, state: StateId) -> Context {
        let mut context = Context { state: Some(state), ..self.tick.context(self.me) };
        if let Some(Signal::Event { event, from }) = self.signal {
            (context.other, context.last_words) = (from.map(|(id, _)| id), event == EventId::DIED);
        }
        context
    }

    fn answers(&self, id: TransitionId, signal: Option<&Signal>) -> bool {
        match (&self.kind.transitions[id.index()].trigger, signal) {
            (Trigger::When, None) => true,
            (Trigger::Timer { .. }, Some(Signal::Timer(timer))) => *timer == id,
            (Trigger::Done, Some(Signal::Done(state))) => *state == self.kind.chart.source(id),
            (Trigger::On { event, from: wanted }, Some(Signal::Event { event: sent, from })) => {
                let is_a = |wanted| from.is_some_and(|(_, kind)| self.tick.q[kind].lineage.contains(&wanted));
                event == sent && wanted.is_none_or(is_a)
            }
            _ => false,
        }
    }

    fn trace(&mut self, transition: TransitionId, verdict: Verdict) {
        if self.tick.w.scratch.tracing {
            let actor = &self.tick.w.stage.actors[self.me];
            self.tick.out.push(crate::Event::Trace(Trace { actor: actor.id, kind: actor.kind, transition, verdict }));
        }
    }

    /// Those that could have been taken at this same moment.
    fn trace_rivals(&mut self, winner: TransitionId, signal: Option<&Signal>) {
        let (stage, chart) = (&self.tick.w.stage, &self.kind.chart);
        let actor = &stage.actors[self.me];
        let could = |&id: &TransitionId| {
            let due = actor.timers.iter().any(|&(due, timer)| timer == id && due <= stage.time);
            let holds = |test| Reader::new(self.tick.w, self.tick.q).holds(test, &self.context(chart.source(id)));
            id != winner
                && (due || self.answers(id, signal))
                && self.kind.transitions[id.index()].only_if.as_ref().is_none_or(holds)
        };
        let rivals: Vec<_> =
            actor.machine.active().iter().flat_map(|&state| chart.transitions(state)).copied().filter(could).collect();
        rivals.into_iter().for_each(|rival| self.trace(rival, Verdict::Beaten(winner)));
    }

    /// What is started on the way out of a state belongs to the actor as a whole.
    fn surviving(&self, state: StateId) -> StateId {
        if self.tick.w.stage.actors[self.me].machine.is_in(state) { state } else { StateId::ROOT }
    }
}

impl Host for Mind<'_, '_> {
    type Event = Signal;

    fn machine(&mut self) -> &mut Machine {
        &mut self.tick.w.stage.actors[self.me].machine
    }

    fn accepts(&mut self, id: TransitionId, signal: Option<&Signal>) -> bool {
        if !self.answers(id, signal) || !self.tick.w.scratch.effort.spend(1) {
            return false;
        }
        let context = self.context(self.kind.chart.source(id));
        let holds = self.tick.allows(&self.kind.transitions[id.index()].only_if, &context);
        if self.tick.w.scratch.tracing && holds {
            self.trace_rivals(id, signal);
        } else if signal.is_some() && !holds {
            self.trace(id, Verdict::Refused);
        }
        holds
    }

    fn has_eventless(&self) -> bool {
        self.kind.watches
    }

    fn entered(&mut self, id: StateId) {
        let (state, context) = (&self.kind.states[id.index()], self.context(id));
        self.tick.out.push(crate::Event::Entered(self.tick.w.stage.actors[self.me].kind, id));
        self.tick.w.scratch.effort.spend(DEED + self.tick.w.stage.actors[self.me].machine.active().len());
        self.tick.act(&state.enter, &context);
        for &timer in &state.timers {
            self.tick.set_timer(self.me, timer);
        }
        if let Some(ability) = state.ability {
            self.tick.queue_cast(self.me, ability, Some(id));
        }
    }

    fn exited(&mut self, id: StateId) {
        let state = &self.kind.states[id.index()];
        if state.ability.is_some() {
            self.tick.cancel_casts(self.me, Some(id));
        }
        let stage = &mut self.tick.w.stage;
        let actor = &mut stage.actors[self.me];
        actor.timers.retain(|(_, timer)| !state.timers.contains(timer));
        actor.shields.retain(|shield| shield.state != Some(id));
        actor.course.forget(id);
        stage.mail.cancel(|letter| letter.owner == Some((actor.id, id)));
        self.tick.w.scratch.effort.spend(stage.mail.len());
        self.tick.act(&state.exit, &self.context(StateId::ROOT));
    }

    fn took(&mut self, id: TransitionId) {
        self.trace(id, Verdict::Taken);
        let context = self.context(self.surviving(self.kind.chart.source(id)));
        self.tick.act(&self.kind.transitions[id.index()].actions, &context);
    }

    fn finished(&mut self, state: StateId) {
        self.tick.w.scratch.raised.push_back(Signal::Done(state));
    }

    fn next_raised(&mut self) -> Option<Signal> {
        self.signal = self.tick.w.scratch.raised.pop_front();
        self.signal
    }
}

impl<'a> Tick<'a> {
    fn run_chart(
        &mut self,
        me: usize,
        signal: Option<Signal>,
        run: impl FnOnce(&mut Interpreter, &wickmoor_chart::Chart, &mut Mind<'_, 'a>) -> Result<(), Endless>,
    ) {
        if self.w.scratch.unreadable.binary_search(&self.w.stage.actors[me].id).is_ok() {
            return;
        }
        let kind = &self.q[self.w.stage.actors[me].kind];
        let mut interpreter = std::mem::take(&mut self.w.scratch.interpreter);
        let result = run(&mut interpreter, &kind.chart, &mut Mind { tick: self, me, kind, signal });
        self.w.scratch.interpreter = interpreter;
        if let Err(endless) = result {
            self.fault(format!("in `{}`, {endless}", kind.name));
        }
    }

    pub(crate) fn signal(&mut self, n: usize, signal: Signal) {
        self.run_chart(n, Some(signal), |interpreter, chart, mind| interpreter.send(chart, mind, &signal));
    }

    /// For states that an actor has been put in by an edit to its chart.
    pub(crate) fn enter_states(&mut self, n: usize, states: &[StateId]) {
        self.run_chart(n, None, |interpreter, chart, mind| {
            states.iter().for_each(|&state| mind.entered(state));
            interpreter.settle(chart, mind)
        });
    }

    fn settle(&mut self, n: usize) {
        if self.q[self.w.stage.actors[n].kind].watches {
            self.run_chart(n, None, |interpreter, chart, mind| interpreter.settle(chart, mind));
        }
    }

    pub(crate) fn set_timer(&mut self, n: usize, timer: TransitionId) {
        let kind = &self.q[self.w.stage.actors[n].kind];
        if let Trigger::Timer { time, .. } = &kind.transitions[timer.index()].trigger {
            let due = self.w.stage.time + self.ticks(time, &self.context(n)).max(1);
            let timers = &mut self.w.stage.actors[n].timers;
            timers.insert(timers.partition_point(|&(other, _)| other <= due), (due, timer));
        }
    }

    pub(crate) fn think(&mut self) {
        (0..self.w.stage.actors.len()).for_each(|n| self.think_for(n));
    }

    pub(crate) fn think_for(&mut self, n: usize) {
        if self.w.stage.actors[n].life == Life::Living {
            self.settle(n);
        }
        while let actor = &mut self.w.stage.actors[n]
            && actor.life == Life::Living
            && actor.timers.first().is_some_and(|&(due, _)| due <= self.w.stage.time)
        {
            let (_, timer) = actor.timers.remove(0);
            if matches!(self.q[actor.kind].transitions[timer.index()].trigger, Trigger::Timer { repeats: true, .. }) {
                self.set_timer(n, timer);
            }
            self.signal(n, Signal::Timer(timer));
        }
    }

    pub(crate) fn event_from(&self, event: EventId, from: Option<usize>) -> Signal {
        Signal::Event { event, from: from.map(|n| &self.w.stage.actors[n]).map(|actor| (actor.id, actor.kind)) }
    }

    /// Mails one of the rules' own events, for this tick.
    pub(crate) fn tell(&mut self, to: usize, event: EventId, from: Option<usize>) {
        self.post(to, event, from, 0, None);
    }

    pub(crate) fn post(&mut self, to: usize, event: EventId, from: Option<usize>, delay: u64, state: Option<StateId>) {
        let (signal, stage) = (self.event_from(event, from), &mut self.w.stage);
        let hears = event == EventId::DIED || self.q[stage.actors[to].kind].hears.contains(&event);
        if !hears {
            return;
        }
        if stage.mail.len() >= MAX_LETTERS && event != EventId::DIED {
            let name = &self.q.events[event.0 as usize];
            return self.fault(format!("at most {MAX_LETTERS} events can be on their way, so a `{name}` was not sent"));
        }
        let owner = from.map(|n| stage.actors[n].id).zip(state);
        stage.mail.add(stage.time + delay, Letter { to: stage.actors[to].id, signal, owner });
    }

    /// Starts newcomers' charts, then delivers all that is due, replies included.
    pub(crate) fn deliver_mail(&mut self) {
        self.start_newcomers();
        for delivered in 0.. {
            let Some((_, letter)) = self.w.stage.mail.take_due(self.w.stage.time) else { break };
            let Some(n) = self.w.stage.index_of(letter.to) else { continue };
            let death = matches!(letter.signal, Signal::Event { event: EventId::DIED, from: Some(from) } if from.0 == letter.to);
            if self.w.stage.actors[n].life == Life::New {
                self.start(n);
            }
            match self.w.stage.actors[n].life {
                Life::Dying if death => self.hear_death(n, letter.signal),
                Life::Living | Life::Dying if delivered < MAX_LETTERS => self.signal(n, letter.signal),
                Life::Living => {
                    let name = &self.q[self.w.stage.actors[n].kind].name;
                    self.fault(format!("`{name}` and others answer each other's events without end"));
                }
                _ => {}
            }
        }
        self.start_newcomers();
    }

    /// Those that these spawn wait for the next round, so that spawning cannot go on for ever.
    pub(crate) fn start_newcomers(&mut self) {
        for n in 0..self.w.stage.actors.len() {
            if self.w.stage.actors[n].life == Life::New {
                self.start(n);
            }
        }
    }

    fn start(&mut self, n: usize) {
        self.w.stage.actors[n].life = Life::Living;
        self.run_chart(n, None, |interpreter, chart, mind| interpreter.start(chart, mind));
    }

    /// Conditions come first, so that one great blow still passes through every state that it should.
    fn hear_death(&mut self, n: usize, signal: Signal) {
        self.settle(n);
        self.signal(n, signal);
        let actor = &mut self.w.stage.actors[n];
        if actor.life == Life::Dying {
            actor.life = Life::Dead;
        }
    }
}
