//! The shape of a chart. States lie in document order, so a subtree is a range of ids.

use serde::{Deserialize, Serialize};
use std::sync::OnceLock;

/// A state's place in document order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct StateId(u16);

impl StateId {
    pub const ROOT: StateId = StateId(0);

    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Transitions are numbered from 0 as they are added, so a host can keep its own table beside them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TransitionId(u32);

impl TransitionId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Atomic without children; with them, exactly one is active.
    Plain,
    Parallel,
    Final,
    ShallowHistory,
    DeepHistory,
}

impl Kind {
    pub fn is_history(self) -> bool {
        matches!(self, Kind::ShallowHistory | Kind::DeepHistory)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct State {
    name: String,
    pub kind: Kind,
    pub parent: Option<StateId>,
    /// One past the last descendant.
    end: u16,
    /// Child states, without histories.
    pub children: Vec<StateId>,
    pub histories: Vec<StateId>,
    initial: Vec<StateId>,
    pub transitions: Vec<TransitionId>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Transition {
    pub source: StateId,
    pub targets: Vec<StateId>,
    pub internal: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    states: Vec<State>,
    transitions: Vec<Transition>,
    plans: Plans,
}

/// What a transition does, wherever that does not hang on a history.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub within: Option<StateId>,
    /// In document order.
    pub entering: Vec<StateId>,
    pub defaults: Vec<StateId>,
}

/// Each is worked out when its transition is first taken, and all are forgotten if the chart is changed.
#[derive(Clone, Debug, Default)]
struct Plans(OnceLock<Vec<OnceLock<Option<Plan>>>>);

impl PartialEq for Plans {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Chart {
    /// Entering recurses once a level, so depth is bounded.
    pub const MAX_DEPTH: usize = 200;

    pub fn new(name: &str) -> Chart {
        let mut chart = Chart { states: Vec::new(), transitions: Vec::new(), plans: Plans::default() };
        chart.push(name, Kind::Plain, None);
        chart
    }

    fn push(&mut self, name: &str, kind: Kind, parent: Option<StateId>) {
        self.plans.0.take();
        self.states.push(State {
            name: name.to_owned(),
            kind,
            parent,
            end: self.states.len() as u16 + 1,
            children: Vec::new(),
            histories: Vec::new(),
            initial: Vec::new(),
            transitions: Vec::new(),
        });
    }

    /// Adds the next state in document order. `None` if the chart is too large or deep, or `parent` is
    /// already followed by states outside it.
    pub fn add_state(&mut self, parent: StateId, name: &str, kind: Kind) -> Option<StateId> {
        let id = StateId(u16::try_from(self.states.len()).ok().filter(|&n| n < u16::MAX)?);
        if self.state(parent).end != id.0 || self.lineage(parent).count() > Self::MAX_DEPTH {
            return None;
        }
        self.push(name, kind, Some(parent));
        let holder = &mut self.states[parent.index()];
        if kind.is_history() { &mut holder.histories } else { &mut holder.children }.push(id);
        let mut above = Some(parent);
        while let Some(ancestor) = above {
            self.states[ancestor.index()].end = id.0 + 1;
            above = self.state(ancestor).parent;
        }
        Some(id)
    }

    /// Says where `state` starts or, for a history, where it leads before anything is remembered.
    /// Refuses, with the reason, targets that would give an impossible configuration.
    pub fn set_initial(&mut self, state: StateId, targets: Vec<StateId>) -> Result<(), String> {
        let within = self.holder(state);
        for &target in &targets {
            let name = self.name(target);
            if !self.is_inside(target, within) {
                return Err(format!("`{name}` is not inside `{}`", self.name(within)));
            }
            if within != state && self.kind(target).is_history() && self.holder(target) == within {
                return Err(format!("a history cannot lead to `{name}`, a history of the same state"));
            }
        }
        self.check_together(&targets)?;
        self.plans.0.take();
        self.states[state.index()].initial = targets;
        Ok(())
    }

    /// Adds a transition after the source's others. Refuses targets that cannot be active together.
    pub fn add_transition(
        &mut self,
        source: StateId,
        targets: Vec<StateId>,
        internal: bool,
    ) -> Result<TransitionId, String> {
        self.check_together(&targets)?;
        let id = TransitionId(self.transitions.len() as u32);
        self.plans.0.take();
        self.transitions.push(Transition { source, targets, internal });
        self.states[source.index()].transitions.push(id);
        Ok(id)
    }

    fn check_together(&self, targets: &[StateId]) -> Result<(), String> {
        for (n, &a) in targets.iter().enumerate() {
            if a == StateId::ROOT {
                return Err(format!("`{}` is the whole chart, not a state in it", self.name(a)));
            }
            for &b in &targets[..n] {
                let (x, y) = (self.holder(a), self.holder(b));
                let shared = self.lineage(x).find(|&s| s == y || self.is_inside(y, s));
                if shared.is_none_or(|s| s == x || s == y || self.kind(s) != Kind::Parallel) {
                    let (a, b) = (self.name(a), self.name(b));
                    return Err(format!("`{b}` and `{a}` are not in separate regions of a parallel state"));
                }
            }
        }
        Ok(())
    }

    pub fn name(&self, state: StateId) -> &str {
        &self.state(state).name
    }

    #[inline]
    pub fn kind(&self, state: StateId) -> Kind {
        self.state(state).kind
    }

    pub fn find(&self, name: &str) -> Option<StateId> {
        self.states().skip(1).find(|&s| self.name(s) == name)
    }

    /// Every state in document order, the root first.
    pub fn states(&self) -> impl Iterator<Item = StateId> + use<> {
        (0..self.states.len() as u16).map(StateId)
    }

    #[inline]
    pub fn source(&self, transition: TransitionId) -> StateId {
        self.transition(transition).source
    }

    /// Where a transition leads; nowhere if it only acts.
    pub fn targets(&self, transition: TransitionId) -> &[StateId] {
        &self.transition(transition).targets
    }

    /// `None` for the root.
    pub fn parent(&self, state: StateId) -> Option<StateId> {
        self.state(state).parent
    }

    /// For each state, whether some chain of the transitions that are `possible` leads to it.
    pub fn reachable(&self, possible: impl Fn(TransitionId) -> bool) -> Vec<bool> {
        let (mut reached, mut aimed_at) = (vec![false; self.states.len()], vec![false; self.states.len()]);
        let mut targets = vec![StateId::ROOT];
        while let Some(target) = targets.pop() {
            if std::mem::replace(&mut aimed_at[target.index()], true) {
                continue;
            }
            targets.extend(self.initial(target));
            for id in self.lineage(target).filter(|id| !std::mem::replace(&mut reached[id.index()], true)) {
                let state = self.state(id);
                targets.extend(state.children.iter().filter(|_| state.kind == Kind::Parallel));
                targets.extend(
                    state.transitions.iter().filter(|&&t| possible(t)).flat_map(|&t| &self.transition(t).targets),
                );
            }
        }
        reached
    }

    /// A state's own transitions, in order.
    pub fn transitions(&self, state: StateId) -> &[TransitionId] {
        &self.state(state).transitions
    }

    #[inline]
    pub(crate) fn is_leaf(&self, state: StateId) -> bool {
        self.state(state).children.is_empty()
    }

    /// Whether `state` lies strictly inside `ancestor`.
    #[inline]
    pub fn is_inside(&self, state: StateId, ancestor: StateId) -> bool {
        state > ancestor && state.0 < self.state(ancestor).end
    }

    /// `state`, then its ancestors up to the root.
    pub(crate) fn lineage(&self, state: StateId) -> impl Iterator<Item = StateId> {
        std::iter::successors(Some(state), |&s| self.state(s).parent)
    }

    /// The state that a history remembers; any other state is its own holder.
    #[inline]
    pub(crate) fn holder(&self, state: StateId) -> StateId {
        self.state(state).parent.filter(|_| self.kind(state).is_history()).unwrap_or(state)
    }

    pub(crate) fn is_compound(&self, state: StateId) -> bool {
        self.kind(state) == Kind::Plain && !self.is_leaf(state)
    }

    /// Where a compound state or an unused history leads: as told, or else to the first child.
    pub(crate) fn initial(&self, state: StateId) -> &[StateId] {
        let holder = self.state(self.holder(state));
        match &self.state(state).initial[..] {
            [] if holder.kind == Kind::Parallel => &holder.children,
            [] => holder.children.get(..1).unwrap_or_default(),
            told => told,
        }
    }

    #[inline]
    pub(crate) fn plan(&self, transition: TransitionId, work_out: impl FnOnce() -> Option<Plan>) -> Option<&Plan> {
        let all = self.plans.0.get_or_init(|| vec![OnceLock::new(); self.transitions.len()]);
        all[transition.index()].get_or_init(work_out).as_ref()
    }

    #[inline]
    pub(crate) fn state(&self, state: StateId) -> &State {
        &self.states[state.index()]
    }

    #[inline]
    pub(crate) fn transition(&self, transition: TransitionId) -> &Transition {
        &self.transitions[transition.index()]
    }
}
