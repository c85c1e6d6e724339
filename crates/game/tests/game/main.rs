//! The whole game, through real key and pointer events.

mod menus;
mod saves;
mod story;
mod watch;
mod window;
