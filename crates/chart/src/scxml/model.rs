//! What an SCXML file says beyond the shape of its chart: events, conditions and actions.

use super::condition::Condition;
use crate::chart::Chart;

const MICROSECONDS_PER_MILLISECOND: f64 = 1e3;
const MICROSECONDS_PER_SECOND: f64 = 1e6;

/// A chart that was read from SCXML.
#[derive(Debug)]
pub struct Scxml {
    pub(super) chart: Chart,
    /// By each state's index.
    pub(super) states: Vec<StateContent>,
    /// By each transition's index.
    pub(super) transitions: Vec<TransitionContent>,
}

/// What a state does.
#[derive(Debug, Default)]
pub(super) struct StateContent {
    pub on_entry: Vec<Action>,
    pub on_exit: Vec<Action>,
    /// The actions inside the transition of an `<initial>` or a `<history>`.
    pub on_default: Vec<Action>,
    /// The event that is raised when the state is finished.
    pub done_event: String,
}

/// What a transition waits for, and what it does.
#[derive(Debug)]
pub(super) struct TransitionContent {
    /// The beginnings of the event names that it answers. An empty one matches all. With none, it needs no event.
    pub event_prefixes: Vec<String>,
    pub condition: Option<Condition>,
    pub actions: Vec<Action>,
}

/// A piece of SCXML's executable content.
#[derive(Debug)]
pub(super) enum Action {
    Raise { event: String },
    Send { event: String, send_id: Option<String>, delay_microseconds: u64 },
    Cancel { send_id: String },
    If(Vec<Branch>),
}

/// One arm of an `<if>`. The arm of `<else>` has no condition.
#[derive(Debug)]
pub(super) struct Branch {
    pub condition: Option<Condition>,
    pub actions: Vec<Action>,
}

/// Reads a time such as `250ms` or `1.5s`.
pub(super) fn parse_microseconds(text: &str) -> Option<u64> {
    let text = text.trim();
    match text.strip_suffix("ms") {
        Some(milliseconds) => scaled(milliseconds, MICROSECONDS_PER_MILLISECOND),
        None => scaled(text.strip_suffix('s')?, MICROSECONDS_PER_SECOND),
    }
}

fn scaled(digits: &str, scale: f64) -> Option<u64> {
    match digits.trim().parse::<f64>() {
        Ok(number) if number.is_finite() && number >= 0.0 => Some((number * scale).round() as u64),
        _ => None,
    }
}
