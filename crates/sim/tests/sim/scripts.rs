//! Scripts: steps in order, with walks and waits.

use crate::harness::*;
use wickmoor_sim::Replay;

/// A room with an actor at (5, 5) that runs a script in its state `acting`, and is `over` when that is done.
fn acting(scene: &str, script: &str) -> Play {
    let top = format!(
        r#"actor "actor" {{
            speed 4; health 10; side "night"; var "own" 3
            state "acting" {{ enter {{ {script}; }}; done goto="over"; on "stop" goto="stopped"; }}
            state "over"; state "stopped"
        }}
        dialogue "aside" {{ say "Psst."; }}"#
    );
    Play::room(&format!(r#"marker "there" 13 5; place "actor" 5 5; {scene}"#), "", &top)
}

fn state(play: &Play) -> String {
    play.states_of(play.first("actor"))
}

fn is_over(play: &Play) -> bool {
    state(play) == "over"
}

#[test]
fn steps_come_in_order_and_then_the_state_is_done() {
    let mut play = acting("", r#"script { set "n" 1; walk "there"; say "Here {own}."; wait "1s"; set "n" 2; }"#);
    assert_eq!(play.variable("n"), 1.0);
    assert_near(play.until(200, |play| play.line().is_some()), 120, 3.0);
    assert_near(play.first("actor").position().x, 13.0, 0.02);
    assert_eq!(play.line().unwrap(), "Here 3.");
    play.press(Button::Talk);
    assert_near(play.until(200, is_over), 60, 2.0);
    assert_eq!(play.variable("n"), 2.0);
}

#[test]
fn a_script_waits_for_a_condition() {
    let mut play = acting(r#"after 2 { set "n" 1; }"#, r#"script { wait until="n == 1"; }"#);
    assert_near(play.until(200, is_over), 120, 1.0);
}

#[test]
fn leaving_the_state_ends_the_script_and_its_walk() {
    let mut play = acting(r#"after 1 { send "stop" to="actor"; }"#, r#"script { walk "there"; set "n" 1; }"#);
    play.wait(200);
    assert_eq!(state(&play), "stopped");
    assert_near(play.first("actor").position().x, 9.0, 0.2);
    assert_eq!(play.variable("n"), 0.0);
}

#[test]
fn a_script_is_not_begun_again_while_it_runs() {
    let mut play = Play::room(r#"every 0 { script { set "n" "n + 1"; wait 1; }; }"#, "", "");
    play.wait(100);
    assert_eq!(play.variable("n"), 2.0);
}

#[test]
fn a_script_that_begins_itself_again_runs_once_a_tick() {
    let mut play = Play::room(r#"state "a" { enter { script { set "n" "n + 1"; }; }; done goto="a"; }"#, "", "");
    play.wait(10);
    assert_eq!(play.variable("n"), 11.0);
}

#[test]
fn a_scene_walks_the_hero_who_is_steered_again_afterwards() {
    let mut play = Play::room(r#"enter { script { walk "point(14, 10)" speed=2; set "n" 1; }; }"#, "", "");
    play.hold(walk(-1.0, 0.0), 118);
    assert_near(play.hero().position().x, 14.0, 0.1);
    play.hold(walk(-1.0, 0.0), 60);
    assert_eq!(play.variable("n"), 1.0);
    assert!(play.hero().position().x < 10.0);
}

#[test]
fn two_walk_together_and_the_script_waits_for_both() {
    let mut play = acting("", r#"script { walk "there" wait=#false; walk "point(11, 10)" who="hero"; }"#);
    play.wait(30);
    assert_near(play.hero().position().x, 11.0, 0.02);
    assert_near(play.until(200, is_over), 90, 3.0);
}

#[test]
fn a_walk_goes_round_walls_and_stops_at_whom_it_is_sent_to() {
    let mut play = acting("", r#"script { walk "point(35, 5)" speed=20; set "n" "x(self)"; walk "hero" speed=20; }"#);
    play.until(600, is_over);
    assert_near(play.variable("n"), 35.0, 0.05);
    assert_near(play.first("actor").position().distance(play.hero().position()), 0.7, 0.1);
}

#[test]
fn a_walk_that_gets_nowhere_does_not_hang_its_script() {
    for step in [r#"walk "there" speed=0"#, r#"walk "owner""#, r#"walk "there" who="post""#] {
        acting("", &format!("script cinema=#true {{ {step}; }}")).until(300, is_over);
    }
}

#[test]
fn an_answer_can_hold_walks_and_waits_and_ask_again() {
    let script = r#"script { say "Well?" { choice "Hop" again=#true { wait 1; set "n" "n + 1"; }; choice "Go" { walk "there"; }; }; }"#;
    let mut play = acting("", script);
    play.choose("Hop");
    assert_eq!(play.line(), None);
    play.until(70, |play| play.line().is_some());
    assert_eq!(play.variable("n"), 1.0);
    play.choose("Go");
    play.until(200, is_over);
    assert_near(play.first("actor").position().x, 13.0, 0.02);
}

#[test]
fn going_back_cannot_skip_the_rest_of_a_script() {
    let mut play = acting("", r#"script { say "One."; say "Well?" { choice "A"; choice "B"; }; walk "there"; }"#);
    play.press(Button::Back);
    play.press(Button::Back);
    assert_eq!(play.line().unwrap(), "Well?");
}

#[test]
fn a_script_comes_back_from_a_dialogue() {
    let mut play = acting("", r#"script { say "One."; dialogue "aside"; set "n" 1; }"#);
    play.press(Button::Talk);
    play.wait(1);
    assert_eq!(play.line().unwrap(), "Psst.");
    assert_eq!(play.variable("n"), 0.0);
    play.press(Button::Talk);
    play.until(5, is_over);
    assert_eq!(play.variable("n"), 1.0);
}

#[test]
fn a_script_that_a_dialogue_begins_speaks_after_it() {
    let top = r#"dialogue "d" { script { say "Second."; }; say "First."; }"#;
    let mut play = Play::room(r#"enter { dialogue "d"; }"#, "", top);
    assert_eq!(play.line().unwrap(), "First.");
    play.press(Button::Talk);
    assert_eq!(play.line().unwrap(), "Second.");
}

#[test]
fn in_a_cinema_the_hero_is_neither_steered_nor_harmed() {
    let mut play = acting(r#"after 0.5 { damage 10 who="hero"; }"#, "script cinema=#true { wait 1; }");
    play.hold(walk(1.0, 0.0), 59);
    assert_eq!(play.hero().position(), vec2(10.0, 10.0));
    assert_eq!(play.hero().health, 100.0);
    play.wait(2);
    assert_eq!(play.world.cinema_zoom(play.tables()), None);
}

#[test]
fn a_script_ends_when_its_actor_is_killed() {
    let mut play = acting(r#"after 0.5 { damage 99 who="actor"; }"#, r#"script cinema=#true { wait 1; set "n" 1; }"#);
    play.wait(90);
    assert_eq!(play.variable("n"), 0.0);
    assert_eq!(play.world.scripts().count(), 0);
}

#[test]
fn a_script_outlives_an_actor_that_was_dead_when_it_began() {
    let top = r#"actor "boss" { health 1; var "own" 3; enter { damage 9; }; on "died" { script { wait 2; set "n" "own"; }; }; }"#;
    let mut play = Play::room(r#"place "boss" 5 5"#, "", top);
    play.wait(125);
    assert_eq!(play.variable("n"), 3.0);
    assert_eq!(play.stage().actors.len(), 2);
}

#[test]
fn a_script_goes_on_after_removing_its_own_actor() {
    let mut play = acting("", r#"script { say "Bye."; remove; wait 1; set "n" "own"; }"#);
    play.press(Button::Talk);
    play.wait(65);
    assert_eq!(play.variable("n"), 3.0);
}

#[test]
fn in_turns_a_wait_counts_turns_and_a_cinema_passes_them_by_itself() {
    let mut play = acting("turns", "script { wait 1; }");
    play.wait(300);
    assert_eq!(state(&play), "acting");
    play.hold(walk(1.0, 0.0), 1);
    play.until(60, is_over);

    let mut play =
        acting("turns", r#"script cinema=#true { walk "there"; wait 2; walk "point(12.5, 12.5)" who="hero"; }"#);
    play.until(600, is_over);
    assert_eq!(cell_of(play.first("actor").position()), ivec2(13, 5));
    assert_eq!(cell_of(play.hero().position()), ivec2(12, 12));
}

#[test]
fn a_sleepers_script_stands_still_unless_it_is_a_cinema() {
    let rooms = r#"rooms width=8 height=20; after 9 { teleport "point(3, 10)" who="hero"; }"#;
    let mut play = acting(rooms, r#"script { walk "point(5, 9)"; wait 1; }"#);
    assert_near(play.until(700, is_over), 660, 5.0);

    let mut play = acting(rooms, r#"script cinema=#true { walk "there"; wait 1; }"#);
    play.until(190, is_over);
    assert_near(play.first("actor").position().x, 13.0, 0.02);
}

#[test]
fn a_script_replays_in_heavy_mode_and_from_a_copy() {
    let mut play = acting("", r#"script { walk "near(there, 2)"; say "Hm."; pick { chance { wait 1; }; chance; }; }"#);
    play.wait(50);
    let mut rewound = play.clone();
    for play in [&mut play, &mut rewound] {
        play.until(300, |play| play.line().is_some());
        play.press(Button::Talk);
        play.until(100, is_over);
    }
    assert_eq!(play.world, rewound.world);
    let mut replay = Replay::new(&play.recording, &play.quest, true).unwrap();
    while replay.step(&mut Vec::new()).unwrap() {}
    assert_eq!(*replay.world(), play.world);
}

/// A game that is a second into a walk of two, after which the quest was edited.
fn edited_in_mid_walk(old: &str, new: &str) -> Play {
    let mut play = acting("", r#"script { set "n" "n + 1"; walk "there"; set "n" "n + 10 * own"; }"#);
    play.wait(60);
    play.edit(old, new);
    play
}

#[test]
fn a_script_goes_on_over_an_edit_elsewhere() {
    let mut play = edited_in_mid_walk(r#"var "own" 3"#, r#"var "more" 1; var "own" 3; exit { script { wait 9; }; }"#);
    play.until(65, is_over);
    assert_eq!(play.variable("n"), 31.0);
}

#[test]
fn a_script_goes_on_with_its_new_numbers() {
    let mut play = edited_in_mid_walk("10 * own", "20 * own");
    play.until(65, is_over);
    assert_eq!(play.variable("n"), 61.0);
}

#[test]
fn a_script_that_has_gained_a_step_begins_again() {
    let mut play = edited_in_mid_walk(r#"walk "there""#, r#"wait 1; walk "there""#);
    play.until(130, is_over);
    assert_eq!(play.variable("n"), 32.0);
}
