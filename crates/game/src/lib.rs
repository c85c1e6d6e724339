//! The game as the player meets it: screens, menus, the HUD, input devices, saves and settings.
//!
//! This crate serves the `wickmoor` command, and promises nothing to other programs.
#![doc(hidden)]

mod app;
pub mod crash;
mod input;
mod menu;
mod meter;
mod pane;
mod platform;
mod screen;
mod session;
#[cfg(not(target_arch = "wasm32"))]
mod shot;
mod storage;
mod ui;
mod watch;
#[cfg(not(target_arch = "wasm32"))]
mod window;

pub use app::{Game, Launch};
pub use input::PadEvent;
pub use pane::Pane;
pub use platform::{graphics, write_atomically};
pub use screen::Screen;
pub use session::Session;
pub use storage::{Identity, Saves};
pub use ui::{fonts, palette};
pub use watch::Watcher;
#[cfg(not(target_arch = "wasm32"))]
pub use {
    platform::{data_folder, default_home},
    shot::screenshot,
    window::{open, watch},
};
