//! Walking the menus, and the opening that comes before them.

use crate::harness::prelude::*;

#[test]
fn menus_are_a_tree_that_the_keyboard_and_the_mouse_walk_with_a_stack() {
    let mut window = Window::on_main_menu(&empty_quest(), &memory_home());
    window.tap(&[Key::ArrowDown, Key::Enter, Key::Enter, Key::ArrowDown, Key::ArrowLeft, Key::ArrowLeft]);
    window.assert_shows("◂ 4 ▸");
    window.tap(&[Key::Escape]);
    window.click(&["Picture", "Back", "Back"]);
    // Escape does nothing on the first page, whose cursor is still on Options.
    window.tap(&[Key::Escape, Key::Enter]);
    window.assert_shows("Controls");
}

#[test]
fn a_click_on_a_dials_arrow_turns_it_that_way_and_elsewhere_goes_round() {
    let home = memory_home();
    let mut window = Window::on_main_menu(&empty_quest(), &home);
    window.click(&["Options", "Sound"]);
    window.click_at(window.harness.get_by_label("◂ 6 ▸").rect().left_center());
    assert_eq!(home.settings()["music"], 5);
    window.click_at(window.harness.get_by_label("◂ 8 ▸").rect().right_center());
    assert_eq!(home.settings()["effects"], 9);
    window.click(&["Master"]);
    assert_eq!(home.settings()["volume"], 0);
}

#[test]
fn a_resting_mouse_chooses_nothing_but_a_moving_one_does() {
    let mut window = Window::in_scene(&trial_quest(""), FIELD, &memory_home());
    let leave = window.button_centre("Leave");
    for (nudge, cursor) in [(0.0, 0), (0.0, 0), (2.0, 1)] {
        window.send(Event::PointerMoved(leave + vec2(nudge, 0.0)));
        window.run_frames(2);
        assert_eq!(window.panel().unwrap().cursor, cursor);
    }
}

#[test]
fn the_opening_ends_by_itself() {
    let mut window = Window::new(launch(&cinema_quest(), &memory_home()));
    window.assert_shows("Skip");
    window.assert_does_not_show("New game");
    window.run_frames(160);
    window.assert_shows("New game");
    window.assert_does_not_show("Skip");
}

#[test]
fn a_click_skips_the_opening_and_chooses_nothing() {
    let home = memory_home();
    let options = Window::on_main_menu(&cinema_quest(), &home).button_centre("Options");
    let mut window = Window::new(launch(&cinema_quest(), &home));
    window.click_at(options);
    window.wait_for_main_menu();
    window.assert_shows("New game");
    window.assert_does_not_show("Skip");
}

#[test]
fn a_player_with_a_save_is_not_kept_waiting_by_the_opening() {
    let home = memory_home();
    play_until_welcomed(&home);
    let mut window = Window::new(launch(&cinema_quest(), &home));
    window.wait_for_main_menu();
    window.assert_shows("Continue");
    window.assert_does_not_show("Skip");
}

#[test]
fn an_opening_that_waits_for_a_dialogue_does_not_hide_the_main_menu() {
    let quest = SmallQuest {
        scene: r#"state "opening" { cinema; after 1 { dialogue "greeting"; }; }"#,
        top: r#"dialogue "greeting" { say "Hello."; }"#,
        ..SmallQuest::default()
    };
    let mut window = Window::new(launch(&quest.compile(), &memory_home()));
    window.run_frames(90);
    window.assert_shows("New game");
}

#[test]
fn an_opening_that_never_ends_can_be_skipped() {
    let quest = SmallQuest { scene: "cinema", ..SmallQuest::default() };
    let mut window = Window::new(launch(&quest.compile(), &memory_home()));
    window.run_frames(30);
    window.assert_does_not_show("New game");
    window.tap(&[Key::Escape]);
    window.run_frames(30);
    window.assert_shows("New game");
}

#[test]
fn one_key_retries_a_trial_from_the_pause_menu() {
    let mut window = Window::in_scene(&trial_quest(""), FIELD, &memory_home());
    window.click(&["Start"]);
    window.run_frames(30);
    let ticks_before = window.stage().time_ticks;
    window.tap(&[Key::Escape, Key::R]);
    assert_eq!(window.screen(), Screen::Playing);
    assert!(window.stage().time_ticks < ticks_before / 2);
}
