//! The whole game, through real key and pointer events.

mod faults;
mod gamepad;
mod menus;
mod options;
mod saves;
mod story;
mod watch;
mod window;
