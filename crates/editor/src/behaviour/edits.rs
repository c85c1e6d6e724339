//! What can be done to a chart. The outline, the diagram and the buttons all ask for these.

use super::BehaviourEditor;
use super::chart::{Chart, is_transition};
use crate::desk::Desk;
use crate::project::{Project, free_name};
use wickmoor_quest::outline::{Address, Item, quoted, written};
use wickmoor_quest::vocabulary::{self, Value};

/// States go by their place in the chart.
pub(super) enum Edit {
    Select(Address),
    Fold(usize),
    /// A new state inside this one, after one of its own or else last.
    Add {
        into: usize,
        after: Option<usize>,
    },
    Delete(usize),
    Move {
        state: usize,
        into: usize,
        before: Option<usize>,
    },
    Link(usize, usize),
    /// An ability is dropped on a state.
    Cast(usize, String),
}

/// Where a state is written among the lines of `parent`. One that is inherited has no place there.
fn place_in(parent: &Item, state: &Item) -> Option<usize> {
    state.address.parent().filter(|(holder, _)| *holder == parent.address).map(|(_, n)| n)
}

/// The trigger that is most often wanted out of this state.
fn likely_trigger(chart: &Chart, from: usize) -> &'static str {
    match &chart.states[from] {
        state if state.item.get("ability").is_some() => "done",
        state if state.children.is_empty() && from > 0 => "after \"1s\"",
        _ => "when \"health <= 33%\"",
    }
}

fn add_state(
    project: &mut Project,
    chart: &Chart,
    into: usize,
    after: Option<usize>,
    stem: &str,
    fields: &str,
) -> Result<Address, String> {
    let (parent, name) = (chart.states[into].item, free_name(stem, |name| chart.find(name).is_some()));
    let n = after.and_then(|state| place_in(parent, chart.states[state].item)).map_or(usize::MAX, |n| n + 1);
    project.insert(&parent.address, n, &format!("state {}{fields}", quoted(&name)))
}

impl BehaviourEditor {
    pub(super) fn apply(&mut self, desk: &mut Desk, chart: &Chart, edit: Edit) {
        let (item, name) = (|state: usize| chart.states[state].item, |state| chart.name(state).to_owned());
        let (anchor, chosen) = match edit {
            Edit::Select(line) => {
                (chart.at(&line).or(line.parent().and_then(|(state, _)| chart.at(&state))), Some(line))
            }
            Edit::Fold(state) => {
                self.diagram.toggle(chart.name(state));
                (Some(state), None)
            }
            Edit::Add { into, after } => {
                self.diagram.folded.remove(chart.name(into));
                self.form.naming =
                    desk.change("adding a state", |project| add_state(project, chart, into, after, "new-state", ""));
                (after.or(Some(into)), self.form.naming.clone())
            }
            Edit::Delete(state) => {
                desk.change(&format!("deleting `{}`", name(state)), |project| chart.delete(project, state));
                self.chosen = None;
                (chart.states[state].parent, None)
            }
            Edit::Move { state, into, before } => {
                let n = before.and_then(|it| place_in(item(into), item(it))).unwrap_or(item(into).inside.len());
                (
                    Some(state),
                    desk.change(&format!("moving `{}`", name(state)), |project| {
                        project.shift(&item(state).address, &item(into).address, n)
                    }),
                )
            }
            Edit::Link(from, to) => {
                let n = item(from).inside.iter().rposition(|line| line.name != "state").map_or(0, |n| n + 1);
                let line = format!("{} goto={}", likely_trigger(chart, from), quoted(chart.name(to)));
                (Some(to), desk.change("adding a transition", |project| project.insert(&item(from).address, n, &line)))
            }
            // A state that holds others gets a new one to cast it.
            Edit::Cast(state, ability) if state == 0 || !chart.states[state].children.is_empty() => {
                let fields = format!(" ability={}", quoted(&ability));
                (
                    Some(state),
                    desk.change("adding a state", |project| add_state(project, chart, state, None, &ability, &fields)),
                )
            }
            Edit::Cast(state, ability) => {
                let line = &item(state).address;
                let cast = desk.change("giving a state an ability", |project| {
                    project.set_values(line, "ability", &[Value::Text(ability)])
                });
                (Some(state), cast.map(|()| line.clone()))
            }
        };
        self.diagram.anchor = anchor.map(name);
        chosen.into_iter().for_each(|line| self.choose(desk, &line));
    }
}

/// Makes a transition wait for something else, and keeps where it leads and what it does.
pub(super) fn retrigger(desk: &mut Desk, item: &Item, word: &str) {
    let Some(word) = vocabulary::words(&["state"]).find(|it| it.name == word).filter(|_| is_transition(item)) else {
        return;
    };
    let needed = crate::form::new_line(desk, item, word);
    let kept = |part: &vocabulary::Part| {
        Some(format!(
            " {}",
            written(
                part,
                &item.get(&part.name).filter(|_| part.form == vocabulary::Form::Field || part.name == "time")?.value
            )
        ))
    };
    let head = match (item.get("time"), word.parts.first()) {
        (Some(_), Some(first)) if first.name == "time" => word.name.clone(),
        _ if item.get("goto").is_some() => needed.split(" goto=").next().unwrap_or_default().to_owned(),
        _ => needed,
    };
    let head = head + &word.parts.iter().filter_map(kept).collect::<String>();
    desk.change("changing a transition", |project| {
        project.rewrite(&item.address, |item, text| item.with_head(text, &head))
    });
}
