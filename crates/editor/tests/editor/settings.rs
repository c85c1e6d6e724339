//! Filling the settings of a placed actor in its form.

use crate::fixtures::{GAME, QuestOnDisk, TEMPLATES};
use crate::harness::{Window, assert_contains};
use eframe::egui::Key;
use wickmoor_analysis::{Completer, Outlines};
use wickmoor_quest::{Quest, Source};

const LEVER: &str = r##"actor "a-lever" {
    setting "look" kind="sprite" default="hero" about="Its picture."
    setting "says" kind="text" about="What is written on it."
    setting "opens" kind="thing" optional=#true many=#true about="What it works."
    setting "stays" kind="switch" default=#true
    setting "pulls" kind="number" default=1
    setting "way" kind="choice" options="up down" default="up"
    setting "tint" kind="colour" default="#ffc857"
    sprite "look"
}"##;

/// The editor, with a lever just placed and selected.
fn with_lever(quest: &QuestOnDisk) -> Window {
    quest.write("lever.kdl", LEVER);
    let mut window = Window::open(quest);
    window.click("Place");
    window.click("a-lever");
    window.click_cell(10, 12);
    window.tap(Key::Enter);
    window
}

#[test]
fn a_needed_setting_gets_a_value_as_its_actor_is_placed() {
    let quest = QuestOnDisk::starter();
    let window = with_lever(&quest);
    assert_contains(window.text("quest.kdl"), "place \"a-lever\" 10.5 12.5 says=\"Some words\"\n");
}

#[test]
fn settings_are_typed_ticked_and_picked_and_what_is_inherited_is_left_out() {
    let quest = QuestOnDisk::starter();
    let mut window = with_lever(&quest);
    window.fill("place says", "Pull me");
    window.fill("place pulls", "3");
    window.click("place stays");
    window.click("Choose place way");
    window.click("down");
    assert_contains(window.text("quest.kdl"), "says=\"Pull me\" pulls=3 stays=#false way=\"down\"\n");

    window.click("place stays");
    assert_contains(window.text("quest.kdl"), "pulls=3 way=\"down\"\n");
}

#[test]
fn a_name_with_a_folder_in_it_is_completed_as_a_whole() {
    let quest = QuestOnDisk::starter();
    quest.write("pack.kdl", r#"sprite "pack/toad" file="spitter"; sprite "toadstool" file="spitter""#);
    let mut window = with_lever(&quest);
    for typed in ["pack/toad", "pack/to"] {
        window.fill("place look", typed);
        assert_contains(window.text("quest.kdl"), "look=\"pack/toad\"");
    }
}

#[test]
fn picking_a_thing_with_no_name_names_it_in_one_step() {
    let quest = QuestOnDisk::starter();
    let mut window = with_lever(&quest);
    let before = window.text("quest.kdl").to_owned();
    window.click("Choose place opens");
    window.click("ogre at 20.5, 9.5");
    assert_contains(window.text("quest.kdl"), "place \"ogre\" 20.5 9.5 name=\"ogre-2\"\n");
    assert_contains(window.text("quest.kdl"), "opens=\"ogre-2\"\n");

    window.control(Key::Z);
    assert_eq!(window.text("quest.kdl"), before);
}

#[test]
fn a_thing_is_renamed_wherever_it_is_meant() {
    let quest = QuestOnDisk::starter();
    let mut window = with_lever(&quest);
    window.click("Move");
    window.fill("place name", "handle");
    window.fill("place opens", "handle");
    window.fill("place name", "crank");
    assert_contains(window.text("quest.kdl"), "name=\"crank\" opens=\"crank\"\n");
}

#[test]
fn a_chest_of_the_library_is_placed_and_given_an_item() {
    let quest = QuestOnDisk::copy_of(&TEMPLATES[1].source);
    let mut window = Window::open(&quest);
    window.click("Place");
    window.overtype("Search things to place", "chest");
    window.click("chest");
    window.click_cell(12, 10);
    window.frames(2);
    window.click("Choose place holds");
    window.illustrate("settings");
    window.click("small-key");
    assert_contains(window.text("village.kdl"), "holds=\"small-key\"");
}

#[test]
fn every_part_can_be_placed_with_its_likely_settings() {
    let mut source = Source::clone(&TEMPLATES[1].source).borrowing_from(&GAME);
    let outlines = Outlines::of(&source);
    let quest = Quest::new(source.clone()).unwrap();
    let completer = Completer { outlines: &outlines, source: &source, tables: Some(quest.tables()) };
    let scene = outlines.named("scene", "village").unwrap();
    let mut lines = String::new();
    for actor in outlines.all_files().flat_map(|file| file.children_named("actor")) {
        if !actor.is_on("template") {
            lines +=
                &format!("place \"{}\" 5 5{}\n", outlines.full_name(actor), completer.likely_settings(scene, actor));
        }
    }
    source.insert("more.kdl", format!("scene \"fair\" extends=\"village\" {{\n{lines}}}").as_bytes());
    assert_eq!(Quest::check(source).report.errors, []);
}
