//! The map of what has been seen.

use crate::harness::*;
use wickmoor_sim::{MapCell, SeenMap};

const GRID: &str = "rooms width=20 height=10\n";

fn map_of(play: &Play) -> SeenMap {
    play.world.seen_map(play.tables()).expect("the scene is mapped")
}

fn cell(play: &Play, x: i32, y: i32) -> MapCell {
    let map = map_of(play);
    map.cells.get(ivec2(x, y) - map.first_cell).unwrap_or_default()
}

/// The hero has had a look at the room at the bottom left, and nothing else.
fn in_first_room(scene: &str) -> Play {
    let mut play = Play::room(&format!("{GRID}{scene}"), "", "");
    play.wait(1);
    play
}

#[test]
fn only_the_rooms_that_have_been_shown_are_on_the_map() {
    let mut play = in_first_room("");
    assert_eq!(map_of(&play).cells.size(), ivec2(20, 10));
    assert_eq!(cell(&play, 0, 12), MapCell::Wall);
    assert_eq!(cell(&play, 5, 12), MapCell::Floor);
    play.hold(walk(1.0, 0.0), 180);
    assert_eq!(cell(&play, 35, 12), MapCell::Floor);
    assert_eq!(cell(&play, 35, 5), MapCell::Unseen);
}

#[test]
fn a_new_room_is_worth_saving_and_an_old_one_is_not() {
    let mut play = in_first_room("");
    play.events.clear();
    play.hold(walk(1.0, 0.0), 180);
    play.hold(walk(-1.0, 0.0), 180);
    assert_eq!(play.count_events(|event| *event == Event::Save), 1);
}

#[test]
fn a_scene_is_mapped_only_if_it_has_rooms_or_asks() {
    for (lines, is_mapped) in [("", false), ("mapped", true), ("rooms width=20 height=10; mapped #false", false)] {
        let mut play = Play::room(lines, "", "");
        play.wait(1);
        assert_eq!(!play.world.progress().seen.is_empty(), is_mapped, "{lines}");
    }
}

#[test]
fn with_no_rooms_the_map_has_what_was_on_the_screen() {
    let mut play = Play::room("mapped", "", "");
    play.wait(1);
    assert_eq!(cell(&play, 25, 10), MapCell::Floor);
    assert_eq!(cell(&play, 28, 10), MapCell::Unseen);
}

#[test]
fn in_fog_the_map_has_only_what_the_hero_revealed() {
    let mut play = Play::room("mapped; fog", "reveal 3", "");
    play.wait(1);
    assert_eq!(cell(&play, 11, 10), MapCell::Floor);
    assert_eq!(cell(&play, 15, 10), MapCell::Unseen);
}

#[test]
fn the_map_survives_a_save_and_the_renaming_of_its_scene() {
    let mut play = in_first_room("");
    play.hold(walk(1.0, 0.0), 180);
    let progress = play.saved_progress();
    let quest = edited(
        &play.quest,
        r#"start="room""#,
        r#"start="hall"; renamed "scene" "room" "hall"; scene "hall" extends="room""#,
    );
    let resumed = Play::new(quest, &Start::game(progress, 0));
    assert_eq!(resumed.scene_name(), "hall");
    assert_eq!(cell(&resumed, 35, 12), MapCell::Floor);
}

#[test]
fn doors_and_pins_show_once_seen_unless_a_pin_is_known() {
    let play = in_first_room(
        r#"marker "near" 2 12; marker "far" 35 5; door "near" to="room"; door "far" to="room"
           place "post" 5 15 { pin "dot"; }; place "post" 25 5 { pin "dot"; }; place "post" 26 5 { pin "dot" known=#true; }
           place "post" 6 15 { pin "dot" if="n > 0"; }"#,
    );
    let map = map_of(&play);
    assert_eq!(map.doors.len(), 1);
    assert_eq!(map.pins.iter().map(|pin| pin.position.x).collect::<Vec<_>>(), [5.0, 26.0]);
}

#[test]
fn a_new_maze_is_not_drawn_with_the_old_ones_paths() {
    let top = r#"scene "maze" { tiles "plain"; maze 20 20; mapped; marker "a" 1.5 1.5; marker "b" 58.5 58.5
        hero "me" at="a"; after "1s" if="x(hero) < 9" { go "maze" at="b"; }; }"#;
    let mut play = Play::scene(room_quest("", "", top), "maze", 0);
    play.wait(30);
    assert_eq!(cell(&play, 1, 1), MapCell::Floor);
    play.wait(90);
    assert_eq!(cell(&play, 1, 1), MapCell::Unseen);
}
