//! A bot that plays any quest through the same `Input` as a player, and reports on the balance.
//!
//! A [`Plan`] says what to play and with what [`Skill`]. Each seed of it gives one [`Run`], and its runs together
//! are a [`Batch`], which holds the statistics. [`Batch::play`] uses every core, and a [`PlaytestJob`] gives the same
//! batches a slice at a time. [`html_report`] draws them, and [`difficulty_summary`] sums them up. [`Experts`] lends
//! the bot to the prover, for its fights, and [`run_test`] runs one of a quest's own tests.

mod batch;
mod bot;
mod coverage;
mod experts;
mod guide;
mod job;
mod plan;
mod quest_test;
mod report;
mod run;
mod skill;

pub use batch::{Batch, Mean, Stall, WinRate};
pub use coverage::{Coverage, unreached_states};
pub use experts::Experts;
pub use job::PlaytestJob;
pub use plan::Plan;
pub use quest_test::{TestFailure, TestResult, run_test};
pub use report::{Sweep, SweepPoint, difficulty_summary, html_report, is_report};
pub use run::{Run, RunEnd, RunInProgress};
pub use skill::Skill;
