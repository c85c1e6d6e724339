//! What can be done to a chart, and how each of those things changes the text.

use super::chart::{Chart, ROOT, StateIndex};
use crate::project::{EditError, LAST, Project};
use crate::state::EditorState;
use wickmoor_analysis::{Address, Item, format_value, free_name};
use wickmoor_quest::vocabulary::{self, Form, Group};
use wickmoor_syntax::{Value, quote};

/// Something that the outline, the diagram or a button asks to have done to the open chart.
pub(super) enum ChartAction {
    /// Shows the form of a state or a transition.
    Select(Address),
    /// Hides or shows the states inside this one.
    ToggleFold(StateIndex),
    /// Adds a state inside `parent`: after one of its children, or else last.
    AddState {
        parent: StateIndex,
        after: Option<StateIndex>,
    },
    DeleteState(StateIndex),
    /// Moves a state into `parent`: before one of its children, or else last.
    MoveState {
        state: StateIndex,
        parent: StateIndex,
        before: Option<StateIndex>,
    },
    AddTransition {
        from: StateIndex,
        to: StateIndex,
    },
    /// Has a state cast an ability.
    GiveAbility {
        state: StateIndex,
        ability: String,
    },
}

/// What is being dragged towards the diagram or the outline.
pub(super) enum DragPayload {
    Ability(String),
    State(StateIndex),
}

impl DragPayload {
    /// What dropping this into a state asks for.
    pub(super) fn dropped_into(&self, parent: StateIndex, before: Option<StateIndex>) -> ChartAction {
        match self {
            DragPayload::Ability(ability) => ChartAction::GiveAbility { state: parent, ability: ability.clone() },
            DragPayload::State(state) => ChartAction::MoveState { state: *state, parent, before },
        }
    }
}

/// Where `child` is written among the lines of `parent`. A state that is inherited has no place there.
fn index_in_parent(chart: &Chart, parent: StateIndex, child: StateIndex) -> Option<usize> {
    let address = &chart.line(child).address;
    if address.parent()? == chart.line(parent).address { address.index() } else { None }
}

/// `stem`, with a number if a state has that name already, as it is written in a line.
fn quoted_free_name(chart: &Chart, stem: &str) -> String {
    quote(&free_name(stem, |name| chart.state_named(name).is_some()))
}

/// Adds an empty state. Like the other edits here, it returns the address of the line to select.
pub(super) fn add_state(
    editor: &mut EditorState,
    chart: &Chart,
    parent: StateIndex,
    after: Option<StateIndex>,
) -> Option<Address> {
    let index = after.and_then(|sibling| index_in_parent(chart, parent, sibling)).map_or(LAST, |index| index + 1);
    let line = format!("state {}", quoted_free_name(chart, "new-state"));
    editor.change("adding a state", |project| project.insert_lines(&chart.line(parent).address, index, &line))
}

/// Deletes a state, with the transitions that lead into it and any field that names it.
pub(super) fn delete_state(editor: &mut EditorState, chart: &Chart, state: StateIndex) {
    editor.change(&format!("deleting `{}`", chart.name(state)), |project| {
        clear_fields_naming(project, chart, state)?;
        let mut doomed = vec![chart.line(state).address.clone()];
        for transition in &chart.transitions {
            if names_state_within(chart, transition.line, "goto", state) && !chart.contains(state, transition.from) {
                doomed.push(transition.line.address.clone());
            }
        }
        project.remove_lines(doomed)
    });
}

/// Takes out the fields of other states that name `deleted`, or a state inside it.
fn clear_fields_naming(project: &mut Project, chart: &Chart, deleted: StateIndex) -> Result<(), EditError> {
    for (index, other) in chart.states.iter().enumerate() {
        if chart.contains(deleted, index) {
            continue;
        }
        for part in ["initial", "goto"] {
            if names_state_within(chart, other.line, part, deleted) {
                project.set_values(&other.line.address, part, &[])?;
            }
        }
    }
    Ok(())
}

/// Whether this part of the line names `outer`, or a state inside it.
fn names_state_within(chart: &Chart, line: &Item, part: &str, outer: StateIndex) -> bool {
    let named = line.text(part).and_then(|name| chart.state_named(name));
    named.is_some_and(|state| chart.contains(outer, state))
}

/// Moves a state with its comments.
pub(super) fn move_state(
    editor: &mut EditorState,
    chart: &Chart,
    state: StateIndex,
    parent: StateIndex,
    before: Option<StateIndex>,
) -> Option<Address> {
    let parent_line = chart.line(parent);
    let index =
        before.and_then(|sibling| index_in_parent(chart, parent, sibling)).unwrap_or(parent_line.children.len());
    editor.change(&format!("moving `{}`", chart.name(state)), |project| {
        project.move_line(&chart.line(state).address, &parent_line.address, index)
    })
}

/// Adds a transition, above any states inside `from`.
pub(super) fn add_transition(
    editor: &mut EditorState,
    chart: &Chart,
    from: StateIndex,
    to: StateIndex,
) -> Option<Address> {
    let holder = chart.line(from);
    let index = holder.children.iter().rposition(|line| line.name != "state").map_or(0, |index| index + 1);
    let line = format!("{} goto={}", likely_trigger(chart, from), quote(chart.name(to)));
    editor.change("adding a transition", |project| project.insert_lines(&holder.address, index, &line))
}

/// The trigger that is most often wanted out of this state.
fn likely_trigger(chart: &Chart, from: StateIndex) -> &'static str {
    if chart.line(from).value("ability").is_some() {
        "done"
    } else if from != ROOT && !chart.has_children(from) {
        "after \"1s\""
    } else {
        "when \"health <= 33%\""
    }
}

/// Has a state cast an ability. A state that holds others gets a new child to cast it.
pub(super) fn give_ability(
    editor: &mut EditorState,
    chart: &Chart,
    state: StateIndex,
    ability: &str,
) -> Option<Address> {
    let address = &chart.line(state).address;
    if state == ROOT || chart.has_children(state) {
        let line = format!("state {} ability={}", quoted_free_name(chart, ability), quote(ability));
        return editor.change("adding a state", |project| project.insert_lines(address, LAST, &line));
    }
    editor.change("giving a state an ability", |project| {
        project.set_values(address, "ability", &[Value::Text(ability.to_owned())])?;
        Ok(address.clone())
    })
}

/// Makes a transition wait for something else. It keeps its fields, where it leads and what it does.
pub(super) fn change_trigger(editor: &mut EditorState, transition: &Item, new_word: &str) {
    let Some(word) = vocabulary::find_word(&[Group::State], new_word) else {
        return;
    };
    let keeps_time = transition.value("time").is_some() && word.parts.first().is_some_and(|part| part.name == "time");
    let mut head = if keeps_time { word.name.to_owned() } else { editor.completer().new_line(transition, word) };
    if transition.value("goto").is_some()
        && let Some(guessed_target) = head.find(" goto=")
    {
        head.truncate(guessed_target);
    }
    for part in word.parts {
        let is_kept = part.form == Form::Field || part.name == "time";
        if is_kept && let Some(old) = transition.value(part.name) {
            head.push(' ');
            head += &format_value(part, &old.value);
        }
    }
    editor.change("changing a transition", |project| project.set_head(&transition.address, &head));
}
