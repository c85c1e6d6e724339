//! The event `use`, whom the talk button is for, and things that are snapped to cells.

use crate::drawn::object;
use crate::harness::*;

const THINGS: &str = r#"
    flag "keys" 1
    actor "lever" { snap; body "fixed"; on "use" { set "n" "n + 1"; }; }
    actor "bell" { snap; body "fixed"; on "use" { set "n" "n + 100"; }; }
    actor "chest" { snap; blocks; var "open" #false; on "use" if="not open" { set "open"; set "n" "n + 1"; }; }
    actor "lock" { snap; blocks; on "use" if="keys > 0" { set "keys" "keys - 1"; remove; }; }
    actor "gate" { snap; blocks width=2 height=3; on "use" { set "n" "n + 1"; }; }
    actor "sage" { snap; body "fixed"; talk "hello"; }
    dialogue "hello" { say "Hello."; }"#;

fn room(scene: &str) -> Play {
    Play::room_of_cells(scene, "", THINGS)
}

fn has_prompt(play: &Play) -> bool {
    play.world.hud(play.tables()).listener.is_some()
}

fn solid_cells(play: &Play) -> Vec<IVec2> {
    let cells = (1..13).flat_map(|y| (1..19).map(move |x| ivec2(x, y)));
    cells.filter(|&cell| !play.stage().walls.is_open(cell)).collect()
}

#[test]
fn a_thing_is_used_once_for_each_press() {
    let mut play = room(r#"place "lever" 11 10"#);
    play.press(Button::Talk);
    play.hold(idle().holding(Button::Talk), 30);
    assert_eq!(play.variable("n"), 1.0);
}

#[test]
fn a_thing_out_of_reach_is_not_used() {
    let mut play = room(r#"place "lever" 12 10"#);
    assert!(!has_prompt(&play));
    play.press(Button::Talk);
    assert_eq!(play.variable("n"), 0.0);
}

#[test]
fn the_prompt_shows_only_while_the_thing_would_answer() {
    let mut play = room(r#"place "chest" 11 10"#);
    assert!(has_prompt(&play));
    play.press(Button::Talk);
    assert!(!has_prompt(&play));
}

#[test]
fn what_is_faced_comes_before_what_is_nearer() {
    let mut play = room(r#"marker "start" 10.5 10.3; place "bell" 10 9; place "lever" 11 10"#);
    play.press(Button::Talk);
    assert_eq!(play.variable("n"), 1.0);
    play.step(walk(0.0, -1.0));
    play.press(Button::Talk);
    assert_eq!(play.variable("n"), 101.0);
}

#[test]
fn talking_and_using_share_one_choice() {
    let mut play = room(r#"place "sage" 11 10; place "lever" 9 10"#);
    play.press(Button::Talk);
    assert_eq!(play.line().as_deref(), Some("Hello."));
    assert_eq!(play.variable("n"), 0.0);
}

#[test]
fn one_key_opens_only_one_of_two_doors() {
    let mut play = room(r#"place "lock" 11 10; place "lock" 11 9"#);
    play.press(Button::Talk);
    play.press(Button::Talk);
    assert_eq!(play.living("lock").len(), 1);
    assert_eq!(play.variable("keys"), 0.0);
}

#[test]
fn nothing_is_used_through_a_wall() {
    let scene = r#"marker "start" 29.6 10.5; place "gate" 31 9 { size 1; }"#;
    assert!(!has_prompt(&room(scene)));
}

#[test]
fn a_thing_is_used_at_any_tile_that_it_blocks() {
    let mut play = room(r#"place "gate" 11 10"#);
    play.press(Button::Talk);
    assert_eq!(play.variable("n"), 1.0);
}

#[test]
fn a_thing_is_used_in_turns() {
    let mut play = room(r#"turns; place "lever" 11 11"#);
    play.press(Button::Action);
    assert_eq!(play.variable("n"), 1.0);
}

#[test]
fn a_snapped_thing_stands_in_the_middle_of_its_cell() {
    let play = room(r#"place "chest" 4 3; enter { spawn "lever" at="point(6.9, 7.1)"; }"#);
    assert_eq!(play.first("chest").position(), vec2(4.5, 3.5));
    assert_eq!(play.first("lever").position(), vec2(6.5, 7.5));
    assert_eq!(solid_cells(&play), [ivec2(4, 3)]);
}

#[test]
fn a_wide_snapped_thing_runs_right_and_down() {
    let cells = [ivec2(4, 3), ivec2(5, 3), ivec2(4, 4), ivec2(5, 4), ivec2(4, 5), ivec2(5, 5)];
    for scene in ["", "turns"] {
        let play = room(&format!(r#"place "gate" 4 3; {scene}"#));
        assert_eq!(play.first("gate").position(), vec2(5.0, 5.5));
        assert_eq!(solid_cells(&play), cells);
    }
}

#[test]
fn a_snapped_object_covers_the_cells_that_it_is_drawn_in() {
    for (class, area) in
        [("chest", [8.0, 3.0, 1.0, 1.0]), ("chest", [8.0, 3.0, 3.0, 2.0]), ("gate", [8.0, 3.0, 2.0, 3.0])]
    {
        let play = Play::field(&[object(&format!(r#"class="{class}""#), area, "")], "", "", THINGS);
        let cells = solid_cells(&play);
        assert_eq!(cells[0], ivec2(8, 3), "{class} {area:?}");
        assert_eq!(cells.len() as f32, area[2] * area[3], "{class} {area:?}");
    }
}

#[test]
fn a_dialogue_takes_the_place_of_a_plain_greeting_but_not_of_other_uses() {
    for (handler, line) in [
        (r#"on "use" { say "Nice day."; }"#, "Hello."),
        (r#"on "use" if="keys > 0" { say "A key!"; }"#, "A key!"),
        (r#"on "use" { set "n" 1; say "Take this."; }"#, "Take this."),
    ] {
        let things = format!("{THINGS}\nactor \"aunt\" extends=\"sage\" {{ {handler}; }}");
        let mut play = Play::room_of_cells(r#"place "aunt" 11 10"#, "", &things);
        play.press(Button::Talk);
        assert_eq!(play.line().as_deref(), Some(line));
    }
}
