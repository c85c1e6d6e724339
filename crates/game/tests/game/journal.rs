//! The book's Map and Journal pages, and the credits.

use crate::harness::prelude::*;
use wickmoor_sim::MapCell;

const TOP: &str = r#"flag "asked" #true
    task "cat" "Find the cat" from="asked" done="time > 1000" { note "She likes fish."; note "Hidden" if="not asked"; }
    task "up" "Get up" done="asked"
    credits { credit "Art" "Ada Quill" "Bo Marsh"; credit "Thank you for playing"; }"#;

fn playing(scene: &str) -> Window {
    let quest = SmallQuest { scene, top: TOP, ..SmallQuest::default() }.compile();
    let mut window = Window::in_scene(&quest, FIELD, &memory_home());
    window.run_frames(20);
    window
}

#[test]
fn the_journal_lists_tasks_with_the_notes_that_hold() {
    let mut window = playing("");
    window.tap(&[Key::J]);
    window.keep_picture("journal");
    window.assert_shows("She likes fish.");
    window.assert_shows("Get up");
    window.assert_does_not_show("Hidden");
}

#[test]
fn a_quest_with_no_mapped_scene_has_no_map() {
    let mut window = playing("");
    window.tap(&[Key::M]);
    assert!(window.panel().is_none());
}

#[test]
fn the_map_opens_by_its_key_and_turns_to_the_journal_by_a_click() {
    let mut window = playing(r#"title "The Field"; rooms width=26 height=15; prop "disc" 3 3 { pin "disc"; }"#);
    window.tap(&[Key::M]);
    window.keep_picture("map");
    window.assert_shows("A map of what you have seen");
    window.click(&["Journal"]);
    window.assert_shows("Find the cat");
}

#[test]
fn the_credits_are_a_page_of_the_main_menu() {
    let quest = SmallQuest { top: TOP, ..SmallQuest::default() }.compile();
    let mut window = Window::on_main_menu(&quest, &memory_home());
    window.click(&["Credits"]);
    window.keep_picture("credits-page");
    window.assert_shows("Bo Marsh");
    window.click(&["Back"]);
    window.assert_shows("New game");
}

#[test]
fn a_quest_with_no_credits_has_no_such_page() {
    Window::on_main_menu(&empty_quest(), &memory_home()).assert_does_not_show("Credits");
}

#[test]
fn the_credits_roll_on_the_way_from_the_ending_to_the_main_menu() {
    let mut window = playing(r#"after "1s" { ending "The end" "Well done."; }"#);
    window.run_frames(70);
    window.click(&["Main menu"]);
    window.run_frames(170);
    window.keep_picture("credits-rolling");
    window.assert_shows("Ada Quill");
    window.tap(&[Key::E]);
    window.wait_for_main_menu();
    window.assert_shows("New game");
}

#[test]
fn a_long_journal_scrolls_by_keys_in_pixel_art_at_the_largest_text_size() {
    let tasks =
        (1..=9).map(|i| format!(r#"task "t{i}" "Errand {i}" done="time > 1000" {{ note "It is some way off."; }}"#));
    let top = format!("style {{ pixels 16; view 20 11; }}\n{}", tasks.collect::<Vec<_>>().join("\n"));
    let quest = SmallQuest { scene: "rooms width=13 height=15", top: &top, ..SmallQuest::default() }.compile();
    let mut window = Window::in_scene(&quest, FIELD, &memory_home_with_settings(r#"{"text_size": 200}"#));
    window.run_frames(20);
    window.tap(&[Key::M]);
    window.keep_picture("map-large-text");
    window.tap(&[Key::J]);
    window.keep_picture("journal-large-text");
    window.assert_does_not_show("Errand 9");
    window.set_key(Key::ArrowDown, true);
    window.run_frames(90);
    window.assert_shows("Errand 9");
}

#[test]
fn credits_show_a_texts_first_value_in_the_main_menu_and_its_last_as_they_roll() {
    let top = r#"text "name" "Wren"; credits { credit "Thanks, {name}" "And {name}'s cat"; }"#;
    let scene = r#"enter { set "name" "Robin"; }; after "1s" { ending "The end" "Well done."; }"#;
    let quest = SmallQuest { scene, top, ..SmallQuest::default() }.compile();
    let mut window = Window::on_main_menu(&quest, &memory_home());
    window.click(&["Credits"]);
    window.assert_shows("Thanks, Wren");

    let mut window = Window::in_scene(&quest, FIELD, &memory_home());
    window.run_frames(90);
    window.click(&["Main menu"]);
    window.run_frames(170);
    window.assert_shows("And Robin's cat");
}

#[test]
fn the_map_shows_gates_and_buildings_but_not_small_things_that_block() {
    let cell_under = |blocks: &str| {
        let window = playing(&format!(r#"rooms width=26 height=15; prop "disc" 11.5 7.5 {{ snap; {blocks}; }}"#));
        let map = window.world().seen_map(window.tables()).unwrap();
        map.cells.get(glam::ivec2(11, 7) - map.first_cell).unwrap()
    };
    assert_eq!(cell_under("blocks low=#true"), MapCell::Floor);
    assert_eq!(cell_under("blocks"), MapCell::Floor);
    assert_eq!(cell_under("blocks; doorway"), MapCell::Obstacle);
    assert_eq!(cell_under("blocks height=2"), MapCell::Obstacle);
}
