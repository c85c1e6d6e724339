//! Trials, medals, defeat and endings.

use crate::harness::*;
use wickmoor_sim::TrialResults;

/// A trial whose score is the seconds taken to press the action key. Under two seconds is gold.
const RACE: &str = r#"flag "prize"
    ability "stop" { on-cast { set "n" 1; finish; }; }
    scene "race" extends="bare" { hero "me" at="start"; marker "line" 20 5
        trial "Race" leave="room" again="line" { intro "Be quick."; score "Time" "whole(time)" better="lower"
            medal "bronze" "n == 1"; medal "gold" "n == 1 and time < 2s"; reward "prize" "A prize"; }
        state "first" { on "retry" goto="again"; }; state "again"; }"#;

fn race() -> Play {
    Play::scene(room_quest("", r#"hotbar "stop""#, RACE), "race", 0)
}

fn finish_after(play: &mut Play, seconds: u32) {
    play.wait(seconds * 60);
    play.press(Button::Action);
}

#[track_caller]
fn results(play: &Play) -> TrialResults<'_> {
    let PanelKind::TrialEnd(results) = play.panel().kind else { panic!("there is no end screen") };
    results
}

#[test]
fn nothing_stirs_behind_the_introduction() {
    let mut play = Play::new(race().quest, &Start::scene("race", 0));
    play.hold(walk(1.0, 0.0), 60);
    assert_eq!(play.choices(), ["Start", "Leave"]);
    assert_eq!(play.stage().time_ticks, 0);
    play.choose("Start");
    play.wait(5);
    assert_eq!(play.stage().time_ticks, 5);
}

#[test]
fn a_worse_run_never_replaces_a_best_score_and_a_reward_is_given_once() {
    let mut play = race();
    for (seconds, best, best_medal, is_best, is_rewarded) in [
        (4, 4.0, Medal::Bronze, true, true),
        (5, 4.0, Medal::Bronze, false, false),
        (1, 1.0, Medal::Gold, true, false),
        (3, 1.0, Medal::Gold, false, false),
    ] {
        finish_after(&mut play, seconds);
        let results = results(&play);
        assert_eq!(results.score, f64::from(seconds));
        assert_eq!(results.best, Some(best));
        assert_eq!(results.best_medal, Some(best_medal));
        assert_eq!(results.is_best, is_best);
        assert_eq!(results.is_rewarded, is_rewarded);
        play.press(Button::Retry);
    }
}

#[test]
fn giving_up_early_sets_no_low_score() {
    let mut play = race();
    play.wait(30);
    play.press(Button::Leave);
    play.until(60, |play| play.scene_name() == "room");
    assert_eq!(play.world.progress().trials["race"].best, None);
}

#[test]
fn a_retry_starts_at_once_at_its_marker_and_the_scene_hears_of_it() {
    let mut play = race();
    finish_after(&mut play, 1);
    play.press(Button::Retry);
    assert!(!play.world.has_panel());
    assert_eq!(play.hero().position(), vec2(20.0, 5.0));
    assert_eq!(play.scene_states(), "again");
    assert_eq!(play.variable("n"), 0.0);
}

#[test]
fn an_end_screen_ignores_the_action_key_at_first() {
    let mut play = race();
    finish_after(&mut play, 1);
    play.hold(idle().pressing(Button::Action), 40);
    assert_eq!(play.choices(), ["Retry", "Leave"]);
    play.press(Button::Action);
    play.until(60, |play| play.scene_name() == "room");
}

#[test]
fn quitting_on_the_end_screen_keeps_the_reward_and_comes_back_outside() {
    let mut play = race();
    finish_after(&mut play, 1);
    let resumed = play.resumed();
    assert_eq!(resumed.scene_name(), "room");
    assert_eq!(resumed.variable("prize"), 1.0);
}

#[test]
fn a_medal_is_saved_the_moment_it_is_earned_and_outlives_a_fall() {
    let scene = r#"trial "T" leave="room" { score "Time" "time"; medal "bronze" "time >= 1s"; }
        after "2s" { damage 999 who="hero"; }"#;
    let mut play = Play::room(scene, "", "");
    play.wait(59);
    assert_eq!(play.medal("room"), None);
    play.events.clear();
    play.wait(1);
    assert_eq!(play.medal("room"), Some(Medal::Bronze));
    assert!(play.events.contains(&Event::Save));
    play.wait(60);
    assert_eq!(play.world.outcome(), Outcome::Won);
}

#[test]
fn skipping_gives_the_first_medal_and_the_reward_but_no_score() {
    let mut play = race();
    play.press(Button::Skip);
    let record = play.world.progress().trials["race"];
    assert_eq!(play.world.outcome(), Outcome::Won);
    assert_eq!(record.medal, Some(Medal::Bronze));
    assert_eq!(record.best, None);
    assert!(record.assisted);
    assert_eq!(play.variable("prize"), 1.0);
}

#[test]
fn after_a_defeat_the_hero_starts_at_the_checkpoint_with_no_shots_left_over() {
    let scene = r#"marker "camp" 20 5; after "0.5s" { checkpoint "camp"; cast "slow"; damage 999 who="hero"; }"#;
    let mut play = Play::room(scene, "", r#"ability "slow" { projectile speed=0.1 from="camp"; }"#);
    play.wait(100);
    assert_eq!(play.world.outcome(), Outcome::Lost);
    assert_eq!(play.stage().shots.len(), 1);
    play.choose("Try again");
    assert_eq!(play.hero().position(), vec2(20.0, 5.0));
    assert_eq!(play.hero().health, 100.0);
    assert!(play.stage().shots.is_empty());
}

#[test]
fn an_ending_wins_even_if_the_hero_falls_in_the_same_tick() {
    for [first, second] in [["hero", "post"], ["post", "hero"]] {
        let scene = format!(
            r#"place "post" 20 10; on "died" from="post" {{ ending "Won" ""; }}
               after "0.1s" {{ damage 999 who="{first}"; damage 999 who="{second}"; }}"#
        );
        let mut play = Play::room(&scene, "", "");
        play.wait(20);
        assert_eq!(play.world.outcome(), Outcome::Won);
        assert!(play.world.progress().finished);
    }
}

#[test]
fn an_attempt_can_be_begun_again_in_the_middle() {
    let mut play = race();
    play.wait(90);
    play.press(Button::Restart);
    assert_eq!(play.stage().time_ticks, 0);
    assert_eq!(play.hero().position(), vec2(20.0, 5.0));
    assert_eq!(play.scene_states(), "again");
}

#[test]
fn an_introduction_that_is_not_shown_can_still_be_asked_for() {
    let quest = edited(&race().quest, r#"intro "Be quick.""#, r#"intro "Be quick." shown=#false"#);
    let mut play = Play::new(quest, &Start::scene("race", 0));
    assert!(!play.world.has_panel());
    play.press(Button::Explain);
    assert!(matches!(play.panel().kind, PanelKind::Intro(_)));
}

#[test]
fn the_best_score_can_be_read() {
    let quest = edited(&race().quest, r#"marker "line""#, r#"var "record" "best(race)"; marker "line""#);
    let mut play = Play::scene(quest, "race", 0);
    assert_eq!(play.variable("record"), 0.0);
    finish_after(&mut play, 3);
    play.press(Button::Retry);
    assert_eq!(play.variable("record"), 3.0);
}
