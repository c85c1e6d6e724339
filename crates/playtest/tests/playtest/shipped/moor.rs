//! The moor's encounters and checkpoints.

use super::player::ALL_SIX;
use crate::harness::*;
use std::collections::BTreeSet;
use wickmoor_tilemap::Steps;

fn can_walk_to(play: &Play, goal: Vec2) -> bool {
    play.path_to(goal, Steps::Straight).is_some()
}

#[test]
fn the_moor_is_crossed_by_three_fights_each_shut_in_with_the_hero() {
    let mut play = Play::scene("moor", 3);
    let mut kinds_in_each_fight = BTreeSet::new();
    play.fight_through_scene(ALL_SIX, |play| {
        for mob in play.all("mob") {
            let is_first_of_its_kind = kinds_in_each_fight.insert((mob.kind, play.scene_state()));
            if is_first_of_its_kind {
                assert!(can_walk_to(play, mob.position()));
                assert!(!can_walk_to(play, play.marker("north-road")));
                assert!(!can_walk_to(play, play.marker("trailhead")));
            }
        }
    });
    play.keep_recording("moor");
    assert_eq!(play.scene_name(), "boss");
    assert_eq!(play.variable("clearings-won"), 3.0);
    let kinds: BTreeSet<_> = kinds_in_each_fight.iter().map(|(kind, _)| kind).collect();
    assert_eq!(kinds.len(), 4);
}

#[test]
fn stepping_in_and_straight_back_out_never_shuts_the_hero_outside() {
    let mut play = Play::scene("moor", 0);
    while play.variable("fighting") == 0.0 {
        play.step(walk(0.0, -1.0));
    }
    play.hold(walk(0.0, 1.0), 90);
    assert!(can_walk_to(&play, play.marker("first-clearing")));
}

#[test]
fn death_or_quitting_comes_back_to_the_last_cairn_with_won_fights_still_won() {
    let mut play = Play::scene("moor", 3);
    while play.scene_state() != "second-fight" {
        play.fight(ALL_SIX, play.marker("north-road"));
    }
    let resumed = Play::game(play.world.progress(), 0);
    play.wait_until(100 * SECOND, |play| play.world.outcome() == Outcome::Lost);
    play.choose("Try again");
    for play in [play, resumed] {
        assert_eq!(play.hero().position(), play.marker("first-cairn"));
        assert_eq!(play.scene_state(), "walking");
        assert_eq!(play.variable("clearings-won"), 1.0);
    }
}
