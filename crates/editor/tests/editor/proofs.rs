//! What the prover finds, in the list of problems and on the timeline.

use crate::fixtures::{QuestOnDisk, TWO_DOORS, setup_in};
use crate::harness::{Window, assert_contains};
use eframe::egui::Key;
use std::sync::Arc;
use wickmoor_editor::Setup;
use wickmoor_sim::Outcome;

const MAIN: &str = "quest.kdl";
const CHEST: &str = r#"place "chest" 6 1 holds="small-key""#;
const DEAD_END: &str = "cellar: A dead end follows";
const SAFE: &str = "Can be won, with no dead end";

fn two_doors() -> QuestOnDisk {
    QuestOnDisk::copy_of(&TWO_DOORS)
}

fn add_a_key(quest: &QuestOnDisk) {
    quest.edit(MAIN, CHEST, &format!("{CHEST} count=2"));
}

fn open(quest: &QuestOnDisk) -> Window {
    let setup = Setup { prover: Some(Arc::new(wickmoor_editor::prove)), ..setup_in(quest.folder.path()) };
    Window::new(setup, Some(&quest.root()))
}

fn key_count(window: &Window) -> u32 {
    let tables = window.harness.state().session().unwrap().quest().tables();
    let (_, key) = tables.concrete_items().find(|(_, item)| item.name == "parts:small-key").unwrap();
    window.world().progress().owned(key)
}

fn watch_to_the_end(window: &mut Window) {
    window.click("Watch");
    window.wait_until(|window| window.shows("That was the last of the same inputs."));
}

#[test]
fn a_click_on_a_dead_end_pauses_at_its_fatal_step() {
    let quest = two_doors();
    let mut window = open(&quest);
    assert!(window.shows("A player can get stuck"));
    window.click_containing(DEAD_END);
    let fatal_tick = window.world().ticks();
    window.frames(5);
    assert_eq!(window.world().ticks(), fatal_tick);
    assert_eq!(key_count(&window), 1);

    watch_to_the_end(&mut window);
    assert_eq!(key_count(&window), 0);
    window.click_containing("2. ");
    assert_eq!(window.world().ticks(), fatal_tick);
    window.click_containing("1. ");
    assert!(window.world().ticks() < fatal_tick);
    assert_eq!(key_count(&window), 0);
}

#[test]
fn watching_the_win_writes_no_save_and_keeps_unsaved_edits() {
    let quest = two_doors();
    let mut window = open(&quest);
    window.click("Text");
    window.click_at(window.harness.ctx.content_rect().center());
    window.control(Key::A);
    let edited = format!("{}// Unsaved.\n", quest.read(MAIN));
    window.type_text(&edited);
    window.click_containing("A player can get stuck");
    window.click("Watch the win");
    assert_eq!(window.world().ticks(), 0);
    watch_to_the_end(&mut window);
    assert_eq!(window.world().outcome(), Outcome::Won);
    assert_eq!(window.text(MAIN), edited);
    assert!(!quest.read(MAIN).contains("Unsaved"));
    assert!(!quest.folder.path().join("home/saves").exists());
}

#[test]
fn mending_a_dead_end_takes_it_from_the_list_and_dates_its_story() {
    let quest = two_doors();
    let mut window = open(&quest);
    window.click_containing(DEAD_END);
    add_a_key(&quest);
    window.wait_until(|window| window.text(MAIN).contains("count=2"));
    assert!(!window.shows(DEAD_END));
    assert!(window.shows("recorded before your last edit"));
    window.settle();
    assert!(window.shows(SAFE));
    assert!(window.shows("No problems"));
}

#[test]
fn taking_over_ends_the_story() {
    let quest = two_doors();
    let mut window = open(&quest);
    window.click_containing(DEAD_END);
    assert!(window.shows("A way into a dead end"));
    window.click("Take over");
    window.frames(2);
    assert!(!window.shows("A way into a dead end"));
}

#[test]
fn a_quest_that_cannot_be_won_is_a_problem() {
    let quest = two_doors();
    quest.edit(MAIN, CHEST, "");
    let mut window = open(&quest);
    assert!(!window.shows("A dead end"));
    window.click_containing("The quest cannot be won.");
    assert!(window.shows("The prover looked at"));
}

#[test]
fn a_click_on_what_is_out_of_reach_goes_to_its_declaration() {
    let quest = two_doors();
    add_a_key(&quest);
    quest.write("gem.kdl", "// Nothing gives it.\nitem \"gem\"\n");
    let mut window = open(&quest);
    window.click_containing("gem.kdl:2: no player can reach the item `gem`");
    window.frames(2);
    window.type_text("// item");
    assert_contains(window.text("gem.kdl"), "\n// item \"gem\"");
}

#[test]
fn what_the_check_and_the_prover_both_find_is_listed_once() {
    let quest = two_doors();
    add_a_key(&quest);
    quest.write("attic.kdl", r#"scene "attic" extends="cellar""#);
    let window = open(&quest);
    assert_eq!(window.rects_containing("attic.kdl:1").len(), 1);
    assert!(window.shows("no player can reach the scene `attic`"));
}
