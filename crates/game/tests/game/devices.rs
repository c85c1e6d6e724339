//! Several gamepads, windows without the focus, and other keyboards.

use crate::window::*;
use eframe::egui::{Event, Modifiers};
use gilrs::{Axis, Button};
use wickmoor_game::{Launch, PadEvent};

fn in_a_field(home: &std::path::Path) -> Window {
    let quest = small_quest(r#"objective "Walk with [move]""#, "");
    let mut window = Window::of(Launch { scene: Some("field".into()), ..launch(quest, home) });
    window.frames(2);
    window
}

#[test]
fn a_game_without_the_focus_does_not_obey_a_gamepad() {
    let home = tempdir().unwrap();
    let mut window = in_a_field(home.path());
    for (has_focus, screen) in [(true, Screen::Paused), (false, Screen::Paused), (true, Screen::Playing)] {
        window.send(Event::WindowFocused(has_focus));
        for is_down in [true, false] {
            window.0.state_mut().gamepad(0, PadEvent::Button(Button::Start, is_down));
        }
        window.frames(1);
        assert_eq!(window.screen(), screen);
    }
}

#[test]
fn a_second_device_at_rest_does_not_move_the_firsts_stick() {
    let home = tempdir().unwrap();
    let mut window = in_a_field(home.path());
    window.0.state_mut().gamepad(0, PadEvent::Axis(Axis::LeftStickX, 1.0));
    window.0.state_mut().gamepad(1, PadEvent::Axis(Axis::LeftStickX, 0.02));
    window.0.state_mut().gamepad(1, PadEvent::Unplugged);
    window.frames(3);
    assert_eq!(window.screen(), Screen::Playing);
    assert!(window.stage().hero().velocity.x > 2.9);
}

#[test]
fn prompts_name_the_keys_as_they_are_printed_and_that_is_remembered() {
    let home = tempdir().unwrap();
    let mut window = in_a_field(home.path());
    assert!(window.shows("Walk with WASD"));
    let modifiers = Modifiers::NONE;
    window.send(Event::Key { key: Key::Z, physical_key: Some(Key::W), pressed: true, repeat: false, modifiers });
    window.frames(2);
    assert!(window.shows("Walk with ZQSD"));
    assert!(in_a_field(home.path()).shows("Walk with ZQSD"));
}
