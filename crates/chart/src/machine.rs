//! Where one user of a chart stands: a plain value that can be saved.

use crate::{Chart, Kind, StateId};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Machine {
    /// In document order, the root included.
    active: Vec<StateId>,
    /// Pairs of a history and a state that it remembers.
    memory: Vec<(StateId, StateId)>,
    /// A final state at the top was reached, so nothing more happens.
    pub(crate) halted: bool,
}

impl Machine {
    /// The active states in document order: parents come before their children.
    pub fn active(&self) -> &[StateId] {
        &self.active
    }

    pub fn is_in(&self, state: StateId) -> bool {
        self.active.contains(&state)
    }

    /// The names of the innermost active states.
    pub fn leaves<'a>(&'a self, chart: &'a Chart) -> impl Iterator<Item = &'a str> {
        self.active.iter().filter(|&&s| s != StateId::ROOT && chart.is_leaf(s)).map(|&s| chart.name(s))
    }

    /// This machine on an edited chart, and the states that it is newly in, outermost first. States are kept by
    /// name; where the active one is gone, its holder starts afresh.
    pub fn carried(&self, old: &Chart, new: &Chart) -> (Machine, Vec<StateId>) {
        let twin = |state: StateId| if state == StateId::ROOT { Some(state) } else { new.find(old.name(state)) };
        let kept: Vec<StateId> = self.active.iter().filter_map(|&state| twin(state)).collect();
        let (mut machine, mut next) = (Machine::default(), vec![StateId::ROOT]);
        // Where a newly entered state would start.
        let mut aims = kept.clone();
        while let Some(state) = next.pop().filter(|_| !self.active.is_empty()) {
            machine.add(state);
            aims.extend(new.initial(state));
            let children = &new.state(state).children;
            let holding = |&aim: &StateId| children.iter().find(|&&child| child == aim || new.is_inside(aim, child));
            match new.kind(state) {
                Kind::Parallel => next.extend(children),
                _ => next.extend(aims.iter().find_map(holding).or(children.first())),
            }
        }
        let is_memory = |&(history, state): &(StateId, StateId)| match new.kind(history) {
            Kind::DeepHistory => new.is_leaf(state) && new.is_inside(state, new.holder(history)),
            Kind::ShallowHistory => new.parent(state) == new.parent(history),
            _ => false,
        };
        let memory = self.memory.iter().filter_map(|&(history, state)| twin(history).zip(twin(state)));
        machine.memory = memory.filter(|pair| is_memory(pair) && !new.kind(pair.1).is_history()).collect();
        machine.halted = self.halted && machine.is_finished(new, StateId::ROOT);
        let entered = machine.active.iter().copied().filter(|state| !kept.contains(state)).collect();
        (machine, entered)
    }

    #[inline]
    pub(crate) fn add(&mut self, state: StateId) {
        if self.active.last() < Some(&state) {
            self.active.push(state);
        } else if let Err(at) = self.active.binary_search(&state) {
            self.active.insert(at, state);
        }
    }

    #[inline]
    pub(crate) fn remove(&mut self, state: StateId) {
        if self.active.pop_if(|last| *last == state).is_none() {
            self.active.retain(|&s| s != state);
        }
    }

    /// Overwrites what the histories of `state` remember.
    pub(crate) fn remember(&mut self, chart: &Chart, state: StateId) {
        for &history in &chart.state(state).histories {
            self.memory.retain(|&(h, _)| h != history);
            let kept = self.active.iter().filter(|&&s| match chart.kind(history) {
                Kind::DeepHistory => chart.is_leaf(s) && chart.is_inside(s, state),
                _ => chart.state(s).parent == Some(state),
            });
            self.memory.extend(kept.map(|&s| (history, s)));
        }
    }

    pub(crate) fn remembers(&self, history: StateId) -> bool {
        self.memory.iter().any(|&(h, _)| h == history)
    }

    /// Calls `visit` with the real states that `target` stands for: itself, unless it is a history.
    pub(crate) fn resolve(&self, chart: &Chart, target: StateId, visit: &mut dyn FnMut(StateId)) {
        if !chart.kind(target).is_history() {
            visit(target);
        } else if self.remembers(target) {
            self.memory.iter().filter(|&&(h, _)| h == target).for_each(|&(_, s)| visit(s));
        } else if chart.initial(target).is_empty() {
            visit(chart.holder(target));
        } else {
            chart.initial(target).iter().for_each(|&s| self.resolve(chart, s, visit));
        }
    }

    pub(crate) fn is_finished(&self, chart: &Chart, state: StateId) -> bool {
        let mut children = chart.state(state).children.iter();
        match chart.kind(state) {
            Kind::Parallel => children.all(|&c| self.is_finished(chart, c)),
            _ => children.any(|&c| chart.kind(c) == Kind::Final && self.is_in(c)),
        }
    }
}
