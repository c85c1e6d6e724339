//! The bot plays the whole quest, which checks as it goes that each word has its effect.

use super::EVERY_WORD;
use crate::harness::*;
use std::sync::LazyLock;
use wickmoor_playtest::{Batch, Coverage, Run, RunEnd, Skill, unreached_states};

/// The flags whose names begin with this are the quest's checks.
const CHECK_PREFIX: &str = "ok-";

static TOUR: LazyLock<Batch> = LazyLock::new(|| bot_plays_game(&EVERY_WORD, Skill::Expert, 1));

fn the_run() -> &'static Run {
    &TOUR.runs[0]
}

#[test]
fn the_tour_reaches_its_ending_with_no_fault() {
    assert_eq!(the_run().end, RunEnd::Won);
    assert!(the_run().faults.is_empty(), "{:?}", the_run().faults);
}

#[test]
fn every_check_of_the_tour_holds() {
    let checks: Vec<&String> = the_run().variables.keys().filter(|name| name.starts_with(CHECK_PREFIX)).collect();
    assert!(checks.len() > 80, "only {} checks were found", checks.len());
    let failed: Vec<&String> = checks.into_iter().filter(|name| the_run().variables[*name] != 1.0).collect();
    assert!(failed.is_empty(), "these checks failed: {failed:?}");
}

#[test]
fn the_tour_enters_every_state() {
    let unreached = unreached_states(std::slice::from_ref(&*TOUR), &EVERY_WORD, Coverage::ActorsSeen);
    assert_eq!(unreached, Vec::<String>::new());
}

#[test]
fn the_tour_replays_in_heavy_mode() {
    let world = replay(the_run().recording.as_ref().unwrap(), &EVERY_WORD, true).unwrap();
    assert!(world.progress().finished);
}

#[test]
fn the_trials_of_the_tour_give_the_medals_that_were_earned() {
    assert_eq!(the_run().medals["cellar"], Some(Medal::Silver));
    assert_eq!(the_run().medals["labyrinth"], Some(Medal::Bronze));
}
