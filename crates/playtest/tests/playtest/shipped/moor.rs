//! The moor's encounters and checkpoints.

use super::setup::{ABILITY_FLAGS, SHIPPED, in_the_village};
use crate::harness::*;
use std::collections::BTreeSet;
use wickmoor_playtest::Skill;
use wickmoor_tilemap::Steps;

fn can_walk_to(play: &Play, marker: &str) -> bool {
    play.path_to(play.marker(marker), Steps::Straight).is_some()
}

/// The hero at the start of the path to one of the three fights.
fn on_the_path_to(place: &str) -> Play {
    let mut progress = in_the_village(&ABILITY_FLAGS);
    progress.scene = Some("moor".into());
    progress.marker = Some(format!("{place}-path"));
    Play::game(&progress, 0)
}

fn walk_into_the_fight(play: &mut Play, place: &str) {
    let heart = play.marker(&format!("{place}-heart"));
    for _ in 0..1000 {
        if play.variable("fighting") == 1.0 {
            return;
        }
        play.step(idle().walking(play.direction_to(heart)));
    }
    panic!("the fight at the {place} never began");
}

#[test]
fn the_moor_is_crossed_by_three_fights_with_four_kinds_of_mob() {
    let run = &bot_plays_scene(&SHIPPED, "moor", Skill::Expert, 1).runs[0];
    let mut kinds_met = BTreeSet::new();
    let end = Play::retrace(run.recording.as_ref().unwrap(), |play| {
        if play.scene_name() == "moor" && play.variable("fighting") == 1.0 {
            let kinds = ["charger", "spitter", "swarmer", "shielded"];
            kinds_met.extend(kinds.into_iter().filter(|kind| !play.all(kind).is_empty()));
        }
    });
    assert_eq!(end.variable("clearings-won"), 3.0);
    assert_eq!(kinds_met.len(), 4);
}

#[test]
fn a_fight_shuts_the_hero_in_and_never_out_even_if_she_steps_straight_back() {
    for place in ["chapel", "wagon", "circle"] {
        let mut play = on_the_path_to(place);
        assert!(can_walk_to(&play, "trailhead"), "{place}");
        walk_into_the_fight(&mut play, place);
        let way_back = play.marker(&format!("{place}-path")) - play.hero().position();
        play.hold(idle().walking(way_back), 90);
        assert!(can_walk_to(&play, &format!("{place}-heart")), "{place}");
        assert!(!can_walk_to(&play, "trailhead"), "{place}");
    }
}

#[test]
fn death_or_quitting_in_a_fight_comes_back_to_its_path() {
    let mut play = on_the_path_to("circle");
    walk_into_the_fight(&mut play, "circle");
    play.wait(SECOND);
    let resumed = Play::game(play.world.progress(), 0);
    play.wait_until(200 * SECOND, |play| play.world.outcome() == Outcome::Lost);
    play.choose("Try again");
    for play in [play, resumed] {
        assert_eq!(play.hero().position(), play.marker("circle-path"));
        assert_eq!(play.scene_state(), "walking");
    }
}

#[test]
fn a_fight_that_is_won_stays_won_and_its_cairn_is_the_checkpoint() {
    let mut play = on_the_path_to("circle");
    walk_into_the_fight(&mut play, "circle");
    play.fight_until(|play| play.variable("fighting") == 0.0);
    let mut resumed = Play::game(play.world.progress(), 0);
    resumed.wait(SECOND);
    assert_eq!(resumed.hero().position(), play.marker("third-cairn"));
    assert_eq!(resumed.scene_state(), "walking");
    assert_eq!(resumed.variable("clearings-won"), 1.0);
}
