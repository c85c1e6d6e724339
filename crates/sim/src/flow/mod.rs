//! The course of a game: panels over the world, dialogue, trials, and going from scene to scene.

mod dialogue;
mod doors;
mod overlay;
mod travel;
mod trial;

pub use dialogue::Answer;
pub(crate) use dialogue::Talk;
pub(crate) use overlay::{Overlay, Showing};
pub(crate) use travel::Leaving;
pub(crate) use trial::Run;
