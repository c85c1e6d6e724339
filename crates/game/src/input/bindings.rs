//! Which key or button does what.

use eframe::egui::{Event, Key, PointerButton};
use gilrs::Button as Pad;
use glam::Vec2;
use std::collections::BTreeMap;

/// Each act has two keys or mouse buttons, and then a gamepad's button in this place.
pub(crate) const PAD: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Act {
    Up,
    Left,
    Down,
    Right,
    Talk,
    Action,
    Again,
    /// From 0.
    Cast(u8),
    Back,
    Retry,
    Pause,
}

/// Anything that is pressed and let go. Keys go by position, so WASD is the same four on any keyboard.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Switch {
    Key(Key),
    Mouse(PointerButton),
    Pad(Pad),
    /// The left stick, tilted far enough to step through a menu.
    Tilt(Act),
}

pub(crate) struct About {
    pub act: Act,
    /// In the settings, and in a quest's prompts.
    pub name: &'static str,
    pub title: &'static str,
    usual: [&'static str; 3],
}

const fn about(act: Act, name: &'static str, title: &'static str, usual: [&'static str; 3]) -> About {
    About { act, name, title, usual }
}

pub(crate) const ACTS: [About; 16] = [
    about(Act::Up, "up", "Up", ["W", "Up", "D-pad up"]),
    about(Act::Left, "left", "Left", ["A", "Left", "D-pad left"]),
    about(Act::Down, "down", "Down", ["S", "Down", "D-pad down"]),
    about(Act::Right, "right", "Right", ["D", "Right", "D-pad right"]),
    about(Act::Talk, "talk", "Talk", ["E", "Enter", "X"]),
    about(Act::Action, "action", "Main action", ["Space", "Left click", "A"]),
    about(Act::Again, "again", "Last ability", ["Right click", "", ""]),
    about(Act::Cast(0), "cast-1", "Ability 1", ["1", "", ""]),
    about(Act::Cast(1), "cast-2", "Ability 2", ["2", "", "RB"]),
    about(Act::Cast(2), "cast-3", "Ability 3", ["3", "", "RT"]),
    about(Act::Cast(3), "cast-4", "Ability 4", ["4", "", "Y"]),
    about(Act::Cast(4), "cast-5", "Ability 5", ["5", "", "LB"]),
    about(Act::Cast(5), "cast-6", "Ability 6", ["6", "", "LT"]),
    about(Act::Back, "back", "Go back", ["Q", "Backspace", "B"]),
    about(Act::Retry, "retry", "Retry", ["R", "", "Select"]),
    about(Act::Pause, "pause", "Pause", ["Escape", "", "Start"]),
];

const BUTTONS: [(Switch, &str); 21] = [
    (Switch::Mouse(PointerButton::Primary), "Left click"),
    (Switch::Mouse(PointerButton::Secondary), "Right click"),
    (Switch::Mouse(PointerButton::Middle), "Middle click"),
    (Switch::Mouse(PointerButton::Extra1), "Mouse 4"),
    (Switch::Mouse(PointerButton::Extra2), "Mouse 5"),
    (Switch::Pad(Pad::South), "A"),
    (Switch::Pad(Pad::East), "B"),
    (Switch::Pad(Pad::West), "X"),
    (Switch::Pad(Pad::North), "Y"),
    (Switch::Pad(Pad::LeftTrigger), "LB"),
    (Switch::Pad(Pad::RightTrigger), "RB"),
    (Switch::Pad(Pad::LeftTrigger2), "LT"),
    (Switch::Pad(Pad::RightTrigger2), "RT"),
    (Switch::Pad(Pad::LeftThumb), "LS"),
    (Switch::Pad(Pad::RightThumb), "RS"),
    (Switch::Pad(Pad::Select), "Select"),
    (Switch::Pad(Pad::Start), "Start"),
    (Switch::Pad(Pad::DPadUp), "D-pad up"),
    (Switch::Pad(Pad::DPadLeft), "D-pad left"),
    (Switch::Pad(Pad::DPadDown), "D-pad down"),
    (Switch::Pad(Pad::DPadRight), "D-pad right"),
];

impl Act {
    pub(crate) fn way(self) -> Option<Vec2> {
        [Vec2::NEG_Y, Vec2::NEG_X, Vec2::Y, Vec2::X].get(self.index()).copied()
    }

    pub(crate) fn index(self) -> usize {
        ACTS.iter().position(|about| about.act == self).unwrap_or(0)
    }
}

impl Switch {
    /// With whether it went down, and whether that is only the key repeating.
    pub(crate) fn of(event: &Event) -> Option<(Switch, bool, bool)> {
        match *event {
            Event::Key { key, physical_key, pressed, repeat, .. } => {
                Some((Switch::Key(physical_key.unwrap_or(key)), pressed, repeat))
            }
            Event::PointerButton { button, pressed, .. } => Some((Switch::Mouse(button), pressed, false)),
            _ => None,
        }
    }

    pub(crate) fn is_pad(self) -> bool {
        matches!(self, Switch::Pad(_) | Switch::Tilt(_))
    }

    /// What has no name cannot be bound.
    pub(crate) fn name(self) -> Option<&'static str> {
        match self {
            Switch::Key(Key::ArrowUp) => Some("Up arrow"),
            Switch::Key(Key::ArrowLeft) => Some("Left arrow"),
            Switch::Key(Key::ArrowDown) => Some("Down arrow"),
            Switch::Key(Key::ArrowRight) => Some("Right arrow"),
            Switch::Key(key) => Some(key.name()),
            _ => BUTTONS.iter().find(|(switch, _)| *switch == self).map(|(_, name)| *name),
        }
    }

    fn named(name: &str, place: usize) -> Option<Switch> {
        let button = BUTTONS.iter().find(|(switch, own)| *own == name && switch.is_pad() == (place == PAD));
        button
            .map(|(switch, _)| *switch)
            .or(Key::from_name(name.trim_end_matches(" arrow")).filter(|_| place != PAD).map(Switch::Key))
    }

    /// What it does in menus and panels, however it is bound, so that they can always be reached and walked.
    pub(crate) fn in_menus(self) -> Option<Act> {
        Some(match self {
            Switch::Key(Key::ArrowUp) | Switch::Pad(Pad::DPadUp) => Act::Up,
            Switch::Key(Key::ArrowLeft) | Switch::Pad(Pad::DPadLeft) => Act::Left,
            Switch::Key(Key::ArrowDown) | Switch::Pad(Pad::DPadDown) => Act::Down,
            Switch::Key(Key::ArrowRight) | Switch::Pad(Pad::DPadRight) => Act::Right,
            Switch::Key(Key::Enter) => Act::Talk,
            Switch::Mouse(PointerButton::Primary) | Switch::Pad(Pad::South) => Act::Action,
            Switch::Key(Key::Backspace) | Switch::Mouse(PointerButton::Secondary) | Switch::Pad(Pad::East) => Act::Back,
            Switch::Key(Key::Escape) | Switch::Pad(Pad::Start) => Act::Pause,
            Switch::Tilt(way) => way,
            _ => return None,
        })
    }
}

/// In the order of `ACTS`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bindings(pub [[Option<Switch>; 3]; ACTS.len()]);

impl Default for Bindings {
    fn default() -> Self {
        Bindings::of(&BTreeMap::new())
    }
}

impl Bindings {
    /// `changed` holds, by the act's name, whatever is not as usual.
    pub(crate) fn of(changed: &BTreeMap<String, [String; 3]>) -> Bindings {
        Bindings(ACTS.each_ref().map(|about| {
            let names = changed.get(about.name).map_or(about.usual, |names| names.each_ref().map(String::as_str));
            [0, 1, PAD].map(|place| Switch::named(names[place], place))
        }))
    }

    pub(crate) fn acts(&self, switch: Switch, in_menu: bool) -> impl Iterator<Item = Act> {
        let fixed = switch.in_menus().filter(|&act| in_menu || act == Act::Pause);
        let bound = ACTS.iter().zip(&self.0).filter(move |(_, own)| fixed.is_none() && own.contains(&Some(switch)));
        fixed.into_iter().chain(bound.map(|(about, _)| about.act))
    }

    /// Another act that this place's switch also does.
    pub(crate) fn rival(&self, act: usize, place: usize) -> Option<&'static str> {
        let switch = self.0[act][place]?;
        (0..ACTS.len())
            .find(|&other| other != act && self.0[other].contains(&Some(switch)))
            .map(|other| ACTS[other].title)
    }
}
