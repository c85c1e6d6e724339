//! When a door is taken, and what comes through it.

use crate::harness::*;

const YARD: &str = r#"scene "yard" extends="bare" { hero "me" at="start"; }"#;

#[test]
fn a_door_of_any_shape_is_taken_at_any_speed() {
    for door in ["14 10", "14 1 width=0.01 height=18", "14 9 width=2 height=2", "29.9 1 width=0.1 height=18"] {
        for speed in [2, 200] {
            let scene = format!("marker \"out\" {door}; door \"out\" to=\"yard\"");
            let mut play = Play::room(&scene, &format!("speed {speed}"), YARD);
            while play.scene_name() == "room" {
                assert!(play.world.ticks() < 900, "{door} at {speed}");
                play.step(walk(1.0, 0.0));
            }
        }
    }
}

#[test]
fn a_door_along_the_edge_of_the_map_is_taken() {
    for door in ["13.9 0 width=0.1 height=14", "14 0 width=3 height=14"] {
        let field = format!(
            r#"scene "field" {{ tiles "plain"; map "open.txt"; marker "start" 10 10; hero "me" at="start"
               marker "edge" {door}; door "edge" to="yard"; }}; {YARD}"#
        );
        let mut play = Play::room(r#"enter { go "field"; }"#, "", &field);
        play.hold(walk(1.0, 0.0), 150);
        assert_eq!(play.scene_name(), "yard", "{door}");
    }
}

#[test]
fn a_hero_who_arrives_on_a_door_must_step_off_it_first() {
    let stairs = r#"marker "stairs" 12 9 width=1 height=2"#;
    let cellar = format!(
        r#"scene "cellar" extends="bare" {{ hero "me" at="start"; {stairs}; door "stairs" to="room" at="stairs"; }}"#
    );
    let mut play = Play::room(&format!(r#"{stairs}; door "stairs" to="cellar" at="stairs""#), "", &cellar);
    play.hold(walk(1.0, 0.0), 30);
    play.wait(300);
    assert_eq!(play.scene_name(), "cellar");
    assert_eq!(play.count_events(|event| *event == Event::Arrived), 2);
    play.hold(walk(1.0, 0.0), 20);
    play.hold(walk(-1.0, 0.0), 20);
    play.wait(60);
    assert_eq!(play.scene_name(), "room");
}

#[test]
fn health_and_light_come_along_with_the_same_hero_only() {
    let scene = r#"after 0.1 { damage 70 who="hero"; }; after 0.5 { go "yard"; }"#;
    let hero = r#"light 50; hotbar "spend""#;
    for (next, health, light) in [("me", 30.0, 20.0), ("twin", 100.0, 50.0)] {
        let top = format!(
            r#"ability "spend" {{ cost 30; }}; actor "twin" extends="me"
               scene "yard" extends="bare" {{ hero "{next}" at="start"; }}"#
        );
        let mut play = Play::room(scene, hero, &top);
        play.press(Button::Slot(0));
        play.until(90, |play| play.scene_name() == "yard");
        assert_eq!(play.hero().health, health, "{next}");
        assert_eq!(play.hero().light, light, "{next}");
    }
}

#[test]
fn a_scene_can_still_heal_whoever_arrives() {
    let yard = r#"scene "yard" extends="bare" { hero "me" at="start"; enter { revive; }; }"#;
    let mut play = Play::room(r#"after 0.1 { damage 70 who="hero"; go "yard"; }"#, "", yard);
    play.until(90, |play| play.scene_name() == "yard");
    assert_eq!(play.hero().health, 100.0);
}

#[test]
fn summons_come_along_with_the_same_hero_only_and_keep_the_time_they_had_left() {
    for (next_hero, pets) in [("me", 1), ("twin", 0)] {
        let top = format!(
            r#"actor "pet"; ability "call" {{ summon "pet" lasts="2s"; }}; actor "twin" extends="me"
               scene "yard" extends="bare" {{ hero "{next_hero}" at="start"; }}"#
        );
        let mut play = Play::room(r#"after "1s" { go "yard"; }"#, r#"hotbar "call""#, &top);
        play.press(Button::Action);
        play.until(90, |play| play.scene_name() == "yard");
        play.wait(60);
        assert_eq!(play.living("pet").len(), pets, "{next_hero}");
        play.wait(1);
        assert!(play.living("pet").is_empty());
    }
}
