//! Gamepads, windows without the focus, and other keyboards.

use crate::harness::prelude::*;
use gilrs::{Axis, Button};
use glam::Vec2;
use wickmoor_game::Home;

/// A game in which the hero's speed is 3, and the objective names the controls for walking.
fn in_a_field(home: &Home) -> Window {
    let scene = r#"objective "Walk with [move]"; place "dummy" 13 3"#;
    let mut window = Window::in_scene(&SmallQuest { scene, ..SmallQuest::default() }.compile(), FIELD, home);
    window.run_frames(2);
    window
}

fn speed_at_tilt(window: &mut Window, tilt: f32) -> f32 {
    window.tilt_left_stick(Vec2::X * tilt);
    window.run_frames(3);
    window.hero().velocity.x
}

/// Casts the third ability, which lands where it is aimed, with the right stick tilted this way.
fn cast_along(window: &mut Window, direction: Vec2) -> Vec2 {
    window.tilt_right_stick(direction);
    window.tap_button(Button::RightTrigger2);
    window.run_frames(6);
    window.stage().zones[0].position
}

#[test]
fn a_stick_has_a_dead_zone_and_degrees_beyond_it() {
    let mut window = in_a_field(&memory_home());
    assert_eq!(speed_at_tilt(&mut window, 0.15), 0.0);
    let share = speed_at_tilt(&mut window, 0.55) / speed_at_tilt(&mut window, 1.0);
    assert!((share - 0.5).abs() < 0.02, "{share}");
}

#[test]
fn unplugging_a_gamepad_pauses_and_lets_go_of_its_stick() {
    let mut window = in_a_field(&memory_home());
    assert!(speed_at_tilt(&mut window, 1.0) > 0.0);
    window.send_gamepad(GamepadEvent::Unplugged);
    window.run_frames(1);
    assert_eq!(window.screen(), Screen::Paused);
    window.assert_shows("A gamepad was unplugged.");

    window.tap(&[Key::Enter]);
    assert_eq!(window.screen(), Screen::Playing);
    assert_eq!(window.hero().velocity.x, 0.0);
}

#[test]
fn plugging_a_gamepad_in_pauses_unless_the_game_has_only_just_started() {
    let mut window = in_a_field(&memory_home());
    window.send_gamepad(GamepadEvent::PluggedIn);
    window.run_frames(70);
    assert_eq!(window.screen(), Screen::Playing);
    window.send_gamepad(GamepadEvent::PluggedIn);
    window.run_frames(1);
    assert_eq!(window.screen(), Screen::Paused);
}

#[test]
fn the_right_stick_is_helped_to_an_enemy_that_it_nearly_points_at() {
    let mut window = in_a_field(&memory_home());
    let landing = cast_along(&mut window, Vec2::new(0.3, -0.9));
    assert!(landing.distance(window.actor("dummy").position()) < 0.1, "{landing}");
}

#[test]
fn the_right_stick_aims_freely_where_there_is_no_enemy() {
    let mut window = in_a_field(&memory_home());
    let landing = cast_along(&mut window, Vec2::X);
    assert!(landing.distance(window.hero().position() + Vec2::X * 5.0) < 0.1, "{landing}");
}

#[test]
fn a_game_without_the_focus_does_not_obey_a_gamepad() {
    let mut window = in_a_field(&memory_home());
    for (has_focus, screen_after_start) in [(true, Screen::Paused), (false, Screen::Paused), (true, Screen::Playing)] {
        window.send(Event::WindowFocused(has_focus));
        window.tap_button(Button::Start);
        assert_eq!(window.screen(), screen_after_start);
    }
}

#[test]
fn a_second_gamepad_at_rest_does_not_disturb_the_first() {
    let mut window = in_a_field(&memory_home());
    window.game().handle_gamepad_event(0, GamepadEvent::AxisMoved { axis: Axis::LeftStickX, tilt: 1.0 });
    window.game().handle_gamepad_event(1, GamepadEvent::AxisMoved { axis: Axis::LeftStickX, tilt: 0.02 });
    window.game().handle_gamepad_event(1, GamepadEvent::Unplugged);
    window.run_frames(3);
    assert_eq!(window.screen(), Screen::Playing);
    assert!(window.hero().velocity.x > 2.9);
}

#[test]
fn a_stick_steps_through_a_menu_once_for_each_tilt() {
    let mut window = Window::on_main_menu(&empty_quest(), &memory_home());
    for tilt in [0.6, 0.4, 1.0] {
        window.tilt_left_stick(Vec2::Y * tilt);
    }
    window.run_frames(1);
    assert!(window.has_cursor_on("Options"));
    for tilt in [0.0, 1.0] {
        window.tilt_left_stick(Vec2::Y * tilt);
    }
    window.run_frames(1);
    assert!(window.has_cursor_on("Quit"));
}

#[test]
fn walking_goes_by_a_keys_position_and_not_by_its_label() {
    let mut window = in_a_field(&memory_home());
    let start = window.hero().position();
    window.send_press(Key::Z, Some(Key::W));
    window.run_frames(15);
    assert!(window.hero().position().y < start.y - 1.0);
}

#[test]
fn prompts_name_the_keys_as_they_are_printed_and_that_is_remembered() {
    let home = memory_home();
    let mut window = in_a_field(&home);
    window.assert_shows("Walk with WASD or arrows");
    window.send_press(Key::Z, Some(Key::W));
    window.run_frames(2);
    window.assert_shows("Walk with ZQSD");
    in_a_field(&home).assert_shows("Walk with ZQSD");
}
