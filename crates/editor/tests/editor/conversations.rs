//! Dialogues as conversations, and the names that lead to them.

use crate::fixtures::{MONSTERS, QuestOnDisk};
use crate::harness::{Window, assert_contains, line_being_said};
use eframe::egui::Key;

const MAIN: &str = "quest.kdl";

fn previewed_line(window: &Window) -> Option<String> {
    line_being_said(window.harness.state().previewed_session()?)
}

#[test]
fn a_greeting_becomes_a_conversation_with_branches_and_a_live_preview() {
    let quest = QuestOnDisk::starter();
    let mut window = Window::open(&quest);
    window.place("villager", [8, 8]);
    window.type_text("Tea?");
    window.click("Make it a conversation…");
    window.wait_until(|window| previewed_line(window).as_deref() == Some("Tea?"));

    window.click("Add an answer to Tea?");
    window.type_text("Please.");
    window.tap(Key::Enter);
    window.click("Add a line to Please.");
    window.type_text("Mind, it is hot.");
    window.tap(Key::Enter);
    assert_contains(window.text(MAIN), "choice \"Please.\" {\n            say \"Mind, it is hot.\"");
    window.wait_until(|window| previewed_line(window).as_deref() == Some("Mind, it is hot."));

    window.click("Map");
    window.play_from(8, 9);
    window.walk(Key::ArrowUp, 2);
    window.tap(Key::E);
    assert_eq!(line_being_said(window.harness.state().session().unwrap()).as_deref(), Some("Tea?"));
}

#[test]
fn adding_talk_makes_its_dialogue() {
    let quest = QuestOnDisk::starter();
    let mut window = Window::open(&quest);
    window.click("Behaviour");
    window.click("Add to ogre");
    window.type_text("talk");
    window.click("talk");
    assert_contains(window.text(MONSTERS), "\ndialogue \"");
    window.assert_has_no_error();
}

#[test]
fn a_field_that_names_something_offers_a_new_one() {
    let quest = QuestOnDisk::starter();
    let mut window = Window::open(&quest);
    window.place("chest", [8, 7]);
    window.click("Choose place holds");
    window.click("New…");
    window.type_text("3 pearls");
    window.click("Add");
    assert!(window.shows("A name must begin with a letter"));
    window.overtype("Name of the item", "Black Pearl");
    window.click("Add");
    assert_contains(window.text(MAIN), "holds=\"black-pearl\"");
    assert_contains(window.text(MAIN), "item \"black-pearl\"");
    window.assert_has_no_error();
}

#[test]
fn renaming_works_while_there_is_an_error_elsewhere() {
    let quest = QuestOnDisk::starter();
    quest.edit(MAIN, "music \"ambush\"", "music \"no-such-tune\"");
    let mut window = Window::open(&quest);
    window.click("Behaviour");
    window.fill("actor name", "troll");
    assert_contains(window.text(MAIN), "on \"died\" from=\"troll\"");
}

#[test]
fn the_search_for_a_line_finds_choice() {
    let quest = QuestOnDisk::starter();
    let mut window = Window::open(&quest);
    window.click("Behaviour");
    window.click("New dialogue");
    window.type_text("hello");
    window.tap(Key::Enter);
    window.click("Add to hello");
    window.type_text("choice");
    window.click("choice");
    assert_contains(window.text(MONSTERS), "choice \"");
    window.assert_has_no_error();
}
