//! `if`, `else`, `pick` and `say` among an actor's own actions.

use crate::harness::*;

#[test]
fn only_the_first_branch_that_holds_is_run() {
    for (start, expected) in [(1, 11.0), (2, 21.0), (3, 31.0)] {
        let scene = format!(
            r#"enter {{
                set "n" {start}
                if "n == 1" {{ set "n" 10; }}
                else if="n == 2 or n == 10" {{ set "n" 20; }}
                else {{ set "n" 30; }}
                set "n" "n + 1"
            }}"#
        );
        assert_eq!(Play::room(&scene, "", "").variable("n"), expected);
    }
}

#[test]
fn an_event_that_a_branch_sends_itself_is_answered_at_once() {
    let play = Play::room(r#"state "a" { enter { if "true" { send "go"; }; }; on "go" goto="b"; }; state "b""#, "", "");
    assert_eq!(play.scene_states(), "b");
}

#[test]
fn a_shot_sticks_from_inside_a_branch() {
    let top = r#"ability "dart" { projectile "dot"; on-hit { if "is(other, post)" { stick; }; }; }"#;
    let mut play = Play::room(r#"place "post" 13 10"#, r#"hotbar "dart""#, top);
    play.cast(0, vec2(13.0, 10.0));
    play.until(60, |play| play.stage().remnants.len() == 1);
}

#[test]
fn a_pick_draws_by_weight_and_leaves_out_what_is_barred() {
    let scene = r#"var "rare" 0; var "barred" 0
        every 0 { pick {
            chance 3 { set "n" "n + 1"; }
            chance 50 if="false" { set "barred" 1; }
            chance "0 - 2" { set "barred" 1; }
            chance { set "rare" "rare + 1"; }
        }; }"#;
    let mut play = Play::room(scene, "", "");
    play.wait(2000);
    assert_eq!(play.variable("n") + play.variable("rare"), 2000.0);
    assert_near(play.variable("rare"), 500.0, 60.0);
    assert_eq!(play.variable("barred"), 0.0);
}

#[test]
fn a_pick_with_no_weight_goes_on() {
    let play = Play::room(r#"enter { pick { chance 0 { set "n" 5; }; }; pick; set "n" "n + 1"; }"#, "", "");
    assert_eq!(play.variable("n"), 1.0);
}

/// A room with a box of seven things, which the hero touches at once and which then does this.
fn touching_a_box(actions: &str) -> Play {
    let top = format!(
        r#"flag "paid"
        actor "box" {{
            sprite "dot"; body "loose"; var "count" 7; var "open" #false
            on "touch" if="not open" {{ set "open"; {actions}; }}
            on "thanks" {{ set "n" 99; }}
        }}"#
    );
    let mut play = Play::room(r#"place "box" 10 10"#, "", &top);
    play.wait(1);
    play
}

#[test]
fn the_actions_after_a_line_wait_for_the_player_and_keep_their_scope() {
    let mut play = touching_a_box(r#"say "There are {count}."; set "n" "count + other.health""#);
    assert_eq!(play.line().unwrap(), "There are 7.");
    assert_eq!(play.variable("n"), 0.0);
    play.press(Button::Talk);
    assert_eq!(play.variable("n"), 107.0);
}

#[test]
fn a_line_that_is_not_shown_holds_nothing_up() {
    let play = Play::room(
        r#"enter { say "No." if="false"; set "n" 1; }; when "n == 1" goto="b"; state "a"; state "b""#,
        "",
        "",
    );
    assert_eq!(play.line(), None);
    assert_eq!(play.scene_states(), "b");
}

#[test]
fn an_answer_can_send_its_own_actor_an_event() {
    let mut play = touching_a_box(r#"say "Well?" { choice "Thanks" { send "thanks"; }; choice "No"; }"#);
    play.choose("Thanks");
    play.wait(1);
    assert_eq!(play.variable("n"), 99.0);
}

#[test]
fn a_thing_that_removes_itself_is_unseen_and_keeps_its_variables_to_the_last_line() {
    let mut play = touching_a_box(r#"remove; say "One."; say "{count}"; set "n" "count""#);
    assert_eq!(play.world.figures(play.tables()).count(), 0);
    play.press(Button::Talk);
    assert_eq!(play.line().unwrap(), "7");
    play.press(Button::Talk);
    play.wait(1);
    assert_eq!(play.variable("n"), 7.0);
    assert_eq!(play.stage().actors.len(), 2);
}

#[test]
fn a_price_that_is_taken_before_a_question_is_not_saved_or_walked_away_from() {
    let mut play =
        touching_a_box(r#"set "paid"; say "Which?" { choice "A" { set "n" 1; }; choice "B" { set "n" 2; }; }"#);
    assert!(!play.world.is_at_rest());
    play.press(Button::Back);
    assert_eq!(play.line().unwrap(), "Which?");
}

#[test]
fn two_actors_that_speak_in_one_tick_take_turns() {
    let top = r#"actor "a" { enter { say "A"; }; }; actor "b" { enter { say "B"; }; }"#;
    let mut play = Play::room(r#"place "a" 3 3; place "b" 5 5"#, "", top);
    assert_eq!(play.line().unwrap(), "A");
    play.press(Button::Talk);
    assert_eq!(play.line().unwrap(), "B");
}

#[test]
fn a_line_stays_open_over_an_edit_and_goes_on_with_the_actors_new_variables() {
    let mut play = touching_a_box(r#"say "Hello."; set "n" "count""#);
    play.edit(r#"var "count" 7"#, r#"var "new" 1; exit { if "true"; }; var "count" 7"#);
    assert_eq!(play.line().unwrap(), "Hello.");
    play.press(Button::Talk);
    assert_eq!(play.variable("n"), 7.0);
}

#[test]
fn lines_and_scripts_know_their_actors_settings() {
    let top = r#"text "guess" "sum"
    actor "sage" {
        setting "called" kind="text" default="Ann"
        setting "sum" kind="number" optional=#true
        enter { script speaker="called" { wait 1; if "guess == 'sum'" { say "I am {called}."; }; }; }
    }"#;
    let mut play = Play::room(r#"place "sage" 3 3 called="Bo""#, "", top);
    play.until(70, |play| play.line().is_some());
    let PanelKind::Talk { speaker, text, .. } = play.panel().kind else { panic!("it is no line") };
    assert_eq!(speaker.word(play.tables()), "Bo");
    assert_eq!(text.word(play.tables()), "I am Bo.");
}

#[test]
fn what_a_gift_says_comes_after_the_dialogue_that_gave_it() {
    let top = r#"item "bow" { on-get { say "A bow!"; }; }"#;
    let mut play = Play::room(r#"enter { say "One."; give "bow"; say "Two."; }"#, "", top);
    for line in ["Two.", "A bow!"] {
        play.press(Button::Talk);
        assert_eq!(play.line().unwrap(), line);
    }
}

#[test]
fn the_blow_that_was_answered_is_still_known_after_a_line() {
    let top = r#"ability "poke" { area "circle" radius=3; }
        actor "gong" { on "hit" { say "Bong."; set "n" 1 if="by(poke)"; }; }"#;
    let mut play = Play::room(r#"place "gong" 11 10"#, r#"hotbar "poke""#, top);
    play.cast(0, vec2(11.0, 10.0));
    play.until(20, |play| play.line().is_some());
    play.press(Button::Talk);
    assert_eq!(play.variable("n"), 1.0);
}
