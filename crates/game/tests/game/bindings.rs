//! Giving actions other keys.

use crate::harness::prelude::*;
use wickmoor_game::Home;

/// A game that is paused, on the page of the second ability's controls.
fn on_binding_page(home: &Home) -> Window {
    let mut window = Window::in_scene(&empty_quest(), FIELD, home);
    window.tap(&[Key::Escape]);
    window.click(&["Options", "Controls", "Ability 2"]);
    window
}

#[test]
fn a_clash_is_shown_until_it_is_mended() {
    let mut window = on_binding_page(&memory_home());
    window.click(&["Key"]);
    window.tap(&[Key::E]);
    window.assert_shows("E (clashes with Talk)");
    window.click(&["Key"]);
    window.tap(&[Key::F]);
    window.assert_does_not_show("clashes");
}

#[test]
fn escape_leaves_a_slot_as_it_is_and_its_own_key_clears_it() {
    let mut window = on_binding_page(&memory_home());
    window.click(&["Other key"]);
    window.tap(&[Key::Escape]);
    assert_eq!(window.count_of("None"), 1);
    window.click(&["Key"]);
    window.tap(&[Key::Num2]);
    assert_eq!(window.count_of("None"), 2);
}

#[test]
fn a_new_key_is_stored_and_takes_the_old_ones_place() {
    let home = memory_home();
    let mut window = on_binding_page(&home);
    window.click(&["Key"]);
    window.tap(&[Key::F]);
    assert_eq!(home.settings()["controls"], serde_json::json!({ "cast-2": ["F", "", "RB"] }));

    let mut window = Window::in_scene(&empty_quest(), FIELD, &home);
    assert_eq!(window.count_of("F"), 1, "the hotbar names the key");
    let full_light = window.hero().light;
    window.tap(&[Key::Num2]);
    assert_eq!(window.hero().light, full_light);
    window.tap(&[Key::F]);
    window.run_frames(10);
    assert!(window.hero().light < full_light);
}

#[test]
fn the_default_key_can_be_restored() {
    let home = memory_home_with_settings(r#"{"controls": {"cast-2": ["F", "", "RB"], "retry": ["T", "", ""]}}"#);
    let mut window = on_binding_page(&home);
    window.click(&["Restore default"]);
    assert_eq!(window.count_of("2"), 1);
    assert_eq!(home.settings()["controls"], serde_json::json!({ "retry": ["T", "", ""] }));
}

#[test]
fn no_binding_shuts_the_player_out_of_the_menus() {
    let nothing = ["", "no such key", ""];
    let settings = serde_json::json!({ "controls": {
        "up": nothing, "down": nothing, "talk": nothing, "action": nothing, "pause": nothing,
        "back": ["Enter", "Down", "A"],
    }});
    let mut window = Window::in_scene(&trial_quest(""), FIELD, &memory_home_with_settings(&settings.to_string()));
    window.tap(&[Key::Enter]);
    assert!(!window.world().has_panel());
    window.tap(&[Key::Escape, Key::ArrowUp, Key::ArrowUp, Key::ArrowUp, Key::Enter]);
    window.assert_shows("Assists");
}
