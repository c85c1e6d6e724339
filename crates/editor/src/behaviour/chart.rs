//! An actor's chart as it is written, with all that it inherits. It can be drawn even while the quest has errors.

use wickmoor_analysis::{Address, Item, Outlines};
use wickmoor_quest::vocabulary::Group;
use wickmoor_syntax::Value;

/// The words that begin a transition.
pub(super) const TRANSITION_WORDS: [&str; 5] = ["when", "after", "every", "done", "on"];

/// A state's place in [`Chart::states`].
pub(super) type StateIndex = usize;

/// The state that stands for the actor itself, and holds all the others.
pub(super) const ROOT: StateIndex = 0;

/// A `state` or `history` line, or the actor itself.
pub(super) struct State<'a> {
    pub line: &'a Item,
    pub parent: Option<StateIndex>,
    pub children: Vec<StateIndex>,
    /// Whether its parent begins in it.
    pub is_initial: bool,
}

/// A line that waits for something to happen.
pub(super) struct Transition<'a> {
    pub line: &'a Item,
    pub from: StateIndex,
    /// `None` if it only acts, or names a state that is not there.
    pub to: Option<StateIndex>,
    /// What it waits for, as in `after 2s if near`.
    pub label: String,
}

/// The states and transitions of an actor or a scene, in the order written.
pub(super) struct Chart<'a> {
    pub states: Vec<State<'a>>,
    pub transitions: Vec<Transition<'a>>,
}

/// Whether a line is the root of a chart.
pub(super) fn has_chart(line: &Item) -> bool {
    line.name != "state" && line.word.is_some_and(|word| word.holds.contains(&Group::State))
}

/// Whether a line is a transition.
pub(super) fn is_transition(line: &Item) -> bool {
    TRANSITION_WORDS.contains(&line.name.as_str())
}

fn transition_label(line: &Item) -> String {
    let mut words = vec![line.name.clone()];
    for written in &line.values {
        match written.part.map(|part| part.name) {
            Some("goto") => continue,
            Some(name @ ("if" | "from")) => words.push(name.to_owned()),
            _ => {}
        }
        match &written.value {
            Value::Text(text) => words.push(text.clone()),
            Value::Number(number) => words.push(number.to_string()),
            // A field that is switched on, such as `always`, is shown by its name.
            Value::Switch(is_on) => match &written.field_name {
                Some(name) if name != "if" => words.extend(is_on.then(|| name.clone())),
                _ => words.push(is_on.to_string()),
            },
            Value::Null | Value::Broken => words.push("?".to_owned()),
        }
    }
    words.join(" ")
}

impl<'a> Chart<'a> {
    /// Gathers the chart whose root is this line.
    pub(super) fn new(outlines: &'a Outlines, root: &'a Item) -> Chart<'a> {
        let mut chart = Chart { states: Vec::new(), transitions: Vec::new() };
        let initial = outlines.lineage(root).into_iter().find_map(|line| line.text("initial"));
        chart.add_state(root, outlines.merged_children(root), initial, None);
        for index in 0..chart.transitions.len() {
            let target = chart.transitions[index].line.text("goto");
            chart.transitions[index].to = target.and_then(|name| chart.state_named(name));
        }
        chart
    }

    /// Adds a state, and then the transitions and states among its `contents`.
    fn add_state(
        &mut self,
        line: &'a Item,
        contents: Vec<&'a Item>,
        initial_name: Option<&str>,
        parent: Option<StateIndex>,
    ) -> StateIndex {
        let state = self.states.len();
        self.states.push(State { line, parent, children: Vec::new(), is_initial: false });
        for inner in contents {
            if is_transition(inner) {
                self.transitions.push(Transition {
                    line: inner,
                    from: state,
                    to: None,
                    label: transition_label(inner),
                });
            } else if matches!(inner.name.as_str(), "state" | "history") {
                let child = self.add_state(inner, inner.children.iter().collect(), inner.text("initial"), Some(state));
                self.states[state].children.push(child);
            }
        }
        if !line.is_on("parallel") {
            let named = initial_name.and_then(|name| self.state_named(name));
            let first = self.children(state).iter().copied().find(|&child| self.line(child).name == "state");
            if let Some(initial) = named.or(first) {
                self.states[initial].is_initial = true;
            }
        }
        state
    }

    pub(super) fn line(&self, state: StateIndex) -> &'a Item {
        self.states[state].line
    }

    pub(super) fn name(&self, state: StateIndex) -> &'a str {
        self.line(state).title()
    }

    pub(super) fn parent(&self, state: StateIndex) -> Option<StateIndex> {
        self.states[state].parent
    }

    pub(super) fn children(&self, state: StateIndex) -> &[StateIndex] {
        &self.states[state].children
    }

    pub(super) fn has_children(&self, state: StateIndex) -> bool {
        !self.children(state).is_empty()
    }

    /// The state of this name. The root is never meant.
    pub(super) fn state_named(&self, name: &str) -> Option<StateIndex> {
        (ROOT + 1..self.states.len()).find(|&state| self.name(state) == name)
    }

    /// The state that is written on this line, which may be the root.
    pub(super) fn state_at(&self, address: &Address) -> Option<StateIndex> {
        self.states.iter().position(|state| state.line.address == *address)
    }

    /// The state that is written on this line, unless it is the root.
    pub(super) fn inner_state_at(&self, address: &Address) -> Option<StateIndex> {
        self.state_at(address).filter(|&state| state != ROOT)
    }

    /// The state, then those round it, out to the root.
    pub(super) fn self_and_ancestors(&self, state: StateIndex) -> impl Iterator<Item = StateIndex> {
        std::iter::successors(Some(state), |&state| self.parent(state))
    }

    /// How many states are round this one, counting the root.
    pub(super) fn depth(&self, state: StateIndex) -> usize {
        self.self_and_ancestors(state).count() - 1
    }

    /// Whether `inner` is `outer`, or is inside it.
    pub(super) fn contains(&self, outer: StateIndex, inner: StateIndex) -> bool {
        self.self_and_ancestors(inner).any(|state| state == outer)
    }
}
