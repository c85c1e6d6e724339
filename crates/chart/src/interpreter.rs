//! The algorithm of SCXML's appendix D.

use crate::chart::Plan;
use crate::{Chart, Kind, Machine, StateId, TransitionId};
use std::fmt;

/// Steps that one event may cause before the chart is taken to be looping.
const MAX_STEPS: usize = 1000;
/// Where many states are active, a step counts for more: this is states squared, which is what choosing costs.
const MAX_WORK: usize = 1 << 27;
/// How many of the last steps are watched to name the loop.
const WATCHED_STEPS: usize = 64;
/// A transition that enters more states is worked out each time, so that plans take little room.
const LARGEST_PLAN: usize = 64;

/// Gives a chart its meaning: what its transitions wait for, and what its states do.
pub trait Host {
    type Event;

    /// The machine being run. The host keeps it, so that conditions can ask what is active.
    fn machine(&mut self) -> &mut Machine;
    /// Whether `transition` answers `event` (or, given `None`, needs no event) and its condition holds.
    fn accepts(&mut self, transition: TransitionId, event: Option<&Self::Event>) -> bool;
    /// False if no transition ever goes without an event, which then need not be looked for.
    fn has_eventless(&self) -> bool {
        true
    }
    fn entered(&mut self, state: StateId);
    fn exited(&mut self, state: StateId);
    fn took(&mut self, transition: TransitionId);
    /// A compound state started in its initial state, or a history had nothing to remember.
    fn took_default(&mut self, _state: StateId) {}
    /// `state` reached a final child, or all of its regions did.
    fn finished(&mut self, state: StateId);
    /// The oldest event that the chart raised for itself.
    fn next_raised(&mut self) -> Option<Self::Event>;
}

/// Instant transitions went round without end, and were cut off.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Endless {
    states: Vec<String>,
}

impl fmt::Display for Endless {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "instant transitions go round without end in `{}`", self.states.join("`, `"))
    }
}

impl std::error::Error for Endless {}

/// Holds only working space, so one serves any number of machines without allocating.
#[derive(Clone, Debug, Default)]
pub struct Interpreter {
    /// The transitions to take, each with the state it stays within (none if it has no target).
    chosen: Vec<(TransitionId, Option<StateId>)>,
    offered: Vec<TransitionId>,
    leaving: Vec<StateId>,
    entering: Vec<StateId>,
    defaults: Vec<StateId>,
}

impl Interpreter {
    /// Enters the chart's initial states and runs to completion.
    pub fn start<H: Host>(&mut self, chart: &Chart, host: &mut H) -> Result<(), Endless> {
        *host.machine() = Machine::default();
        self.entering.clear();
        self.defaults.clear();
        self.add_with_children(chart, host.machine(), StateId::ROOT);
        self.enter(chart, host);
        self.settle(chart, host)
    }

    /// Handles one event from outside and runs to completion.
    pub fn send<H: Host>(&mut self, chart: &Chart, host: &mut H, event: &H::Event) -> Result<(), Endless> {
        if self.choose(chart, host, Some(event)) {
            self.step(chart, host);
        }
        self.settle(chart, host)
    }

    /// Takes transitions that need no event, and raised events, until none is left.
    pub fn settle<H: Host>(&mut self, chart: &Chart, host: &mut H) -> Result<(), Endless> {
        let mut looping = Vec::new();
        let mut steps = 0;
        while steps < MAX_STEPS {
            if !(host.has_eventless() && self.choose(chart, host, None)) {
                let Some(event) = host.next_raised() else { return Ok(()) };
                if !self.choose(chart, host, Some(&event)) {
                    continue;
                }
            }
            steps += 1 + host.machine().active().len().pow(2) / (MAX_WORK / MAX_STEPS);
            if steps + WATCHED_STEPS > MAX_STEPS {
                looping.extend(self.chosen.iter().map(|&(t, _)| chart.source(t)));
            }
            self.step(chart, host);
        }
        while host.next_raised().is_some() {}
        looping.sort();
        looping.dedup();
        Err(Endless { states: looping.iter().map(|&s| chart.name(s).to_owned()).collect() })
    }

    fn choose<H: Host>(&mut self, chart: &Chart, host: &mut H, event: Option<&H::Event>) -> bool {
        self.chosen.clear();
        self.offered.clear();
        if host.machine().halted {
            return false;
        }
        for n in 0..host.machine().active().len() {
            let leaf = host.machine().active()[n];
            if !chart.is_leaf(leaf) {
                continue;
            }
            let answer = |state| chart.state(state).transitions.iter().copied().find(|&t| host.accepts(t, event));
            if let Some(found) = chart.lineage(leaf).find_map(answer)
                && !self.offered.contains(&found)
            {
                self.offered.push(found);
                let within =
                    plan(chart, found).map_or_else(|| domain(chart, host.machine(), found), |plan| plan.within);
                self.offer(chart, found, within);
            }
        }
        !self.chosen.is_empty()
    }

    /// Of two transitions that leave the same state, the inner one wins, or else the earlier.
    #[inline]
    fn offer(&mut self, chart: &Chart, transition: TransitionId, within: Option<StateId>) {
        if self.chosen.is_empty() {
            return self.chosen.push((transition, within));
        }
        let clashes = |other: Option<StateId>| match (within, other) {
            (Some(a), Some(b)) => a == b || chart.is_inside(a, b) || chart.is_inside(b, a),
            _ => false,
        };
        let source = chart.source(transition);
        if self.chosen.iter().all(|&(t, other)| !clashes(other) || chart.is_inside(source, chart.source(t))) {
            self.chosen.retain(|&(_, other)| !clashes(other));
            self.chosen.push((transition, within));
        }
    }

