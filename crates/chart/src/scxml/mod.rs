//! W3C SCXML without a data model, run on the same interpreter as a game's charts.

mod condition;
mod read;
mod run;

use crate::Chart;
use condition::Condition;
pub use run::ScxmlRun;
use std::fmt;

/// A chart read from SCXML.
#[derive(Debug)]
pub struct Scxml {
    chart: Chart,
    states: Vec<Content>,
    transitions: Vec<Trigger>,
}

#[derive(Debug, Default)]
struct Content {
    on_entry: Vec<Step>,
    on_exit: Vec<Step>,
    /// Inside the transition of an `<initial>` or a `<history>`.
    on_default: Vec<Step>,
    done_event: String,
}

#[derive(Debug)]
struct Trigger {
    /// Prefixes of event names; the empty one matches all. None at all means no event is needed.
    events: Vec<String>,
    condition: Option<Condition>,
    steps: Vec<Step>,
}

#[derive(Debug)]
enum Step {
    Raise(String),
    Send { event: String, id: Option<String>, delay_us: u64 },
    Cancel(String),
    If(Vec<(Option<Condition>, Vec<Step>)>),
}

#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScxmlError {
    pub line: u32,
    pub message: String,
}

impl fmt::Display for ScxmlError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

impl std::error::Error for ScxmlError {}

/// Reads a time such as `250ms` or `1.5s` as microseconds.
fn microseconds(text: &str) -> Option<u64> {
    let text = text.trim();
    let (number, scale) = match text.strip_suffix("ms") {
        Some(number) => (number, 1e3),
        None => (text.strip_suffix('s')?, 1e6),
    };
    let number: f64 = number.trim().parse().ok()?;
    (number.is_finite() && number >= 0.0).then(|| (number * scale).round() as u64)
}
