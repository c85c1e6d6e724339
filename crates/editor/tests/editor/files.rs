//! Making quests, and saving them when things go wrong.

use crate::fixtures::{GLADE, QuestOnDisk, STARTER, setup_in, starter_text};
use crate::harness::Window;
use eframe::egui::Key;
use std::fs;
use tempfile::TempDir;
use wickmoor_base::files::Disk;
use wickmoor_editor::unpack;

#[test]
fn a_new_quest_overwrites_nothing() {
    let folder = TempDir::new().unwrap();
    let mut window = Window::new(setup_in(folder.path()), None);
    window.click("New quest");
    window.click("Close this quest");
    window.click("New quest");
    assert!(window.shows("there is something here already"));
}

#[test]
fn unpacking_writes_only_what_the_quest_uses() {
    let folder = TempDir::new().unwrap();
    let mut source = STARTER.as_ref().clone();
    source.insert(".git/config", b"[core]");
    source.insert("run-me.sh", b"true");
    unpack(&Disk, folder.path(), &source).unwrap();
    let mut names: Vec<_> = fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, ["hero.kdl", "maps", "monsters.kdl", "quest.kdl"]);
}

#[test]
fn unpacking_writes_nothing_if_a_file_would_be_hidden_or_outside() {
    let folder = TempDir::new().unwrap();
    let target = folder.path().join("unpacked");
    for path in [".git/config", "../outside.txt", "GIT~1/config", "c:stream.txt"] {
        let mut source = STARTER.as_ref().clone();
        source.insert(path, b"1 1");
        source.insert("more.kdl", format!("scene \"s\" {{ map \"{path}\"; }}").as_bytes());
        let refusal = unpack(&Disk, &target, &source).unwrap_err();
        assert!(refusal.to_string().contains(path), "{refusal}");
        assert!(!target.exists());
    }
}

#[test]
fn a_file_that_is_not_utf_8_keeps_its_bytes_until_it_is_converted() {
    let quest = QuestOnDisk::starter();
    quest.write(GLADE, [b"# caf\xe9\n", starter_text(GLADE).as_bytes()].concat());
    let mut window = Window::open(&quest);
    window.paint_some_water();
    window.control(Key::S);
    assert!(window.shows("Saved."));
    assert!(fs::read(quest.path(GLADE)).unwrap().starts_with(b"# caf\xe9\n"));

    window.click("Convert maps/glade.txt from Windows-1252");
    window.control(Key::S);
    assert!(window.shows("No problems"));
    assert!(quest.read(GLADE).starts_with("# café\n"));
}

#[test]
fn a_file_changed_on_both_sides_is_a_choice_and_the_loser_is_one_undo_away() {
    for answer in ["Keep mine", "Take the disk's"] {
        let quest = QuestOnDisk::starter();
        let mut window = Window::open(&quest);
        window.paint_some_water();
        let mine = window.text(GLADE).to_owned();
        quest.edit(GLADE, "# 0 tree", "# Theirs. 0 tree");
        let theirs = quest.read(GLADE);
        window.control(Key::S);
        assert_eq!(quest.read(GLADE), theirs, "saving does not overwrite it");

        window.click(answer);
        let is_mine_kept = answer == "Keep mine";
        assert_eq!(window.text(GLADE), if is_mine_kept { &mine } else { &theirs });
        window.control(Key::Z);
        assert_eq!(window.text(GLADE), if is_mine_kept { &theirs } else { &mine });
    }
}

#[test]
fn a_save_that_fails_says_so_and_keeps_the_work() {
    let quest = QuestOnDisk::starter();
    let mut window = Window::open(&quest);
    window.click("Add a scene");
    window.click("Add");
    quest.write("scenes", "a file where the folder should go");
    window.control(Key::S);
    assert!(window.shows("Not saved, and nothing is lost here"));

    fs::remove_file(quest.path("scenes")).unwrap();
    window.control(Key::S);
    assert!(quest.path("scenes/cave.kdl").exists());
}

/// The test runs itself again under a limit on the size of files, so that each write fails part of the way through.
#[cfg(unix)]
#[test]
fn on_a_full_disk_the_maker_is_told_the_old_file_is_whole_and_editing_goes_on() {
    const QUEST_VARIABLE: &str = "WICKMOOR_TEST_QUEST";
    if let Some(root) = std::env::var_os(QUEST_VARIABLE).map(std::path::PathBuf::from) {
        let mut window = Window::new(setup_in(root.parent().unwrap()), Some(&root));
        window.paint_some_water();
        window.control(Key::S);
        assert!(window.shows("Not saved, and nothing is lost"));
        assert_ne!(window.text(GLADE), starter_text(GLADE));
        return;
    }
    let quest = QuestOnDisk::starter();
    let output = std::process::Command::new("sh")
        .args(["-c", r#"trap "" XFSZ; ulimit -f 1; exec "$0" on_a_full_disk"#])
        .arg(std::env::current_exe().unwrap())
        .env(QUEST_VARIABLE, quest.root())
        .output()
        .unwrap();
    crate::harness::assert_contains(&String::from_utf8(output.stdout).unwrap(), "ok. 1 passed");
    assert_eq!(quest.read(GLADE), starter_text(GLADE));
}
