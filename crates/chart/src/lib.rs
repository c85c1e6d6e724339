//! Statecharts on flat tables, run by W3C SCXML's algorithm. This crate knows nothing of games.
//!
//! A [`Chart`] is the shape: its states and transitions. A [`Machine`] is where one user of the chart stands. A
//! [`Host`] gives the states and transitions their meaning, and an [`Interpreter`] moves the host's machine through
//! the chart. [`Scxml`] and [`ScxmlRun`] are one such host, for charts that are written in SCXML.

mod agenda;
mod chart;
mod entry;
mod interpreter;
mod machine;
mod scxml;

pub use agenda::{Agenda, Scheduled};
pub use chart::{Chart, ChartError, Flood, StateId, StateKind, TransitionId};
pub use interpreter::{EndlessLoop, Host, Interpreter};
pub use machine::{CarriedMachine, Machine};
pub use scxml::{Scxml, ScxmlError, ScxmlRun, ScxmlRunError};
