//! The names of the controls, as they are bound on the device that was last used.

use super::action::Action;
use super::bindings::{BindingSlot, Bindings};
use super::control::Control;
use super::keyboard_layout::KeyboardLayout;
use super::touch::TouchStyle;
use std::borrow::Cow;
use wickmoor_sim::NOT_A_PROMPT;
use wickmoor_translation::{Phrase, Translator};

const ARROW_NAMES: [&str; 4] = ["Up arrow", "Left arrow", "Down arrow", "Right arrow"];
/// The captions of the touch buttons of the hotbar's slots after the first.
const SLOT_NUMBERS: [&str; 5] = ["2", "3", "4", "5", "6"];

/// What the game is played with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    /// A keyboard, with or without a mouse.
    #[default]
    Keyboard,
    /// A gamepad.
    Gamepad,
    /// A touch screen.
    Touch,
}

/// All that is needed to tell the player what to press.
#[derive(Clone, Copy, Default)]
pub(crate) struct Prompts {
    pub bindings: Bindings,
    pub layout: KeyboardLayout,
    /// The device that was last used.
    pub device: Device,
    pub touch_style: TouchStyle,
}

/// The names of the player's controls, in the player's language.
#[derive(Clone, Copy)]
pub(crate) struct ControlNames<'a> {
    pub prompts: &'a Prompts,
    pub translator: &'a Translator,
}

impl Prompts {
    /// The English name of the control in one of an action's slots, as the player's keyboard has it.
    fn name_in_slot(&self, action: Action, slot: BindingSlot) -> Option<&'static str> {
        match self.bindings.binding(action).control(slot)? {
            Control::Key(position) => Control::Key(self.layout.label(position)).name(),
            control => control.name(),
        }
    }

    /// The English names of an action's buttons on a gamepad, if that is in use, or else of its keys.
    fn bound_names(&self, action: Action) -> Vec<&'static str> {
        let slots: &[BindingSlot] =
            if self.device == Device::Gamepad { &[BindingSlot::Gamepad] } else { &BindingSlot::KEYS };
        slots.iter().filter_map(|&slot| self.name_in_slot(action, slot)).collect()
    }

    /// The main action casts the first ability too, so it stands in where that has no control of its own.
    fn action_to_prompt(&self, action: Action) -> Action {
        if action == Action::Cast(0) && self.bound_names(action).is_empty() { Action::Main } else { action }
    }

    /// The name of one control that does this, to put on a key cap.
    pub(crate) fn key_cap<'a>(&self, action: Action, translator: &'a Translator) -> &'a str {
        if self.device == Device::Touch {
            return self.touch_name(action, translator);
        }
        self.bound_names(self.action_to_prompt(action)).first().map_or("?", |name| translator.control_name(name))
    }

    /// The caption of the button that does this on a touch screen, or the name of the gesture.
    fn touch_name<'a>(&self, action: Action, translator: &'a Translator) -> &'a str {
        let phrase = match action {
            Action::Up | Action::Left | Action::Down | Action::Right => self.touch_style.walking_name(),
            Action::Talk => Phrase::UseButton,
            Action::Main if self.touch_style == TouchStyle::Pointer => Phrase::Tap,
            Action::Main | Action::Cast(0) => Phrase::ActionButton,
            Action::LastAbility => return SLOT_NUMBERS[0],
            Action::Cast(slot) => return SLOT_NUMBERS[usize::from(slot) - 1],
            Action::Dodge => Phrase::DodgeButton,
            Action::Bag | Action::Map | Action::Journal => Phrase::BookButton,
            Action::Back => Phrase::BackButton,
            Action::Retry => Phrase::Retry,
            Action::Pause => Phrase::PauseButton,
        };
        translator.phrase(phrase)
    }
}

impl<'a> ControlNames<'a> {
    /// The name of the control in one of an action's slots.
    pub(crate) fn in_slot(self, action: Action, slot: BindingSlot) -> Option<&'a str> {
        Some(self.translator.control_name(self.prompts.name_in_slot(action, slot)?))
    }

    /// The names of all keys or buttons that are bound to an action, as in "E or Enter".
    pub(crate) fn all_bound_to(self, action: Action) -> String {
        let names = self.prompts.bound_names(action);
        self.alternatives(names.into_iter().map(|name| self.translator.control_name(name).to_owned()))
    }

    /// The text with each `[talk]`, `[move]` and the like replaced by the names of its controls.
    pub(crate) fn expand(self, text: &str) -> Cow<'_, str> {
        if !text.contains(['[', NOT_A_PROMPT]) {
            return Cow::Borrowed(text);
        }
        let aiming = match self.prompts.device {
            Device::Keyboard => Phrase::Mouse,
            Device::Gamepad => Phrase::RightStick,
            Device::Touch => Phrase::RightThumb,
        };
        let mut text = text.replace("[move]", &self.walking_names()).replace("[aim]", self.translator.phrase(aiming));
        for action in Action::ALL {
            let placeholder = format!("[{}]", action.name());
            if text.contains(&placeholder) {
                text = text.replace(&placeholder, &self.in_sentence(action));
            }
        }
        Cow::Owned(text.replace(NOT_A_PROMPT, ""))
    }

    fn in_sentence(self, action: Action) -> String {
        if self.prompts.device == Device::Touch {
            return self.prompts.touch_name(action, self.translator).to_owned();
        }
        self.all_bound_to(self.prompts.action_to_prompt(action))
    }

    /// The controls that walk, as in "WASD or arrows".
    fn walking_names(self) -> String {
        match self.prompts.device {
            Device::Keyboard => {
                self.alternatives(BindingSlot::KEYS.iter().filter_map(|&slot| self.walking_group(slot)))
            }
            Device::Gamepad => self.translator.phrase(Phrase::LeftStick).to_owned(),
            Device::Touch => self.translator.phrase(self.prompts.touch_style.walking_name()).to_owned(),
        }
    }

    /// One name for the keys that the four directions have in this slot, if they have any.
    fn walking_group(self, slot: BindingSlot) -> Option<String> {
        let names: Vec<&str> =
            Action::DIRECTIONS.iter().filter_map(|&action| self.prompts.name_in_slot(action, slot)).collect();
        if names.is_empty() {
            None
        } else if names == ARROW_NAMES {
            Some(self.translator.phrase(Phrase::Arrows).to_owned())
        } else if names.iter().all(|name| name.len() == 1) {
            Some(names.concat())
        } else {
            let names: Vec<&str> = names.iter().map(|name| self.translator.control_name(name)).collect();
            Some(names.join(", "))
        }
    }

    fn alternatives(self, names: impl Iterator<Item = String>) -> String {
        let either = |one, other| self.translator.sentence(Phrase::Either.with("one", one).with("other", other));
        names.reduce(either).unwrap_or_else(|| self.translator.phrase(Phrase::NotBound).to_owned())
    }
}
