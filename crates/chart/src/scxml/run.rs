//! One run of an SCXML chart, with its own clock.

use super::{Scxml, Step, microseconds};
use crate::{Agenda, Host, Interpreter, Machine, StateId, TransitionId};
use std::collections::VecDeque;

/// Transitions tried and things done within one step.
const MAX_WORK: usize = 20_000_000;
/// Events that a chart has raised or sent, and not yet handled.
const MAX_WAITING: usize = 10_000;

pub struct ScxmlRun<'a> {
    interpreter: Interpreter,
    session: Session<'a>,
}

struct Session<'a> {
    scxml: &'a Scxml,
    machine: Machine,
    now_us: u64,
    has_eventless: bool,
    work: usize,
    raised: VecDeque<&'a str>,
    sent: Agenda<(&'a str, Option<&'a str>)>,
}

impl<'a> ScxmlRun<'a> {
    pub fn start(scxml: &'a Scxml) -> Result<Self, String> {
        let has_eventless = scxml.transitions.iter().any(|trigger| trigger.events.is_empty());
        let mut session = Session {
            scxml,
            has_eventless,
            machine: Machine::default(),
            now_us: 0,
            work: 0,
            raised: VecDeque::new(),
            sent: Agenda::default(),
        };
        let mut interpreter = Interpreter::default();
        interpreter.start(&scxml.chart, &mut session).map_err(|e| e.to_string())?;
        let mut run = ScxmlRun { interpreter, session };
        run.wait(0).map(|()| run)
    }

    /// Takes one step: an event's name, or a time to let pass, such as `+250ms`.
    pub fn step(&mut self, step: &'a str) -> Result<(), String> {
        self.session.work = 0;
        let Some(time) = step.strip_prefix('+') else {
            return self.deliver(step).and_then(|()| self.wait(0));
        };
        self.wait(microseconds(time).ok_or_else(|| format!("`{step}` is not a time; write it like +250ms or +2s"))?)
    }

    /// The ids of the innermost active states.
    pub fn leaves(&self) -> Vec<String> {
        self.session.machine.leaves(&self.session.scxml.chart).map(str::to_owned).collect()
    }

    fn deliver(&mut self, event: &'a str) -> Result<(), String> {
        self.interpreter.send(&self.session.scxml.chart, &mut self.session, &event).map_err(|e| e.to_string())
    }

    fn wait(&mut self, micros: u64) -> Result<(), String> {
        let until = self.session.now_us.saturating_add(micros);
        while self.session.work <= MAX_WORK {
            let Some((due, (event, _))) = self.session.sent.take_due(until) else {
                self.session.now_us = until;
                return Ok(());
            };
            self.session.now_us = due;
            self.session.work += 10 + self.session.machine.active().len().pow(2) / 16;
            self.deliver(event)?;
        }
        let leaves: Vec<String> = self.leaves().into_iter().take(20).collect();
        Err(format!(
            "the chart sends itself events without end, or over {MAX_WAITING} at once, in `{}`",
            leaves.join("`, `")
        ))
    }
}

impl<'a> Session<'a> {
    #[inline]
    fn run(&mut self, steps: &'a [Step]) {
        steps.iter().for_each(|step| self.take(step));
    }

    fn take(&mut self, step: &'a Step) {
        self.work += 1 + self.sent.len() / 16;
        match step {
            _ if self.work > MAX_WORK || self.raised.len() + self.sent.len() >= MAX_WAITING => self.work = MAX_WORK + 1,
            Step::Raise(event) => self.raised.push_back(event),
            Step::Send { event, id, delay_us } => {
                self.sent.add(self.now_us.saturating_add(*delay_us), (event, id.as_deref()));
            }
            Step::Cancel(id) => self.sent.cancel(|&(_, sent)| sent == Some(id)),
            Step::If(branches) => {
                let taken = branches.iter().find(|(c, _)| c.as_ref().is_none_or(|c| c.holds(&self.machine)));
                self.run(taken.map_or(&[], |(_, steps)| steps));
            }
        }
    }
}

fn matches(prefix: &str, event: &str) -> bool {
    // Names are short, and mostly differ in length or at once, which is quicker to see than to call for.
    let (prefix, event) = (prefix.as_bytes(), event.as_bytes());
    let ends_alike = event.len() == prefix.len() || event.get(prefix.len()) == Some(&b'.');
    prefix.is_empty() || ends_alike && prefix.iter().zip(event).all(|(a, b)| a == b)
}

impl<'a> Host for Session<'a> {
    type Event = &'a str;

    fn machine(&mut self) -> &mut Machine {
        &mut self.machine
    }

    fn accepts(&mut self, transition: TransitionId, event: Option<&&'a str>) -> bool {
        let trigger = &self.scxml.transitions[transition.index()];
        self.work += 1;
        event.map_or(trigger.events.is_empty(), |event| trigger.events.iter().any(|prefix| matches(prefix, event)))
            && trigger.condition.as_ref().is_none_or(|c| c.holds(&self.machine))
    }

    fn has_eventless(&self) -> bool {
        self.has_eventless
    }

    fn entered(&mut self, state: StateId) {
        self.run(&self.scxml.states[state.index()].on_entry);
    }

    fn exited(&mut self, state: StateId) {
        self.run(&self.scxml.states[state.index()].on_exit);
    }

    fn took(&mut self, transition: TransitionId) {
        self.run(&self.scxml.transitions[transition.index()].steps);
    }

    fn took_default(&mut self, state: StateId) {
        self.run(&self.scxml.states[state.index()].on_default);
    }

    fn finished(&mut self, state: StateId) {
        self.raised.push_back(&self.scxml.states[state.index()].done_event);
    }

    fn next_raised(&mut self) -> Option<&'a str> {
        self.work += self.machine.active().len();
        self.raised.pop_front().filter(|_| self.work <= MAX_WORK)
    }
}
