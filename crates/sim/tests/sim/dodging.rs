//! The ability that has a button of its own.

use crate::harness::*;

const ABILITIES: &str = r#"
    ability "roll" { cooldown "1s"; dash 3 speed=12; on-cast { set "n" "n + 1"; }; }
    ability "swing" { recovery "0.1s"; }"#;

fn room(scene: &str) -> Play {
    Play::room(scene, r#"hotbar "swing"; dodge "roll""#, ABILITIES)
}

#[test]
fn a_dodge_goes_the_way_that_the_hero_walks_whatever_is_aimed_at() {
    let mut play = room(r#"place "post" 7 10"#);
    play.step(walk(0.0, 1.0).aiming(vec2(2.0, 2.0)).pressing(Button::Dodge));
    play.wait(30);
    assert_near(play.hero().position().distance(vec2(10.0, 13.0)), 0.0, 0.15);
}

#[test]
fn a_hero_who_stands_still_dodges_the_way_that_it_faces() {
    let mut play = room(r#"place "post" 7 10"#);
    play.press(Button::Dodge);
    play.wait(30);
    assert_near(play.hero().position().distance(vec2(13.0, 10.0)), 0.0, 0.01);
}

#[test]
fn a_dodge_waits_for_its_cooldown_which_the_hud_shows() {
    let mut play = room("");
    play.press(Button::Dodge);
    play.wait(29);
    assert_near(play.world.hud(play.tables()).dodge.unwrap().cooldown_left, 0.5, 0.05);
    play.press(Button::Dodge);
    play.wait(60);
    assert_eq!(play.variable("n"), 1.0);
}

#[test]
fn a_press_just_before_a_cast_ends_still_counts() {
    let mut play = room("");
    play.press(Button::Action);
    play.press(Button::Dodge);
    play.wait(20);
    assert_eq!(play.variable("n"), 1.0);
}

#[test]
fn the_button_does_nothing_for_a_hero_with_no_dodge() {
    let mut play = Play::room("", "", ABILITIES);
    play.press(Button::Dodge);
    play.wait(20);
    assert_eq!(play.hero().position(), vec2(10.0, 10.0));
}

#[test]
fn in_turns_a_dodge_takes_the_turn() {
    let mut play = room("turns");
    play.press(Button::Dodge);
    play.wait(60);
    assert_eq!(play.variable("n"), 1.0);
    assert!(play.stage().time_ticks > 0);
}