    fn step<H: Host>(&mut self, chart: &Chart, host: &mut H) {
        let machine = host.machine();
        let left = |s: &StateId| self.chosen.iter().any(|(_, d)| d.is_some_and(|d| chart.is_inside(*s, d)));
        self.leaving.clear();
        self.leaving.extend(machine.active().iter().rev().copied().filter(left));
        for &state in self.leaving.iter().filter(|&&state| !chart.state(state).histories.is_empty()) {
            machine.remember(chart, state);
        }
        for &state in &self.leaving {
            host.exited(state);
            host.machine().remove(state);
        }
        for &(transition, _) in &self.chosen {
            host.took(transition);
        }
        // The chosen stay within states that are apart, in document order, so each can be entered by itself.
        if self.chosen.is_sorted_by_key(|it| it.1) && self.chosen.iter().all(|it| plan(chart, it.0).is_some()) {
            let plans = self.chosen.iter().filter_map(|it| plan(chart, it.0));
            return plans.for_each(|plan| enter(chart, host, &plan.entering, &plan.defaults));
        }
        self.entering.clear();
        self.defaults.clear();
        for n in 0..self.chosen.len() {
            if let (transition, Some(within)) = self.chosen[n] {
                self.add_targets(chart, host.machine(), &chart.transition(transition).targets, within);
            }
        }
        self.enter(chart, host);
    }

    fn add_targets(&mut self, chart: &Chart, machine: &Machine, targets: &[StateId], within: StateId) {
        for &target in targets {
            if chart.kind(target).is_history() && !machine.remembers(target) {
                self.defaults.push(target);
            }
            machine.resolve(chart, target, &mut |s| self.add_with_children(chart, machine, s));
        }
        for &target in targets {
            machine.resolve(chart, target, &mut |s| {
                for ancestor in chart.lineage(s).skip(1).take_while(|&a| chart.is_inside(a, within)) {
                    self.entering.push(ancestor);
                    self.add_regions(chart, machine, ancestor);
                }
            });
        }
    }

    fn add_with_children(&mut self, chart: &Chart, machine: &Machine, state: StateId) {
        self.entering.push(state);
        if chart.is_compound(state) {
            self.defaults.push(state);
            self.add_targets(chart, machine, chart.initial(state), state);
        }
        self.add_regions(chart, machine, state);
    }

    fn add_regions(&mut self, chart: &Chart, machine: &Machine, state: StateId) {
        if chart.kind(state) == Kind::Parallel {
            for &region in &chart.state(state).children {
                if !self.entering.iter().any(|&s| s == region || chart.is_inside(s, region)) {
                    self.add_with_children(chart, machine, region);
                }
            }
        }
    }

    fn enter<H: Host>(&mut self, chart: &Chart, host: &mut H) {
        self.entering.sort_unstable();
        self.entering.dedup();
        enter(chart, host, &self.entering, &self.defaults);
    }
}

#[inline]
fn plan(chart: &Chart, transition: TransitionId) -> Option<&Plan> {
    chart.plan(transition, || {
        let (mut trial, machine) = (Interpreter::default(), Machine::default());
        let within = domain(chart, &machine, transition);
        within.into_iter().for_each(|within| trial.add_targets(chart, &machine, chart.targets(transition), within));
        let Interpreter { mut entering, defaults, .. } = trial;
        entering.sort_unstable();
        entering.dedup();
        let is_fixed = !defaults.iter().any(|&state| chart.kind(state).is_history()) && entering.len() <= LARGEST_PLAN;
        is_fixed.then_some(Plan { within, entering, defaults })
    })
}

#[inline]
fn enter<H: Host>(chart: &Chart, host: &mut H, states: &[StateId], defaults: &[StateId]) {
    for &state in states {
        host.machine().add(state);
        host.entered(state);
        for &default in defaults.iter().filter(|&&d| chart.holder(d) == state) {
            host.took_default(default);
        }
        if chart.kind(state) == Kind::Final {
            finish(chart, host, state);
        }
    }
}

fn finish<H: Host>(chart: &Chart, host: &mut H, last: StateId) {
    for (n, above) in chart.lineage(last).skip(1).enumerate() {
        if n > 0 && !(chart.kind(above) == Kind::Parallel && host.machine().is_finished(chart, above)) {
            break;
        }
        host.machine().halted = above == StateId::ROOT;
        host.finished(above);
    }
}

/// The innermost state that a transition neither leaves nor enters.
fn domain(chart: &Chart, machine: &Machine, transition: TransitionId) -> Option<StateId> {
    let transition = chart.transition(transition);
    if transition.targets.is_empty() {
        return None;
    }
    let holds_targets = |state: StateId| {
        let mut all = chart.is_compound(state);
        for &target in &transition.targets {
            machine.resolve(chart, target, &mut |s| all &= chart.is_inside(s, state));
        }
        all
    };
    let mut candidates = chart.lineage(transition.source).skip(usize::from(!transition.internal));
    Some(candidates.find(|&s| holds_targets(s)).unwrap_or(StateId::ROOT))
}
