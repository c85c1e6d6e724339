//! Saying what was found in the maker's words.
//!
//! | Module | Job |
//! |---|---|
//! | `names` | What things are called |
//! | `telling`, `steps` | A sentence for one move, and the steps of a whole witness |
//! | `obstacle` | Why the goal is out of reach |

mod names;
mod obstacle;
mod steps;
mod telling;

pub(crate) use names::{count_name, kind_name, plain_name};
pub(crate) use obstacle::obstacle;
pub(crate) use steps::Story;
pub(crate) use telling::Telling;
