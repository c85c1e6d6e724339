//! Statecharts on flat tables, run by W3C SCXML's algorithm. Knows nothing of games.
//!
//! A [`Chart`] is the shape, a [`Machine`] is where one user of it stands, and a [`Host`] gives the
//! transitions and states their meaning.

mod agenda;
mod chart;
mod interpreter;
mod machine;
mod scxml;
mod xml;

pub use agenda::Agenda;
pub use chart::{Chart, Kind, StateId, TransitionId};
pub use interpreter::{Endless, Host, Interpreter};
pub use machine::Machine;
pub use scxml::{Scxml, ScxmlError, ScxmlRun};
#[doc(hidden)]
pub use xml::parse_xml;
