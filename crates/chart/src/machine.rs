//! Where one user of a chart stands.

use crate::chart::{Chart, StateId, StateKind, TransitionId};
use serde::{Deserialize, Serialize};

/// The active states of one user of a chart, and what its histories remember. It is a plain value that can be saved.
#[derive(Clone, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
pub struct Machine {
    /// The active states in document order, the root included.
    active: Vec<StateId>,
    memory: Vec<Remembered>,
    /// Whether a final state at the top has been reached, after which nothing more happens.
    pub(crate) halted: bool,
}

/// One of the states that a history remembers.
#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
struct Remembered {
    history: StateId,
    state: StateId,
}

/// A machine that has been moved to an edited chart.
#[derive(Clone, Debug, PartialEq)]
pub struct CarriedMachine {
    /// The machine, on the new chart.
    pub machine: Machine,
    /// The states that it is in and was not in before, outermost first.
    pub entered: Vec<StateId>,
}

impl Machine {
    /// Makes it a machine that has not started.
    pub fn clear(&mut self) {
        self.active.clear();
        self.memory.clear();
        self.halted = false;
    }

    /// Whether `accepts` takes any transition of the active states. It is offered them as the interpreter would.
    #[inline]
    pub fn has_transition(&self, chart: &Chart, mut accepts: impl FnMut(TransitionId) -> bool) -> bool {
        if self.halted {
            return false;
        }
        for &leaf in self.active.iter().filter(|&&state| chart.is_leaf(state)) {
            for state in chart.lineage(leaf) {
                if chart.transitions(state).iter().any(|&transition| accepts(transition)) {
                    return true;
                }
            }
        }
        false
    }

    /// The active states in document order: parents come before their children.
    #[inline]
    pub fn active(&self) -> &[StateId] {
        &self.active
    }

    /// Whether a state is active.
    pub fn is_in(&self, state: StateId) -> bool {
        self.active.contains(&state)
    }

    /// The names of the innermost active states.
    pub fn leaves<'a>(&'a self, chart: &'a Chart) -> impl Iterator<Item = &'a str> {
        let leaves = self.active.iter().filter(|&&state| state != StateId::ROOT && chart.is_leaf(state));
        leaves.map(|&state| chart.name(state))
    }

    /// This machine on an edited chart.
    ///
    /// States are kept by name. Where an active state is gone, its parent starts afresh.
    pub fn carry_over(&self, old: &Chart, new: &Chart) -> CarriedMachine {
        let kept: Vec<StateId> = self.active.iter().filter_map(|&state| namesake(state, old, new)).collect();
        let mut machine = Machine::default();
        if !self.active.is_empty() {
            machine.activate_towards(new, kept.clone());
        }
        for remembered in &self.memory {
            if let Some(history) = namesake(remembered.history, old, new)
                && let Some(state) = namesake(remembered.state, old, new)
                && can_remember(new, history, state)
            {
                machine.memory.push(Remembered { history, state });
            }
        }
        machine.halted = self.halted && machine.is_finished(new, StateId::ROOT);
        let entered = machine.active.iter().copied().filter(|state| !kept.contains(state)).collect();
        CarriedMachine { machine, entered }
    }

    /// Activates states from the root down. Among children it takes the one that leads to the earliest of `wanted`,
    /// or failing that the initial one.
    fn activate_towards(&mut self, chart: &Chart, mut wanted: Vec<StateId>) {
        let mut pending = vec![StateId::ROOT];
        while let Some(state) = pending.pop() {
            self.add(state);
            wanted.extend(chart.initial(state));
            let children = &chart.state(state).children;
            if chart.kind(state) == StateKind::Parallel {
                pending.extend(children);
                continue;
            }
            let leading_there = wanted.iter().find_map(|&goal| child_towards(chart, children, goal));
            if let Some(child) = leading_there.or(children.first().copied()) {
                pending.push(child);
            }
        }
    }

    #[inline]
    pub(crate) fn add(&mut self, state: StateId) {
        if self.active.last() < Some(&state) {
            self.active.push(state);
        } else if let Err(index) = self.active.binary_search(&state) {
            self.active.insert(index, state);
        }
    }

    #[inline]
    pub(crate) fn remove(&mut self, state: StateId) {
        if self.active.last() == Some(&state) {
            self.active.pop();
        } else {
            self.active.retain(|&other| other != state);
        }
    }

    /// Overwrites what the histories of `owner` remember.
    pub(crate) fn remember(&mut self, chart: &Chart, owner: StateId) {
        for &history in &chart.state(owner).histories {
            self.memory.retain(|remembered| remembered.history != history);
            for &state in &self.active {
                let is_remembered = match chart.kind(history) {
                    StateKind::DeepHistory => chart.is_leaf(state) && chart.is_inside(state, owner),
                    _ => chart.parent(state) == Some(owner),
                };
                if is_remembered {
                    self.memory.push(Remembered { history, state });
                }
            }
        }
    }

    pub(crate) fn remembers(&self, history: StateId) -> bool {
        self.memory.iter().any(|remembered| remembered.history == history)
    }

    /// Calls `visit` with the real states that `target` stands for: itself, unless it is a history.
    pub(crate) fn resolve(&self, chart: &Chart, target: StateId, visit: &mut dyn FnMut(StateId)) {
        if !chart.kind(target).is_history() {
            visit(target);
        } else if self.remembers(target) {
            for remembered in &self.memory {
                if remembered.history == target {
                    visit(remembered.state);
                }
            }
        } else if chart.initial(target).is_empty() {
            visit(chart.history_owner(target));
        } else {
            for &default in chart.initial(target) {
                self.resolve(chart, default, visit);
            }
        }
    }

    /// Whether `state` is in a final child or, if it is parallel, all of its regions are finished.
    pub(crate) fn is_finished(&self, chart: &Chart, state: StateId) -> bool {
        let mut children = chart.state(state).children.iter();
        match chart.kind(state) {
            StateKind::Parallel => children.all(|&region| self.is_finished(chart, region)),
            _ => children.any(|&child| chart.kind(child) == StateKind::Final && self.is_in(child)),
        }
    }
}

/// The state of `new` that has the name of this state of `old`.
fn namesake(state: StateId, old: &Chart, new: &Chart) -> Option<StateId> {
    if state == StateId::ROOT { Some(state) } else { new.find(old.name(state)) }
}

/// The one of `children` that is, or holds, `goal`.
fn child_towards(chart: &Chart, children: &[StateId], goal: StateId) -> Option<StateId> {
    children.iter().copied().find(|&child| child == goal || chart.is_inside(goal, child))
}

/// Whether `history` is a history, and of a kind and in a place to remember `state`.
fn can_remember(chart: &Chart, history: StateId, state: StateId) -> bool {
    if chart.kind(state).is_history() {
        return false;
    }
    match chart.kind(history) {
        StateKind::DeepHistory => chart.is_leaf(state) && chart.is_inside(state, chart.history_owner(history)),
        StateKind::ShallowHistory => chart.parent(state) == chart.parent(history),
        StateKind::Plain | StateKind::Parallel | StateKind::Final => false,
    }
}
