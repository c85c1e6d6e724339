//! Saying what was found in the maker's words.
//!
//! | Module | Job |
//! |---|---|
//! | `names` | What things are called |
//! | `steps` | A sentence for each move |
//! | `obstacle` | Why the goal is out of reach |

mod names;
mod obstacle;
mod steps;

pub(crate) use names::{count_name, kind_name, plain_name};
pub(crate) use obstacle::obstacle;
pub(crate) use steps::Story;
