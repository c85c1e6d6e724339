//! Charts written in the quest language, and the faults that such charts are known for.

use crate::harness::*;
use wickmoor_quest::vocabulary::{Form, Group, Part, Word, words};

fn scene(lines: &str) -> Play {
    Play::room(lines, "", "")
}

#[test]
fn expressions_give_the_right_values() {
    for (expression, value) in [
        ("1 + 2 * 3 - 4 / 2", 5.0),
        ("-(1 - 3) * 50%", 1.0),
        ("250ms + 2s + 1 turn", 3.25),
        ("if(not 1 > 2 and (false or true), 7, 8)", 7.0),
        ("min(3, max(1, 2)) + abs(-1) + whole(2.9)", 5.0),
        ("1 / 0", 0.0),
        ("(hero.health > 99%) + (hero.health < 50%) + hero.max-health", 101.0),
        ("distance(hero, offset(start, 3, 4)) + x(point(2, 9))", 7.0),
        ("count(post) + count(walker) + is(hero, walker) + is(hero, post)", 3.0),
        ("sees(post) + 2 * sees(point(20, 3)) + steps(point(12.5, 13.5))", 7.0),
        ("twice + dice(1) + random(2, 2)", 9.0),
    ] {
        let lines = format!("place \"post\" 35 5; after 0 {{ set \"n\" \"{expression}\"; }}");
        let mut play = Play::room(&lines, "", "number \"twice\" \"2 * once\"; number \"once\" 3");
        play.wait(1);
        assert_eq!(play.variable("n"), value, "{expression}");
    }
}

#[test]
fn an_event_raised_on_entry_is_handled_once_the_entry_is_whole() {
    let play = scene(
        r#"state "both" parallel=#true {
            enter { send "go"; }
            state "left" { state "l1" { on "go" goto="l2"; }; state "l2"; }
            state "right" { enter { set "n" 1; }; state "r1" { on "go" if="n == 1" goto="r2"; }; state "r2"; }
        }"#,
    );
    assert_eq!(play.scene_states(), "l2 r2");
}

