//! Which key or button does what.

use super::action::Action;
use super::control::Control;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use wickmoor_sim::World;

/// One of the three places in which an action can have a control.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum BindingSlot {
    Key,
    OtherKey,
    Gamepad,
}

impl BindingSlot {
    /// Every slot, in the order in which an action's page lists them.
    pub(crate) const ALL: [BindingSlot; 3] = [BindingSlot::Key, BindingSlot::OtherKey, BindingSlot::Gamepad];
    /// The slots that take a key or a mouse button.
    pub(crate) const KEYS: [BindingSlot; 2] = [BindingSlot::Key, BindingSlot::OtherKey];

    /// Whether the control may be bound here. What always pauses the game cannot be given to any other action.
    pub(crate) fn accepts(self, control: Control) -> bool {
        let is_right_device = control.is_on_gamepad() == (self == BindingSlot::Gamepad);
        let always_pauses = control.fixed_menu_action() == Some(Action::Pause);
        is_right_device && control.name().is_some() && !always_pauses
    }
}

/// Where a press is going, which decides whether a control's fixed meaning in menus applies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum InputContext {
    Play,
    /// A menu, or a panel that the world has opened.
    Menu,
}

impl InputContext {
    /// The context of a press that goes to this world.
    pub(crate) fn of(world: &World) -> InputContext {
        if world.has_panel() { InputContext::Menu } else { InputContext::Play }
    }
}

/// The controls of one action.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Binding {
    key: Option<Control>,
    other_key: Option<Control>,
    gamepad: Option<Control>,
}

/// A [`Binding`] as the settings file holds it: a list of three names, in which an empty name is no control.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "[String; 3]", into = "[String; 3]")]
pub(crate) struct BindingNames {
    key: String,
    other_key: String,
    gamepad: String,
}

impl From<[String; 3]> for BindingNames {
    fn from([key, other_key, gamepad]: [String; 3]) -> Self {
        BindingNames { key, other_key, gamepad }
    }
}

impl From<BindingNames> for [String; 3] {
    fn from(names: BindingNames) -> Self {
        [names.key, names.other_key, names.gamepad]
    }
}

impl Binding {
    /// A name that is no control's leaves its slot empty.
    fn from_names(key: &str, other_key: &str, gamepad: &str) -> Binding {
        Binding {
            key: Control::key_or_mouse_button_named(key),
            other_key: Control::key_or_mouse_button_named(other_key),
            gamepad: Control::gamepad_button_named(gamepad),
        }
    }

    /// The controls that an action has until the player changes them.
    fn default_for(action: Action) -> Binding {
        match action {
            Action::Up => Binding::from_names("W", "Up", "D-pad up"),
            Action::Left => Binding::from_names("A", "Left", "D-pad left"),
            Action::Down => Binding::from_names("S", "Down", "D-pad down"),
            Action::Right => Binding::from_names("D", "Right", "D-pad right"),
            Action::Talk => Binding::from_names("E", "Enter", "X"),
            Action::Main => Binding::from_names("Space", "Left click", "A"),
            Action::LastAbility => Binding::from_names("Right click", "", ""),
            Action::Dodge => Binding::from_names("Shift", "", "B"),
            Action::Cast(0) => Binding::from_names("1", "", ""),
            Action::Cast(1) => Binding::from_names("2", "", "RB"),
            Action::Cast(2) => Binding::from_names("3", "", "RT"),
            Action::Cast(3) => Binding::from_names("4", "", "Y"),
            Action::Cast(4) => Binding::from_names("5", "", "LB"),
            Action::Cast(5) => Binding::from_names("6", "", "LT"),
            Action::Cast(_) => Binding::default(),
            Action::Bag => Binding::from_names("I", "Tab", "Select"),
            Action::Map => Binding::from_names("M", "", ""),
            Action::Journal => Binding::from_names("J", "", ""),
            Action::Back => Binding::from_names("Q", "Backspace", "B"),
            Action::Retry => Binding::from_names("R", "", "Select"),
            Action::Pause => Binding::from_names("Escape", "", "Start"),
        }
    }

