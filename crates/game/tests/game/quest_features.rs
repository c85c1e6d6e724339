//! Menus and panels speak of trials and medals only in a quest that has them.

use crate::harness::prelude::*;
use std::sync::Arc;
use wickmoor_quest::Quest;

const ENDING: &str = r#"after "1s" { ending "The end" "That was all there was to do."; }"#;

fn quest_without_trials() -> Arc<Quest> {
    SmallQuest { scene: ENDING, ..SmallQuest::default() }.compile()
}

/// A game that has been begun in slot 1, and has come to its ending.
fn at_the_ending(quest: &Arc<Quest>) -> Window {
    let mut window = Window::on_main_menu(quest, &memory_home());
    window.click(&["New game", "Slot 1"]);
    if window.shows("Start") {
        window.click(&["Start"]);
    }
    window.run_frames(70);
    assert_eq!(window.screen(), Screen::Win);
    window
}

/// A game on the page of slots, the first of which holds a finished game.
fn on_the_page_of_slots(quest: &Arc<Quest>) -> Window {
    let mut window = at_the_ending(quest);
    window.click(&["Main menu"]);
    window.wait_for_main_menu();
    window.click(&["New game"]);
    window
}

#[test]
fn the_main_menu_has_no_trials_item_without_trials() {
    let mut window = Window::on_main_menu(&quest_without_trials(), &memory_home());
    window.keep_picture("main-menu-without-trials");
    window.assert_shows("New game");
    window.assert_does_not_show("Trials");
}

#[test]
fn the_main_menu_has_a_trials_item_with_trials() {
    let mut window = Window::on_main_menu(&trial_quest(ENDING), &memory_home());
    window.keep_picture("main-menu-with-trials");
    window.assert_shows("Trials");
}

#[test]
fn a_save_does_not_count_trials_without_trials() {
    let mut window = on_the_page_of_slots(&quest_without_trials());
    window.keep_picture("slots-without-trials");
    assert_eq!(window.count_of("field, 0 min, finished"), 1);
}

#[test]
fn a_save_counts_trials_with_trials() {
    let mut window = on_the_page_of_slots(&trial_quest(ENDING));
    window.keep_picture("slots-with-trials");
    assert_eq!(window.count_of("field, 0 of 1 trials, 0 min, finished"), 1);
}

#[test]
fn the_ending_has_no_medal_table_nor_room_for_one_without_trials() {
    let mut window = at_the_ending(&quest_without_trials());
    window.keep_picture("ending-without-trials");
    let last_words = window.harness.get_by_label("That was all there was to do.").rect();
    let button = window.harness.get_by_label("Keep playing").rect();
    let gap = button.top() - last_words.bottom();
    assert!((0.0..30.0).contains(&gap), "{gap}");
}

#[test]
fn the_ending_has_a_medal_table_with_trials() {
    let mut window = at_the_ending(&trial_quest(ENDING));
    window.keep_picture("ending-with-trials");
    window.assert_shows("The Wait");
    window.assert_shows("Seconds: ");
}

#[test]
fn the_page_of_assists_speaks_of_medals_only_with_trials() {
    for (quest, has_trials) in [(quest_without_trials(), false), (trial_quest(""), true)] {
        let mut window = Window::on_main_menu(&quest, &memory_home());
        window.click(&["Options", "Assists"]);
        assert_eq!(window.shows("medal"), has_trials);
    }
}
