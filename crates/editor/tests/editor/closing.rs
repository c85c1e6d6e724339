//! Work is not lost when the editor is closed or killed.

use crate::fixtures::{GLADE, QuestOnDisk};
use crate::harness::{Window, assert_contains};
use eframe::egui::{Context, RawInput, ViewportCommand, ViewportEvent, ViewportId};
use std::fs;
use std::path::PathBuf;

/// Opens the starter, and paints a tile without saving.
fn open_and_paint(quest: &QuestOnDisk) -> Window {
    let mut window = Window::open(quest);
    window.paint_some_water();
    assert_ne!(window.text(GLADE), quest.read(GLADE));
    window
}

/// Leaves unsaved work behind, and returns the map as it was painted. Dropping a window tells the editor nothing.
fn paint_and_kill(quest: &QuestOnDisk) -> String {
    open_and_paint(quest).text(GLADE).to_owned()
}

fn ask_to_close(input: &mut RawInput) {
    input.viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
}

/// Puts these bytes where the quest's unsaved work is kept, and returns that path.
fn plant_unsaved_work(quest: &QuestOnDisk, bytes: &[u8]) -> PathBuf {
    let name = xxhash_rust::xxh3::xxh3_64(quest.root().canonicalize().unwrap().as_os_str().as_encoded_bytes());
    let file = quest.folder.path().join(format!("home/recovery/{name:016x}.work"));
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(&file, bytes).unwrap();
    file
}

#[test]
fn closing_asks_first() {
    let quest = QuestOnDisk::starter();
    let mut window = open_and_paint(&quest);
    let painted = window.text(GLADE).to_owned();
    ask_to_close(window.harness.input_mut());
    window.frames(1);
    let commands = &window.harness.output().viewport_output[&ViewportId::ROOT].commands;
    assert!(commands.contains(&ViewportCommand::CancelClose));

    window.frames(2);
    window.click("Cancel");
    window.click("Close this quest");
    window.click("Save and close");
    assert!(window.harness.state().project().is_none());
    assert_eq!(quest.read(GLADE), painted);

    window.click("quest");
    assert_eq!(window.text(GLADE), painted, "it is among the recent ones");
    assert!(!window.shows("Restore"));
}

#[test]
fn closing_asks_first_even_if_the_window_is_not_being_drawn() {
    let quest = QuestOnDisk::starter();
    let mut window = open_and_paint(&quest);
    let mut input = RawInput::default();
    ask_to_close(&mut input);
    let mut output = Context::default().run_ui(input, |ui| {
        eframe::App::logic(window.harness.state_mut(), ui.ctx(), &mut eframe::Frame::_new_kittest());
    });
    output.textures_delta.clear();
    let commands = &output.viewport_output[&ViewportId::ROOT].commands;
    assert!(commands.contains(&ViewportCommand::CancelClose));
    assert!(commands.contains(&ViewportCommand::Minimized(false)));
    window.frames(2);
    assert!(window.shows("Save before closing?"));
}

#[test]
fn unsaved_work_outlives_a_kill_until_it_is_discarded() {
    let quest = QuestOnDisk::starter();
    let painted = paint_and_kill(&quest);
    drop(Window::open(&quest));
    let mut window = Window::open(&quest);
    window.click("Restore");
    assert_eq!(window.text(GLADE), painted);
    Window::open(&quest).click("Discard");
    assert!(!Window::open(&quest).shows("Restore"));
}

#[test]
fn restored_work_does_not_replace_a_later_change_on_disk_without_asking() {
    let quest = QuestOnDisk::starter();
    paint_and_kill(&quest);
    quest.edit(GLADE, "# 0 tree", "# Theirs. 0 tree");
    let mut window = Window::open(&quest);
    window.click("Restore");
    window.click("Take the disk's");
    assert_contains(window.text(GLADE), "Theirs");
}

/// The file was written in format 1, and is never written again.
#[test]
fn frozen_unsaved_work_is_still_restored() {
    let quest = QuestOnDisk::starter();
    quest.write("more.kdl", "blunder");
    plant_unsaved_work(&quest, include_bytes!("../frozen/unsaved-1.work"));
    let mut window = Window::open(&quest);
    window.click("Restore");
    assert_eq!(window.text("more.kdl"), "// Unsaved");
}

#[test]
fn damaged_unsaved_work_is_reported_and_set_aside() {
    let quest = QuestOnDisk::starter();
    let file = plant_unsaved_work(&quest, b"rubbish");
    let window = Window::open(&quest);
    assert!(window.shows(".damaged: this is not a Wickmoor copy of unsaved work"));
    assert_eq!(fs::read(file.with_extension("damaged")).unwrap(), b"rubbish");
}
