//! W3C SCXML without a data model, run on the same interpreter as a game's charts.
//!
//! `read` turns the text into the types of `model`, with the help of `actions` and `condition`. `run` is the host
//! that carries them out.

mod actions;
mod condition;
mod error;
mod model;
mod nodes;
mod read;
mod run;

pub use error::ScxmlError;
pub use model::Scxml;
pub use run::{ScxmlRun, ScxmlRunError};
