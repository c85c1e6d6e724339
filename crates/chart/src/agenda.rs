//! Things due at a later time, in order of time and then of arrival.

use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Agenda<T>(VecDeque<(u64, T)>);

impl<T> Default for Agenda<T> {
    fn default() -> Self {
        Agenda(VecDeque::new())
    }
}

impl<T> Agenda<T> {
    pub fn add(&mut self, due: u64, item: T) {
        let at = self.0.partition_point(|(other, _)| *other <= due);
        self.0.insert(at, (due, item));
    }

    /// Takes the earliest item that is due by `now`, with its time.
    pub fn take_due(&mut self, now: u64) -> Option<(u64, T)> {
        self.0.pop_front_if(|(due, _)| *due <= now)
    }

    /// Whether anything is due by `now`.
    pub fn has_due(&self, now: u64) -> bool {
        self.0.front().is_some_and(|(due, _)| *due <= now)
    }

    pub fn cancel(&mut self, unwanted: impl Fn(&T) -> bool) {
        self.0.retain(|(_, item)| !unwanted(item));
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
