//! Playing by touch alone, with nothing written for it.

use crate::harness::prelude::*;
use eframe::egui::{Modifiers, PointerButton, Pos2, TouchPhase};
use wickmoor_game::Device;

const UNDER_LEFT_THUMB: Pos2 = pos2(150.0, 280.0);
const VILLAGER: &str = r#"
    actor "villager" { sprite "disc"; body "fixed"; talk "chat"; }
    dialogue "chat" { say "One"; say "Two"; say "Three"; }"#;

fn on_phone(quest: SmallQuest) -> Window {
    let launch = Launch { scene: Some(FIELD.to_owned()), ..launch(&quest.compile(), &memory_home()) };
    let mut window = Window::by_touch(launch, PHONE);
    window.run_frames(20);
    window
}

#[test]
fn the_stick_is_wherever_the_left_thumb_lands_and_stops_when_it_lifts() {
    let mut window = on_phone(SmallQuest::default());
    let start = window.hero().position();
    window.drag(1, UNDER_LEFT_THUMB, vec2(60.0, 6.0));
    window.run_frames(15);
    window.touch(1, TouchPhase::End, UNDER_LEFT_THUMB);
    window.run_frames(5);
    let stopped = window.hero().position();
    assert!(stopped.x > start.x + 1.0);
    assert_eq!(stopped.y, start.y, "a thumb that is nearly straight walks straight");
    window.run_frames(10);
    assert_eq!(window.hero().position(), stopped);
}

#[test]
fn a_second_finger_casts_while_the_first_walks() {
    let mut window = on_phone(SmallQuest::default());
    window.drag(1, UNDER_LEFT_THUMB, vec2(0.0, -60.0));
    window.tap_on(&["2"]);
    assert!(window.hero().light < 7.0);
    let before = window.hero().position();
    window.run_frames(5);
    assert!(window.hero().position().y < before.y);
}

