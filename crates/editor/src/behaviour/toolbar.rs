//! The buttons above the diagram, which add and rearrange states.

use super::chart::{Chart, ROOT, StateIndex};
use super::edits::ChartAction;
use crate::widgets;
use eframe::egui::{Button, Key, Label, Modifiers, RichText, Ui};
use wickmoor_analysis::Item;

/// A button, which is disabled if it has no action.
struct ToolButton {
    label: &'static str,
    help: &'static str,
    action: Option<ChartAction>,
}

/// Shows the buttons for the selected line, and returns what the maker asks for.
pub(super) fn show(ui: &mut Ui, chart: &Chart, selected: &Item, is_playing: bool) -> Option<ChartAction> {
    let state = chart.inner_state_at(&selected.address);
    let mut action = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for button in buttons(chart, state) {
            let response = ui.add_enabled(button.action.is_some(), Button::new(button.label));
            if response.on_hover_text(button.help).clicked() {
                action = button.action;
            }
        }
        if !is_playing {
            ui.add(Label::new(RichText::new("Drag from state to state for a transition.").small().weak()).truncate());
        }
    });
    if action.is_none() && widgets::shortcut_pressed(ui, Modifiers::NONE, Key::Delete) {
        return state.map(ChartAction::DeleteState);
    }
    action
}

fn buttons(chart: &Chart, state: Option<StateIndex>) -> [ToolButton; 6] {
    let parent = state.and_then(|state| chart.parent(state)).unwrap_or(ROOT);
    let container = state.filter(|&state| chart.line(state).name == "state");
    [
        ToolButton {
            label: "Add state",
            help: "A new state after this one",
            action: Some(ChartAction::AddState { parent, after: state }),
        },
        ToolButton {
            label: "Add inside",
            help: "A new state inside this one",
            action: container.map(|parent| ChartAction::AddState { parent, after: None }),
        },
        ToolButton {
            label: "Earlier",
            help: "The first state is the one to begin in",
            action: state.and_then(|state| move_earlier(chart, state)),
        },
        ToolButton {
            label: "Later",
            help: "Moves it down among its neighbours",
            action: state.and_then(|state| move_later(chart, state)),
        },
        ToolButton {
            label: "Nest",
            help: "Puts it inside the state before it",
            action: state.and_then(|state| nest(chart, state)),
        },
        ToolButton {
            label: "Unnest",
            help: "Takes it out of the state round it",
            action: state.and_then(|state| unnest(chart, state)),
        },
    ]
}

/// The state that is `offset` places after this one in their parent.
fn sibling(chart: &Chart, state: StateIndex, offset: isize) -> Option<StateIndex> {
    let siblings = chart.children(chart.parent(state)?);
    let position = siblings.iter().position(|&other| other == state)?;
    siblings.get(position.checked_add_signed(offset)?).copied()
}

fn move_earlier(chart: &Chart, state: StateIndex) -> Option<ChartAction> {
    let previous = sibling(chart, state, -1)?;
    Some(ChartAction::MoveState { state, parent: chart.parent(state)?, before: Some(previous) })
}

fn move_later(chart: &Chart, state: StateIndex) -> Option<ChartAction> {
    let next = sibling(chart, state, 1)?;
    Some(ChartAction::MoveState { state, parent: chart.parent(state)?, before: sibling(chart, next, 1) })
}

fn nest(chart: &Chart, state: StateIndex) -> Option<ChartAction> {
    Some(ChartAction::MoveState { state, parent: sibling(chart, state, -1)?, before: None })
}

fn unnest(chart: &Chart, state: StateIndex) -> Option<ChartAction> {
    let grandparent = chart.parent(chart.parent(state)?)?;
    Some(ChartAction::MoveState { state, parent: grandparent, before: None })
}
