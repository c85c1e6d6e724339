//! The shape of a chart, and the questions that can be asked of it. `build` adds states and transitions, and
//! `flood` finds where they lead.
//!
//! States lie in document order, so the states inside one are a range of ids.

mod build;
mod flood;

pub use build::ChartError;
pub use flood::Flood;
use serde::{Deserialize, Serialize};
use std::sync::OnceLock;

/// A state's place in document order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct StateId(u16);

impl StateId {
    /// The state that stands for the whole chart, and holds all the others.
    pub const ROOT: StateId = StateId(0);

    /// The state's number, counted from 0, so that a host can keep its own table of states.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A transition's place in the order in which transitions were added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TransitionId(u32);

impl TransitionId {
    /// The transition's number, counted from 0, so that a host can keep its own table of transitions.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The kinds of state that SCXML has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StateKind {
    /// An ordinary state. If it has children, exactly one of them is active while it is.
    Plain,
    /// A state whose children, its regions, are all active together.
    Parallel,
    /// A state that finishes its parent when it is entered.
    Final,
    /// A stand-in for the child that was active when its parent was last left.
    ShallowHistory,
    /// A stand-in for the innermost states that were active when its parent was last left.
    DeepHistory,
}

impl StateKind {
    /// Whether this is either kind of history.
    pub fn is_history(self) -> bool {
        matches!(self, StateKind::ShallowHistory | StateKind::DeepHistory)
    }
}

/// A row of the table of states.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct State {
    name: String,
    kind: StateKind,
    parent: Option<StateId>,
    /// One more than the id of its last descendant.
    subtree_end: u16,
    /// The child states, without the histories.
    pub children: Vec<StateId>,
    pub histories: Vec<StateId>,
    /// Where it has been told to start. It is empty if nothing was said.
    initial: Vec<StateId>,
    transitions: Vec<TransitionId>,
}

/// A row of the table of transitions.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Transition {
    pub source: StateId,
    pub targets: Vec<StateId>,
    /// An internal transition does not leave its source on the way to a state inside it.
    pub is_internal: bool,
}

/// A statechart's states and transitions, without their meaning.
#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    states: Vec<State>,
    transitions: Vec<Transition>,
    plans: PlanCache,
}

/// What a transition enters, worked out once. A transition has a plan only if no history decides where it leads.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    /// The innermost state that the transition neither leaves nor enters. There is none if it has no target.
    pub domain: Option<StateId>,
    /// The states that it enters, in document order.
    pub entering: Vec<StateId>,
    /// Those of them that start in their initial state.
    pub defaults: Vec<StateId>,
}

/// The plan of each transition. Each is made when it is first needed, and all are forgotten if the chart changes.
#[derive(Clone, Debug, Default)]
struct PlanCache(OnceLock<Vec<OnceLock<Option<Plan>>>>);

/// Plans follow from the rest of a chart, so they never make two charts differ.
impl PartialEq for PlanCache {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Chart {
    /// The deepest that states can nest. It is bounded because entering a state recurses once for each level.
    pub const MAX_DEPTH: usize = 200;

    /// A state's name.
    pub fn name(&self, state: StateId) -> &str {
        &self.state(state).name
    }

    /// A state's kind.
    #[inline]
    pub fn kind(&self, state: StateId) -> StateKind {
        self.state(state).kind
    }

    /// The state that has this name. The root is never found.
    pub fn find(&self, name: &str) -> Option<StateId> {
        self.states().skip(1).find(|&state| self.name(state) == name)
    }

    /// Every state in document order, the root first.
    pub fn states(&self) -> impl Iterator<Item = StateId> + use<> {
        (0..self.states.len() as u16).map(StateId)
    }

    /// The state that a transition belongs to.
    #[inline]
    pub fn source(&self, transition: TransitionId) -> StateId {
        self.transition(transition).source
    }

    /// The states that a transition leads to. There are none if it only acts.
    #[inline]
    pub fn targets(&self, transition: TransitionId) -> &[StateId] {
        &self.transition(transition).targets
    }

    /// The state that holds this one. The root has none.
    #[inline]
    pub fn parent(&self, state: StateId) -> Option<StateId> {
        self.state(state).parent
    }

    /// A state's own transitions, in the order in which they are tried.
    #[inline]
    pub fn transitions(&self, state: StateId) -> &[TransitionId] {
        &self.state(state).transitions
    }

    /// Whether `state` lies strictly inside `ancestor`.
    #[inline]
    pub fn is_inside(&self, state: StateId, ancestor: StateId) -> bool {
        state > ancestor && state.0 < self.state(ancestor).subtree_end
    }

    #[inline]
    pub(crate) fn is_leaf(&self, state: StateId) -> bool {
        self.state(state).children.is_empty()
    }

    /// Whether a state has children of which one is active at a time.
    pub(crate) fn is_compound(&self, state: StateId) -> bool {
        self.kind(state) == StateKind::Plain && !self.is_leaf(state)
    }

    /// `state`, and then its ancestors up to the root.
    #[inline]
    pub(crate) fn lineage(&self, state: StateId) -> impl Iterator<Item = StateId> {
        std::iter::successors(Some(state), |&child| self.parent(child))
    }

    /// For a history, the state whose insides it remembers. Any other state is its own owner.
    #[inline]
    pub(crate) fn history_owner(&self, state: StateId) -> StateId {
        match self.parent(state) {
            Some(parent) if self.kind(state).is_history() => parent,
            _ => state,
        }
    }

    /// Where a compound state, or a history that remembers nothing, leads: as told, or else to the first child.
    pub(crate) fn initial(&self, state: StateId) -> &[StateId] {
        let told = &self.state(state).initial;
        if !told.is_empty() {
            return told;
        }
        let owner = self.state(self.history_owner(state));
        if owner.kind == StateKind::Parallel || owner.children.is_empty() {
            return &owner.children;
        }
        &owner.children[..1]
    }

    /// A transition's plan, if it can have one. `make_plan` is called only the first time.
    #[inline]
    pub(crate) fn cached_plan(
        &self,
        transition: TransitionId,
        make_plan: impl FnOnce() -> Option<Plan>,
    ) -> Option<&Plan> {
        let plans = self.plans.0.get_or_init(|| vec![OnceLock::new(); self.transitions.len()]);
        plans[transition.index()].get_or_init(make_plan).as_ref()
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
