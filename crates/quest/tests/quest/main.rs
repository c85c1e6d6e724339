//! The tests of the quest language.
