//! Work is never lost.

use crate::window::*;
use eframe::egui::{ViewportCommand, ViewportEvent, ViewportId};

const MAP: &str = "maps/glade.txt";

/// With one tile painted, and not saved.
fn painted(folder: &Path, quest: &Path) -> (Window, String) {
    let mut window = Window::open(folder, Some(quest));
    window.click("water");
    window.click_at(window.cell(10, 5));
    let text = window.text(MAP).to_owned();
    assert_ne!(text, fs::read_to_string(quest.join(MAP)).unwrap());
    (window, text)
}

#[test]
fn closing_asks_first() {
    let (folder, quest) = copy_of(&STARTER);
    let (mut window, text) = painted(folder.path(), &quest);
    window.0.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
    window.frames(1);
    assert!(window.0.output().viewport_output[&ViewportId::ROOT].commands.contains(&ViewportCommand::CancelClose));
    window.frames(2);
    window.click("Cancel");
    window.click("Close this quest");
    window.click("Save and close");
    assert!(window.0.state().project().is_none());
    assert_eq!(fs::read_to_string(quest.join(MAP)).unwrap(), text);
    window.click("quest");
    assert!(window.text(MAP) == text && !window.shows("Restore"), "it is among the recent ones");
}

#[test]
fn closing_asks_first_even_if_the_window_is_not_being_drawn() {
    let (folder, quest) = copy_of(&STARTER);
    let (mut window, _) = painted(folder.path(), &quest);
    let mut input = eframe::egui::RawInput::default();
    input.viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
    let mut output = eframe::egui::Context::default().run_ui(input, |ui| {
        eframe::App::logic(window.0.state_mut(), ui.ctx(), &mut eframe::Frame::_new_kittest());
    });
    output.textures_delta.clear();
    let commands = &output.viewport_output[&ViewportId::ROOT].commands;
    assert!(commands.contains(&ViewportCommand::CancelClose));
    assert!(commands.contains(&ViewportCommand::Minimized(false)));
    window.frames(2);
    assert!(window.shows("Save before closing?"));
}

#[test]
fn restored_work_does_not_replace_a_later_change_on_disk_without_asking() {
    let (folder, quest) = copy_of(&STARTER);
    painted(folder.path(), &quest);
    edit_on_disk(&quest.join(MAP), "# 0 tree", "# Theirs. 0 tree");
    let mut window = Window::open(folder.path(), Some(&quest));
    window.click("Restore");
    window.click("Take the disk's");
    assert!(window.text(MAP).contains("Theirs"));
}

#[test]
fn a_file_that_is_not_utf_8_keeps_its_bytes_until_it_is_converted() {
    let (folder, quest) = copy_of(&STARTER);
    let file = quest.join(MAP);
    fs::write(&file, [b"# caf\xe9\n", &fs::read(&file).unwrap()[..]].concat()).unwrap();
    let mut window = Window::open(folder.path(), Some(&quest));
    window.click("water");
    window.click_at(window.cell(10, 5));
    window.press(CTRL, Key::S);
    assert!(window.shows("Saved."));
    assert!(fs::read(&file).unwrap().starts_with(b"# caf\xe9\n"));
    window.click("Convert maps/glade.txt from Windows-1252");
    window.press(CTRL, Key::S);
    assert!(window.shows("No problems"));
    assert!(fs::read_to_string(&file).unwrap().starts_with("# café\n"));
}

#[test]
fn unpacking_writes_only_what_the_quest_uses_and_nothing_hidden() {
    let folder = tempdir().unwrap();
    let mut source = STARTER.as_ref().clone();
    source.insert(".git/config", b"[core]");
    source.insert("run-me.sh", b"true");
    wickmoor_editor::unpack(&folder.path().join("a"), &source).unwrap();
    assert_eq!(fs::read_dir(folder.path().join("a")).unwrap().count(), 4);
    for path in [".git/config", "../outside.txt", "GIT~1/config", "c:stream.txt"] {
        let mut source = source.clone();
        source.insert(path, b"1 1");
        source.insert("more.kdl", format!("scene \"s\" {{ map \"{path}\"; }}").as_bytes());
        let refusal = wickmoor_editor::unpack(&folder.path().join("b"), &source).unwrap_err();
        assert!(refusal.to_string().contains(path), "{refusal}");
        assert!(!folder.path().join("b").exists());
    }
}

#[test]
fn unsaved_work_outlives_a_kill_until_it_is_discarded() {
    let (folder, quest) = copy_of(&STARTER);
    // Dropping it tells the editor nothing.
    let (_, text) = painted(folder.path(), &quest);
    drop(Window::open(folder.path(), Some(&quest)));
    let mut window = Window::open(folder.path(), Some(&quest));
    window.click("Restore");
    assert_eq!(window.text(MAP), text);
    Window::open(folder.path(), Some(&quest)).click("Discard");
    assert!(!Window::open(folder.path(), Some(&quest)).shows("Restore"));
}

