//! The dodge's own control.

use crate::harness::prelude::*;
use gilrs::Button;
use wickmoor_game::Home;

fn with_dodge(home: &Home) -> Window {
    let quest = SmallQuest {
        hero: "roller",
        scene: r#"var "rolls" 0; objective "Roll with [dodge]""#,
        top: r#"actor "roller" extends="walker" { dodge "roll"; }
            ability "roll" { title "Tumble"; on-cast { set "rolls" "rolls + 1"; }; }"#,
        ..SmallQuest::default()
    };
    let mut window = Window::in_scene(&quest.compile(), FIELD, home);
    window.run_frames(10);
    window
}

#[test]
fn shift_and_a_gamepads_b_both_dodge() {
    let mut window = with_dodge(&memory_home());
    window.tap(&[Key::ShiftLeft]);
    window.run_frames(5);
    assert_eq!(window.variable("rolls"), Some(1.0));
    window.tap_button(Button::East);
    window.run_frames(5);
    assert_eq!(window.variable("rolls"), Some(2.0));
}

#[test]
fn the_hud_shows_the_dodge_and_texts_name_its_key() {
    let window = with_dodge(&memory_home());
    window.assert_shows("Tumble");
    window.assert_shows("Roll with Shift");
}

#[test]
fn the_dodge_is_among_the_controls_and_clashes_with_none() {
    let mut window = with_dodge(&memory_home());
    window.tap(&[Key::Escape]);
    window.click(&["Options", "Controls"]);
    window.assert_shows("Dodge");
    window.assert_does_not_show("clashes");
}

#[test]
fn a_player_who_had_given_shift_to_something_else_keeps_it_so() {
    let mut window = with_dodge(&memory_home_with_settings(r#"{"controls": {"cast-2": ["ShiftLeft", "", ""]}}"#));
    window.tap(&[Key::ShiftLeft]);
    window.run_frames(5);
    assert_eq!(window.variable("rolls"), Some(0.0));
}
