//! Relighting a lantern, and holding it.

use super::setup::WISP;
use crate::harness::*;

/// The village, as the mobs come for the archery's lantern.
fn ambush() -> Play {
    let mut play = Play::scene("archery", 1);
    play.shoot_targets(0);
    play.leave_trial();
    play.wait_until(15 * SECOND, |play| !play.all("mob").is_empty());
    play
}

fn is_over(play: &Play) -> bool {
    play.all("lantern-flame").is_empty()
}

#[test]
fn the_villagers_go_indoors_the_dummies_draw_no_shots_and_nobody_offers_to_talk() {
    let mut play = ambush();
    assert!(play.all("dummy").is_empty());
    for _ in 0..60 {
        play.cast(WISP, play.hero().position());
        play.wait(10);
        assert!(play.hud().listener.is_none() || play.hud().is_prompt_hidden);
    }
    assert!(play.all("resident").iter().all(|resident| play.is_in(resident, "hiding")));
}

#[test]
fn holding_the_lantern_earns_one_wick_and_the_ambush_does_not_come_again() {
    let mut play = ambush();
    play.fight_until(is_over);
    play.wait(2 * SECOND);
    play.keep_recording("ambush");
    assert_eq!(play.owned("wick"), 1);

    let mut resumed = Play::game(play.world.progress(), 0);
    resumed.wait(10 * SECOND);
    assert_eq!(resumed.scene_state(), "peace");
    assert_eq!(resumed.variable("lit-archery"), 1.0);
    assert_eq!(resumed.owned("wick"), 1);
}

#[test]
fn the_mobs_go_for_the_lantern_and_a_lost_ambush_can_be_tried_again() {
    let mut play = ambush();
    let lantern = play.the("lantern-flame").position();
    play.wait_until(120 * SECOND, is_over);
    play.wait(4 * SECOND);
    assert_eq!(play.owned("wick"), 0);
    assert_eq!(play.hero().health, play.hero().stat(Stat::MaxHealth));

    play.walk_to(lantern + Vec2::Y, 0.3);
    play.press(Button::Talk);
    play.choose("Let them come");
    play.wait(SECOND);
    play.fight_until(is_over);
    assert_eq!(play.owned("wick"), 1);
}