#[test]
fn a_file_changed_on_both_sides_is_a_choice_and_the_loser_is_one_undo_away() {
    for keep in [true, false] {
        let (folder, quest) = copy_of(&STARTER);
        let (mut window, mine) = painted(folder.path(), &quest);
        edit_on_disk(&quest.join(MAP), "# 0 tree", "# Theirs. 0 tree");
        let theirs = fs::read_to_string(quest.join(MAP)).unwrap();
        window.press(CTRL, Key::S);
        assert_eq!(fs::read_to_string(quest.join(MAP)).unwrap(), theirs, "saving does not overwrite it");
        window.click(if keep { "Keep mine" } else { "Take the disk's" });
        let [winner, loser] = if keep { [&mine, &theirs] } else { [&theirs, &mine] };
        assert_eq!(window.text(MAP), winner);
        window.press(CTRL, Key::Z);
        assert_eq!(window.text(MAP), loser);
    }
}

#[test]
fn a_save_that_fails_says_so_and_keeps_the_work() {
    let (folder, quest) = copy_of(&STARTER);
    let mut window = Window::open(folder.path(), Some(&quest));
    window.click("Add a scene");
    window.click("Add");
    fs::write(quest.join("scenes"), "a file where the folder should go").unwrap();
    window.press(CTRL, Key::S);
    assert!(window.shows("Not saved, and nothing is lost here"));
    fs::remove_file(quest.join("scenes")).unwrap();
    window.press(CTRL, Key::S);
    assert!(quest.join("scenes/cave.kdl").exists());
}

#[test]
fn the_game_is_copied_whole_and_nothing_is_overwritten() {
    let folder = tempdir().unwrap();
    let mut window = Window::open(folder.path(), None);
    window.fill("Folder", &folder.path().to_string_lossy());
    window.click("Copy the game and change it");
    assert!(window.project().paths().eq(GAME.paths()) && window.shows("No problems"));
    assert!(window.text("quest.kdl").contains("quest \"my-quest\""));
    for scene in ["archery", "boss", "crypt", "fortress", "house", "maze", "moor", "title"] {
        window.click(&format!("Scene {scene}"));
        assert!(window.shows("The map"), "{scene}");
    }
    window.click("Close this quest");
    window.click("New quest");
    assert!(window.shows("there is something here already"));
}

#[test]
fn a_quest_with_errors_opens_on_the_fault() {
    let (folder, quest) = copy_of(&STARTER);
    edit_on_disk(&quest.join("monsters.kdl"), "goto=\"phase-2\"", "goto=\"phse-2\"");
    let mut window = Window::open(folder.path(), Some(&quest));
    window.frames(2);
    assert!(window.shows("did you mean `phase-2`"));
    window.type_text("goto=\"phase-2\"");
    assert!(window.shows("No problems"), "the fault was selected");
    assert_eq!(window.text("monsters.kdl"), STARTER.text("monsters.kdl").unwrap());
}

/// A limit on the size of files makes each write fail part of the way, as a full disk does.
#[cfg(unix)]
#[test]
fn on_a_full_disk_the_maker_is_told_the_old_file_is_whole_and_editing_goes_on() {
    if let Some(quest) = std::env::var_os("WICKMOOR_TEST_QUEST").map(std::path::PathBuf::from) {
        let (mut window, _) = painted(quest.parent().unwrap(), &quest);
        window.press(CTRL, Key::S);
        return assert!(
            window.shows("Not saved, and nothing is lost")
                && Some(window.text("maps/glade.txt")) != STARTER.text("maps/glade.txt")
        );
    }
    let (_folder, quest) = copy_of(&STARTER);
    let mut starved = std::process::Command::new("sh");
    starved
        .args(["-c", r#"trap "" XFSZ; ulimit -f 1; exec "$0" on_a_full_disk"#])
        .arg(std::env::current_exe().unwrap());
    let said = String::from_utf8(starved.env("WICKMOOR_TEST_QUEST", &quest).output().unwrap().stdout).unwrap();
    assert!(said.contains("ok. 1 passed"), "{said}");
    assert_eq!(fs::read_to_string(quest.join("maps/glade.txt")).ok().as_deref(), STARTER.text("maps/glade.txt"));
}

/// This file was written in format 1, and is never written again.
#[test]
fn frozen_unsaved_work_is_still_restored() {
    let (folder, quest) = copy_of(&STARTER);
    fs::write(quest.join("more.kdl"), "blunder").unwrap();
    let name = xxhash_rust::xxh3::xxh3_64(quest.canonicalize().unwrap().as_os_str().as_encoded_bytes());
    let recovery = folder.path().join("home/recovery");
    fs::create_dir_all(&recovery).unwrap();
    fs::write(recovery.join(format!("{name:016x}.work")), include_bytes!("../frozen/unsaved-1.work")).unwrap();
    let mut window = Window::open(folder.path(), Some(&quest));
    window.click("Restore");
    assert_eq!(window.text("more.kdl"), "// Unsaved");
}
