//! Lines to tables. Nothing stops at a mistake: a stand-in takes its place, so that one run finds them all.
//!
//! `passes` gives the order of the work, and `compiler` holds its state. `names` resolves names, `expr` parses
//! expressions and `texts` collects what players see. Each of the other modules compiles one kind of line to the table
//! of the same name. Last, `audit` warns of what could never happen in play.

mod ability;
mod action;
mod actor;
mod audit;
mod chart;
mod compiler;
mod dialogue;
mod expr;
mod floor;
mod lasting;
mod layout;
mod map_objects;
mod map_tiles;
mod mention;
mod names;
mod passes;
mod placement;
mod reach;
mod scene;
mod sound;
mod sprite;
mod texts;
mod tileset;
mod trial;

pub use mention::Mention;
pub(crate) use passes::compile;
pub use passes::{Inspection, inspect};
