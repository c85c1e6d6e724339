//! The map editor and the behaviour editor, over a quest's text files, which stay the truth.
//!
//! This crate serves the `wickmoor` command, and promises nothing to other programs.
#![doc(hidden)]

mod app;
mod behaviour;
mod checker;
mod create;
mod desk;
mod form;
mod map;
mod pictures;
mod play;
mod player;
mod project;
mod prompts;
mod text_pane;
mod theme;
mod welcome;
mod worker;
mod workspace;

pub use app::{Editor, Setup};
pub use create::{CreateError, create, unpack};
pub use play::Timeline;
pub use player::Player;
pub use project::Project;
pub use worker::{Crash, Worker};
