//! The Share dialog.

use crate::fixtures::{QuestOnDisk, write_stand_in_player};
use crate::harness::{Window, assert_contains};
use std::fs;
use wickmoor_quest::Source;

fn share(window: &mut Window, way: &str) {
    window.click("Share…");
    window.click(way);
}

#[test]
fn without_a_web_player_it_says_how_to_get_one() {
    let quest = QuestOnDisk::starter();
    let mut window = Window::open(&quest);
    share(&mut window, "Make a zip for itch.io");
    assert!(window.shows("A release archive of this version"));
    assert!(!quest.folder.path().join("quest.zip").exists());
}

#[test]
fn a_pack_holds_unsaved_work_and_replaces_an_earlier_pack() {
    let quest = QuestOnDisk::starter();
    let mut window = Window::open(&quest);
    share(&mut window, "Make a pack");
    window.click("Close");
    window.place("toad", [8, 7]);
    share(&mut window, "Make a pack");
    let pack = Source::from_pack(&fs::read(quest.folder.path().join("quest.wick")).unwrap()).unwrap();
    assert_contains(pack.text("quest.kdl").unwrap(), "place \"toad\" 8");
}

#[test]
fn a_program_is_the_running_one_with_the_quest_attached() {
    let quest = QuestOnDisk::starter();
    fs::write(quest.folder.path().join("wickmoor"), [b"\x7fELF", wickmoor_quest::vocabulary::TEXT.as_bytes()].concat())
        .unwrap();
    let mut window = Window::open(&quest);
    share(&mut window, "Make a program");
    assert!(window.shows("Give players the whole folder"));
    let files = fs::read_dir(quest.folder.path().join("quest-desktop")).unwrap();
    let games =
        files.filter(|file| wickmoor_share::Attachment::of_program(&file.as_ref().unwrap().path()).unwrap().is_some());
    assert_eq!(games.count(), 1);
}

#[test]
fn a_file_of_the_makers_own_is_not_written_over() {
    let quest = QuestOnDisk::starter();
    write_stand_in_player(quest.folder.path());
    let backup = quest.folder.path().join("quest.zip");
    fs::write(&backup, "my backup").unwrap();
    let mut window = Window::open(&quest);
    share(&mut window, "Make a zip for itch.io");
    assert!(window.shows("so it is left alone"));
    assert_eq!(fs::read_to_string(backup).unwrap(), "my backup");
}
