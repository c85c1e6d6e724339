//! The program's library in the editor, and the choice of a template.

use crate::fixtures::{QuestOnDisk, setup_in};
use crate::harness::{Window, assert_contains};
use std::sync::Arc;
use tempfile::TempDir;
use wickmoor_editor::{EditError, Setup};
use wickmoor_quest::{LENT_LIBRARIES, Source};

const POTS: &str = "// Things that break.\nactor \"pot\" { sprite \"jar\"; health 1; state \"whole\"; }\n";

const JAR: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><circle cx="4" cy="4" r="4"/></svg>"#;

/// Opens the starter with a `use` line, in a program whose library has only a pot.
fn open_with_parts(quest: &QuestOnDisk) -> Window {
    quest.edit("quest.kdl", "tileset ", "use \"pottery\"\ntileset ");
    let mut library = Source::default();
    library.insert("pots.kdl", POTS.as_bytes());
    library.insert("art/jar.svg", JAR.as_bytes());
    let setup = setup_in(quest.folder.path());
    let game = Arc::new(Source::clone(&setup.game).offering("pottery", &library));
    Window::new(Setup { game, ..setup }, Some(&quest.root()))
}

#[test]
fn a_part_is_placed_by_its_short_name_and_its_library_is_never_saved() {
    let quest = QuestOnDisk::starter();
    let mut window = open_with_parts(&quest);
    window.click("Place");
    window.click("Show Pots");
    window.click("pot");
    window.click_cell(10, 12);
    window.control(eframe::egui::Key::S);
    assert!(window.shows("No problems"));
    assert_contains(&quest.read("quest.kdl"), "place \"pot\" 10.5 12.5");
    assert!(!quest.path(LENT_LIBRARIES).exists());
}

#[test]
fn a_parts_text_is_shown_and_cannot_be_changed() {
    let quest = QuestOnDisk::starter();
    let mut window = open_with_parts(&quest);
    window.click("Text");
    window.click("pottery/pots.kdl");
    window.click("Text of the file");
    window.type_text("oops");
    assert_eq!(window.text(&format!("{LENT_LIBRARIES}pottery/pots.kdl")), POTS);
}

#[test]
fn a_project_refuses_to_write_in_the_programs_library() {
    let quest = QuestOnDisk::starter();
    let setup = setup_in(quest.folder.path());
    let mut project = wickmoor_editor::Project::open(setup.files, &quest.root(), &setup.game).unwrap();
    let written = project.change("typing", |project| project.write(&format!("{LENT_LIBRARIES}parts/a.kdl"), ""));
    assert!(matches!(written, Err(EditError::LentLibrary)));
}

#[test]
fn the_welcome_page_begins_a_quest_from_the_chosen_template() {
    let folder = TempDir::new().unwrap();
    let mut window = Window::new(setup_in(folder.path()), None);
    window.click("Adventure");
    window.click("New quest");
    assert_contains(&std::fs::read_to_string(folder.path().join("my-quest/quest.kdl")).unwrap(), "use \"parts\"");
}
