//! A bot that plays any quest through the same `Input` as a player, and reports on the balance.
//!
//! This crate serves Wickmoor's own tools, and promises nothing to other programs.
#![doc(hidden)]

mod batch;
mod bot;
mod headway;
mod page;
mod run;
mod skill;

pub use batch::Batch;
pub use page::{Sweep, is_report, page};
pub use run::{End, Plan, Run};
pub use skill::Skill;
