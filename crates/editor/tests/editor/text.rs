//! The Text tab, and the list of problems.

use crate::fixtures::{MONSTERS, QuestOnDisk, starter_text};
use crate::harness::{Window, assert_contains};
use eframe::egui::Key;

#[test]
fn the_text_tab_opens_on_what_was_chosen_finds_and_keeps_the_indent() {
    let quest = QuestOnDisk::starter();
    let mut window = Window::open(&quest);
    window.click("Behaviour");
    window.click("Text");
    window.control(Key::F);
    window.type_text("HEALTH");
    for key in [Key::Enter, Key::End, Key::Enter] {
        window.tap(key);
    }
    window.type_text("// mine");
    let (before, _) = window.text(MONSTERS).split_once("\n    // mine\n").unwrap();
    assert_contains(before.lines().last().unwrap(), "health");
}

#[test]
fn a_quest_with_errors_opens_on_the_fault() {
    let quest = QuestOnDisk::starter();
    quest.edit(MONSTERS, r#"goto="phase-2""#, r#"goto="phse-2""#);
    let mut window = Window::open(&quest);
    window.frames(2);
    assert!(window.shows("did you mean `phase-2`"));
    window.type_text(r#"goto="phase-2""#);
    assert!(window.shows("No problems"), "the fault was selected");
    assert_eq!(window.text(MONSTERS), starter_text(MONSTERS));
}

#[test]
fn a_fix_is_applied_from_the_list_of_problems_as_one_step() {
    let quest = QuestOnDisk::starter();
    quest.edit(MONSTERS, r#"goto="phase-2""#, r#"goto="phse-2""#);
    let mut window = Window::open(&quest);
    window.click_containing("Fix: ");
    assert!(window.shows("No problems"));
    assert_eq!(window.text(MONSTERS), starter_text(MONSTERS));
    window.control(Key::Z);
    assert_eq!(window.text(MONSTERS), quest.read(MONSTERS));
}

#[test]
fn a_problem_with_no_fix_offers_none() {
    let quest = QuestOnDisk::starter();
    quest.edit(MONSTERS, r#"goto="phase-2""#, r#"goto="nothing-like-any-state""#);
    let window = Window::open(&quest);
    assert!(window.shows("nothing-like-any-state"));
    assert!(!window.shows("Fix: "));
}
