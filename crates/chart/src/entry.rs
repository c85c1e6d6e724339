//! Working out which states a transition enters. Nothing here changes a machine or calls a host.

use crate::chart::{Chart, Plan, StateId, StateKind, TransitionId};
use crate::machine::Machine;

/// A transition that enters more states than this is worked out each time, so that plans take little room.
const MAX_PLANNED_STATES: usize = 64;

/// The states that are about to be entered: SCXML's entry set.
#[derive(Clone, Debug, Default)]
pub(crate) struct EntrySet {
    pub states: Vec<StateId>,
    /// The compound states that start in their initial state, and the histories that remember nothing.
    pub defaults: Vec<StateId>,
}

impl EntrySet {
    #[inline]
    pub(crate) fn clear(&mut self) {
        self.states.clear();
        self.defaults.clear();
    }

    /// Puts the states in document order, each once.
    #[inline]
    pub(crate) fn sort(&mut self) {
        self.states.sort_unstable();
        self.states.dedup();
    }

    /// Adds the targets, what they start in, and the states that lie between them and `domain`.
    pub(crate) fn add_targets(&mut self, chart: &Chart, machine: &Machine, targets: &[StateId], domain: StateId) {
        for &target in targets {
            if chart.kind(target).is_history() && !machine.remembers(target) {
                self.defaults.push(target);
            }
            machine.resolve(chart, target, &mut |state| self.add_with_descendants(chart, machine, state));
        }
        for &target in targets {
            machine.resolve(chart, target, &mut |state| self.add_ancestors(chart, machine, state, domain));
        }
    }

    /// Adds a state and the states that it starts in.
    pub(crate) fn add_with_descendants(&mut self, chart: &Chart, machine: &Machine, state: StateId) {
        self.states.push(state);
        if chart.is_compound(state) {
            self.defaults.push(state);
            self.add_targets(chart, machine, chart.initial(state), state);
        }
        self.add_regions(chart, machine, state);
    }

    fn add_ancestors(&mut self, chart: &Chart, machine: &Machine, state: StateId, domain: StateId) {
        for ancestor in chart.lineage(state).skip(1) {
            if !chart.is_inside(ancestor, domain) {
                break;
            }
            self.states.push(ancestor);
            self.add_regions(chart, machine, ancestor);
        }
    }

    /// If `state` is parallel, adds those of its regions that nothing enters yet.
    fn add_regions(&mut self, chart: &Chart, machine: &Machine, state: StateId) {
        if chart.kind(state) != StateKind::Parallel {
            return;
        }
        for &region in &chart.state(state).children {
            let is_entered = self.states.iter().any(|&other| other == region || chart.is_inside(other, region));
            if !is_entered {
                self.add_with_descendants(chart, machine, region);
            }
        }
    }
}

/// What a transition enters, if that is the same for every machine.
#[inline]
pub(crate) fn plan_of(chart: &Chart, transition: TransitionId) -> Option<&Plan> {
    chart.cached_plan(transition, || make_plan(chart, transition))
}

fn make_plan(chart: &Chart, transition: TransitionId) -> Option<Plan> {
    let machine = Machine::default();
    let mut entry_set = EntrySet::default();
    let domain = domain_of(chart, &machine, transition);
    if let Some(domain) = domain {
        entry_set.add_targets(chart, &machine, chart.targets(transition), domain);
    }
    entry_set.sort();
    let depends_on_history = entry_set.defaults.iter().any(|&state| chart.kind(state).is_history());
    if depends_on_history || entry_set.states.len() > MAX_PLANNED_STATES {
        return None;
    }
    Some(Plan { domain, entering: entry_set.states, defaults: entry_set.defaults })
}

/// The innermost state that a transition neither leaves nor enters. There is none if it has no target.
pub(crate) fn domain_of(chart: &Chart, machine: &Machine, transition: TransitionId) -> Option<StateId> {
    let transition = chart.transition(transition);
    if transition.targets.is_empty() {
        return None;
    }
    for candidate in chart.lineage(transition.source) {
        let must_be_left = candidate == transition.source && !transition.is_internal;
        if !must_be_left && chart.is_compound(candidate) && holds_all(chart, machine, candidate, &transition.targets) {
            return Some(candidate);
        }
    }
    Some(StateId::ROOT)
}

/// Whether all the real states that `targets` stand for lie inside `ancestor`.
fn holds_all(chart: &Chart, machine: &Machine, ancestor: StateId, targets: &[StateId]) -> bool {
    let mut are_all_inside = true;
    for &target in targets {
        machine.resolve(chart, target, &mut |state| are_all_inside &= chart.is_inside(state, ancestor));
    }
    are_all_inside
}
