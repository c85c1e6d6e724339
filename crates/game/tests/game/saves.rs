//! Save slots, and what becomes of their files.

use crate::harness::prelude::*;
use wickmoor_game::{Home, Identity, Saves, SlotId};
use wickmoor_sim::save::VERSION;

/// A home with a game of `welcoming_quest` in slot 1.
fn home_with_save() -> Home {
    let home = memory_home();
    play_until_welcomed(&home);
    home
}

fn on_main_menu(home: &Home) -> Window {
    Window::on_main_menu(&welcoming_quest(), home)
}

fn first_save(home: &Home) -> String {
    home.read(home.save_path("slot-1.json"))
}

#[test]
fn a_new_game_asks_before_overwriting_and_the_slots_are_apart() {
    let home = home_with_save();
    let save_before = first_save(&home);
    let mut window = on_main_menu(&home);
    window.click(&["New game", "Slot 1"]);
    window.assert_shows("Overwrite this save?");
    window.tap(&[Key::Enter]);
    window.click(&["Slot 3"]);
    assert_eq!(window.screen(), Screen::Playing);
    assert!(!is_welcomed(&window));
    assert_eq!(first_save(&home), save_before);

    window.tap(&[Key::Escape]);
    window.click(&["Main menu", "Continue", "Slot 1"]);
    assert!(is_welcomed(&window));
}

#[test]
fn a_save_that_a_new_game_overwrites_is_kept_aside() {
    let home = home_with_save();
    let mut window = on_main_menu(&home);
    window.click(&["New game", "Slot 1"]);
    window.run_frames(30);
    window.click(&["Yes, start again"]);
    assert_eq!(window.screen(), Screen::Playing);
    assert!(!is_welcomed(&window));
    assert!(!first_save(&home).contains("welcomed"));
    assert!(home.read(home.save_path("slot-1.replaced-1.json")).contains("welcomed"));
}

#[test]
fn no_run_of_quick_clicks_or_presses_overwrites_a_save() {
    let home = home_with_save();
    let save_before = first_save(&home);
    let mut window = on_main_menu(&home);
    window.click(&["New game", "Slot 1"]);
    for _ in 0..10 {
        window.click(&["Yes, start again"]);
        window.run_frames(8);
    }
    // The pointer has left the cursor on the yes.
    assert!(window.has_cursor_on("Yes, start again"));
    window.tap(&[Key::Enter, Key::Enter]);
    assert_eq!(window.screen(), Screen::MainMenu);
    assert_eq!(first_save(&home), save_before);
}

#[test]
fn a_quest_that_calls_itself_the_built_in_game_has_other_saves() {
    let home = home_with_save();
    let built_in = Identity::of_built_in("Small");
    let impostor = Identity::of_other("Small", &built_in);
    assert!(Saves::open(&home, &built_in).progress(SlotId::FIRST).is_some());
    assert_eq!(Saves::open(&home, &impostor).progress(SlotId::FIRST), None);
    assert_eq!(Identity::of_other("Another", &built_in), Identity::of_built_in("Another"));
}

#[test]
fn each_quest_remembers_its_own_last_slot() {
    let home = memory_home();
    let quest = empty_quest();
    let open = |name| Window::new(Launch { identity: Identity::of_built_in(name), ..launch(&quest, &home) });
    for (name, slot) in [("one", "Slot 1"), ("one", "Slot 3"), ("two", "Slot 3"), ("two", "Slot 1")] {
        let mut window = open(name);
        window.wait_for_main_menu();
        window.click(&["New game", slot]);
        window.close();
    }
    let mut window = open("one");
    window.wait_for_main_menu();
    window.click(&["Continue"]);
    assert!(window.has_cursor_on("Slot 3"));
}

