//! The book and its bag, by keys, gamepad and pointer, and items on the HUD.

use crate::harness::prelude::*;
use gilrs::Button;
use std::sync::Arc;
use wickmoor_quest::Quest;
use wickmoor_sim::BookPage;

const ITEMS: &str = r#"
    item "coin" icon="disc" most=99 start=42 { title "Coin"; about "It buys things."; }
    item "tonic" icon="disc" most=3 start=2 { title "Tonic"; spends "tonic"; on-use { damage 1; }; }
    item "ring" icon="disc" slot="finger" start=1 { title "Ring"; speed "+15%"; }
    item "band" icon="disc" slot="finger" start=1 { title "Band"; }
    item "pebble" most=5 { title "Pebble"; about "It is round."; }
"#;

fn quest_with(scene: &str, top: &str) -> Arc<Quest> {
    SmallQuest { scene, top: &format!("{ITEMS}\n{top}"), ..SmallQuest::default() }.compile()
}

fn playing(scene: &str) -> Window {
    let mut window = Window::in_scene(&quest_with(scene, ""), FIELD, &memory_home());
    window.run_frames(2);
    window
}

fn with_settings(settings: &str, top: &str) -> Window {
    Window::in_scene(&quest_with("", top), FIELD, &memory_home_with_settings(settings))
}

fn is_open(window: &Window) -> bool {
    window.world().open_page().is_some()
}

#[test]
fn keys_open_the_bag_and_use_an_item() {
    let mut window = playing("");
    window.tap(&[Key::I]);
    window.assert_shows("It buys things.");
    window.tap(&[Key::ArrowRight]);
    assert!(window.has_cursor_on("Tonic"));
    window.tap(&[Key::Enter]);
    assert!(window.has_cursor_on("Use"));
    window.tap(&[Key::Enter]);
    assert!(!is_open(&window));
    assert_eq!(window.hero().health, 9.0);
}

#[test]
fn tab_and_escape_shut_the_bag_without_pausing() {
    for key in [Key::Tab, Key::Escape, Key::Q] {
        let mut window = playing("");
        window.tap(&[Key::Tab]);
        assert!(is_open(&window));
        window.tap(&[key]);
        assert!(!is_open(&window), "{key:?}");
        assert_eq!(window.screen(), Screen::Playing);
    }
}

#[test]
fn the_pointer_wears_an_item_moves_another_and_shuts_the_bag() {
    let mut window = playing("");
    window.tap(&[Key::I]);
    window.click(&["Ring"]);
    window.assert_shows("Speed +15%");
    window.click(&["Band", "Wear", "Tonic", "6", "Close"]);
    assert!(!is_open(&window));
    assert!(window.world().progress().worn.contains("band"));
    window.tap(&[Key::Num6]);
    assert_eq!(window.hero().health, 9.0);
}

#[test]
fn a_gamepad_puts_an_item_on_a_button_that_would_turn_the_page() {
    let mut window = playing("");
    window.tap_button(Button::Select);
    window.tap_button(Button::DPadRight);
    window.tap_button(Button::LeftTrigger);
    assert_eq!(window.world().progress().buttons["tonic"], 0);
    window.tap_button(Button::South);
    window.choose_with_gamepad(&["LB"]);
    window.tap_button(Button::Select);
    window.tap_button(Button::LeftTrigger);
    assert_eq!(window.hero().health, 9.0);
}

#[test]
fn the_shoulder_buttons_and_the_pointer_turn_the_pages() {
    let mut window = playing("mapped");
    window.tap_button(Button::Select);
    window.tap_button(Button::RightTrigger);
    assert_eq!(window.world().open_page(), Some(BookPage::Map));
    window.click(&["Bag"]);
    assert_eq!(window.world().open_page(), Some(BookPage::Bag));
}

