//! The credits: who made a quest.

use super::{TICKS_PER_SECOND, Wording};

/// The time that the first line takes to cross the screen, and the time that each line adds.
const CROSSING_TICKS: u64 = 9 * TICKS_PER_SECOND as u64;
const TICKS_PER_LINE: u64 = 30;

/// A heading of the credits, with the names under it.
#[derive(Clone, Debug, PartialEq)]
pub struct Credit {
    /// What they did.
    pub heading: Wording,
    /// Who they are.
    pub names: Vec<Wording>,
}

/// How long credits take to roll. A heading counts as two lines, for the gap above it.
pub fn roll_ticks(credits: &[Credit]) -> u64 {
    let lines: usize = credits.iter().map(|credit| credit.names.len() + 2).sum();
    CROSSING_TICKS + TICKS_PER_LINE * lines as u64
}
