//! A queue of things that are due at a later time.

use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// A queue that gives its items in order of time, and then in order of arrival. The owner chooses the unit of time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Agenda<T>(VecDeque<Scheduled<T>>);

/// An item of an [`Agenda`], with its time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scheduled<T> {
    /// The time at which the item is due.
    pub due: u64,
    /// The thing that is due.
    pub item: T,
}

impl<T> Default for Agenda<T> {
    fn default() -> Self {
        Agenda(VecDeque::new())
    }
}

impl<T> Agenda<T> {
    /// Adds an item, after all others that are due no later.
    pub fn add(&mut self, due: u64, item: T) {
        let index = self.0.partition_point(|other| other.due <= due);
        self.0.insert(index, Scheduled { due, item });
    }

    /// Takes the earliest item that is due by `now`.
    pub fn take_due(&mut self, now: u64) -> Option<Scheduled<T>> {
        self.0.pop_front_if(|earliest| earliest.due <= now)
    }

    /// Whether anything is due by `now`.
    pub fn has_due(&self, now: u64) -> bool {
        self.0.front().is_some_and(|earliest| earliest.due <= now)
    }

    /// Removes every item that is unwanted.
    pub fn cancel(&mut self, is_unwanted: impl Fn(&T) -> bool) {
        self.0.retain(|scheduled| !is_unwanted(&scheduled.item));
    }

    /// The items that are waiting, with the earliest first.
    pub fn iter(&self) -> impl Iterator<Item = &Scheduled<T>> {
        self.0.iter()
    }

    /// The number of items that are waiting.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether nothing is waiting.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
