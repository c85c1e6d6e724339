//! Each action of a dialogue runs exactly once, and panels wait their turn.

use crate::harness::*;

fn talking(dialogue: &str) -> Play {
    let top = format!("flag \"paid\"; flag \"key\"; dialogue \"d\" {{ {dialogue}\n}}");
    let mut play = Play::room("after 0.1 { dialogue \"d\"; }", "", &top);
    play.until(20, |play| play.line().is_some());
    play
}

/// Every way of pressing Talk and Back eight times, each followed by Talk until the dialogue is over.
fn every_way_through(start: &Play) -> Vec<Play> {
    let mut ends = Vec::new();
    for presses in 0..=u8::MAX {
        let mut play = start.clone();
        for bit in 0..8 {
            play.press(if presses >> bit & 1 == 1 { Button::Back } else { Button::Talk });
        }
        for _ in 0..8 {
            play.press(Button::Talk);
        }
        assert_eq!(play.line(), None);
        ends.push(play);
    }
    ends
}

#[test]
fn back_never_repeats_a_reward_nor_gives_half_of_one() {
    let play = talking(
        r#"if "not paid" { say "Take it?" { choice "Yes" { set "n" "n + 10"; say "There."; set "paid"; say "Bye."; }; }; }"#,
    );
    let ends: Vec<_> =
        every_way_through(&play).iter().map(|play| (play.variable("n"), play.variable("paid"))).collect();
    assert!(ends.contains(&(10.0, 1.0)));
    assert!(ends.iter().all(|end| [(0.0, 0.0), (10.0, 1.0)].contains(end)), "{ends:?}");
}

#[test]
fn back_never_skips_an_action_that_follows_a_line_or_a_question() {
    for lines in [r#"say "One."; say "Two.""#, r#"say "Well?" { choice "Yes"; choice "No" { say "Oh."; }; }"#] {
        for end in every_way_through(&talking(&format!("{lines}; set \"n\" \"n + 1\""))) {
            assert_eq!(end.variable("n"), 1.0, "{lines}");
        }
    }
}

#[test]
fn back_goes_on_past_a_question_that_no_answer_leads_away_from() {
    for choice in [r#"choice "Buy" needs="key""#, r#"choice "Browse" again=#true"#] {
        let mut play = talking(&format!(r#"say "Well?" {{ {choice}; }}; set "n" "n + 1""#));
        play.press(Button::Back);
        assert_eq!(play.line(), None);
        assert_eq!(play.variable("n"), 1.0, "{choice}");
    }
}

#[test]
fn back_does_not_leave_between_a_reward_and_the_only_answer_that_guards_it() {
    let mut play = talking(r#"set "n" 10; say "Happy?" { choice "Yes" { set "paid"; }; choice "More" again=#true; }"#);
    play.press(Button::Back);
    assert_eq!(play.line().as_deref(), Some("Happy?"));
}

#[test]
fn back_takes_back_an_answer_that_has_done_nothing() {
    let mut play = talking(r#"say "Well?" { choice "Ask" { say "About what?"; }; choice "Go"; }"#);
    play.choose("Ask");
    play.press(Button::Back);
    assert_eq!(play.line().as_deref(), Some("Well?"));
    play.press(Button::Back);
    assert_eq!(play.line(), None);
}

#[test]
fn dialogues_wait_for_one_another_and_an_ending_waits_for_them() {
    let top = r#"dialogue "a" { say "First."; set "n" "n * 10 + 1"; }; dialogue "b" { say "Second."; set "n" "n * 10 + 2"; }"#;
    let mut play = Play::room(r#"enter { dialogue "a"; dialogue "b"; ending "Won" ""; }"#, "", top);
    for line in ["First.", "Second."] {
        assert_eq!(play.line().as_deref(), Some(line));
        play.press(Button::Talk);
    }
    assert_eq!(play.variable("n"), 12.0);
    assert_eq!(play.world.outcome(), Outcome::Won);
}

#[test]
fn a_trials_introduction_does_not_drop_its_opening_dialogue() {
    let scene =
        r#"trial "T" leave="room" { intro "Go."; score "S" "n"; medal "bronze" "n > 9"; }; enter { dialogue "a"; }"#;
    let quest = room_quest(scene, "", r#"dialogue "a" { say "First."; set "n" 1; }"#);
    let mut play = Play::new(quest, &Start::scene("room", 0));
    assert_eq!(play.line().as_deref(), Some("First."));
    play.press(Button::Talk);
    assert_eq!(play.variable("n"), 1.0);
    assert!(matches!(play.panel().kind, PanelKind::Intro(_)));
}

#[test]
fn too_many_waiting_dialogues_are_a_fault() {
    let top = r#"dialogue "a" { say "Hello."; }; actor "crier" { body "floats"; enter { dialogue "a"; }; }"#;
    let mut play = Play::room(r#"enter { spawn "crier" count=102; }"#, "", top);
    play.wait(1);
    assert_eq!(play.faults(), ["at most 100 dialogues can wait their turn, so `a` was left out"]);
}

#[test]
fn what_is_spawned_during_a_dialogue_is_drawn_at_once() {
    let top =
        r#"actor "imp" { state "up" { sprite "dot"; }; }; dialogue "d" { say "Look."; spawn "imp"; say "An imp."; }"#;
    let mut play = Play::room(r#"enter { dialogue "d"; }"#, "", top);
    assert_eq!(play.world.figures(play.tables()).count(), 0);
    play.press(Button::Talk);
    assert_eq!(play.line().as_deref(), Some("An imp."));
    assert_eq!(play.world.figures(play.tables()).count(), 1);
}

#[test]
fn the_world_is_not_fit_to_save_between_a_price_and_its_goods() {
    let mut play = talking(r#"say "Buy?" { choice "Yes" { set "paid"; say "One moment."; set "key"; }; }"#);
    play.choose("Yes");
    assert!(!play.world.is_at_rest());
    play.press(Button::Talk);
    assert!(play.world.is_at_rest());
    assert_eq!(play.variable("key"), 1.0);
}

#[test]
fn the_first_scenes_opening_is_told_with_the_first_step() {
    let top = r#"actor "mote" { body "floats"; }; sound "ding" { tone "sine" 440; }"#;
    let mut play = Play::room(r#"enter { banner "Welcome"; sound "ding"; spawn "mote" count=2001; }"#, "", top);
    play.wait(2);
    assert_eq!(play.count_events(|event| matches!(event, Event::Banner { .. })), 1);
    assert_eq!(play.count_events(|event| matches!(event, Event::Sound { .. })), 1);
    assert_eq!(play.faults().len(), 1);
}
