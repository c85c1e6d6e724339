//! One run of an SCXML chart, with its own clock.

use super::condition::Condition;
use super::model::{Action, Scxml, parse_microseconds};
use crate::agenda::Agenda;
use crate::chart::{StateId, TransitionId};
use crate::interpreter::{EndlessLoop, Host, Interpreter};
use crate::machine::Machine;
use std::collections::VecDeque;

/// The work that one step may cause. Trying a transition, or carrying out an action, is one unit.
const MAX_WORK: usize = 20_000_000;
/// The work of delivering an event, before the active states are counted.
const WORK_PER_DELIVERY: usize = 10;
/// How many comparisons, of states or of waiting events, count as one unit of work.
const COMPARISONS_PER_WORK: usize = 16;
/// The events that a chart may have raised or sent, and not yet handled.
const MAX_WAITING_EVENTS: usize = 10_000;
/// How many states a message names.
const MAX_NAMED_STATES: usize = 20;

/// A reason why a run of an SCXML chart cannot go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ScxmlRunError {
    /// Instant transitions went round without end.
    #[error(transparent)]
    EndlessLoop(#[from] EndlessLoop),
    /// The chart kept sending itself events while in the named states.
    #[error(
        "the chart sends itself events without end, or over {max} at once, in `{names}`",
        max = MAX_WAITING_EVENTS,
        names = .0.join("`, `")
    )]
    EndlessEvents(Vec<String>),
    /// This step begins with `+`, and no time follows.
    #[error("`{0}` is not a time; write it like +250ms or +2s")]
    BadTime(String),
}

/// A run of an SCXML chart, which is given events and told when time passes.
pub struct ScxmlRun<'a> {
    interpreter: Interpreter,
    host: ScxmlHost<'a>,
}

/// The host that carries out what an SCXML file says.
struct ScxmlHost<'a> {
    scxml: &'a Scxml,
    machine: Machine,
    now_microseconds: u64,
    has_eventless: bool,
    /// The work done in the present step. Once it passes `MAX_WORK`, nothing more is done.
    work: usize,
    raised: VecDeque<&'a str>,
    sent: Agenda<SentEvent<'a>>,
}

/// An event that the chart has sent to itself.
struct SentEvent<'a> {
    name: &'a str,
    /// The id by which it can be cancelled.
    send_id: Option<&'a str>,
}

impl<'a> ScxmlRun<'a> {
    /// Enters the chart's initial states, and handles the events that it then sends with no delay.
    pub fn start(scxml: &'a Scxml) -> Result<Self, ScxmlRunError> {
        let host = ScxmlHost {
            scxml,
            has_eventless: scxml.transitions.iter().any(|transition| transition.event_prefixes.is_empty()),
            machine: Machine::default(),
            now_microseconds: 0,
            work: 0,
            raised: VecDeque::new(),
            sent: Agenda::default(),
        };
        let mut run = ScxmlRun { interpreter: Interpreter::default(), host };
        run.interpreter.start(&scxml.chart, &mut run.host)?;
        run.let_time_pass(0)?;
        Ok(run)
    }

    /// Takes one step: an event's name, or a time to let pass, such as `+250ms`.
    pub fn step(&mut self, step: &'a str) -> Result<(), ScxmlRunError> {
        self.host.work = 0;
        let Some(time) = step.strip_prefix('+') else {
            self.deliver(step)?;
            return self.let_time_pass(0);
        };
        match parse_microseconds(time) {
            Some(microseconds) => self.let_time_pass(microseconds),
            None => Err(ScxmlRunError::BadTime(step.to_owned())),
        }
    }

    /// The ids of the innermost active states.
    pub fn leaves(&self) -> Vec<String> {
        self.host.machine.leaves(&self.host.scxml.chart).map(str::to_owned).collect()
    }

    fn deliver(&mut self, event: &'a str) -> Result<(), EndlessLoop> {
        self.interpreter.send(&self.host.scxml.chart, &mut self.host, &event)
    }

