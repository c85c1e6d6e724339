//! Things that are pushed and pulled by whole cells.

use crate::harness::*;

const THINGS: &str = r#"
    flag "shut" #false
    actor "block" { pushable pull=#true; on "moved" { set "n" "n + 1"; }; }
    actor "boulder" { pushable; }
    actor "slab" { pushable; blocks width=2 height=2; }
    actor "chest" { snap; blocks; }
    actor "gate" { snap; body "floats"; blocks if="shut"; }
    actor "plate" { snap; body "floats"; }
    actor "cow"
    scene "yard" extends="bare" { hero "me" at="start"; }"#;

fn room(scene: &str) -> Play {
    Play::room_of_cells(scene, "", THINGS)
}

fn cell(play: &Play, kind: &str) -> IVec2 {
    cell_of(play.first(kind).position())
}

/// Leans for long enough to move something by one cell, and waits for it to stop.
fn push(play: &mut Play, input: Input) {
    play.hold(input, 25);
    play.wait(25);
}

fn pulling(x: f32, y: f32) -> Input {
    walk(x, y).holding(Button::Talk)
}

#[test]
fn leaning_slides_a_block_by_one_cell_and_the_hero_goes_with_it() {
    let mut play = room(r#"place "block" 11 10"#);
    push(&mut play, walk(1.0, 0.0));
    assert_eq!(play.first("block").position(), vec2(12.5, 10.5));
    assert_eq!(cell_of(play.hero().position()), ivec2(11, 10));
    assert_eq!(play.variable("n"), 1.0);
    assert!(!play.stage().walls.is_open(ivec2(12, 10)));
}

#[test]
fn a_block_is_pushed_in_each_direction_from_off_its_middle() {
    for step in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
        let start = vec2(10.5, 10.5) + step.perp().as_vec2() * 0.4;
        let at = ivec2(10, 10) + step;
        let mut play = room(&format!(r#"marker "start" {} {}; place "block" {} {}"#, start.x, start.y, at.x, at.y));
        push(&mut play, idle().walking(step.as_vec2()));
        assert_eq!(cell(&play, "block"), at + step);
    }
}

#[test]
fn a_brief_touch_or_a_diagonal_walk_moves_nothing() {
    let mut play = room(r#"place "block" 11 10"#);
    play.hold(walk(1.0, 0.0), 8);
    play.hold(walk(1.0, 1.0), 60);
    assert_eq!(cell(&play, "block"), ivec2(11, 10));
}

#[test]
fn a_block_stops_at_a_wall_and_at_a_fence() {
    for row in [10, 3] {
        let mut play = room(&format!(r#"marker "start" 26.5 {row}.5; place "block" 27 {row}"#));
        play.hold(walk(1.0, 0.0), 300);
        assert_eq!(cell(&play, "block"), ivec2(29, row));
        assert_eq!(cell_of(play.hero().position()), ivec2(28, row));
    }
}

#[test]
fn a_block_is_not_pushed_into_a_door_a_blocker_or_a_body() {
    for obstacle in [
        r#"marker "way" 12 10 width=1 height=1; door "way" to="yard" if="shut""#,
        r#"marker "way" 12.7 8 width=2 height=5; door "way" to="yard""#,
        r#"place "chest" 12 10"#,
        r#"place "boulder" 12 10"#,
        r#"place "cow" 13.2 10.5"#,
    ] {
        let mut play = room(&format!(r#"place "block" 11 10; {obstacle}"#));
        play.hold(walk(1.0, 0.0), 100);
        assert_eq!(cell(&play, "block"), ivec2(11, 10), "{obstacle}");
    }
}

#[test]
fn a_block_stays_in_its_room_and_out_of_the_opening_to_the_next() {
    let mut play = room(r#"rooms width=15 height=20; place "block" 11 10"#);
    play.hold(walk(1.0, 0.0), 300);
    assert_eq!(cell(&play, "block"), ivec2(13, 10));
}

#[test]
fn a_block_goes_over_a_plate() {
    let mut play = room(r#"place "block" 11 10; place "plate" 12 10"#);
    push(&mut play, walk(1.0, 0.0));
    assert_eq!(play.first("block").position(), play.first("plate").position());
}

#[test]
fn a_gate_never_shuts_on_a_block() {
    let mut play = room(r#"place "block" 11 10; place "gate" 12 10; after "0.4s" { set "shut"; }"#);
    push(&mut play, walk(1.0, 0.0));
    push(&mut play, walk(1.0, 0.0));
    assert_eq!(cell(&play, "block"), ivec2(13, 10));
    play.hold(walk(-1.0, 0.0), 30);
    assert!(!play.stage().walls.is_open(ivec2(12, 10)));
}

#[test]
fn holding_talk_and_walking_away_pulls() {
    let mut play = room(r#"place "block" 11 10"#);
    play.hold(walk(1.0, 0.0), 5);
    play.wait(1);
    assert!(play.world.hud(play.tables()).listener.is_some());
    play.hold(pulling(-1.0, 0.0), 60);
    play.wait(20);
    assert_eq!(play.first("block").position(), vec2(9.5, 10.5));
    assert_eq!(cell_of(play.hero().position()), ivec2(8, 10));
    assert!(!play.stage().walls.is_open(ivec2(9, 10)));
}

#[test]
fn a_block_is_not_pulled_onto_a_hero_who_cannot_back_away() {
    let mut play = room(r#"place "block" 11 10; place "chest" 9 10"#);
    play.hold(walk(1.0, 0.0), 5);
    play.hold(pulling(-1.0, 0.0), 100);
    assert_eq!(cell(&play, "block"), ivec2(11, 10));
}

#[test]
fn only_what_says_so_is_pulled() {
    let mut play = room(r#"place "boulder" 11 10"#);
    play.hold(walk(1.0, 0.0), 5);
    play.hold(pulling(-1.0, 0.0), 60);
    assert_eq!(cell(&play, "boulder"), ivec2(11, 10));
}

#[test]
fn a_block_whose_line_does_not_hold_is_still_solid() {
    let mut play = room(r#"place "cow" 11 10 { pushable if="shut"; }"#);
    play.hold(walk(1.0, 0.0), 100);
    assert!(!play.stage().walls.is_open(ivec2(11, 10)));
}

#[test]
fn a_wide_block_needs_room_for_all_its_cells() {
    let mut play = room(r#"place "slab" 11 10; place "chest" 14 11"#);
    play.hold(walk(1.0, 0.0), 200);
    assert_eq!(play.first("slab").position(), vec2(13.0, 11.5));
}

#[test]
fn the_hero_is_free_again_when_a_sliding_block_is_removed() {
    let mut play = room(r#"place "block" 11 10 { after "0.4s" { remove; }; }"#);
    play.hold(walk(1.0, 0.0), 90);
    assert!(play.hero().position().x > 14.0);
}

#[test]
fn in_turns_a_block_is_pushed_and_pulled_by_a_step() {
    let mut play = room(r#"turns; place "block" 11 10"#);
    play.hold(walk(1.0, 0.0), 6);
    play.wait(40);
    assert_eq!(cell(&play, "block"), ivec2(12, 10));
    assert_eq!(cell_of(play.hero().position()), ivec2(11, 10));
    play.hold(pulling(-1.0, 0.0), 6);
    play.wait(40);
    assert_eq!(cell(&play, "block"), ivec2(11, 10));
    assert_eq!(play.variable("n"), 2.0);
}

#[test]
fn an_edit_in_the_middle_of_a_slide_lets_it_end() {
    let mut play = room(r#"place "block" 11 10"#);
    play.hold(walk(1.0, 0.0), 22);
    play.edit(r#"flag "shut""#, r#"actor "aa"; flag "shut""#);
    play.wait(30);
    assert_eq!(play.first("block").position(), vec2(12.5, 10.5));
}