#[test]
fn a_key_that_the_player_has_given_to_something_else_does_not_open_the_bag() {
    let mut window = with_settings(r#"{"controls": {"up": ["I", "", ""], "retry": ["T", "", "Select"]}}"#, "");
    window.tap(&[Key::I]);
    assert!(!is_open(&window));
    window.tap_button(Button::Select);
    assert!(is_open(&window));
}

#[test]
fn the_page_of_controls_lists_the_bag_only_if_there_is_one() {
    for (quest, has_bag) in [(quest_with("", ""), true), (empty_quest(), false)] {
        let mut window = Window::in_scene(&quest, FIELD, &memory_home());
        window.tap(&[Key::Escape]);
        window.click(&["Options", "Controls"]);
        window.tap(&[Key::ArrowUp, Key::ArrowUp, Key::ArrowUp]);
        assert_eq!(window.count_of("Bag") > 0, has_bag);
        window.assert_does_not_show("clashes");
    }
}

#[test]
fn at_the_largest_text_a_long_bag_scrolls_to_its_last_item() {
    let many: String = (1..=40).map(|number| format!("item \"gem-{number}\" icon=\"disc\" start=1\n")).collect();
    let mut window = with_settings(r#"{"text_size": 200}"#, &many);
    window.tap(&[Key::I]);
    window.assert_does_not_show("gem-40");
    window.tap(&[Key::ArrowLeft]);
    assert!(window.has_cursor_on("gem-40"));
}

#[test]
fn down_moves_among_an_items_options_even_while_the_grid_can_scroll() {
    let many: String = (1..=40).map(|number| format!("item \"gem-{number}\" start=1\n")).collect();
    let mut window = with_settings("{}", &many);
    window.tap(&[Key::I, Key::ArrowRight, Key::Enter, Key::ArrowDown]);
    assert!(window.has_cursor_on("4"));
}

#[test]
fn the_hud_shows_a_tally_and_names_the_bags_keys() {
    let window = playing(r#"tally "coin"; objective "Press [bag]""#);
    assert_eq!(window.count_of("42"), 1);
    window.assert_shows("Press I or Tab");
}

#[test]
fn a_gift_is_announced_with_its_count() {
    let mut window = playing(r#"enter { give "pebble" count=3; }"#);
    window.run_frames(10);
    window.assert_shows("Pebble × 3");
    window.assert_shows("It is round.");
}

#[test]
fn the_player_is_told_once_that_there_is_no_room() {
    let mut window = playing(r#"every "0.1s" if="time < 2" { give "coin" count=99 announce=#false; }"#);
    window.run_frames(10);
    window.assert_shows("no room for the other 42");
    window.run_frames(125);
    window.assert_does_not_show("no room");
}

#[test]
fn a_gift_in_a_long_dialogue_is_announced_after_it() {
    let quest = quest_with(r#"enter { dialogue "gift"; }"#, r#"dialogue "gift" { give "pebble"; say "Here."; }"#);
    let mut window = Window::in_scene(&quest, FIELD, &memory_home());
    window.run_frames(150);
    window.tap(&[Key::Enter]);
    window.run_frames(10);
    window.assert_shows("It is round.");
}

#[test]
fn quitting_with_the_bag_open_keeps_what_was_done_in_it() {
    let home = memory_home();
    let quest = quest_with(r#"after "0.2s" if="not has(pebble)" { give "pebble"; }"#, "");
    let mut window = Window::on_main_menu(&quest, &home);
    window.click(&["New game", "Slot 1"]);
    window.run_frames(15);
    window.tap(&[Key::I]);
    window.click(&["Band", "Wear"]);
    let before = window.world().progress().clone();
    window.close();

    let mut window = Window::on_main_menu(&quest, &home);
    window.click(&["Continue"]);
    assert_eq!(window.world().progress().items, before.items);
    assert_eq!(window.world().progress().worn, before.worn);
}

#[test]
fn the_pause_menu_opens_each_page_of_the_book() {
    let top = r#"slot "finger" holds=2 title="Rings"; page "Stats" { figure "Life" "{health} left" note="So far."; }"#;
    for (page, text) in [("Bag", "It buys things."), ("Rings", "Speed +15%"), ("Stats", "10 left")] {
        let mut window = with_settings("{}", top);
        window.tap(&[Key::Escape]);
        window.click(&[page]);
        window.run_frames(2);
        window.assert_shows(text);
    }
}

#[test]
fn an_ending_shows_its_own_page_of_figures_and_the_book_does_not() {
    let top = r#"page "Your day" ending=#true { figure "Coins kept" "{owned(coin)} coins"; }"#;
    let quest = quest_with(r#"after "1s" { ending "The end" "All done."; }"#, top);
    assert_eq!(BookPage::all_in(quest.tables()), [BookPage::Bag]);
    let mut window = Window::in_scene(&quest, FIELD, &memory_home());
    window.run_frames(90);
    window.assert_shows("42 coins");
}
