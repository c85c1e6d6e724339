//! The game in a browser. `scripts/web` builds it, and on any other target it is empty.
//!
//! The scripts in `page` are its only callers. The page starts a [`Player`] on its canvas, and then passes on what only a page
//! can know, such as fingers, the first press and the loss of focus.
#![cfg(target_arch = "wasm32")]

mod error;
mod player;
mod replay;
mod status;

pub use player::Player;
pub use replay::replay;

/// The checksum of a pack, as `wickmoor export` writes it into the page. It tells one upload's pack from another's.
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn checksum(pack: &[u8]) -> String {
    xxhash_rust::xxh3::xxh3_64(pack).to_string()
}
