//! Where the ground meets memory, checkpoints, handling, scripts and edits.

use crate::harness::*;

#[test]
fn a_belt_or_ice_takes_its_rider_over_the_brink() {
    for row in ["@>>O", "@**O"] {
        let mut play = Play::den(&[row], "", "");
        play.hold(walk(1.0, 0.0), 10);
        play.until(200, |play| play.stage().is_tumbling(play.hero().id));
    }
}

#[test]
fn a_thing_with_once_that_falls_is_back_unless_it_answers_the_fall() {
    for (answer, count_afterwards) in [("", 1), (r#"on "fell" { set "n" 1; }"#, 0)] {
        let scene = format!(r#"place "key" 2.5 0.5 {{ once; {answer} }}"#);
        let mut play = Play::den(&["@.>O"], &scene, r#"actor "key" { body "loose"; }"#);
        play.until(200, |play| play.living("key").is_empty());
        assert_eq!(play.resumed().living("key").len(), count_afterwards, "{answer}");
    }
}

#[test]
fn a_pit_does_not_return_the_hero_under_someone_who_would_shove_it_back_in() {
    let scene = r#"on "fell" { spawn "post" at="point(1.3, 0.5)"; }"#;
    let mut play = Play::den(&["@.O"], scene, "");
    play.tumble_towards(1.0, 0.0);
    play.wait(200);
    assert_eq!(play.hero_cell(), ivec2(0, 0));
    assert_eq!(play.hero().health, 90.0);
}

#[test]
fn nothing_is_used_in_the_middle_of_a_fall() {
    let mut play = Play::den(&["@.O."], r#"place "post" 3.5 0.5 { on "use" { set "n" 1; }; }"#, "");
    while !play.stage().is_tumbling(play.hero().id) {
        play.step(walk(1.0, 0.0));
    }
    play.wait(20);
    play.press(Button::Talk);
    assert_eq!(play.variable("n"), 0.0);
}

#[test]
fn a_hero_comes_back_from_a_pit_whose_scene_is_renamed_during_the_fade() {
    let mut play = Play::den(&["@v"], "", "");
    play.wait(60);
    while play.stage().darkness() == 0.0 {
        play.step(walk(1.0, 0.0));
    }
    play.edit("cellar", "crypt");
    play.until(60, |play| !play.stage().is_tumbling(play.hero().id));
    assert_eq!(play.hero_cell(), ivec2(0, 0));
}

#[test]
fn a_checkpoint_in_the_middle_of_a_fall_is_at_the_last_footing() {
    let mut play = Play::den(&["@..O."], r#"on "fell" { checkpoint; }"#, "");
    play.tumble_towards(1.0, 0.0);
    assert_eq!(play.resumed().hero_cell(), ivec2(2, 0));
}

#[test]
fn a_checkpoint_on_a_bridge_that_was_not_saved_gives_way_to_the_start() {
    let scene = r#"place "post" 3.5 0.5 { after 0.1 { set-tile "bridge"; checkpoint; }; }"#;
    let mut play = Play::den(&["@..O."], scene, "");
    play.wait(10);
    assert_eq!(play.resumed().hero_cell(), ivec2(0, 0));
}

#[test]
fn a_checkpoint_on_a_later_floor_is_not_taken_for_a_place_on_the_first() {
    let mut source = source_with(
        r#"quest "Test" start="tower"
           tileset "steps" { tile 0 "wall" solid="wall"; tile 1 "floor"; tile 2 "in" role="entrance"; tile 3 "out" role="exit"; }
           scene "tower" { tiles "steps"; floor "top.txt"; floor "below.txt"; hero "walker"; after 0.1 { checkpoint; }; }"#,
    );
    source.insert("top.txt", b"2 3 0 1\n");
    source.insert("below.txt", b"3 1 1 2\n");
    let mut play = Play::scene(compile(source), "tower", 0);
    play.world.place_hero(&play.quest, 1, None);
    play.wait(10);
    assert_eq!(play.resumed().hero_cell(), ivec2(0, 0));
}

#[test]
fn a_solid_tile_waits_for_a_block_to_be_pushed_off_it() {
    let mut play =
        Play::den(&["@...."], r#"place "crate" 1 0; after 0.1 { set-tile "wall" at="point(1.5, 0.5)"; }"#, "");
    play.wait(10);
    play.hold(walk(1.0, 0.0), 200);
    assert_eq!(play.hero_cell(), ivec2(3, 0));
    assert!(!play.stage().walls.is_open(ivec2(1, 0)));
}

#[test]
fn a_block_is_not_teleported_into_a_wall() {
    let scene = r#"place "crate" 1 0 { after 0.1 { teleport "point(4.5, 0.5)"; }; }"#;
    let mut play = Play::den(&["@...##"], scene, "");
    play.wait(10);
    assert_eq!(play.first("crate").position(), vec2(3.5, 0.5));
}

#[test]
fn a_cinema_does_not_hang_on_a_walk_that_goes_in_circles() {
    let cinema = r#"enter { script cinema=#true { walk "point(5.5, 0.5)" speed=2; set "n" 1; }; }"#;
    let sends_back = r#"every 0.1 if="x(hero) > 3" { teleport "start"; }"#;
    let mut play = Play::den(&["@....."], &format!("{cinema}; {sends_back}"), "");
    play.until(70 * 60, |play| play.variable("n") == 1.0);
}

#[test]
fn a_walk_ends_when_a_belt_tips_the_hero_into_a_pit() {
    let cinema = r#"enter { script cinema=#true { walk "point(0.5, 4.5)" speed=1; set "n" 1; }; }"#;
    let mut play = Play::den(&["@#", ">O", ">O", ">O", ".#"], cinema, "");
    play.until(3 * 60, |play| play.variable("n") == 1.0);
}
