//! What differs between a desktop and a browser: the window, the gamepads and the keyboard's labels.
//!
//! `desktop` and `browser` have the same items, and one of the two is compiled. Files and threads differ too, and are
//! in `wickmoor_base`.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
mod gamepad_event;
mod graphics;

#[cfg(target_arch = "wasm32")]
use browser as current;
#[cfg(not(target_arch = "wasm32"))]
use desktop as current;

pub(crate) use current::{
    CAN_QUIT, GamepadListener, REPORTS_PLUGGING_IN, ask_key_labels, full_screen_state, set_full_screen,
};
pub use gamepad_event::GamepadEvent;
pub use graphics::graphics_configuration;
