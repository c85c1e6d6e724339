//! All that the player does in one tick. It is held in whole numbers, so that live play equals its replay.

use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

/// The steps from the centre of a stick to its edge.
const STICK_STEPS: f32 = 127.0;
const AIM_STEPS_PER_TILE: f32 = 256.0;
/// The highest hotbar slot that has a bit of its own.
const LAST_SLOT_WITH_A_BIT: u8 = 7;

/// A button that the rules understand, whatever key or pad button it is bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    /// Talks to whoever is near, or confirms in a panel.
    Talk,
    /// Casts the first ability, or confirms in a panel.
    Action,
    /// Casts the first ability, or picks a choice, with the pointer.
    Click,
    /// Casts the ability that was last used, the first aside.
    Second,
    /// Casts the hero's `dodge`.
    Dodge,
    /// Goes back in a dialogue.
    Back,
    /// Starts again from an end screen.
    Retry,
    /// Starts a trial again from the middle of an attempt.
    Restart,
    /// Shows a trial's introduction again.
    Explain,
    /// Gives up a trial.
    Leave,
    /// Ends a trial with its lowest medal, marked as assisted.
    Skip,
    /// Quits, and goes on from the save. No key is bound to it: it lets the prover's recordings hold that too.
    Resume,
    /// Moves a panel's cursor back.
    Previous,
    /// Moves a panel's cursor on.
    Next,
    /// Goes with `Previous` or `Next` when they mean left or right, and not up or down.
    Sideways,
    /// Opens or shuts the book at its page of items.
    Bag,
    /// Opens or shuts the book at its map.
    Map,
    /// Opens or shuts the book at its journal.
    Journal,
    /// Turns the open book back a page.
    PreviousPage,
    /// Turns the open book on a page.
    NextPage,
    /// Casts from a slot of the hotbar, numbered from 0 to 5.
    Slot(u8),
}

impl Button {
    /// The button's bit in a set of buttons. Recordings hold these bits, so they must not change.
    fn bit(self) -> u32 {
        let position = match self {
            Button::Talk => 0,
            Button::Action => 1,
            Button::Click => 2,
            Button::Second => 3,
            Button::Back => 4,
            Button::Retry => 5,
            Button::Previous => 6,
            Button::Next => 7,
            Button::Slot(slot) => 8 + slot.min(LAST_SLOT_WITH_A_BIT),
            Button::Leave => 16,
            Button::Skip => 17,
            Button::Dodge => 18,
            Button::Bag => 19,
            Button::Map => 20,
            Button::Journal => 21,
            Button::PreviousPage => 22,
            Button::NextPage => 23,
            Button::Sideways => 24,
            Button::Resume => 25,
            Button::Restart => 26,
            Button::Explain => 27,
        };
        1 << position
    }
}

/// The help that the player has asked for. It is part of each input, so a recording holds it too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Assists {
    /// How many quarters of all damage the hero is spared, up to 4.
    pub spared_quarters: u8,
    /// Whether every ability repeats while its button is held.
    pub repeats: bool,
    /// Whether the ticks come slowly. The rules only use this to mark medals as assisted.
    pub slowed: bool,
    /// Whether the quest is asked to keep the player's place more often, as between a boss's phases.
    pub extra_checkpoints: bool,
}

impl Assists {
    const ALL_QUARTERS: u8 = 4;

    /// The share of any damage that the hero still takes.
    pub(crate) fn damage_share(self) -> f32 {
        1.0 - f32::from(self.spared_quarters) / f32::from(Assists::ALL_QUARTERS)
    }
}

/// The player's input for one tick. Start from the default, which does nothing, and add to it with the methods.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    /// The stick, in steps along x and y.
    pub(crate) walk: [i8; 2],
    /// The pointer, in steps along x and y.
    pub(crate) aim: Option<[i32; 2]>,
    /// A bit for each button that went down since the last tick.
    pub(crate) pressed: u32,
    /// A bit for each button that is down.
    pub(crate) held: u32,
    pub(crate) choice: Option<u8>,
    pub(crate) assists: Assists,
    /// A letter that was typed.
    pub(crate) typed: Option<char>,
}

impl Input {
    /// This input with a direction to walk in. Each axis runs from -1 to 1, with y downwards.
    pub fn walking(self, direction: Vec2) -> Input {
        let walk = direction.to_array().map(|axis| (axis.clamp(-1.0, 1.0) * STICK_STEPS).round() as i8);
        Input { walk, ..self }
    }

    /// This input with the pointer at a position. Without a pointer, abilities aim at the nearest enemy.
    pub fn aiming(self, position_in_tiles: Vec2) -> Input {
        Input { aim: Some((position_in_tiles * AIM_STEPS_PER_TILE).round().as_ivec2().to_array()), ..self }
    }

    /// This input with a button that went down since the last tick.
    pub fn pressing(self, button: Button) -> Input {
        Input { pressed: self.pressed | button.bit(), ..self }
    }

    /// This input with a button that is being held down.
    pub fn holding(self, button: Button) -> Input {
        Input { held: self.held | button.bit(), ..self }
    }

    /// This input with a panel's cursor moved to a choice, numbered from 0.
    pub fn choosing(self, choice: u8) -> Input {
        Input { choice: Some(choice), ..self }
    }

    /// This input with a letter that was typed, which only an `ask` takes.
    pub fn typing(self, letter: char) -> Input {
        Input { typed: Some(letter), ..self }
    }

    /// This input with the player's assists.
    pub fn assisted(self, assists: Assists) -> Input {
        let spared_quarters = assists.spared_quarters.min(Assists::ALL_QUARTERS);
        Input { assists: Assists { spared_quarters, ..assists }, ..self }
    }

    /// The assists that are on.
    pub fn assists(&self) -> Assists {
        self.assists
    }

    /// The direction to walk in. It is never longer than 1, so diagonals are no faster.
    pub(crate) fn walk_direction(&self) -> Vec2 {
        (Vec2::from_array(self.walk.map(f32::from)) / STICK_STEPS).clamp_length_max(1.0)
    }

    pub(crate) fn aim_in_tiles(&self) -> Option<Vec2> {
        self.aim.map(|aim| IVec2::from_array(aim).as_vec2() / AIM_STEPS_PER_TILE)
    }

    pub(crate) fn is_pressed(&self, button: Button) -> bool {
        self.pressed & button.bit() != 0
    }

    /// Whether either of the buttons that confirm a choice in a panel went down.
    pub(crate) fn confirms(&self) -> bool {
        self.is_pressed(Button::Talk) || self.is_pressed(Button::Action)
    }

    /// The way that a panel's cursor is moved: 1 onwards, -1 back, or 0.
    pub(crate) fn cursor_step(&self) -> i32 {
        i32::from(self.is_pressed(Button::Next)) - i32::from(self.is_pressed(Button::Previous))
    }

    pub(crate) fn is_held(&self, button: Button) -> bool {
        self.held & button.bit() != 0
    }
}

/// Where a cursor is after a step among some choices, which go round from the last to the first.
pub(crate) fn wrapped(cursor: usize, step: i32, count: usize) -> usize {
    (cursor as i32 + step).rem_euclid(count as i32) as usize
}
