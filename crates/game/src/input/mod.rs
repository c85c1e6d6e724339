//! The keyboard, the mouse and gamepads.
//!
//! A [`Control`] is anything that can be pressed, and an [`Action`] is what a press means. [`Bindings`] lead from one
//! to the other. [`InputCollector`] gathers presses between ticks and gives the rules one `Input` a tick, and
//! [`Prompts`] names the controls in text that the player reads.

mod action;
mod bindings;
mod collector;
mod control;
mod gamepads;
mod keyboard_layout;
mod prompts;

pub(crate) use action::Action;
pub(crate) use bindings::{BindingNames, BindingSlot, Bindings, InputContext};
pub(crate) use collector::{InputCollector, PointerTarget};
pub(crate) use control::{Control, ControlChange};
pub(crate) use gamepads::{GamepadUpdate, Gamepads};
pub(crate) use keyboard_layout::{KeyboardLayout, LETTER_ROWS};
pub(crate) use prompts::Prompts;
