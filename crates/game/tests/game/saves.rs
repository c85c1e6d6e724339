use crate::window::*;
use egui_kittest::kittest::{NodeT, Queryable};
use std::fs;
use std::path::{Path, PathBuf};
use wickmoor_game::{Identity, Launch, Saves};

/// Plays slot 1 for a moment, and returns the folder of saves.
pub(crate) fn play(home: &Path) -> PathBuf {
    let mut window = Window::open(home);
    window.click(&["New game", "Slot 1"]);
    window.frames(120);
    window.close();
    fs::read_dir(home.join("saves")).unwrap().next().unwrap().unwrap().path()
}

pub(crate) fn welcomed(window: &Window) -> bool {
    window.world().progress().flags.contains_key("welcomed")
}

#[test]
fn a_new_game_asks_before_overwriting_and_the_three_slots_are_apart() {
    let home = tempdir().unwrap();
    let first = play(home.path()).join("slot-1.json");
    let kept = fs::read(&first).unwrap();
    let mut window = Window::open(home.path());
    window.click(&["New game", "Slot 1"]);
    window.tap(&[Key::Enter]);
    window.click(&["Slot 3"]);
    assert!(window.screen() == Screen::Playing && !welcomed(&window) && fs::read(&first).unwrap() == kept);
    window.tap(&[Key::Escape]);
    window.click(&["Main menu", "Continue", "Slot 1"]);
    assert!(welcomed(&window));
    window.tap(&[Key::Escape]);
    window.click(&["Main menu", "New game", "Slot 1"]);
    window.frames(30);
    window.click(&["Yes, start again"]);
    assert!(!welcomed(&window) && !fs::read_to_string(&first).unwrap().contains("welcomed"));
    assert!(fs::read_to_string(first.with_extension("replaced-1.json")).unwrap().contains("welcomed"));
}

#[test]
fn no_run_of_quick_clicks_or_presses_overwrites_a_save() {
    let home = tempdir().unwrap();
    let save = play(home.path()).join("slot-1.json");
    let kept = fs::read(&save).unwrap();
    let mut window = Window::open(home.path());
    window.click(&["New game", "Slot 1"]);
    for _ in 0..10 {
        window.click(&["Yes, start again"]);
        window.frames(8);
    }
    window.tap(&[Key::ArrowDown, Key::Enter]);
    assert_eq!(window.screen(), Screen::MainMenu);
    assert_eq!(fs::read(&save).unwrap(), kept);
}

#[test]
fn a_quest_that_calls_itself_the_built_in_game_has_other_saves() {
    let home = tempdir().unwrap();
    play(home.path());
    let built_in = launch(QUEST.clone(), home.path());
    let identity = Identity::of_other(&QUEST.tables().saves, &built_in.identity);
    assert_eq!(Identity::of_other("Another", &built_in.identity), Identity::of_built_in("Another"));
    assert!(Saves::open(home.path(), &built_in.identity, &mut Vec::new()).progress(0).is_some());
    assert!(Saves::open(home.path(), &identity, &mut Vec::new()).progress(0).is_none());
}

#[test]
fn each_quest_remembers_its_own_last_slot() {
    let home = tempdir().unwrap();
    let quest = small_quest("", "");
    let named = |name: &str| Launch { identity: Identity::of_built_in(name), ..launch(quest.clone(), home.path()) };
    for (name, slot) in [("one", "Slot 1"), ("one", "Slot 3"), ("two", "Slot 3"), ("two", "Slot 1")] {
        let mut window = Window::of(named(name));
        window.frames(14);
        window.click(&["New game", slot]);
        window.close();
    }
    let mut window = Window::of(named("one"));
    window.frames(14);
    window.click(&["Continue"]);
    assert!(window.0.get_by_label("Slot 3").accesskit_node().is_focused());
}

#[test]
fn a_damaged_save_is_set_aside_the_player_is_told_and_the_previous_copy_is_used() {
    let home = tempdir().unwrap();
    let folder = play(home.path());
    let good = fs::read_to_string(folder.join("slot-1.json")).unwrap();
    let damages =
        [good[..good.len() / 2].to_owned(), good.replace("village", "boss"), String::new(), "\0".repeat(good.len())];
    for damaged in &damages {
        fs::write(folder.join("slot-1.json"), damaged).unwrap();
        let mut window = Window::open(home.path());
        assert!(window.shows("slot 1 was damaged"));
        window.click(&["Continue"]);
        assert!(welcomed(&window) && window.world().scene_name(&QUEST) == "village");
        window.close();
    }
    assert_eq!(
        [1, 2, 3, 4].map(|n| fs::read_to_string(folder.join(format!("slot-1.damaged-{n}.json"))).unwrap()),
        damages
    );
}

#[test]
fn a_save_that_an_editor_resaved_still_opens_and_a_newer_one_is_left_alone() {
    let home = tempdir().unwrap();
    let save = play(home.path()).join("slot-1.json");
    let good = fs::read_to_string(&save).unwrap();
    fs::write(&save, format!("\u{feff}{}", good.replace('\n', "\r\n"))).unwrap();
    assert!(!Window::open(home.path()).shows("damaged"));

    let newer = good.replace("\"version\": 1", "\"version\": 2");
    fs::write(&save, &newer).unwrap();
    let mut window = Window::open(home.path());
    window.click(&["New game", "Slot 1"]);
    assert!(window.shows("saved by a newer Wickmoor") && window.screen() == Screen::MainMenu);
    assert_eq!(fs::read_to_string(&save).unwrap(), newer);
}

#[test]
fn when_nothing_can_be_saved_the_player_is_told_and_plays_on() {
    let home = tempdir().unwrap();
    fs::write(home.path().join("saves"), "a file where the folder should be").unwrap();
    let mut window = Window::open(home.path());
    window.click(&["New game", "Slot 1"]);
    assert!(window.shows("could not be saved") && window.screen() == Screen::Playing);
}

/// This file was written in format 1, and is never written again.
#[test]
fn a_frozen_save_still_opens() {
    let home = tempdir().unwrap();
    let folder = home.path().join("saves/wickmoor-1c31c977");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("slot-2.json"), include_bytes!("../frozen/save-1.json")).unwrap();
    let mut window = Window::open(home.path());
    window.click(&["Continue"]);
    assert_eq!(window.world().progress().trials["archery"].best, Some(293.0));
    assert_eq!(window.world().variable(&QUEST, "has-wisp"), Some(1.0));
}

/// These files were written in format 1, which kept the slot last played among the settings.
#[test]
fn frozen_settings_still_hold() {
    let home = tempdir().unwrap();
    let folder = home.path().join("saves/wickmoor-1c31c977");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("slot-1.json"), include_bytes!("../frozen/save-1.json")).unwrap();
    fs::write(folder.join("slot-2.json"), include_bytes!("../frozen/save-1-new-game.json")).unwrap();
    fs::write(home.path().join("settings.json"), include_bytes!("../frozen/settings-1.json")).unwrap();
    let mut window = Window::open(home.path());
    window.click(&["Options", "Sound"]);
    assert!(window.shows("◂ 4 ▸"));
    window.click(&["Back", "Back", "Continue"]);
    window.tap(&[Key::Enter]);
    assert!(welcomed(&window));
    assert!(window.world().progress().trials.is_empty());
}
