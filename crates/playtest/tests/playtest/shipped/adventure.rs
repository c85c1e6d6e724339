//! Progress, from the village square to the moor gate.

use super::setup::{TRIALS, in_the_village};
use crate::harness::*;
use std::collections::{BTreeMap, BTreeSet};
use wickmoor_tilemap::Steps;

fn gate_is_open(play: &Play) -> bool {
    play.path_to(play.marker("moor-road"), Steps::Diagonal).is_some()
}

/// Wins a trial from the village, comes home, and sees out the ambush without lifting a finger.
fn complete_trial(before: &Progress, trial: &str) -> Progress {
    let mut play = Play::game(before, 1);
    let light_before = play.mood().ambient;
    assert!(play.hud().objective.unwrap().position.is_some(), "the objective always points somewhere");
    play.enter_trial(trial);
    play.win_trial();
    play.leave_trial();
    play.wait_until(15 * SECOND, |play| !play.all("mob").is_empty());
    play.wait_until(180 * SECOND, |play| play.scene_state() == "peace");
    play.wait(4 * SECOND);
    assert!(play.is_playing());
    assert!(play.all("mob").is_empty());
    assert_eq!(play.hero().health, play.hero().stat(Stat::MaxHealth));
    assert_eq!(gate_is_open(&play), play.medal("maze").is_some());
    assert!(play.mood().ambient.cmpgt(light_before).all(), "the village brightens");
    play.world.progress().clone()
}

fn rewards_and_lanterns(progress: &Progress) -> Vec<&String> {
    progress.flags.keys().filter(|flag| flag.starts_with("has-") || flag.starts_with("lit-")).collect()
}

/// Only `Progress` passes from one trial to the next. So if every way to the same set of trials leaves the same
/// flags, these 80 steps are all the steps of all 120 orders.
#[test]
fn all_120_orders_of_the_trials_lead_to_the_moor() {
    // A set of trials is a number, with one bit for each trial that has been won.
    let all_trials: u32 = (1 << TRIALS.len()) - 1;
    let mut progress_by_set = BTreeMap::from([(0, in_the_village(&[]))]);
    for won_before in 0..all_trials {
        for (index, trial) in TRIALS.iter().enumerate() {
            let won_after = won_before | 1 << index;
            if won_after == won_before {
                continue;
            }
            let progress = complete_trial(&progress_by_set[&won_before], trial);
            assert_eq!(rewards_and_lanterns(&progress).len() as u32, 2 * won_after.count_ones());
            let by_first_order = progress_by_set.entry(won_after).or_insert(progress.clone());
            assert_eq!(rewards_and_lanterns(&progress), rewards_and_lanterns(by_first_order));
        }
    }
    let play = Play::game(&progress_by_set[&all_trials], 1);
    assert_eq!(play.hud().objective.unwrap().position, Some(play.marker("moor-road")));
}

#[test]
fn the_gate_stays_shut_after_starting_losing_or_leaving_the_maze_and_opens_on_any_medal() {
    let mut play = Play::game(&in_the_village(&[]), 1);
    play.enter_trial("maze");
    assert!(!gate_is_open(&Play::game(play.world.progress(), 0)));
    play.press(Button::Leave);
    play.wait_until(SECOND, |play| play.scene_name() == "village");
    assert!(!gate_is_open(&play));

    play.enter_trial("maze");
    play.wait_until(600 * SECOND, |play| !play.is_playing());
    play.leave_trial();
    assert!(!gate_is_open(&play));

    play.enter_trial("maze");
    play.win_trial();
    play.leave_trial();
    assert_eq!(play.medal("maze"), Some(Medal::Bronze));
    assert!(gate_is_open(&play));
}

#[test]
fn a_worse_run_never_replaces_a_best_score_and_a_reward_is_given_once() {
    let mut play = Play::scene("archery", 1);
    for (wasted_arrows, best_medal, best_score, is_rewarded) in [
        (10, Medal::Silver, 40.0, true),
        (20, Medal::Silver, 40.0, false),
        (12, Medal::Silver, 40.0, false),
        (2, Medal::Gold, 32.0, false),
    ] {
        play.press(Button::Retry);
        play.shoot_targets(wasted_arrows);
        let results = play.trial_results();
        assert_eq!(results.best_medal, Some(best_medal), "after wasting {wasted_arrows}");
        assert_eq!(results.best, Some(best_score), "after wasting {wasted_arrows}");
        assert_eq!(results.is_rewarded, is_rewarded, "after wasting {wasted_arrows}");
    }
    play.press(Button::Retry);
    play.hold(idle().holding(Button::Action), SECOND);
    play.press(Button::Leave);
    assert_eq!(play.world.progress().trials["archery"].best, Some(32.0));
    assert_eq!(play.variable("has-wisp"), 1.0);
}

/// The hero's power in a game that is continued after quitting on the archery's end screen.
fn power_after_archery(wasted_arrows: u32) -> f32 {
    let mut play = Play::scene("archery", 1);
    play.shoot_targets(wasted_arrows);
    assert!(play.events.contains(&Event::Save));
    let resumed = Play::game(play.world.progress(), 0);
    assert_eq!(resumed.scene_name(), "village");
    assert_eq!(resumed.variable("has-wisp"), 1.0);
    resumed.hero().stat(Stat::Power)
}

#[test]
fn a_reward_survives_quitting_on_the_end_screen_and_silver_and_gold_each_raise_a_stat() {
    let [bronze, silver, gold] = [20, 10, 0].map(power_after_archery);
    assert_eq!(bronze, 1.0);
    assert!(silver > bronze);
    assert!(gold > silver);
}

/// What the granny says when these flags are set.
fn grannys_line(flags: &[&str]) -> String {
    let mut play = Play::game(&in_the_village(flags), 0);
    let granny = play.figure("granny").unwrap().actor.position();
    play.walk_to(granny, 1.0);
    play.press(Button::Talk);
    play.line()
}

#[test]
fn villagers_lines_change_with_progress() {
    let lines = BTreeSet::from([&[][..], &["lit-house"], &["dawn"]].map(grannys_line));
    assert_eq!(lines.len(), 3, "{lines:?}");
}

#[test]
fn a_save_outlives_the_removal_of_its_scene_and_keeps_flags_that_the_quest_has_dropped() {
    let progress = Progress {
        scene: Some("gone".into()),
        marker: Some("nowhere".into()),
        flags: BTreeMap::from([("old".to_owned(), 3.0), ("has-wisp".to_owned(), 1.0)]),
        ..Progress::default()
    };
    let play = Play::game(&progress, 0);
    assert_eq!(play.scene_name(), "arrival");
    assert_eq!(play.variable("has-wisp"), 1.0);
    assert_eq!(play.world.progress().flags["old"], 3.0);
}
