//! A test of every word of the quest language, on the quest in the folder `quest`.
//!
//! `coverage` fails when the vocabulary has a word or a choice that the quest lacks. `tour` plays the whole quest,
//! whose own checks prove the words that change the world. `shown` proves those that are only seen or heard.

mod coverage;
mod shown;
mod tour;

use crate::harness::*;
use std::sync::{Arc, LazyLock};

const FOLDER: &str = "tests/playtest/words/quest";

static EVERY_WORD: LazyLock<Arc<Quest>> = LazyLock::new(|| compile(open_source(FOLDER)));