    /// Moves the clock on, delivering each sent event at its own time.
    fn let_time_pass(&mut self, microseconds: u64) -> Result<(), ScxmlRunError> {
        let end_microseconds = self.host.now_microseconds.saturating_add(microseconds);
        while self.host.work <= MAX_WORK {
            let Some(sent) = self.host.sent.take_due(end_microseconds) else {
                self.host.now_microseconds = end_microseconds;
                return Ok(());
            };
            self.host.now_microseconds = sent.due;
            self.host.work += WORK_PER_DELIVERY + self.host.machine.active().len().pow(2) / COMPARISONS_PER_WORK;
            self.deliver(sent.item.name)?;
        }
        let mut state_names = self.leaves();
        state_names.truncate(MAX_NAMED_STATES);
        Err(ScxmlRunError::EndlessEvents(state_names))
    }
}

impl<'a> ScxmlHost<'a> {
    #[inline]
    fn carry_out_all(&mut self, actions: &'a [Action]) {
        for action in actions {
            self.carry_out(action);
        }
    }

    fn carry_out(&mut self, action: &'a Action) {
        self.work += 1 + self.sent.len() / COMPARISONS_PER_WORK;
        if self.work > MAX_WORK || self.raised.len() + self.sent.len() >= MAX_WAITING_EVENTS {
            self.work = MAX_WORK + 1;
            return;
        }
        match action {
            Action::Raise { event } => self.raised.push_back(event),
            Action::Send { event, send_id, delay_microseconds } => {
                let due = self.now_microseconds.saturating_add(*delay_microseconds);
                self.sent.add(due, SentEvent { name: event, send_id: send_id.as_deref() });
            }
            Action::Cancel { send_id } => self.sent.cancel(|sent| sent.send_id == Some(send_id)),
            Action::If(branches) => {
                if let Some(branch) = branches.iter().find(|branch| self.allows(branch.condition.as_ref())) {
                    self.carry_out_all(&branch.actions);
                }
            }
        }
    }

    /// Whether a condition holds, or there is none.
    #[inline]
    fn allows(&self, condition: Option<&Condition>) -> bool {
        condition.is_none_or(|condition| condition.holds(&self.machine))
    }
}

/// Whether `event` is `prefix`, or begins with it and a dot. The empty prefix matches every event.
fn event_matches(prefix: &str, event: &str) -> bool {
    // Names are short, and mostly differ in length or at once, so this is quicker than a call to `starts_with`.
    let ends_at_a_word = event.len() == prefix.len() || event.as_bytes().get(prefix.len()) == Some(&b'.');
    prefix.is_empty() || ends_at_a_word && prefix.bytes().zip(event.bytes()).all(|(wanted, found)| wanted == found)
}

impl<'a> Host for ScxmlHost<'a> {
    type Event = &'a str;

    fn machine(&mut self) -> &mut Machine {
        &mut self.machine
    }

    #[inline]
    fn accepts(&mut self, transition: TransitionId, event: Option<&&'a str>) -> bool {
        let content = &self.scxml.transitions[transition.index()];
        self.work += 1;
        let answers_event = match event {
            Some(event) => content.event_prefixes.iter().any(|prefix| event_matches(prefix, event)),
            None => content.event_prefixes.is_empty(),
        };
        answers_event && self.allows(content.condition.as_ref())
    }

    fn has_eventless(&self) -> bool {
        self.has_eventless
    }

    #[inline]
    fn entered(&mut self, state: StateId) {
        self.carry_out_all(&self.scxml.states[state.index()].on_entry);
    }

    #[inline]
    fn exited(&mut self, state: StateId) {
        self.carry_out_all(&self.scxml.states[state.index()].on_exit);
    }

    #[inline]
    fn took(&mut self, transition: TransitionId) {
        self.carry_out_all(&self.scxml.transitions[transition.index()].actions);
    }

    fn took_default(&mut self, state: StateId) {
        self.carry_out_all(&self.scxml.states[state.index()].on_default);
    }

    fn finished(&mut self, state: StateId) {
        self.raised.push_back(&self.scxml.states[state.index()].done_event);
    }

    fn next_raised(&mut self) -> Option<&'a str> {
        self.work += self.machine.active().len();
        let event = self.raised.pop_front();
        if self.work <= MAX_WORK { event } else { None }
    }
}
