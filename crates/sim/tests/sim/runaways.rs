//! What becomes of a scene after it has run away: the culprit is switched off, or else the scene stops.

use crate::harness::*;

const BREEDING: &str = r#"actor "cell" { body "floats"; enter { spawn "cell" count=2000; }; }"#;

/// The message on the screen of a scene that has been stopped.
fn stopping_message(play: &Play) -> Option<String> {
    match play.world.panel(play.tables())?.kind {
        PanelKind::Stopped(fault) => Some(fault.to_string()),
        _ => None,
    }
}

#[test]
fn transitions_that_go_round_are_switched_off_for_their_whole_kind_and_the_rest_go_on() {
    let top = r#"actor "top" { every 0.1 { set "n" "n + 1"; }
        state "a" { when "true" goto="b"; }; state "b" { when "true" goto="a"; }; }"#;
    let mut play = Play::room(r#"place "top" 5 5; place "top" 7 5"#, "", top);
    play.wait(1);
    play.assert_one_fault("without end in `a`, `b`");
    play.events.clear();
    play.wait(59);
    assert_eq!(play.count_events(|event| matches!(event, Event::Entered { .. })), 0);
    assert_eq!(play.variable("n"), 20.0);
}

#[test]
fn an_ability_that_casts_itself_is_no_longer_cast_by_hooks() {
    let top = r#"ability "echo" { on-cast { set "n" "n + 1"; cast "echo" if="true"; }; }"#;
    let mut play = Play::room(r#"every 1 { cast "echo"; }"#, "", top);
    play.wait(90);
    assert_eq!(play.variable("n"), 16.0);
    play.wait(60);
    assert_eq!(play.variable("n"), 17.0);
    play.assert_one_fault("`echo` is cast by hooks");
}

#[test]
fn a_dialogue_that_never_says_a_word_is_not_opened_again() {
    let top = r#"dialogue "mumble" { set "n" "n + 1"; dialogue "mumble" if="true"; }"#;
    let mut play = Play::room(r#"every 0 { dialogue "mumble"; }"#, "", top);
    play.wait(1);
    let rounds = play.variable("n");
    play.wait(10);
    assert_eq!(play.variable("n"), rounds);
    play.assert_one_fault("without a word");
}

#[test]
fn events_that_answer_each_other_without_end_stop_the_scene_the_second_time() {
    let mut play = Play::room(r#"every 2 { send "x" to="scene"; }; on "x" { send "x" to="scene"; }"#, "", "");
    play.wait(150);
    play.assert_one_fault("answer each other's events");
    assert!(play.is_playing());

    play.wait(100);
    assert_eq!(stopping_message(&play).as_ref(), play.faults().first());
}

#[test]
fn the_game_goes_on_after_bursts_of_events_but_stops_if_they_never_let_up() {
    let top = r#"actor "bee" { body "floats"; on "alarm" { send "buzz" to="bee"; }; on "buzz"; }"#;
    for (seconds, goes_on) in [(0.5, true), (0.0, false)] {
        let scene = format!(r#"after 0 {{ spawn "bee" count=300; }}; every {seconds} {{ send "alarm" to="bee"; }}"#);
        let mut play = Play::room(&scene, "", top);
        play.wait(200);
        assert!(!play.faults().is_empty());
        assert_eq!(play.is_playing(), goes_on, "every {seconds}");
    }
}

#[test]
fn one_burst_that_fills_the_mail_does_not_stop_the_scene() {
    let top = r#"actor "bee" { body "floats"; enter { send "x" to="bee" after=0.1; }; on "x"; }"#;
    let mut play = Play::room(r#"after 0 { spawn "bee" count=300; }"#, "", top);
    play.wait(30);
    play.assert_one_fault("events can be on their way");
    assert!(play.is_playing());
}

#[test]
fn events_that_go_on_multiplying_stop_the_scene() {
    let twice = r#"send "x" to="bee" after=0.1; send "x" to="bee" after=0.1"#;
    let top = format!(r#"actor "bee" {{ body "floats"; enter {{ {twice}; }}; on "x" {{ {twice}; }}; }}"#);
    let mut play = Play::room(r#"place "bee" 5 5"#, "", &top);
    play.until(200, |play| stopping_message(play).is_some_and(|message| message.contains("events")));
}

#[test]
fn a_scene_that_fills_up_stops_with_the_message() {
    let hail = r#"ability "hail" { pattern count=1000; projectile speed=0.1 lasts=60; }
        ability "storm" { pattern count=201; on-hit { cast "hail"; }; }"#;
    for (scene, top, message) in [
        (r#"place "cell" 5 5"#, BREEDING, "no more `cell`"),
        (r#"after 0 { cast "storm"; }"#, hail, "too many shots"),
        (
            r#"after 0 { cast "echo"; }"#,
            r#"ability "echo" { pattern count=200; on-hit { cast "echo" if="true"; }; }"#,
            "`echo` is cast by hooks",
        ),
    ] {
        let mut play = Play::room(scene, "", top);
        play.until(20, |play| play.world.outcome() == Outcome::Lost);
        let shown = stopping_message(&play).unwrap();
        assert!(shown.contains(message), "{shown}");
        assert_eq!(play.choices(), ["Try again", "Main menu"]);
    }
}

#[test]
fn a_stopped_trial_can_be_left_or_retried() {
    let scene = r#"trial "T" leave="room" { score "S" "n"; medal "bronze" "n > 9"; }; after 1 { spawn "cell"; }"#;
    let mut play = Play::room(scene, "", BREEDING);
    play.until(90, |play| stopping_message(play).is_some());
    assert_eq!(play.choices(), ["Retry", "Leave"]);
    play.press(Button::Retry);
    play.until(40, Play::is_playing);
    assert_eq!(play.living("cell").len(), 0);
}

#[test]
fn an_edit_starts_a_stopped_scene_again() {
    let mut play = Play::room(r#"place "cell" 5 5"#, "", BREEDING);
    play.until(20, |play| stopping_message(play).is_some());
    let mended = edited(&play.quest, "count=2000", "count=0");
    let world = play.world.reloaded(&play.quest, &mended);
    assert_eq!(world.outcome(), Outcome::Playing);
    assert_eq!(world.stage().actors.len(), 3);
}

#[test]
fn an_edit_switches_a_culprit_on_again() {
    let scene = r#"state "a" { when "true" goto="b"; }; state "b" { when "n < 1" goto="a"; }"#;
    let mut play = Play::room(scene, "", "");
    play.wait(1);
    play.edit(r#"when "n < 1" goto="a"; }"#, r#"when "n < 1" goto="c"; }; state "c""#);
    play.wait(1);
    assert_eq!(play.scene_states(), "c");
}
