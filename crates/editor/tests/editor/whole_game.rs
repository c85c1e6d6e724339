//! A beginner's first game, from the welcome page to a zip, by clicks, drops and keys alone.

use crate::fixtures::{pixel_file, setup_in, write_stand_in_player};
use crate::harness::{Window, assert_contains, line_being_said};
use eframe::egui::Key;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;
use tempfile::TempDir;
use wickmoor_editor::Setup;
use wickmoor_quest::{Quest, Source};

const GREETING: &str = "Mind your keys.";
const STUCK: &str = "A player can get stuck";
const SAFE: &str = "Can be won, with no dead end";

#[test]
fn a_beginner_makes_a_game_is_told_of_a_dead_end_mends_it_and_shares_a_zip() {
    let folder = TempDir::new().unwrap();
    write_stand_in_player(folder.path());
    let setup = Setup { prover: Some(Arc::new(wickmoor_editor::prove)), ..setup_in(folder.path()) };
    let mut window = Window::new(setup, None);
    window.click("Adventure");
    window.click("New quest");

    window.drop_file(&pixel_file("art/hero.png"));
    window.overtype("Name of the picture", "knight");
    window.click("Import");
    assert!(window.shows("which hero now looks like"));

    add_a_cave_west_of_the_village(&mut window);
    add_a_villager_and_talk_to_her(&mut window);

    // The lock takes the one key that the dungeon needs.
    window.click("World");
    window.click("The scene village");
    window.place("locked-door", [1, 8]);
    window.wait_until(|window| window.shows(STUCK));
    assert!(window.shows("A dead end follows"));

    window.place("chest", [3, 10]);
    window.type_text("small-key");
    window.click("Done");
    window.wait_until(|window| window.shows(SAFE));

    window.click("Share…");
    window.click("Make a zip for itch.io");
    window.wait_until(|window| window.shows("On itch.io"));
    assert_is_the_game(&folder.path().join("my-quest.zip"));
}

fn add_a_cave_west_of_the_village(window: &mut Window) {
    window.click("World");
    window.click("Add a scene");
    window.click("Add");
    let village = window.rect("The scene village");
    let cave = window.rect("The scene cave: No door leads here");
    window.drag(village.left_center() + eframe::egui::vec2(12.0, 0.0), cave.center());
    assert!(!window.shows("No door leads here"));
    window.click("The scene cave");
}

fn add_a_villager_and_talk_to_her(window: &mut Window) {
    window.place("villager", [8, 7]);
    window.type_text(GREETING);
    window.click("Done");
    assert_contains(window.text("scenes/cave.kdl"), &format!("says=\"{GREETING}\""));

    window.play_from(8, 8);
    window.walk(Key::ArrowUp, 2);
    window.tap(Key::E);
    assert_eq!(line_being_said(window.harness.state().session().unwrap()).as_deref(), Some(GREETING));
    window.tap(Key::Escape);
}

/// The zip has a page at its top, and a pack that holds all that was made.
fn assert_is_the_game(zip: &Path) {
    let mut zip = zip::ZipArchive::new(File::open(zip).unwrap()).unwrap();
    assert_contains(&std::io::read_to_string(zip.by_name("index.html").unwrap()).unwrap(), "<title>my-quest");
    let mut pack = Vec::new();
    zip.by_name("quest.wick").unwrap().read_to_end(&mut pack).unwrap();
    let source = Source::from_pack(&pack).unwrap().borrowing_from(&crate::fixtures::GAME);
    assert!(source.picture_names().any(|name| name == "knight"));
    let quest = Quest::new(source).unwrap();
    let cave = quest.tables().scenes.iter().find(|scene| scene.name == "cave").unwrap();
    assert_eq!(cave.doors.len(), 1);
}
