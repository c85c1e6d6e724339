//! The game in a browser. `scripts/web` builds it, and on any other target it is empty.
//!
//! `page/page.js` is its one caller. The page starts a [`Player`] on its canvas, and then passes on what only a page
//! can know, such as the first press and the loss of focus.
#![cfg(target_arch = "wasm32")]

mod error;
mod player;
mod replay;

pub use player::Player;
pub use replay::replay;
