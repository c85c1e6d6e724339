//! The game as the player meets it: screens, menus, the HUD, input devices, saves and settings.
//!
//! A [`Session`] is one world being played. Three things show one:
//!
//! - [`Game`] is the whole game, with its menus and saves. It is made from a [`Launch`].
//! - [`ReplayViewer`] plays a recording, with a timeline.
//! - [`Pane`] is the world and its HUD alone, in a part of another program's window.
//!
//! They share the modules below them: `input` turns presses into the rules' input, `menu` says what the menus hold,
//! `ui` draws all that has text in it, and `storage` keeps saves and settings in a [`Home`]. What differs in a browser
//! is in `platform`, and what a browser has no use for is in `native`.

mod app;
pub mod crash;
mod frame_clock;
mod input;
mod language;
mod launch;
mod menu;
#[cfg(not(target_arch = "wasm32"))]
mod native;
mod pane;
mod performance;
mod platform;
mod replay_viewer;
mod screen;
mod session;
mod storage;
mod ui;

pub use app::Game;
pub use input::Device;
pub use language::LanguageWishes;
pub use launch::{Launch, LaunchError};
#[cfg(not(target_arch = "wasm32"))]
pub use native::{
    ScreenshotError, WINDOW_SIZE, WindowError, WindowSpec, data_folder, default_home, open_window, screenshot,
    watch_recording,
};
pub use pane::Pane;
pub use platform::{GamepadEvent, graphics_configuration};
pub use replay_viewer::ReplayViewer;
pub use screen::Screen;
pub use session::Session;
pub use storage::{Home, Identity, SaveNotice, Saves, SlotError, SlotId, StorageError};
pub use ui::{fonts, palette};
