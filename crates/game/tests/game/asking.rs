//! Answering an `ask` with each device, and skipping a script.

use crate::harness::prelude::*;
use eframe::egui::ImeEvent;

const SCENE: &str = r#"enter { ask "What is your name?" into="name" speaker="Granny"; say "Hello, {name}. [back]"; }"#;

fn being_asked() -> Window {
    let quest = SmallQuest { scene: SCENE, top: r#"text "name" "Wren""#, ..SmallQuest::default() }.compile();
    let mut window = Window::in_scene(&quest, FIELD, &memory_home());
    window.run_frames(10);
    window
}

/// Presses a key that makes a letter, as a real keyboard does.
fn type_with(window: &mut Window, key: Key, letter: &str) {
    window.set_key(key, true);
    window.send(Event::Text(letter.to_owned()));
    window.run_frames(1);
    window.set_key(key, false);
    window.run_frames(1);
}

#[test]
fn keys_type_and_do_nothing_else() {
    let mut window = being_asked();
    window.keep_picture("ask-empty");
    for (key, letter) in [(Key::E, "E"), (Key::Q, "q"), (Key::Space, " "), (Key::W, "w"), (Key::X, "x")] {
        type_with(&mut window, key, letter);
    }
    window.tap(&[Key::Backspace]);
    window.send(Event::Ime(ImeEvent::Commit("é".to_owned())));
    window.run_frames(1);
    window.keep_picture("ask-typed");
    window.tap(&[Key::Enter]);
    window.assert_shows("Hello, Eq wé.");
}

#[test]
fn a_name_that_looks_like_a_prompt_is_shown_as_typed() {
    let mut window = being_asked();
    window.send(Event::Paste("[talk]".to_owned()));
    window.run_frames(4);
    window.assert_shows("[talk]");
    window.tap(&[Key::Enter]);
    window.assert_shows("Hello, [talk]. Q or Backspace");
}

#[test]
fn every_key_is_in_view_at_the_largest_text_size() {
    let quest = SmallQuest { scene: SCENE, top: r#"text "name" "Wren""#, ..SmallQuest::default() }.compile();
    let mut window = Window::in_scene(&quest, FIELD, &memory_home_with_settings(r#"{"text_size": 200}"#));
    window.run_frames(10);
    window.keep_picture("ask-large");
    window.assert_shows("What is your name?");
    window.click(&["A", "Done"]);
    window.assert_shows("Hello, A.");
}

#[test]
fn escape_still_pauses() {
    let mut window = being_asked();
    window.tap(&[Key::Escape]);
    assert_eq!(window.screen(), Screen::Paused);
}

#[test]
fn letters_are_picked_with_the_pointer() {
    let mut window = being_asked();
    window.click(&["J", "o", "x", "Erase", "Done"]);
    window.assert_shows("Hello, Jo.");
}

#[test]
fn letters_are_picked_with_a_gamepad() {
    use gilrs::Button::{DPadDown, DPadRight, DPadUp, East, South};

    let mut window = being_asked();
    for button in [DPadDown, South, DPadRight, South, South, East, DPadUp, South] {
        window.tap_button(button);
    }
    window.assert_shows("Hello, KL.");
}

#[test]
fn talk_skips_a_scripts_cinema_as_far_as_its_next_line() {
    let scene = r#"enter { script cinema=#true { walk "point(20, 7)" speed=1; wait 9; say "There."; }; }"#;
    let mut window = Window::in_scene(&SmallQuest { scene, ..SmallQuest::default() }.compile(), FIELD, &memory_home());
    window.run_frames(10);
    window.tap(&[Key::E]);
    window.assert_shows("There.");
    assert!(window.hero().position().distance(glam::vec2(20.0, 7.0)) < 0.1);
}
