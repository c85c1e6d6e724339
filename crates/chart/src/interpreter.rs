//! The algorithm of SCXML's appendix D: choose transitions, leave states, take the transitions, enter states.

use crate::chart::{Chart, StateId, StateKind, TransitionId};
use crate::entry::{EntrySet, domain_of, plan_of};
use crate::machine::Machine;

/// The steps that one event may cause before the chart is taken to be looping.
const MAX_STEPS: usize = 1000;
/// The work that one event may cause, in active states squared, which is what choosing transitions costs.
const MAX_WORK: usize = 1 << 27;
/// How many of the last steps are watched, in order to name the states of a loop.
const WATCHED_STEPS: usize = 64;

/// The meaning of a chart: what its transitions wait for, and what its states do.
pub trait Host {
    /// What transitions wait for.
    type Event;

    /// The machine that is being run. The host keeps it, so that conditions can ask what is active.
    fn machine(&mut self) -> &mut Machine;

    /// Whether `transition` answers `event` (or, given `None`, needs no event) and its condition holds.
    fn accepts(&mut self, transition: TransitionId, event: Option<&Self::Event>) -> bool;

    /// Whether any transition goes without an event. If none does, no time is spent looking for one.
    fn has_eventless(&self) -> bool {
        true
    }

    /// Called just after a state has become active.
    fn entered(&mut self, state: StateId);

    /// Called just before a state stops being active.
    fn exited(&mut self, state: StateId);

    /// Called between leaving a transition's states and entering its targets.
    fn took(&mut self, transition: TransitionId);

    /// Called when a compound state starts in its initial state, or a history has nothing to remember.
    fn took_default(&mut self, _state: StateId) {}

    /// Called when `state` has reached a final child, or all of its regions have.
    fn finished(&mut self, state: StateId);

    /// Takes the oldest event that the chart has raised for itself.
    fn next_raised(&mut self) -> Option<Self::Event>;
}

/// The error that instant transitions went round without end, and were cut off.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("instant transitions go round without end in `{}`", .state_names.join("`, `"))]
pub struct EndlessLoop {
    state_names: Vec<String>,
    transitions: Vec<TransitionId>,
}

impl EndlessLoop {
    /// The transitions that were going round.
    pub fn transitions(&self) -> &[TransitionId] {
        &self.transitions
    }
}

/// A transition that is about to be taken.
#[derive(Clone, Copy, Debug)]
struct Chosen {
    transition: TransitionId,
    /// The state that it stays within. There is none if it has no target.
    domain: Option<StateId>,
}

/// The runner of charts. It holds only working space, so one serves any number of machines without allocating.
#[derive(Clone, Debug, Default)]
pub struct Interpreter {
    chosen: Vec<Chosen>,
    /// Every transition that has answered the present event, whether or not it was then chosen.
    offered: Vec<TransitionId>,
    leaving: Vec<StateId>,
    entering: EntrySet,
}

impl Interpreter {
    /// Enters the chart's initial states and runs to completion.
    pub fn start<H: Host>(&mut self, chart: &Chart, host: &mut H) -> Result<(), EndlessLoop> {
        host.machine().clear();
        self.entering.clear();
        self.entering.add_with_descendants(chart, host.machine(), StateId::ROOT);
        self.entering.sort();
        enter_states(chart, host, &self.entering.states, &self.entering.defaults);
        self.settle(chart, host)
    }

    /// Handles one event from outside and runs to completion.
    pub fn send<H: Host>(&mut self, chart: &Chart, host: &mut H, event: &H::Event) -> Result<(), EndlessLoop> {
        self.choose_transitions(chart, host, Some(event));
        if !self.chosen.is_empty() {
            self.take_chosen(chart, host);
        }
        self.settle(chart, host)
    }

    /// Takes transitions that need no event, and handles raised events, until none of either is left.
    pub fn settle<H: Host>(&mut self, chart: &Chart, host: &mut H) -> Result<(), EndlessLoop> {
        let mut looping = Vec::new();
        let mut step_count = 0;
        while step_count < MAX_STEPS {
            self.chosen.clear();
            if host.has_eventless() {
                self.choose_transitions(chart, host, None);
            }
            if self.chosen.is_empty() {
                let Some(event) = host.next_raised() else { return Ok(()) };
                self.choose_transitions(chart, host, Some(&event));
                if self.chosen.is_empty() {
                    continue;
                }
            }
            // Where many states are active, a step counts for more.
            step_count += 1 + host.machine().active().len().pow(2) / (MAX_WORK / MAX_STEPS);
            if step_count + WATCHED_STEPS > MAX_STEPS {
                looping.extend(self.chosen.iter().map(|chosen| chosen.transition));
            }
            self.take_chosen(chart, host);
        }
        Err(cut_off(chart, host, looping))
    }

    /// Fills `chosen` with the transitions that answer `event`: for each active leaf, the innermost one.
    fn choose_transitions<H: Host>(&mut self, chart: &Chart, host: &mut H, event: Option<&H::Event>) {
        self.chosen.clear();
        self.offered.clear();
        if host.machine().halted {
            return;
        }
        for index in 0..host.machine().active().len() {
            let state = host.machine().active()[index];
            if !chart.is_leaf(state) {
                continue;
            }
            let Some(transition) = first_accepted(chart, host, state, event) else { continue };
            if self.offered.contains(&transition) {
                continue;
            }
            self.offered.push(transition);
            let domain = match plan_of(chart, transition) {
                Some(plan) => plan.domain,
                None => domain_of(chart, host.machine(), transition),
            };
            self.offer(chart, Chosen { transition, domain });
        }
    }

