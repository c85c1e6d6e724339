//! Saves and settings that were written in a released format. The files in `tests/frozen` are never written again.

use crate::harness::prelude::*;
use wickmoor_game::Home;
use wickmoor_quest::tables::Medal;
use wickmoor_sim::save::VERSION;

/// Where the game that wrote the frozen saves kept them.
pub(crate) const FROZEN_SAVES_FOLDER: &str = "saves/wickmoor-1c31c977";
/// A game in format 1, with a bronze medal in "archery".
pub(crate) const FORMAT_1_SAVE: &str = include_str!("../frozen/save-1.json");
const FORMAT_1_NEW_GAME: &str = include_str!("../frozen/save-1-new-game.json");
const FORMAT_1_SETTINGS: &str = include_str!("../frozen/settings-1.json");

/// A game of a quest that has the saves' name, their scene and one of their flags.
fn on_main_menu(home: &Home) -> Window {
    let quest = SmallQuest {
        fields: r#"saves="Wickmoor""#,
        scene_name: "village",
        top: r#"flag "has-wisp""#,
        ..SmallQuest::default()
    };
    Window::on_main_menu(&quest.compile(), home)
}

fn slot_path(name: &str) -> String {
    format!("{FROZEN_SAVES_FOLDER}/{name}")
}

#[test]
fn a_format_1_save_opens() {
    let home = memory_home();
    home.write(slot_path("slot-2.json"), FORMAT_1_SAVE);
    let mut window = on_main_menu(&home);
    window.click(&["Continue"]);
    let record = &window.world().progress().trials["archery"];
    assert_eq!(record.best, Some(293.0));
    assert_eq!(record.medal, Some(Medal::Bronze));
    assert_eq!(window.variable("has-wisp"), Some(1.0));
}

#[test]
fn a_format_1_save_is_not_taken_for_a_strangers_when_it_is_saved_again() {
    let home = memory_home();
    home.write(slot_path("slot-2.json"), FORMAT_1_SAVE);
    let mut window = on_main_menu(&home);
    window.click(&["Continue"]);
    window.tap(&[Key::Escape]);
    window.assert_does_not_show("Something else changed the save");
    let saved: serde_json::Value = serde_json::from_str(&home.read(slot_path("slot-2.json"))).unwrap();
    assert_eq!(saved["version"], VERSION);
}

#[test]
fn format_1_settings_hold() {
    let mut window = on_main_menu(&memory_home_with_settings(FORMAT_1_SETTINGS));
    window.click(&["Options", "Sound"]);
    window.assert_shows("◂ 4 ▸");
}

#[test]
fn the_last_slot_that_format_1_kept_among_the_settings_is_offered_first() {
    let home = memory_home_with_settings(FORMAT_1_SETTINGS);
    home.write(slot_path("slot-1.json"), FORMAT_1_SAVE);
    home.write(slot_path("slot-2.json"), FORMAT_1_NEW_GAME);
    let mut window = on_main_menu(&home);
    window.click(&["Continue"]);
    window.tap(&[Key::Enter]);
    assert!(is_welcomed(&window));
    assert!(window.world().progress().trials.is_empty());
}
