//! How input becomes the intent of actors.

use crate::harness::*;

const COUNTED_ABILITIES: &str = r#"ability "one" { cooldown "0.5s"; on-cast { set "n" "n + 1"; }; }
    ability "ten" { cooldown "0.5s"; on-cast { set "n" "n + 10"; }; }
    ability "hundred" { cost 30; on-cast { set "n" "n + 100"; }; }
    ability "locked" { needs "false"; on-cast { set "n" -1; }; }"#;

fn caster(scene: &str, top: &str) -> Play {
    Play::room(scene, r#"light 40; hotbar "one" "ten" "hundred" "locked""#, &format!("{COUNTED_ABILITIES}\n{top}"))
}

#[test]
fn the_player_names_the_hero_and_input_sets_its_intent() {
    let mut play = Play::room(r#"place "post" 15 5"#, "", "");
    play.step(walk(0.0, 1.0).aiming(vec2(3.0, 4.0)));
    let actor = play.stage().actor(play.world.player().actor).unwrap();
    assert_eq!(play.tables()[actor.kind].name, "me");
    assert_eq!(actor.intent.walk, Vec2::Y);
    assert_eq!(actor.intent.aim, Some(vec2(3.0, 4.0)));
    assert_eq!(play.first("post").intent.walk, Vec2::ZERO);
}

#[test]
fn any_actor_that_steers_follows_the_players_walk() {
    let mut play = Play::room(r#"place "walker" 10 5"#, "", "");
    play.hold(walk(1.0, 0.0), 60);
    assert_near(play.living("walker")[1].position().x, 15.0, 0.01);
}

#[test]
fn a_pointer_jumps_when_the_mouse_moves_and_is_otherwise_moved_by_keys() {
    let mut play = Play::room("", r#"body "floats"; move "pointer""#, "");
    play.step(idle().aiming(vec2(35.0, 5.0)));
    assert_eq!(play.hero().position(), vec2(35.0, 5.0));
    play.hold(walk(0.0, 1.0).aiming(vec2(35.0, 5.0)), 60);
    assert_near(play.hero().position().y, 10.0, 0.01);
}

#[test]
fn an_early_press_is_kept_for_six_ticks() {
    for (ticks_early, casts) in [(6, 2.0), (7, 1.0)] {
        let mut play = caster("", "");
        play.press(Button::Action);
        play.wait(29 - ticks_early);
        play.press(Button::Action);
        play.wait(30);
        assert_eq!(play.variable("n"), casts);
    }
}

#[test]
fn an_ability_needs_its_condition_its_light_and_its_cooldown() {
    let mut play = caster("", "");
    for slot in [3, 2, 2, 1, 1] {
        play.press(Button::Slot(slot));
        play.wait(8);
    }
    assert_eq!(play.variable("n"), 110.0);
    assert_eq!(play.hero().light, 10.0);
}

#[test]
fn the_second_button_casts_the_ability_last_used() {
    let mut play = caster("", "");
    play.press(Button::Second);
    assert_eq!(play.variable("n"), 10.0);
    play.press(Button::Slot(2));
    play.wait(40);
    play.press(Button::Second);
    assert_eq!(play.variable("n"), 110.0, "it cannot afford the last one again");
}

#[test]
fn the_first_ability_repeats_between_casts_of_another_that_is_held() {
    let mut play = caster("", "");
    play.hold(idle().holding(Button::Action).holding(Button::Slot(1)), 40);
    assert_eq!(play.variable("n"), 22.0);
}

#[test]
fn a_button_that_closes_a_panel_does_not_spill_into_play() {
    let mut play = caster(r#"enter { dialogue "hello"; }"#, r#"dialogue "hello" { say "Hello."; }"#);
    let held = idle().holding(Button::Action);
    play.step(held.pressing(Button::Action));
    play.hold(held, 20);
    assert_eq!(play.variable("n"), 0.0);
    play.wait(1);
    play.step(held);
    assert_eq!(play.variable("n"), 1.0);
}
