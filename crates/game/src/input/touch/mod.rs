//! Playing by touch.
//!
//! `buttons` says which round buttons the screen has just now, and where. `fingers` gives each finger a role from
//! where it lands and how it moves, and turns that into [`Gesture`]s. `errand` walks the hero up to whoever was tapped.
//! All lengths here are in the window's points, which in a browser are CSS pixels.

mod buttons;
mod errand;
mod fingers;

pub(crate) use buttons::{CLUSTER_SIDE, CORNER_WIDTH, TouchButton, TouchCommand, touch_buttons};
pub(crate) use errand::Errand;
pub(crate) use fingers::{Fingers, Gesture, Landing, STICK_RADIUS, Touch, TouchAim, TouchHold};

use wickmoor_quest::tables::{Gait, Tables};
use wickmoor_sim::World;
use wickmoor_translation::Phrase;

/// Nothing that can be touched is narrower or lower than this.
pub(crate) const MIN_TARGET_SIDE: f32 = 44.0;

/// How a finger moves the hero.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum TouchStyle {
    /// With a stick under the left thumb.
    #[default]
    Stick,
    /// A step for each swipe, in a scene that is played in turns.
    Swipes,
    /// The hero is the pointer, and follows the finger.
    Pointer,
}

impl TouchStyle {
    /// The style that suits the scene and its hero.
    pub(crate) fn of(world: &World, tables: &Tables) -> TouchStyle {
        if world.hero_move(tables).is_some_and(|movement| movement.gait == Gait::Pointer) {
            TouchStyle::Pointer
        } else if tables[world.stage().scene].turns {
            TouchStyle::Swipes
        } else {
            TouchStyle::Stick
        }
    }

    /// What a prompt calls the way to walk.
    pub(super) fn walking_name(self) -> Phrase {
        match self {
            TouchStyle::Stick => Phrase::LeftThumb,
            TouchStyle::Swipes => Phrase::Swipe,
            TouchStyle::Pointer => Phrase::Drag,
        }
    }
}