    /// Chooses a transition unless it loses to one already chosen. Of two that leave the same state, the inner one
    /// wins, or else the earlier.
    #[inline]
    fn offer(&mut self, chart: &Chart, candidate: Chosen) {
        if !self.chosen.is_empty() {
            let source = chart.source(candidate.transition);
            for &rival in &self.chosen {
                if conflict(chart, candidate, rival) && !chart.is_inside(source, chart.source(rival.transition)) {
                    return;
                }
            }
            self.chosen.retain(|&rival| !conflict(chart, candidate, rival));
        }
        self.chosen.push(candidate);
    }

    /// Takes one step: all the chosen transitions, together.
    fn take_chosen<H: Host>(&mut self, chart: &Chart, host: &mut H) {
        self.leave_states(chart, host);
        for chosen in &self.chosen {
            host.took(chosen.transition);
        }
        self.enter_targets(chart, host);
    }

    /// Leaves every active state that lies inside the domain of a chosen transition, innermost first.
    #[inline]
    fn leave_states<H: Host>(&mut self, chart: &Chart, host: &mut H) {
        let machine = host.machine();
        self.leaving.clear();
        let innermost_first = machine.active().iter().rev().copied();
        self.leaving.extend(innermost_first.filter(|&state| is_left(chart, &self.chosen, state)));
        for &state in &self.leaving {
            if !chart.state(state).histories.is_empty() {
                machine.remember(chart, state);
            }
        }
        for &state in &self.leaving {
            host.exited(state);
            host.machine().remove(state);
        }
    }

    #[inline]
    fn enter_targets<H: Host>(&mut self, chart: &Chart, host: &mut H) {
        // The domains of the chosen do not overlap, so if they are in document order each plan can be followed alone.
        let can_follow_plans = self.chosen.is_sorted_by_key(|chosen| chosen.domain)
            && self.chosen.iter().all(|chosen| plan_of(chart, chosen.transition).is_some());
        if can_follow_plans {
            for chosen in &self.chosen {
                if let Some(plan) = plan_of(chart, chosen.transition) {
                    enter_states(chart, host, &plan.entering, &plan.defaults);
                }
            }
            return;
        }
        self.entering.clear();
        for chosen in &self.chosen {
            if let Some(domain) = chosen.domain {
                self.entering.add_targets(chart, host.machine(), chart.targets(chosen.transition), domain);
            }
        }
        self.entering.sort();
        enter_states(chart, host, &self.entering.states, &self.entering.defaults);
    }
}

/// The first transition that the host accepts, looking from `leaf` outwards.
#[inline]
fn first_accepted<H: Host>(
    chart: &Chart,
    host: &mut H,
    leaf: StateId,
    event: Option<&H::Event>,
) -> Option<TransitionId> {
    for state in chart.lineage(leaf) {
        for &transition in chart.transitions(state) {
            if host.accepts(transition, event) {
                return Some(transition);
            }
        }
    }
    None
}

/// Whether taking these transitions leaves an active state.
#[inline]
fn is_left(chart: &Chart, transitions: &[Chosen], state: StateId) -> bool {
    transitions.iter().any(|chosen| chosen.domain.is_some_and(|domain| chart.is_inside(state, domain)))
}

/// Whether two transitions would leave some of the same states.
#[inline]
fn conflict(chart: &Chart, first: Chosen, second: Chosen) -> bool {
    let Some(first_domain) = first.domain else { return false };
    let Some(second_domain) = second.domain else { return false };
    first_domain == second_domain
        || chart.is_inside(first_domain, second_domain)
        || chart.is_inside(second_domain, first_domain)
}

/// Enters `states`, which are in document order. `defaults` is as in an [`EntrySet`].
#[inline]
fn enter_states<H: Host>(chart: &Chart, host: &mut H, states: &[StateId], defaults: &[StateId]) {
    for &state in states {
        host.machine().add(state);
        host.entered(state);
        for &default in defaults {
            if chart.history_owner(default) == state {
                host.took_default(default);
            }
        }
        if chart.kind(state) == StateKind::Final {
            finish_ancestors(chart, host, state);
        }
    }
}

/// Finishes the parent of a final state, and then each parallel state above it whose regions are all finished.
fn finish_ancestors<H: Host>(chart: &Chart, host: &mut H, final_state: StateId) {
    for ancestor in chart.lineage(final_state).skip(1) {
        let is_finished = chart.parent(final_state) == Some(ancestor)
            || chart.kind(ancestor) == StateKind::Parallel && host.machine().is_finished(chart, ancestor);
        if !is_finished {
            break;
        }
        host.machine().halted = ancestor == StateId::ROOT;
        host.finished(ancestor);
    }
}

/// Ends a loop by dropping the events that it has raised, and names the states that it went through.
fn cut_off<H: Host>(chart: &Chart, host: &mut H, mut transitions: Vec<TransitionId>) -> EndlessLoop {
    while host.next_raised().is_some() {}
    transitions.sort_by_key(|transition| transition.index());
    transitions.dedup();
    let mut states: Vec<StateId> = transitions.iter().map(|&transition| chart.source(transition)).collect();
    states.sort();
    states.dedup();
    EndlessLoop { state_names: states.iter().map(|&state| chart.name(state).to_owned()).collect(), transitions }
}
