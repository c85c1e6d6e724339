//! The small records that an actor keeps.

use crate::stage::cast::CastId;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use wickmoor_chart::{StateId, TransitionId};
use wickmoor_quest::tables::{AbilityId, SpriteId};

/// What the player wants of an actor in this tick. Input sets it, and movement and casting read it.
///
/// The player's own actor gets all of it. Any other actor that can be steered gets only `walk` and `pointer`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Intent {
    /// The direction to walk in, no longer than 1.
    pub walk: Vec2,
    /// Where the pointer is, if it has moved or clicked since the actors last moved.
    pub pointer: Option<Vec2>,
    /// Where to aim abilities. Without it, they aim at the nearest enemy.
    pub aim: Option<Vec2>,
    /// The hotbar slot that was pressed in this tick, or a little too early.
    pub pressed_slot: Option<u8>,
    /// The highest hotbar slot whose own button is held.
    pub held_slot: Option<u8>,
    /// Whether any button for the first ability is held.
    pub holds_first: bool,
    /// Whether the button for the second ability is held.
    pub holds_second: bool,
    /// Whether to talk to whoever is near, or else to open the actor's own menu.
    pub talks: bool,
    /// Whether the talk button is held, which keeps hold of something to pull.
    pub holds_talk: bool,
}

/// A running `after` or `every`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Timer {
    pub due_tick: u64,
    pub transition: TransitionId,
}

/// The wait before an ability can be cast again.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Cooldown {
    pub ability: AbilityId,
    pub start_tick: u64,
    pub ready_tick: u64,
}

/// A spell of `immunity`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shield {
    pub start_tick: u64,
    pub end_tick: u64,
    pub sprite: Option<SpriteId>,
    /// Leaving this state ends it early.
    pub state: Option<StateId>,
}

/// What an actor's body needs to know of the cast that it is busy with.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct CurrentCast {
    pub cast: CastId,
    pub ability: AbilityId,
    /// When the wind-up ends.
    pub release_tick: u64,
    pub dash: Option<DashMotion>,
}

/// The rush that follows a cast's wind-up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct DashMotion {
    /// In tiles a second.
    pub velocity: Vec2,
    pub end_tick: u64,
}

impl CurrentCast {
    /// The velocity of the dash, if one is under way.
    pub(crate) fn dash_velocity(self, now_tick: u64) -> Option<Vec2> {
        let dash = self.dash?;
        (self.release_tick < now_tick && now_tick <= dash.end_tick).then_some(dash.velocity)
    }
}

/// The address of a lasting word in an actor's chart.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LastingLine {
    pub state: StateId,
    /// Its place among that state's lasting words.
    pub line: usize,
}

/// An amount of health or light, with the most that it can be.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Gauge {
    pub value: f32,
    pub maximum: f32,
}

impl Gauge {
    /// The value once the maximum has changed. It gains what the maximum has gained, and is never above it.
    pub(super) fn value_under(self, new_maximum: f32) -> f32 {
        (self.value + (new_maximum - self.maximum).max(0.0)).min(new_maximum)
    }
}
