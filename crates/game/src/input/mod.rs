//! The keyboard, the mouse, gamepads and touch screens.
//!
//! A [`Control`] is anything that can be pressed, and an [`Action`] is what a press means. [`Bindings`] lead from one
//! to the other. [`InputCollector`] gathers presses between ticks and gives the rules one `Input` a tick, and
//! [`ControlNames`] names the controls in text that the player reads. Fingers press no controls: see `touch`.

mod action;
mod bindings;
mod collector;
mod control;
mod gamepads;
mod keyboard_layout;
mod prompts;
mod touch;

pub(crate) use action::Action;
pub(crate) use bindings::{BindingNames, BindingSlot, Bindings, InputContext};
pub(crate) use collector::{Aim, InputCollector, PointerTarget};
pub(crate) use control::{Control, ControlChange};
pub(crate) use gamepads::{GamepadUpdate, Gamepads};
pub(crate) use keyboard_layout::{KeyboardLayout, LETTER_ROWS};
pub use prompts::Device;
pub(crate) use prompts::{ControlNames, Prompts};
pub(crate) use touch::{
    CLUSTER_SIDE, CORNER_WIDTH, Errand, Fingers, Gesture, Landing, MIN_TARGET_SIDE, STICK_RADIUS, Touch, TouchAim,
    TouchButton, TouchCommand, TouchHold, TouchStyle, touch_buttons,
};
