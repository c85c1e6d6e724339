//! An actor's chart as it is written, with all that it inherits. It is there even while the quest has errors.

use crate::project::{Outlines, Project};
use wickmoor_quest::outline::{Address, Item};
use wickmoor_quest::vocabulary::Value;

pub(super) const TRANSITIONS: [&str; 5] = ["when", "after", "every", "done", "on"];

pub(super) struct State<'a> {
    pub item: &'a Item,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
    /// Its holder begins in it.
    pub is_first: bool,
}

pub(super) struct Transition<'a> {
    pub item: &'a Item,
    pub from: usize,
    /// None if it only acts, or names a state that is not there.
    pub to: Option<usize>,
    pub label: String,
}

/// State 0 is the actor itself; the rest are in the order written.
pub(super) struct Chart<'a> {
    pub states: Vec<State<'a>>,
    pub transitions: Vec<Transition<'a>>,
}

pub(super) fn has_chart(item: &Item) -> bool {
    item.name != "state" && item.word.is_some_and(|word| word.holds.iter().any(|group| group == "state"))
}

pub(super) fn is_transition(item: &Item) -> bool {
    TRANSITIONS.contains(&&item.name[..])
}

/// `after 2s if near`
fn label(item: &Item) -> String {
    let value = |it: &wickmoor_quest::outline::Written| {
        let name = it
            .part
            .map(|part| &part.name[..])
            .filter(|name| matches!(*name, "if" | "from"))
            .map(|name| format!("{name} "));
        let shown = match &it.value {
            Value::Number(number) => number.to_string(),
            other => other.text().unwrap_or("?").to_owned(),
        };
        format!(" {}{shown}", name.unwrap_or_default())
    };
    item.name.clone()
        + &item.values.iter().filter(|it| it.part.is_none_or(|part| part.name != "goto")).map(value).collect::<String>()
}

impl<'a> Chart<'a> {
    pub(super) fn of(outlines: &'a Outlines, subject: &'a Item) -> Chart<'a> {
        let mut chart = Chart { states: Vec::new(), transitions: Vec::new() };
        let initial = outlines.lineage(subject).into_iter().find_map(|it| it.text("initial"));
        chart.add(subject, outlines.lines(subject), initial, None);
        for n in 0..chart.transitions.len() {
            chart.transitions[n].to = chart.transitions[n].item.text("goto").and_then(|name| chart.find(name));
        }
        chart
    }

    fn add(&mut self, item: &'a Item, lines: Vec<&'a Item>, initial: Option<&str>, parent: Option<usize>) -> usize {
        let own = self.states.len();
        self.states.push(State { item, parent, children: Vec::new(), is_first: false });
        for line in lines {
            if is_transition(line) {
                self.transitions.push(Transition { item: line, from: own, to: None, label: label(line) });
            } else if matches!(&line.name[..], "state" | "history") {
                let child = self.add(line, line.inside.iter().collect(), line.text("initial"), Some(own));
                self.states[own].children.push(child);
            }
        }
        let first = self.states[own].children.iter().copied().find(|&child| self.states[child].item.name == "state");
        if let Some(first) = initial.and_then(|name| self.find(name)).or(first).filter(|_| !item.is_on("parallel")) {
            self.states[first].is_first = true;
        }
        own
    }

    pub(super) fn name(&self, state: usize) -> &'a str {
        self.states[state].item.title()
    }

    pub(super) fn find(&self, name: &str) -> Option<usize> {
        (1..self.states.len()).find(|&state| self.name(state) == name)
    }

    pub(super) fn at(&self, line: &Address) -> Option<usize> {
        self.states.iter().position(|state| state.item.address == *line)
    }

    /// The state, then those round it.
    pub(super) fn lineage(&self, state: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(state), |&state| self.states[state].parent)
    }

    /// Whether this state or one inside it is `other`.
    pub(super) fn holds(&self, state: usize, other: usize) -> bool {
        self.lineage(other).any(|it| it == state)
    }

    /// With the transitions that lead to it, and any word that a holder begins there.
    pub(super) fn delete(&self, project: &mut Project, state: usize) -> Result<(), String> {
        let is_inside =
            |name: Option<&str>| name.and_then(|name| self.find(name)).is_some_and(|it| self.holds(state, it));
        for other in
            (0..self.states.len()).filter(|&other| !self.holds(state, other)).map(|other| self.states[other].item)
        {
            ["initial", "goto"]
                .into_iter()
                .filter(|part| is_inside(other.text(part)))
                .try_for_each(|part| project.set_values(&other.address, part, &[]))?;
        }
        let leading =
            self.transitions.iter().filter(|it| is_inside(it.item.text("goto")) && !self.holds(state, it.from));
        project.remove_all(
            leading.map(|it| it.item).chain([self.states[state].item]).map(|it| it.address.clone()).collect(),
        )
    }
}