    /// The control in one slot.
    pub(crate) fn control(&self, slot: BindingSlot) -> Option<Control> {
        match slot {
            BindingSlot::Key => self.key,
            BindingSlot::OtherKey => self.other_key,
            BindingSlot::Gamepad => self.gamepad,
        }
    }

    /// Puts the control in the slot or, if it is there already, empties the slot.
    pub(crate) fn toggle(&mut self, slot: BindingSlot, control: Control) {
        let bound = match slot {
            BindingSlot::Key => &mut self.key,
            BindingSlot::OtherKey => &mut self.other_key,
            BindingSlot::Gamepad => &mut self.gamepad,
        };
        *bound = if *bound == Some(control) { None } else { Some(control) };
    }

    /// The names to store in the settings.
    pub(crate) fn names(&self) -> BindingNames {
        let name = |control: Option<Control>| control.and_then(Control::name).unwrap_or("").to_owned();
        BindingNames { key: name(self.key), other_key: name(self.other_key), gamepad: name(self.gamepad) }
    }

    fn contains(&self, control: Control) -> bool {
        [self.key, self.other_key, self.gamepad].contains(&Some(control))
    }
}

/// The controls of every action.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bindings {
    /// In the order of [`Action::ALL`].
    by_action: [Binding; Action::ALL.len()],
}

impl Default for Bindings {
    fn default() -> Self {
        Bindings { by_action: Action::ALL.map(Binding::default_for) }
    }
}

impl Bindings {
    /// The default bindings, but for those in `changes`, which go by the action's name.
    pub(crate) fn with_changes(changes: &BTreeMap<String, BindingNames>) -> Bindings {
        let by_action = Action::ALL.map(|action| match changes.get(&action.name()) {
            Some(names) => Binding::from_names(&names.key, &names.other_key, &names.gamepad),
            None => Binding::default_for(action),
        });
        let mut bindings = Bindings { by_action };
        for (index, action) in Action::ALL.into_iter().enumerate() {
            if action.yields_to_stored_bindings() && !changes.contains_key(&action.name()) {
                bindings.drop_clashes(index);
            }
        }
        bindings
    }

    /// Empties each slot of the action at this index whose control clashes with another action's.
    fn drop_clashes(&mut self, index: usize) {
        for slot in BindingSlot::ALL {
            if self.clash(Action::ALL[index], slot).is_some()
                && let Some(control) = self.by_action[index].control(slot)
            {
                self.by_action[index].toggle(slot, control);
            }
        }
    }

    /// The controls of one action.
    pub(crate) fn binding(&self, action: Action) -> Binding {
        match Action::ALL.iter().position(|&listed| listed == action) {
            Some(index) => self.by_action[index],
            None => Binding::default(),
        }
    }

    /// Everything that a press of the control does. There are several only where bindings clash.
    pub(crate) fn actions(&self, control: Control, context: InputContext) -> Vec<Action> {
        if let Some(fixed) = control.fixed_menu_action()
            && (context == InputContext::Menu || fixed == Action::Pause)
        {
            return vec![fixed];
        }
        self.actions_bound_to(control).collect()
    }

    /// Another action that has the control in this slot too, if there is one.
    pub(crate) fn clash(&self, action: Action, slot: BindingSlot) -> Option<Action> {
        let control = self.binding(action).control(slot)?;
        self.actions_bound_to(control).find(|&other| other != action && !action.shares_controls_with(other))
    }

    fn actions_bound_to(&self, control: Control) -> impl Iterator<Item = Action> {
        let pairs = Action::ALL.into_iter().zip(&self.by_action);
        pairs.filter(move |(_, binding)| binding.contains(control)).map(|(action, _)| action)
    }
}
