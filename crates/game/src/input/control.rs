//! Keys, mouse buttons and gamepad buttons, under one type and with their names.

use super::action::Action;
use eframe::egui::{Event, Key, PointerButton};
use gilrs::Button;

/// Anything that is pressed and let go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Control {
    /// A key by its position, so that WASD is the same four keys on any keyboard.
    Key(Key),
    Mouse(PointerButton),
    Gamepad(Button),
    /// The left stick, tilted this way far enough to step through a menu.
    StickTilt(Action),
}

/// A key or a mouse button going down or coming up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ControlChange {
    pub control: Control,
    pub is_down: bool,
    /// Whether this is only a held key repeating.
    pub is_repeat: bool,
}

const MOUSE_BUTTON_NAMES: [(PointerButton, &str); 5] = [
    (PointerButton::Primary, "Left click"),
    (PointerButton::Secondary, "Right click"),
    (PointerButton::Middle, "Middle click"),
    (PointerButton::Extra1, "Mouse 4"),
    (PointerButton::Extra2, "Mouse 5"),
];

const SHIFT_KEY_NAMES: [(Key, &str); 2] = [(Key::ShiftLeft, "Shift"), (Key::ShiftRight, "Right Shift")];

const GAMEPAD_BUTTON_NAMES: [(Button, &str); 16] = [
    (Button::South, "A"),
    (Button::East, "B"),
    (Button::West, "X"),
    (Button::North, "Y"),
    (Button::LeftTrigger, "LB"),
    (Button::RightTrigger, "RB"),
    (Button::LeftTrigger2, "LT"),
    (Button::RightTrigger2, "RT"),
    (Button::LeftThumb, "LS"),
    (Button::RightThumb, "RS"),
    (Button::Select, "Select"),
    (Button::Start, "Start"),
    (Button::DPadUp, "D-pad up"),
    (Button::DPadLeft, "D-pad left"),
    (Button::DPadDown, "D-pad down"),
    (Button::DPadRight, "D-pad right"),
];

impl ControlChange {
    /// The change that a window's event tells of, if it tells of one.
    pub(crate) fn from_event(event: &Event) -> Option<ControlChange> {
        match *event {
            Event::Key { key, physical_key, pressed, repeat, .. } => {
                let control = Control::Key(physical_key.unwrap_or(key));
                Some(ControlChange { control, is_down: pressed, is_repeat: repeat })
            }
            Event::PointerButton { button, pressed, .. } => {
                Some(ControlChange { control: Control::Mouse(button), is_down: pressed, is_repeat: false })
            }
            _ => None,
        }
    }

    /// Whether the control has only just gone down.
    pub(crate) fn is_fresh_press(self) -> bool {
        self.is_down && !self.is_repeat
    }
}

impl Control {
    /// The key or mouse button that has this name.
    pub(super) fn key_or_mouse_button_named(name: &str) -> Option<Control> {
        if let Some(button) = button_named(&MOUSE_BUTTON_NAMES, name) {
            return Some(Control::Mouse(button));
        }
        let key = button_named(&SHIFT_KEY_NAMES, name).or(Key::from_name(name.trim_end_matches(" arrow")));
        key.map(Control::Key)
    }

    /// The gamepad's button that has this name.
    pub(super) fn gamepad_button_named(name: &str) -> Option<Control> {
        button_named(&GAMEPAD_BUTTON_NAMES, name).map(Control::Gamepad)
    }

    /// Whether it is part of a gamepad.
    pub(crate) fn is_on_gamepad(self) -> bool {
        matches!(self, Control::Gamepad(_) | Control::StickTilt(_))
    }

    /// The name under which it is shown and stored. A control with no name cannot be bound.
    pub(crate) fn name(self) -> Option<&'static str> {
        match self {
            Control::Key(Key::ArrowUp) => Some("Up arrow"),
            Control::Key(Key::ArrowLeft) => Some("Left arrow"),
            Control::Key(Key::ArrowDown) => Some("Down arrow"),
            Control::Key(Key::ArrowRight) => Some("Right arrow"),
            Control::Key(key) => name_of_button(&SHIFT_KEY_NAMES, key).or(Some(key.name())),
            Control::Mouse(button) => name_of_button(&MOUSE_BUTTON_NAMES, button),
            Control::Gamepad(button) => name_of_button(&GAMEPAD_BUTTON_NAMES, button),
            Control::StickTilt(_) => None,
        }
    }

    /// The rules' button that it presses while the book is open, if it turns the pages.
    pub(super) fn page_turn(self) -> Option<wickmoor_sim::Button> {
        match self {
            Control::Gamepad(Button::LeftTrigger) => Some(wickmoor_sim::Button::PreviousPage),
            Control::Gamepad(Button::RightTrigger) => Some(wickmoor_sim::Button::NextPage),
            _ => None,
        }
    }

    /// What it does in menus and panels however it is bound, so that no binding can shut the player out of them.
    pub(crate) fn fixed_menu_action(self) -> Option<Action> {
        match self {
            Control::Key(Key::ArrowUp) | Control::Gamepad(Button::DPadUp) => Some(Action::Up),
            Control::Key(Key::ArrowLeft) | Control::Gamepad(Button::DPadLeft) => Some(Action::Left),
            Control::Key(Key::ArrowDown) | Control::Gamepad(Button::DPadDown) => Some(Action::Down),
            Control::Key(Key::ArrowRight) | Control::Gamepad(Button::DPadRight) => Some(Action::Right),
            Control::Key(Key::Enter) => Some(Action::Talk),
            Control::Mouse(PointerButton::Primary) | Control::Gamepad(Button::South) => Some(Action::Main),
            Control::Key(Key::Backspace)
            | Control::Mouse(PointerButton::Secondary)
            | Control::Gamepad(Button::East) => Some(Action::Back),
            Control::Key(Key::Escape) | Control::Gamepad(Button::Start) => Some(Action::Pause),
            Control::StickTilt(direction) => Some(direction),
            _ => None,
        }
    }
}

fn button_named<B: Copy>(names: &[(B, &str)], wanted: &str) -> Option<B> {
    let (button, _) = names.iter().find(|(_, name)| *name == wanted)?;
    Some(*button)
}

fn name_of_button<B: Copy + PartialEq>(names: &[(B, &'static str)], wanted: B) -> Option<&'static str> {
    let (_, name) = names.iter().find(|(button, _)| *button == wanted)?;
    Some(name)
}
