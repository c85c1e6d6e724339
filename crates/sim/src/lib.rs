//! The rules, as one pure function: [`World::step`]. No clock, files, threads or window.

mod action;
mod actor;
mod chance;
mod combat;
mod effort;
mod eval;
mod event;
mod flow;
mod hero;
mod imagine;
mod input;
mod mind;
mod motion;
mod progress;
mod recording;
mod reload;
mod report;
#[doc(hidden)]
pub mod save;
mod stage;
mod turns;
mod world;

pub use event::{Event, Events};
pub use input::{Button, Input};
pub use progress::{Progress, Record};
pub use recording::{Recording, Replay};
pub use world::{Outcome, Start, World};

/// What Wickmoor's own view and HUD read. It changes with the rules, and is promised to nobody else.
#[doc(hidden)]
pub mod state {
    pub use crate::actor::{Actor, ActorId};
    pub use crate::chance::Chance;
    pub use crate::combat::{Ellipse, Remnant, Shot, Zone};
    pub use crate::event::{Cue, Harm, Trace, Verdict};
    pub use crate::flow::Answer;
    pub use crate::imagine::{Experience, Sight};
    pub use crate::input::Assists;
    pub use crate::motion::{SCREEN, cell_of, middle_of};
    pub use crate::report::*;
    pub use crate::stage::Stage;
}

use wickmoor_quest::tables::TICKS;

/// A tick, in seconds.
const DT: f32 = 1.0 / TICKS as f32;

/// Seconds as whole ticks; nothing below 0, and nothing so large that adding times overflows.
fn ticks(seconds: impl Into<f64>) -> u64 {
    // The hair added rounds half a tick up, whether or not the fraction was held exactly.
    u64::from((seconds.into() * f64::from(TICKS) + 1e-5).round() as u32)
}