#[test]
fn of_two_timers_the_earlier_wins_whichever_is_written_first() {
    for timers in
        [r#"after "2s" goto="late"; after "1s" goto="soon""#, r#"after "1s" goto="soon"; after "2s" goto="late""#]
    {
        let mut play = scene(&format!(r#"state "a" {{ {timers}; }}; state "soon"; state "late""#));
        assert_eq!(play.until(200, |play| play.scene_states() != "a"), 60);
        play.wait(120);
        assert_eq!(play.scene_states(), "soon");
    }
}

#[test]
fn a_timer_dies_with_its_state_and_starts_afresh_on_return() {
    let mut play = scene(
        r#"state "a" { after "1s" { set "n" 1; }; after "0.5s" if="time < 1s" goto="b"; }
           state "b" { after "0.25s" goto="a"; }"#,
    );
    assert_eq!(play.until(200, |play| play.variable("n") == 1.0), 30 + 15 + 60);
}

#[test]
fn a_timer_outlives_changes_in_a_sibling_region_and_in_its_own_children() {
    let mut play = scene(
        r#"state "both" parallel=#true {
            state "slow" { after "1s" { set "n" 1; }; every "0.3s" goto="inner"; state "inner"; }
            state "busy" { state "tick" { after "0.1s" goto="tock"; }; state "tock" { after "0.1s" goto="tick"; }; }
        }"#,
    );
    assert_eq!(play.until(200, |play| play.variable("n") == 1.0), 60);
}

#[test]
fn a_delayed_event_is_called_off_with_its_state_unless_it_persists() {
    let mut play = scene(
        r#"on "x" { set "n" "n + 1"; }; on "y" { set "n" "n + 10"; }
           state "a" { enter { send "x" after="1s"; send "y" after="1s" persist=#true; }; after "0.5s" goto="b"; }
           state "b""#,
    );
    play.wait(120);
    assert_eq!(play.variable("n"), 10.0);
}

#[test]
fn history_restores_the_latest_state() {
    let mut play = scene(
        r#"state "work" { history "again" deep=#true; after "1s" goto="rest"
               state "one" { after "0.7s" goto="two"; }; state "two" { after "0.7s" goto="three"; }; state "three"; }
           state "rest" { after "1s" goto="again"; }"#,
    );
    for (ticks, state) in [(90, "rest"), (40, "two"), (80, "rest"), (40, "three")] {
        play.wait(ticks);
        assert_eq!(play.scene_states(), state);
    }
}

#[test]
fn a_state_does_nothing_once_it_is_left() {
    let top = r#"
        ability "boom" { windup "1s"; area "circle" radius=30; damage 1; }
        actor "bot" { side "night"
            state "busy" ability="boom" {
                enter { immunity "9s" who="self"; }
                move "drift"
                every 0 { set "n" "n + 1"; }
                when "time >= 1s" goto="idle"
            }
            state "idle"
        }"#;
    let mut play = Play::room(r#"place "bot" 20 10"#, "", top);
    play.wait(59);
    let position = play.first("bot").position();
    let count = play.variable("n");
    assert_eq!(count, 59.0);
    assert_eq!(play.stage().zones.len(), 1);
    play.wait(120);
    assert_eq!(play.first("bot").position(), position);
    assert_eq!(play.variable("n"), count);
    assert_eq!(play.hero().health, 100.0);
}

#[test]
fn a_final_state_makes_its_parent_done() {
    let mut play = scene(
        r#"state "job" { done goto="paid"; state "a" { after 0 goto="b"; }; state "b" final=#true; }; state "paid""#,
    );
    play.wait(1);
    assert_eq!(play.scene_states(), "paid");
}

#[test]
fn a_child_keeps_its_parents_states_and_replaces_namesakes() {
    let top = r#"
        actor "base" { health 5; state "one" { after 0 goto="two"; }; state "two" { enter { set "n" 1; }; }; }
        actor "child" extends="base" { state "three"; state "two" { enter { set "n" "max-health"; }; }; }"#;
    let mut play = Play::room(r#"place "child" 20 10 { health 7; }"#, "", top);
    play.wait(1);
    assert_eq!(play.states_of(play.first("base")), "two");
    assert_eq!(play.variable("n"), 7.0);
}

#[test]
fn runaway_quests_are_cut_off_by_name_and_never_hang() {
    for (lines, top, fault) in [
        (
            r#"after 0 goto="a"; state "z"; state "a" { when "true" goto="b"; }; state "b" { when "true" goto="a"; }"#,
            "",
            "without end in `a`, `b`",
        ),
        (r#"after 0 { send "x" to="all"; }; on "x" { send "x" to="all"; }"#, "", "`room` and others answer"),
        (
            r#"after 0 { cast "echo"; }"#,
            r#"ability "echo" { on-cast { cast "echo" if="true"; }; }"#,
            "`echo` is cast by hooks",
        ),
        (r#"place "cell" 5 5"#, r#"actor "cell" { enter { spawn "cell" count=2; }; }"#, "no more `cell`"),
        (
            r#"after 0 { spawn "bee" count=2000; spawn "bee" count=2000; send "go" to="all" after=0.3; }"#,
            r#"actor "bee" { body "floats"; var "v" 0; on "go" { send "buzz" to="bee"; }; }; actor "moth" { on "buzz"; }"#,
            "at most 1000000 actions",
        ),
    ] {
        let mut play = Play::room(lines, "", top);
        play.wait(20);
        play.assert_one_fault(fault);
    }
}

#[test]
fn one_great_blow_still_passes_through_every_state_that_it_should() {
    let top = r#"actor "boss" extends="post" { state "one" { when "health < 60%" goto="two"; }
        state "two" { enter { set "n" "n + 1"; }; when "health < 30%" goto="three"; }
        state "three" { enter { set "n" "n + 10"; }; }; }"#;
    let mut play = Play::room(r#"place "boss" 20 10; after 0 { damage 999 who="boss"; }"#, "", top);
    play.wait(2);
    assert_eq!(play.variable("n"), 11.0);
}

/// Some valid text for a part of a word, with a space before it.
fn sample_of(part: &Part) -> String {
    let value = match part.kind.to_string().as_str() {
        "name" => "n",
        "actor" => "post",
        "scene" => "room",
        "marker" | "place" => "start",
        "condition" => "true",
        "any" => "floor",
        "colour" => "#fff",
        "ability" | "dialogue" | "item" | "sound" => "spell",
        _ => "1",
    };
    if part.form == Form::Field { format!(" {}=\"{value}\"", part.name) } else { format!(" \"{value}\"") }
}

#[test]
fn every_action_and_effect_in_the_vocabulary_runs() {
    let top = r#"ability "spell"; dialogue "spell" { say "Hello"; }; sound "spell" { tone "sine" 440; }
        item "spell" slot="hand"
    "#;
    // The first two stop for the player, and the last cannot stand alone. Each has tests of its own.
    let is_plain = |word: &&Word| !["say", "ask", "else"].contains(&word.name);
    for word in words(&[Group::Action, Group::Effect]).filter(is_plain) {
        let parts: String = word.parts.iter().filter(|part| part.needed).map(sample_of).collect();
        let lines = format!(r#"after 0 {{ {}{parts}; set "n" 7; }}; on "n""#, word.name);
        let mut play = Play::room(&lines, "", top);
        play.wait(1);
        assert_eq!(play.variable("n"), 7.0, "{}", word.name);
        assert_eq!(play.faults().len(), 0, "{}", word.name);
    }
}

#[test]
fn always_runs_once_and_first_whatever_else_answers() {
    let mut play = scene(
        r#"on "go" always=#true { set "n" "n * 10 + 1"; }
           after 0.1 { send "go"; }
           state "both" parallel=#true {
               state "left" { state "l1" { exit { set "n" "n * 10 + 2"; }; on "go" goto="l2"; }; state "l2"; }
               state "right" { on "go" if="n == 1" { set "n" "n * 10 + 3"; }; }
           }"#,
    );
    play.wait(20);
    assert_eq!(play.variable("n"), 123.0);
}

#[test]
fn always_hides_nothing_and_is_not_hidden_by_an_heir() {
    let top = r#"actor "parent" { enter { send "go"; }; on "go" always=#true { set "n" "n + 1"; }; on "go" { set "n" "n + 10"; }; }
                 actor "heir" extends="parent" { on "go" { set "n" "n + 100"; }; }
                 actor "adder" extends="parent" { on "go" always=#true { set "n" "n + 1000"; }; }"#;
    assert_eq!(Play::room(r#"place "heir" 2 2"#, "", top).variable("n"), 101.0);
    assert_eq!(Play::room(r#"place "adder" 2 2"#, "", top).variable("n"), 1011.0);
}

#[test]
fn always_in_a_state_holds_only_in_that_state() {
    let play = scene(r#"enter { send "go"; }; state "a"; state "b" { on "go" always=#true { set "n" 1; }; }"#);
    assert_eq!(play.variable("n"), 0.0);
}

#[test]
fn an_always_that_sets_itself_off_is_cut_off() {
    let mut play = scene(r#"after 0 { send "go"; }; on "go" always=#true { send "go"; }"#);
    play.wait(3);
    assert_ne!(play.faults().len(), 0);
}
