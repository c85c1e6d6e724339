//! The whole game, through real key and pointer events.

mod autosave;
mod devices;
mod faults;
mod gamepad;
mod menus;
mod options;
mod saves;
mod story;
mod watch;
mod window;