#[test]
fn there_are_buttons_for_just_what_the_hero_can_do() {
    let top = format!(
        r#"{VILLAGER}
        flag "taught"
        ability "later" {{ needs "taught"; }}
        actor "pupil" extends="walker" {{ hotbar "poke" "later" shown=#false; dodge "glow"; }}"#
    );
    let scene = r#"place "villager" 17 8; after "2s" { set "taught"; }"#;
    let mut window = on_phone(SmallQuest { hero: "pupil", scene, top: &top, ..SmallQuest::default() });
    assert_eq!(window.target_labels(), ["Pause", "Action", "Dodge"]);
    window.drag(1, UNDER_LEFT_THUMB, vec2(60.0, 0.0));
    window.run_frames(45);
    assert_eq!(window.target_labels(), ["Pause", "Action", "Use", "Dodge", "2"]);
}

#[test]
fn a_drag_from_a_button_aims_and_letting_go_casts() {
    let top = r#"ability "lob" extends="mortar" { repeats #false; }; actor "gunner" extends="walker" { hotbar "poke" "lob"; }"#;
    let mut window = on_phone(SmallQuest { hero: "gunner", top, ..SmallQuest::default() });
    let button = window.target("2").unwrap();
    window.drag(1, button, vec2(-48.0, 0.0));
    assert!(window.stage().zones.is_empty());
    window.touch(1, TouchPhase::End, button + vec2(-48.0, 0.0));
    let landing = window.stage().zones[0].position - window.hero().position();
    assert!(landing.distance(glam::vec2(-4.0, 0.0)) < 0.1, "{landing}");
}

#[test]
fn where_holding_repeats_a_finger_that_has_yet_to_aim_casts_nothing() {
    let top =
        r#"ability "lob" extends="mortar" { repeats #false; }; actor "gunner" extends="walker" { hotbar "lob"; }"#;
    let quest = SmallQuest { hero: "gunner", top, ..SmallQuest::default() }.compile();
    let home = memory_home_with_settings(r#"{"hold_to_repeat": true}"#);
    let mut window = Window::by_touch(Launch { scene: Some(FIELD.to_owned()), ..launch(&quest, &home) }, PHONE);
    window.run_frames(20);
    window.touch(1, TouchPhase::Start, window.target("Action").unwrap());
    window.run_frames(5);
    assert!(window.stage().zones.is_empty());
}

#[test]
fn a_tap_on_a_villager_walks_up_and_talks_and_each_tap_is_one_line() {
    let mut window = on_phone(SmallQuest { scene: r#"place "villager" 8 6"#, top: VILLAGER, ..SmallQuest::default() });
    window.tap_at(window.place_of(window.actor("villager").position()));
    window.run_frames(70);
    window.assert_shows("One");

    // A desktop reports the finger, and then a mouse that it has made of it.
    for (phase, pressed) in [(TouchPhase::Start, true), (TouchPhase::End, false)] {
        let pos = pos2(400.0, 100.0);
        window.send_touch(0, phase, pos);
        window.send(Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE });
        window.run_frames(3);
    }
    window.assert_shows("Two");
}

#[test]
fn a_hero_that_is_the_pointer_follows_a_drag_and_strikes_what_is_tapped() {
    let mut window = on_phone(SmallQuest { hero: "hand", scene: r#"place "dummy" 5 4"#, ..SmallQuest::default() });
    let dummy = window.place_of(window.actor("dummy").position());
    window.swipe(dummy + vec2(100.0, 0.0), vec2(-100.0, 0.0));
    assert!(window.hero().position().distance(window.actor("dummy").position()) < 0.1);
    assert_eq!(window.actor("dummy").health, 100.0);
    window.swipe(dummy, vec2(200.0, 0.0));
    window.tap_at(dummy);
    window.run_frames(5);
    assert_eq!(window.actor("dummy").health, 99.0);
}

#[test]
fn in_turns_a_swipe_is_one_step_and_a_finger_that_stays_walks_on() {
    let mut window = on_phone(SmallQuest { scene: "turns", ..SmallQuest::default() });
    let start = window.hero().position();
    for (by, steps) in [(vec2(70.0, 15.0), glam::vec2(1.0, 0.0)), (vec2(-50.0, -45.0), glam::vec2(0.0, -1.0))] {
        window.drag(0, pos2(500.0, 200.0), by);
        window.run_frames(12);
        window.touch(0, TouchPhase::End, pos2(500.0, 200.0) + by);
        window.run_frames(10);
        assert_eq!(window.hero().position(), start + steps);
    }
    window.drag(0, pos2(500.0, 200.0), vec2(-60.0, 0.0));
    window.run_frames(45);
    assert!(window.hero().position().x < start.x - 2.0);
}

#[test]
fn a_pause_lets_go_of_every_finger() {
    let mut window = on_phone(SmallQuest::default());
    window.drag(1, UNDER_LEFT_THUMB, vec2(60.0, 0.0));
    window.tap_on(&["Pause"]);
    assert_eq!(window.screen(), Screen::Paused);
    window.tap_on(&["Resume"]);
    window.run_frames(5);
    let resumed = window.hero().position();
    window.run_frames(10);
    assert_eq!(window.hero().position(), resumed);
}

#[test]
fn a_drag_scrolls_a_menu_and_chooses_nothing() {
    let mut window = on_phone(SmallQuest::default());
    window.tap_on(&["Pause", "Options", "Controls"]);
    assert_eq!(window.target("Back"), None);
    for _ in 0..6 {
        window.swipe(pos2(420.0, 300.0), vec2(0.0, -200.0));
    }
    assert!(window.target_labels().ends_with(&["Restore all defaults", "Back"]));
}

#[test]
fn prompts_name_the_device_that_was_last_used() {
    let scene = r#"objective "[move], [action], [talk], [cast-2]""#;
    let mut window = on_phone(SmallQuest { scene, ..SmallQuest::default() });
    window.assert_shows("Left thumb, Action, Use, 2");
    window.tap(&[Key::W]);
    assert_eq!(window.game().device(), Device::Keyboard);
    window.assert_shows("WASD or arrows");
    assert!(window.target_labels().is_empty());
    window.tap_at(pos2(400.0, 100.0));
    window.assert_shows("Left thumb");
}

#[test]
fn a_name_can_be_tapped_in_on_keys_that_a_finger_can_hit() {
    let scene = r#"after "0.1s" { ask "Name?" into="name"; }"#;
    let mut window = on_phone(SmallQuest { scene, top: r#"text "name""#, ..SmallQuest::default() });
    window.keep_picture("touch-ask");
    assert!(window.harness.state().targets().iter().all(|(_, area)| area.width() >= 44.0));
    window.tap_on(&["B", "o", "Done"]);
    assert_eq!(window.world().progress().texts["name"], "Bo");
}

#[test]
fn a_thumb_that_was_put_down_during_a_dialogue_walks_once_that_is_over() {
    let mut window = on_phone(SmallQuest { scene: r#"after "0.1s" { say "Go"; }"#, ..SmallQuest::default() });
    let start = window.hero().position();
    window.touch(1, TouchPhase::Start, UNDER_LEFT_THUMB);
    window.tap_at(pos2(600.0, 100.0));
    for across in [5.0, 50.0] {
        window.touch(1, TouchPhase::Move, UNDER_LEFT_THUMB + vec2(across, 0.0));
    }
    window.run_frames(10);
    assert!(window.hero().position().x > start.x);
}
