//! Encounters and checkpoints.

use crate::harness::*;
use crate::player::{ALL_SIX, cell};
use wickmoor_tilemap::Steps;

#[test]
fn the_moor_is_crossed_by_three_fights_each_shut_in_with_the_hero() {
    let mut play = Play::scene("moor", 3);
    let mut kinds = std::collections::BTreeSet::new();
    play.fight_on(&ALL_SIX, |play| {
        let reaches = |at| play.stage().walk(cell(play.hero().at), cell(at), Steps::Straight).is_some();
        for mob in play.all("mob").into_iter().filter(|mob| kinds.insert((mob.kind, play.state()))) {
            assert!(reaches(mob.at) && !reaches(play.marker("north-road")) && !reaches(play.marker("trailhead")));
        }
    });
    play.keep("moor");
    assert_eq!((play.scene_name(), play.var("clearings-won")), ("boss", 3.0));
    assert_eq!(kinds.iter().map(|(kind, _)| kind).collect::<std::collections::BTreeSet<_>>().len(), 4);
}

#[test]
fn stepping_in_and_straight_back_out_never_shuts_the_hero_outside() {
    let mut play = Play::scene("moor", 0);
    while play.var("fighting") == 0.0 {
        play.step(walk(0.0, -1.0));
    }
    play.hold(walk(0.0, 1.0), 90);
    assert!(play.stage().walk(cell(play.hero().at), cell(play.marker("first-clearing")), Steps::Straight).is_some());
}

#[test]
fn death_or_quitting_comes_back_to_the_last_cairn_with_won_fights_still_won() {
    let mut play = Play::scene("moor", 3);
    while play.state() != "second-fight" {
        play.fight(&ALL_SIX, play.marker("north-road"));
    }
    let resumed = Play::game(play.world.progress(), 0);
    play.until(6000, |play| play.world.outcome() == Outcome::Lost);
    play.choose("Try again");
    for play in [play, resumed] {
        assert_eq!(
            (play.hero().at, play.state(), play.var("clearings-won")),
            (play.marker("first-cairn"), "walking".into(), 1.0)
        );
    }
}
