//! A new game, a trial and every menu, with a gamepad and nothing else.

use super::{QUEST, archery_error, to_middle_of_line, walk_down_the_lane, walk_to_objective};
use crate::harness::prelude::*;
use gilrs::Button;
use glam::Vec2;
use wickmoor_game::Home;
use wickmoor_sim::PanelKind;

/// Walks to the objective, and talks until there is a choice to make.
fn talk_to_objective(window: &mut Window) {
    walk_to_objective(window, |window, direction| window.tilt_left_stick(direction.normalize_or_zero()));
    for _ in 0..6 {
        if window.panel().is_none_or(|panel| panel.choices.is_empty()) {
            window.tap_button(Button::West);
        }
    }
}

fn choose_in_pause_menu(window: &mut Window, label: &str) {
    window.tap_button(Button::Start);
    window.choose_with_gamepad(&[label]);
}

fn change_every_kind_of_option(window: &mut Window, home: &Home) {
    window.choose_with_gamepad(&["Options", "Sound", "Master", "Music", "Effects", "Back"]);
    window.choose_with_gamepad(&["Picture", "Flashes", "Brightness", "Back"]);
    window.choose_with_gamepad(&["Assists", "Hold to repeat", "Hold to repeat", "Back"]);
    window.choose_with_gamepad(&["Controls", "Talk", "Gamepad"]);
    window.tap_button(Button::RightThumb);
    window.assert_shows("RS");
    window.choose_with_gamepad(&["Back", "Restore all defaults", "Back", "Back"]);
    assert_eq!(home.settings()["music"], 7);
    assert_eq!(home.settings()["flashes"], false);
    assert_eq!(home.settings()["controls"], serde_json::json!({}));
}

fn win_archery(window: &mut Window) {
    walk_to_objective(window, |window, direction| window.tilt_left_stick(direction.normalize_or_zero()));
    window.run_frames(20);
    talk_to_objective(window);
    window.choose_with_gamepad(&["Start"]);
    while window.screen() == Screen::Playing {
        window.set_button(Button::South, archery_error(window).abs() < 0.5);
        window.tilt_left_stick(to_middle_of_line(window) * 2.0);
        assert!(window.world().ticks() < 24_000);
    }
    window.set_button(Button::South, false);
    window.tilt_left_stick(Vec2::ZERO);
    window.run_frames(30);
    window.assert_shows("Reward: Wisp");
    window.assert_shows("Press RB.");
    window.assert_does_not_show("With assists");
}

fn skip_the_lighting_of_the_lantern(window: &mut Window) {
    window.run_frames(50);
    window.assert_shows("Skip");
    assert_eq!(window.variable("lit-archery"), Some(0.0));
    window.tap_button(Button::West);
    assert_eq!(window.variable("lit-archery"), Some(1.0));
    window.run_frames(20);
    window.assert_shows("The light draws spitters");
}

fn revisit_archery_from_the_main_menu(window: &mut Window) {
    choose_in_pause_menu(window, "Main menu");
    window.wait_for_main_menu();
    window.choose_with_gamepad(&["New game", "Slot 1", "No, keep it", "Back", "Trials", "Archery"]);
    choose_in_pause_menu(window, "How to play");
    assert!(matches!(window.panel().unwrap().kind, PanelKind::Intro(_)));
    choose_in_pause_menu(window, "Leave the trial");
    window.run_frames(20);
}

#[test]
fn a_new_game_a_trial_and_every_menu() {
    let home = memory_home();
    let mut window = Window::new(launch(&QUEST, &home));
    window.tap_button(Button::Start);
    window.wait_for_main_menu();
    change_every_kind_of_option(&mut window, &home);

    window.choose_with_gamepad(&["New game", "Slot 1"]);
    window.run_frames(100);
    window.assert_shows("Walk with Left stick, and talk to the carter with X");
    walk_down_the_lane(&mut window, |window, direction| {
        window.tilt_left_stick(direction);
        for button in [Button::West, Button::South, Button::South, Button::South] {
            window.tap_button(button);
        }
    });
    win_archery(&mut window);
    window.choose_with_gamepad(&["Leave"]);
    skip_the_lighting_of_the_lantern(&mut window);
    revisit_archery_from_the_main_menu(&mut window);

    choose_in_pause_menu(&mut window, "Main menu");
    window.wait_for_main_menu();
    window.choose_with_gamepad(&["Continue"]);
    assert_eq!(window.screen(), Screen::Playing);
    assert_eq!(window.scene_name(), "village");
}
