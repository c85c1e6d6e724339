//! The names of the controls, as they are bound on the device that was last used.

use super::action::Action;
use super::bindings::{BindingSlot, Bindings};
use super::control::Control;
use super::keyboard_layout::KeyboardLayout;
use std::borrow::Cow;
use wickmoor_sim::NOT_A_PROMPT;

const ARROW_NAMES: [&str; 4] = ["Up arrow", "Left arrow", "Down arrow", "Right arrow"];

/// All that is needed to tell the player what to press.
#[derive(Clone, Copy, Default)]
pub(crate) struct Prompts {
    pub bindings: Bindings,
    pub layout: KeyboardLayout,
    /// Whether the device last used was a gamepad.
    pub is_on_gamepad: bool,
}

impl Prompts {
    /// The name of the control in one of an action's slots, as the player's keyboard has it.
    pub(crate) fn name_in_slot(&self, action: Action, slot: BindingSlot) -> Option<&'static str> {
        match self.bindings.binding(action).control(slot)? {
            Control::Key(position) => Control::Key(self.layout.label(position)).name(),
            control => control.name(),
        }
    }

    /// The name of one control that does this, to put on a key cap.
    pub(crate) fn key_cap(&self, action: Action) -> &'static str {
        self.names(self.action_to_prompt(action)).first().copied().unwrap_or("?")
    }

    /// The names of all controls that do this, as in "E or Enter".
    pub(crate) fn all_names(&self, action: Action) -> String {
        alternatives(&self.names(action))
    }

    /// The text with each `[talk]`, `[move]` and the like replaced by the names of its controls.
    pub(crate) fn expand<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if !text.contains('[') {
            return Cow::Borrowed(text);
        }
        let aiming = if self.is_on_gamepad { "Right stick" } else { "Mouse" };
        let mut text = text.replace("[move]", &self.walking_names()).replace("[aim]", aiming);
        for action in Action::ALL {
            let placeholder = format!("[{}]", action.name());
            text = text.replace(&placeholder, &self.all_names(self.action_to_prompt(action)));
        }
        Cow::Owned(text.replace(NOT_A_PROMPT, ""))
    }

    fn names(&self, action: Action) -> Vec<&'static str> {
        let slots: &[BindingSlot] = if self.is_on_gamepad { &[BindingSlot::Gamepad] } else { &BindingSlot::KEYS };
        slots.iter().filter_map(|&slot| self.name_in_slot(action, slot)).collect()
    }

    /// The main action casts the first ability too, so it stands in where that has no control of its own.
    fn action_to_prompt(&self, action: Action) -> Action {
        if action == Action::Cast(0) && self.names(action).is_empty() { Action::Main } else { action }
    }

    /// The controls that walk, as in "WASD or arrows".
    fn walking_names(&self) -> String {
        if self.is_on_gamepad {
            return "Left stick".to_owned();
        }
        let groups: Vec<String> = BindingSlot::KEYS.iter().filter_map(|&slot| self.walking_group(slot)).collect();
        alternatives(&groups)
    }

    /// One name for the keys that the four directions have in this slot, if they have any.
    fn walking_group(&self, slot: BindingSlot) -> Option<String> {
        let names: Vec<&str> =
            Action::DIRECTIONS.iter().filter_map(|&action| self.name_in_slot(action, slot)).collect();
        if names.is_empty() {
            None
        } else if names == ARROW_NAMES {
            Some("arrows".to_owned())
        } else if names.iter().all(|name| name.len() == 1) {
            Some(names.concat())
        } else {
            Some(names.join(", "))
        }
    }
}

fn alternatives<Name: std::borrow::Borrow<str>>(names: &[Name]) -> String {
    if names.is_empty() { "(not bound)".to_owned() } else { names.join(" or ") }
}
