//! Nothing that the shipped game shows is clipped, at any size of text.

use super::QUEST;
use crate::harness::prelude::*;
use eframe::egui::{Rect, Role};
use wickmoor_game::Home;

const TEXT_SIZES_PERCENT: [u32; 3] = [100, 150, 200];

/// Something in view, as a screen reader is told of it.
#[derive(Debug)]
struct Element {
    rect: Rect,
    text: String,
}

fn home_with_text_size(percent: u32) -> Home {
    memory_home_with_settings(&format!(r#"{{"text_size": {percent}}}"#))
}

/// All that has this role. Each is taken to be a little smaller than it is, so that touching is not overlapping.
fn elements(window: &Window, role: Role) -> Vec<Element> {
    let mut found = Vec::new();
    for node in window.harness.query_all_by_role(role) {
        let text = node.accesskit_node().value().or(node.accesskit_node().label()).unwrap_or_default();
        found.push(Element { rect: node.rect().shrink(1.5), text });
    }
    found
}

/// Checks that every plate is in the window, and that all text on one keeps within it and clear of other text.
#[track_caller]
pub(super) fn assert_nothing_is_clipped(window: &Window, what: &str) {
    let labels = elements(window, Role::Label);
    let mut containers = elements(window, Role::Group);
    assert!(!containers.is_empty(), "{what}: there is no plate");
    containers.extend(elements(window, Role::Button));

    let content = window.harness.ctx.content_rect();
    for element in containers.iter().chain(&labels) {
        assert!(content.contains_rect(element.rect), "{what}: `{}` leaves the window", element.text);
    }
    for (index, label) in labels.iter().enumerate() {
        let under: Vec<&Element> = containers.iter().filter(|under| under.rect.contains(label.rect.center())).collect();
        if let [only] = under[..] {
            assert!(only.rect.expand(3.0).contains_rect(label.rect), "{what}: `{}` spills", label.text);
        }
        if !under.is_empty() {
            let overlapping = labels[..index].iter().find(|other| other.rect.intersects(label.rect));
            assert!(overlapping.is_none(), "{what}: `{}` runs into {overlapping:?}", label.text);
        }
    }
}

#[test]
fn no_menu_is_clipped_and_the_cursor_stays_in_sight() {
    for percent in TEXT_SIZES_PERCENT {
        let mut window = Window::on_main_menu(&QUEST, &home_with_text_size(percent));
        assert_nothing_is_clipped(&window, "the main menu");
        window.tap(&[Key::ArrowDown, Key::Enter]);
        for (page, item_count) in [("Sound", 4), ("Picture", 7), ("Controls", 18), ("Assists", 5)] {
            window.tap(&[Key::Enter]);
            for _ in 0..item_count {
                assert_nothing_is_clipped(&window, page);
                let cursor = window.harness.get_by(|node| node.is_focused() && node.role() == Role::Button).rect();
                assert!(cursor.height() > 0.38 * percent as f32, "{page}: the cursor is out of sight");
                window.tap(&[Key::ArrowDown]);
            }
            window.tap(&[Key::Escape, Key::ArrowDown]);
        }
    }
}

#[test]
fn no_trials_introduction_hud_or_results_are_clipped() {
    for percent in TEXT_SIZES_PERCENT {
        for (scene, trial) in QUEST.tables().trials() {
            let mut window = Window::in_scene(&QUEST, &scene.name, &home_with_text_size(percent));
            if !trial.is_intro_shown {
                window.tap(&[Key::Escape]);
                window.click(&["How to play"]);
                window.run_frames(20);
            }
            assert_nothing_is_clipped(&window, &scene.name);
            if percent > 100 {
                window.set_key(Key::ArrowDown, true);
                window.run_frames(60);
                window.set_key(Key::ArrowDown, false);
            }
            // The last medal's card is at the very end of the introduction.
            window.assert_shows(QUEST.tables().text(trial.medals[2].hint));

            window.click(&["Start"]);
            if window.world().cinema_zoom(QUEST.tables()).is_some() {
                window.tap(&[Key::Escape, Key::R]);
            }
            assert_nothing_is_clipped(&window, &scene.name);

            skip_the_trial(&mut window);
            window.assert_shows("Skipped");
            window.assert_shows("With assists");
            assert_nothing_is_clipped(&window, &scene.name);
        }
    }
}

fn skip_the_trial(window: &mut Window) {
    window.tap(&[Key::Escape]);
    window.choose_with_gamepad(&["Skip the trial"]);
    window.run_frames(30);
    window.tap(&[Key::Enter]);
    window.run_frames(30);
}

#[test]
fn no_page_of_the_book_is_clipped() {
    for percent in TEXT_SIZES_PERCENT {
        let mut window = Window::in_scene(&QUEST, "village", &home_with_text_size(percent));
        for key in [Key::I, Key::I, Key::I, Key::M, Key::J] {
            window.tap(&[key]);
            assert_nothing_is_clipped(&window, &format!("{:?}", window.world().open_page().unwrap()));
        }
    }
}

#[test]
fn no_action_menu_or_busy_hud_is_clipped() {
    for percent in TEXT_SIZES_PERCENT {
        for (scene, key) in [("crypt", Key::Space), ("boss", Key::A), ("village", Key::A)] {
            let mut window = Window::in_scene(&QUEST, scene, &home_with_text_size(percent));
            window.tap(&[Key::Enter]);
            window.run_frames(100);
            window.tap(&[key]);
            assert_nothing_is_clipped(&window, scene);
        }
    }
}