#[test]
fn a_damaged_save_is_set_aside_the_player_is_told_and_the_previous_copy_is_used() {
    let home = home_with_save();
    let good = first_save(&home);
    let cut_short = good[..good.len() / 2].to_owned();
    let tampered = good.replace(FIELD, "elsewhere");
    let zeroed = "\0".repeat(good.len());
    let too_large = format!("{good}{}", " ".repeat(16 << 20));
    let damaged_saves = [cut_short, tampered, String::new(), zeroed, too_large];
    for (damaged, number) in damaged_saves.iter().zip(1..) {
        home.write(home.save_path("slot-1.json"), damaged);
        let mut window = on_main_menu(&home);
        window.assert_shows(&format!(
            "The save in slot 1 was damaged, and is set aside as slot-1.damaged-{number}.json. \
             The copy before it is used instead."
        ));
        window.click(&["Continue"]);
        assert!(is_welcomed(&window));
        assert_eq!(window.scene_name(), FIELD);
        window.close();
    }
    for (damaged, number) in damaged_saves.iter().zip(1..) {
        let kept = home.read(home.save_path(&format!("slot-1.damaged-{number}.json")));
        assert!(kept == *damaged, "damaged save {number} was not kept as it was");
    }
}

#[test]
fn a_damaged_save_with_no_earlier_copy_leaves_its_slot_empty() {
    let home = memory_home();
    home.write(home.save_path("slot-2.json"), "rubbish");
    let mut window = on_main_menu(&home);
    window.assert_shows("is set aside as slot-2.damaged-1.json. There is no earlier copy.");
    window.click(&["New game"]);
    assert_eq!(window.count_of("Empty"), 3);
}

#[test]
fn a_save_that_a_text_editor_has_saved_again_still_opens() {
    let home = home_with_save();
    let with_mark_and_windows_lines = format!("\u{feff}{}", first_save(&home).replace('\n', "\r\n"));
    home.write(home.save_path("slot-1.json"), &with_mark_and_windows_lines);
    let mut window = on_main_menu(&home);
    window.assert_does_not_show("damaged");
    window.click(&["Continue"]);
    assert!(is_welcomed(&window));
}

#[test]
fn a_save_from_a_newer_program_is_left_alone() {
    let home = home_with_save();
    let newer = first_save(&home).replace(&format!("\"version\": {VERSION}"), &format!("\"version\": {}", VERSION + 1));
    home.write(home.save_path("slot-1.json"), &newer);
    let mut window = on_main_menu(&home);
    window.click(&["New game", "Slot 1"]);
    window.assert_shows("Slot 1 cannot be used. It was saved by a newer Wickmoor.");
    window.assert_shows("Cannot be read");
    assert_eq!(window.screen(), Screen::MainMenu);
    assert_eq!(first_save(&home), newer);
}

/// This uses the disk, on which the slot's lock cannot be made either.
#[test]
fn when_nothing_can_be_saved_the_player_is_told_and_plays_on() {
    let folder = tempfile::tempdir().unwrap();
    let home = disk_home(folder.path());
    home.write("saves", "a file where the folder should be");
    let mut window = on_main_menu(&home);
    window.click(&["New game", "Slot 1"]);
    window.assert_shows("The game could not be saved.");
    assert_eq!(window.screen(), Screen::Playing);
}

#[test]
fn a_scene_that_is_played_alone_touches_no_file() {
    let home = memory_home();
    let mut window = Window::in_scene(&welcoming_quest(), FIELD, &home);
    window.run_frames(45);
    window.tap(&[Key::Escape]);
    window.close();
    assert!(!home.files.exists(&home.folder));
}

#[test]
fn a_second_game_is_recorded_beside_the_first() {
    let home = memory_home();
    let quest = empty_quest();
    let mut window = Window::new(Launch { record: Some(home.folder.join("run.replay")), ..launch(&quest, &home) });
    let mut hashes = Vec::new();
    for slot in ["Slot 1", "Slot 2"] {
        window.wait_for_main_menu();
        window.click(&["New game", slot]);
        window.tap(&[Key::D, Key::Escape]);
        hashes.push(window.world().hash());
        window.click(&["Main menu"]);
    }
    assert_eq!(final_hash(&home.read_bytes("run.replay"), &quest, false), hashes[0]);
    assert_eq!(final_hash(&home.read_bytes("run.2.replay"), &quest, false), hashes[1]);
}
