//! All that the player does in one tick, in whole numbers, so that live play equals its replay.

use glam::Vec2;
use serde::{Deserialize, Serialize};

/// The bits of `held` from here up hold the assists.
pub(crate) const ASSISTS: u32 = 24;
const STICK: f32 = 127.0;
const AIM_STEPS_PER_TILE: f32 = 256.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Button {
    Talk,
    /// The first ability, or yes in a panel.
    Action,
    /// The first ability, by pointer.
    Click,
    /// The last other ability used.
    Second,
    Back,
    Retry,
    /// Gives up a trial.
    Leave,
    /// Ends a trial with its lowest medal, marked as assisted.
    Skip,
    Previous,
    Next,
    /// A place on the hotbar, from 0 to 5.
    Slot(u8),
}

impl Button {
    fn bit(self) -> u32 {
        1 << match self {
            Button::Talk => 0,
            Button::Action => 1,
            Button::Click => 2,
            Button::Second => 3,
            Button::Back => 4,
            Button::Retry => 5,
            Button::Previous => 6,
            Button::Next => 7,
            Button::Slot(n) => 8 + n.min(7),
            Button::Leave => 16,
            Button::Skip => 17,
        }
    }
}

/// Help that the player has asked for. It rides on each input, so a recording holds it too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Assists {
    /// Quarters of all damage that the hero is spared, up to 4.
    pub spared: u8,
    /// Every ability repeats while its button is held.
    pub repeats: bool,
    /// The ticks come slowly, which is nothing to the rules but for marking medals.
    pub slowed: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    pub(crate) walk: [i8; 2],
    pub(crate) aim: Option<[i32; 2]>,
    pub(crate) pressed: u32,
    pub(crate) held: u32,
    pub(crate) choice: Option<u8>,
}

impl Input {
    /// Each axis runs from -1 to 1, with y downwards.
    pub fn walking(self, way: Vec2) -> Input {
        Input { walk: way.to_array().map(|axis| (axis.clamp(-1.0, 1.0) * STICK).round() as i8), ..self }
    }

    /// The pointer, in tiles. Without it, abilities aim at the nearest enemy.
    pub fn aiming(self, at: Vec2) -> Input {
        Input { aim: Some((at * AIM_STEPS_PER_TILE).round().as_ivec2().to_array()), ..self }
    }

    /// The button went down since the last tick.
    pub fn pressing(self, button: Button) -> Input {
        Input { pressed: self.pressed | button.bit(), ..self }
    }

    pub fn holding(self, button: Button) -> Input {
        Input { held: self.held | button.bit(), ..self }
    }

    /// Moves a panel's cursor to this choice.
    pub fn choosing(self, choice: u8) -> Input {
        Input { choice: Some(choice), ..self }
    }

    #[doc(hidden)]
    pub fn assisted(self, Assists { spared, repeats, slowed }: Assists) -> Input {
        let bits = spared.min(4) | u8::from(repeats) << 3 | u8::from(slowed) << 4;
        Input { held: self.held | u32::from(bits) << ASSISTS, ..self }
    }

    pub(crate) fn assists(&self) -> Assists {
        let bits = (self.held >> ASSISTS) as u8;
        Assists { spared: (bits & 7).min(4), repeats: bits & 8 != 0, slowed: bits & 16 != 0 }
    }

    /// Never longer than 1, so diagonals are no faster.
    pub(crate) fn walk(&self) -> Vec2 {
        (Vec2::from_array(self.walk.map(f32::from)) / STICK).clamp_length_max(1.0)
    }

    pub(crate) fn aim(&self) -> Option<Vec2> {
        self.aim.map(|aim| glam::IVec2::from_array(aim).as_vec2() / AIM_STEPS_PER_TILE)
    }

    pub(crate) fn pressed(&self, button: Button) -> bool {
        self.pressed & button.bit() != 0
    }

    pub(crate) fn holds(&self, button: Button) -> bool {
        self.held & button.bit() != 0
    }
}
