//! The windows that the `wickmoor` command opens on a computer.
//!
//! [`play`] opens the game, in a [`Player`] that follows edits to the quest's files and leads to the editor. [`edit`]
//! opens the editor itself. Both take the [`setup`] that joins the editor to the computer's disk and threads.
//! [`play_alone`] opens a maker's exported game, which has neither.

mod local_site;
mod player;
mod reloader;
mod windows;

pub use local_site::LocalSite;
pub use player::Player;
pub use windows::{EditorWindowError, edit, play, play_alone, setup, web_player_folders};
