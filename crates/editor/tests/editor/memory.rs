//! The editor with no disk and no threads of its own, as it would be in a browser.

use crate::fixtures::{GAME, GLADE, MONSTERS, STARTER, TEMPLATES, starter_text};
use crate::harness::{Window, assert_contains};
use eframe::egui::Key;
use std::path::Path;
use std::sync::Arc;
use wickmoor_base::files::{Files, Memory};
use wickmoor_base::jobs::Runner;
use wickmoor_editor::{Setup, unpack};

const QUEST: &str = "/in-memory/quests/glade";

/// Storage that holds a copy of the starter, and nothing else.
fn starter_in_memory() -> Setup {
    let files = Arc::new(Memory::default());
    unpack(&*files, Path::new(QUEST), &STARTER).unwrap();
    Setup {
        files,
        runner: Runner::Polling,
        prover: None,
        home: "/in-memory/home".into(),
        working_folder: "/in-memory/quests".into(),
        game: GAME.clone(),
        templates: TEMPLATES.clone(),
        own_program: None,
        web_player_folders: Vec::new(),
        site_viewer: None,
    }
}

fn open(setup: &Setup) -> Window {
    Window::new(setup.clone(), Some(Path::new(QUEST)))
}

fn read(files: &dyn Files, path: &str) -> String {
    String::from_utf8(files.read(&Path::new(QUEST).join(path), u64::MAX).unwrap()).unwrap()
}

#[test]
fn a_quest_in_memory_is_opened_edited_and_saved() {
    let setup = starter_in_memory();
    let mut window = Window::new(setup.clone(), None);
    window.click("◆ glade");
    window.paint_some_water();
    window.click("Add a scene");
    window.click("Add");
    assert_eq!(read(&*setup.files, GLADE), starter_text(GLADE));

    window.control(Key::S);
    assert!(window.shows("Saved."));
    assert_ne!(read(&*setup.files, GLADE), starter_text(GLADE));
    assert_eq!(read(&*setup.files, GLADE), window.text(GLADE));
    assert_contains(&read(&*setup.files, "scenes/cave.kdl"), "scene \"cave\"");
    assert!(!Path::new("/in-memory").exists());
}

#[test]
fn a_change_in_memory_is_noticed_and_checked() {
    let setup = starter_in_memory();
    let mut window = open(&setup);
    let broken = starter_text(MONSTERS).replace("health 360", "health lots");
    setup.files.write(&Path::new(QUEST).join(MONSTERS), broken.as_bytes()).unwrap();
    window.frames(10);
    assert!(window.shows("no name `lots`"));
}

#[test]
fn unsaved_work_in_memory_is_restored() {
    let setup = starter_in_memory();
    let mut killed = open(&setup);
    killed.paint_some_water();
    let mut window = open(&setup);
    window.click("Restore");
    assert_eq!(window.text(GLADE), killed.text(GLADE));
}

#[test]
fn the_bot_finishes_by_frames_alone() {
    let mut window = open(&starter_in_memory());
    let button = window.rect("Run the bot").center();
    window.click_without_waiting(button);
    window.wait_until(|window| window.shows("10 of 10"));
}
