//! What a prover may ask of a world, and do to one, that no player can.
//!
//! `reading` shows state that the view never needs. `arranging` stands in for the skill and the walking that a prover
//! assumes, and `luck` for chance. A world that has been arranged is only good for searching: no recording leads to it.

mod arranging;
mod luck;
mod reading;

pub use luck::Luck;
pub(crate) use luck::LuckMeter;
pub use reading::{ButtonDeed, PendingLetter, RunningScript, ScriptWait, TalkPlace};
