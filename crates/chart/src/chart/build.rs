//! Building a chart, state by state in document order, and refusing what could not be run.

use super::{Chart, PlanCache, State, StateId, StateKind, Transition, TransitionId};

/// A reason why the targets of a transition, or a state's initial states, cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ChartError {
    /// A state is told to start in one that it does not hold.
    #[error("`{target}` is not inside `{owner}`")]
    NotInside {
        /// The name of the state to start in.
        target: String,
        /// The name of the state that should hold it.
        owner: String,
    },
    /// A history leads to the named history of the same state.
    #[error("a history cannot lead to `{0}`, a history of the same state")]
    HistoryLeadsToHistory(String),
    /// The root, which has this name, is given as a target.
    #[error("`{0}` is the whole chart, not a state in it")]
    RootAsTarget(String),
    /// The two named targets cannot be active together.
    #[error("`{0}` and `{1}` are not in separate regions of a parallel state")]
    ConflictingTargets(String, String),
}

impl Chart {
    /// A chart that has only its root, with this name.
    pub fn new(name: &str) -> Chart {
        let mut chart = Chart { states: Vec::new(), transitions: Vec::new(), plans: PlanCache::default() };
        chart.push_state(name, StateKind::Plain, None);
        chart
    }

    /// Adds the next state in document order.
    ///
    /// Gives `None` if the chart is too large or too deep, or if `parent` is already followed by states outside it.
    pub fn add_state(&mut self, parent: StateId, name: &str, kind: StateKind) -> Option<StateId> {
        if self.states.len() >= usize::from(u16::MAX) {
            return None;
        }
        let id = StateId(self.states.len() as u16);
        if self.state(parent).subtree_end != id.0 || self.lineage(parent).count() > Self::MAX_DEPTH {
            return None;
        }
        self.push_state(name, kind, Some(parent));
        if kind.is_history() {
            self.states[parent.index()].histories.push(id);
        } else {
            self.states[parent.index()].children.push(id);
        }
        let mut next_ancestor = Some(parent);
        while let Some(ancestor) = next_ancestor {
            self.states[ancestor.index()].subtree_end = id.0 + 1;
            next_ancestor = self.parent(ancestor);
        }
        Some(id)
    }

    /// Says where `state` starts or, for a history, where it leads before anything is remembered.
    pub fn set_initial(&mut self, state: StateId, targets: Vec<StateId>) -> Result<(), ChartError> {
        let owner = self.history_owner(state);
        for &target in &targets {
            let name = self.name(target);
            if !self.is_inside(target, owner) {
                return Err(ChartError::NotInside { target: name.to_owned(), owner: self.name(owner).to_owned() });
            }
            if owner != state && self.kind(target).is_history() && self.history_owner(target) == owner {
                return Err(ChartError::HistoryLeadsToHistory(name.to_owned()));
            }
        }
        self.check_targets(&targets)?;
        self.forget_plans();
        self.states[state.index()].initial = targets;
        Ok(())
    }

    /// Adds a transition after the source's others.
    ///
    /// An internal transition does not leave its source on the way to a state inside it.
    pub fn add_transition(
        &mut self,
        source: StateId,
        targets: Vec<StateId>,
        is_internal: bool,
    ) -> Result<TransitionId, ChartError> {
        self.check_targets(&targets)?;
        let id = TransitionId(self.transitions.len() as u32);
        self.forget_plans();
        self.transitions.push(Transition { source, targets, is_internal });
        self.states[source.index()].transitions.push(id);
        Ok(id)
    }

    fn push_state(&mut self, name: &str, kind: StateKind, parent: Option<StateId>) {
        self.forget_plans();
        self.states.push(State {
            name: name.to_owned(),
            kind,
            parent,
            subtree_end: self.states.len() as u16 + 1,
            children: Vec::new(),
            histories: Vec::new(),
            initial: Vec::new(),
            transitions: Vec::new(),
        });
    }

    fn forget_plans(&mut self) {
        self.plans = PlanCache::default();
    }

    /// Refuses targets that cannot all be active at once.
    fn check_targets(&self, targets: &[StateId]) -> Result<(), ChartError> {
        for (index, &target) in targets.iter().enumerate() {
            let name = self.name(target);
            if target == StateId::ROOT {
                return Err(ChartError::RootAsTarget(name.to_owned()));
            }
            for &earlier in &targets[..index] {
                if !self.are_in_separate_regions(self.history_owner(target), self.history_owner(earlier)) {
                    return Err(ChartError::ConflictingTargets(self.name(earlier).to_owned(), name.to_owned()));
                }
            }
        }
        Ok(())
    }

    fn are_in_separate_regions(&self, first: StateId, second: StateId) -> bool {
        let common_ancestor = self.lineage(first).find(|&state| state == second || self.is_inside(second, state));
        common_ancestor
            .is_some_and(|state| state != first && state != second && self.kind(state) == StateKind::Parallel)
    }
}
