//! The first minute, and the last.

use super::setup::{SHIPPED, in_the_village};
use crate::harness::*;
use std::collections::BTreeSet;
use wickmoor_playtest::Skill;

#[test]
fn a_new_game_brings_the_deed_shows_the_snuffer_at_work_and_teaches_flare_and_the_dodge() {
    let play = Play::game(&Progress::default(), 0);
    assert_eq!(play.scene_name(), "arrival");
    assert_eq!(play.owned("deed"), 1);

    let run = &bot_plays_scene(&SHIPPED, "arrival", Skill::Novice, 1).runs[0];
    let mut objectives = BTreeSet::new();
    let end = Play::retrace(run.recording.as_ref().unwrap(), |play| {
        if play.hud().objective.is_some() {
            objectives.insert(play.objective());
        }
    });
    assert_eq!(end.variable("lanterns-snuffed"), 1.0);
    assert_eq!(end.variable("welcomed"), 1.0);
    for prompt in ["[move]", "[action]", "[dodge]"] {
        assert!(objectives.iter().any(|objective| objective.contains(prompt)), "{objectives:?}");
    }
    assert!(run.seconds < 90.0);
}

/// Walks from the Snuffer's door, through the gathered village, to the armchair.
fn see_the_ending() -> Play {
    let mut progress = in_the_village(&["dawn"]);
    progress.scene = Some("threshold".into());
    let mut play = Play::game(&progress, 0);
    play.wait_until(SECOND, |play| play.scene_name() == "homecoming");
    for _ in 0..10_000 {
        if !play.is_playing() {
            return play;
        }
        let goal = play.hud().objective.and_then(|objective| objective.position).unwrap_or(play.hero().position());
        let is_at_furniture = play.scene_name() == "home" && play.distance_from_hero(goal) < 1.5;
        if play.world.has_panel() || is_at_furniture {
            play.press(Button::Talk);
        }
        play.hold(idle().walking(play.direction_to(goal)), 4);
    }
    panic!("stuck at {} in {}", play.hero().position(), play.scene_name());
}

#[test]
fn after_the_boss_comes_the_walk_home_and_the_ending_which_opens_the_long_night() {
    let play = see_the_ending();
    play.keep_recording("ending");
    play.assert_no_faults();
    assert!(matches!(play.panel().kind, PanelKind::Ending { .. }));
    assert_eq!(play.scene_name(), "home");
    assert!(play.world.progress().finished);

    let mut resumed = Play::game(play.world.progress(), 0);
    resumed.wait_until(SECOND, |play| play.scene_name() == "home");
    resumed.walk_to(resumed.the("black-candle").position() + Vec2::Y * 0.7, 0.2);
    resumed.step(walk(0.0, -1.0));
    resumed.press(Button::Talk);
    resumed.choose("Light");
    resumed.wait_until(5 * SECOND, |play| play.variable("long-night") == 1.0);
}
