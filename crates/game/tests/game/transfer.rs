//! Exporting and importing saves, and what Continue says.

use crate::harness::prelude::*;
use wickmoor_game::Home;

/// A file that was exported in format 1.
const FORMAT_1_FILE: &str = include_str!("../frozen/exported-saves-1.json");

fn on_main_menu(home: &Home) -> Window {
    Window::on_main_menu(&welcoming_quest(), home)
}

fn import(window: &mut Window, file: &str) {
    window.game().import_saves(file.as_bytes());
    window.run_frames(25);
}

/// A home whose three slots hold games that have only just begun.
fn full_home() -> Home {
    let home = memory_home();
    for slot in ["Slot 1", "Slot 2", "Slot 3"] {
        let mut window = on_main_menu(&home);
        window.click(&["New game", slot]);
        window.close();
    }
    home
}

#[test]
fn saves_that_are_exported_go_on_in_another_home() {
    let first = memory_home();
    assert_eq!(on_main_menu(&first).game().export_saves(), None);
    play_until_welcomed(&first);
    let file = on_main_menu(&first).game().export_saves().unwrap();

    let second = memory_home();
    let mut window = on_main_menu(&second);
    import(&mut window, &file);
    window.assert_shows("imported into slot 1");
    assert_eq!(second.saved_progress(), first.saved_progress());
    import(&mut window, &file);
    window.assert_shows("here already");
}

#[test]
fn a_file_of_format_1_takes_a_free_slot_even_during_play() {
    let home = memory_home();
    let mut window = on_main_menu(&home);
    window.click(&["New game", "Slot 1"]);
    import(&mut window, FORMAT_1_FILE);
    window.click(&["Continue", "Slot 2"]);
    assert!(is_welcomed(&window));
    assert!(!home.saved_progress().flags.contains_key("welcomed"));
}

#[test]
fn with_no_slot_free_nothing_is_replaced_unasked_and_a_copy_is_kept() {
    let home = full_home();
    let before = home.read(home.save_path("slot-1.json"));
    let mut window = on_main_menu(&home);
    import(&mut window, FORMAT_1_FILE);
    window.assert_shows("Replace which save?");
    window.tap(&[Key::Enter]);
    assert_eq!(home.read(home.save_path("slot-1.json")), before);

    import(&mut window, FORMAT_1_FILE);
    window.click(&["Slot 1"]);
    assert!(home.saved_progress().flags.contains_key("welcomed"));
    assert_eq!(home.read(home.save_path("slot-1.replaced-1.json")), before);
}

#[test]
fn a_file_that_is_not_this_games_is_refused_with_the_reason() {
    for (file, reason) in [
        ("{}".to_owned(), "damaged"),
        (FORMAT_1_FILE.replace("welcomed", "tampered"), "damaged"),
        (FORMAT_1_FILE.replace("\"small-", "\"other-"), "another game"),
        (FORMAT_1_FILE.replacen("\"version\": 1", "\"version\": 2", 1), "newer Wickmoor"),
    ] {
        let mut window = on_main_menu(&memory_home());
        import(&mut window, &file);
        window.assert_shows(reason);
        assert_eq!(window.game().export_saves(), None);
    }
}

#[test]
fn continue_says_where_play_will_go_on_from() {
    let top = r#"scene "hall" extends="open-ground" { title "The Great Hall"; hero "walker" at="start"; }"#;
    let quest = SmallQuest { scene: r#"after "0.1s" { go "hall"; }"#, top, ..SmallQuest::default() }.compile();
    let home = memory_home();
    let mut window = Window::on_main_menu(&quest, &home);
    window.click(&["New game", "Slot 1"]);
    window.run_frames(60);
    window.close();
    Window::on_main_menu(&quest, &home).assert_shows("The Great Hall");
}
