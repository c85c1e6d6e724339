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
    assert!(window.text("quest.kdl").contains("quest \"my-quest\""), "it has saves of its own");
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
