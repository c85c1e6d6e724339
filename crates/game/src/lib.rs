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
mod screen;
mod session;
mod shot;
mod storage;
mod ui;
mod watch;
mod window;

pub use app::{Game, Launch};
pub use input::PadEvent;
pub use pane::Pane;
pub use screen::Screen;
pub use session::Session;
pub use shot::screenshot;
pub use storage::{Saves, default_home, write_atomically};
pub use ui::{fonts, palette};
pub use watch::Watcher;
pub use window::{open, watch};
