//! The keyboard, the mouse and gamepads.

mod bindings;
mod controls;
mod gamepad;
pub(crate) mod layout;
mod prompts;

pub(crate) use bindings::{ACTS, Act, Bindings, PAD, Switch};
pub(crate) use controls::Controls;
pub use gamepad::PadEvent;
pub(crate) use gamepad::{Gamepads, PadNews, open_devices};
pub(crate) use layout::Layout;
pub(crate) use prompts::Prompts;
