//! Screens, menus, pausing and the shape of the window.

use crate::window::*;
use eframe::egui::{Event, Modifiers, pos2};

#[test]
fn menus_are_a_tree_walked_with_a_stack_by_keyboard_or_mouse_and_options_are_kept() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path());
    window.tap(&[Key::ArrowDown, Key::Enter, Key::Enter, Key::ArrowDown, Key::ArrowLeft, Key::ArrowLeft]);
    assert!(window.shows("◂ 4 ▸"));
    window.tap(&[Key::Escape]);
    window.click(&["Picture", "Screen shake", "Back", "Back"]);
    window.tap(&[Key::Escape, Key::Enter]);
    assert!(window.shows("Controls"), "the cursor was left on Options");

    let mut window = Window::open(home.path());
    window.click(&["Options", "Sound"]);
    assert!(window.shows("◂ 4 ▸"));
    window.click(&["Back", "Picture"]);
    assert_eq!(egui_kittest::kittest::Queryable::query_all_by_label(&window.0, "Off").count(), 2);
}

#[test]
fn pausing_or_losing_focus_stops_every_timer_and_lets_go_of_every_key() {
    for scene in ["fortress", "house", "boss"] {
        let home = tempdir().unwrap();
        let mut window = Window::with(home.path(), Some(scene), None);
        window.send(Event::WindowFocused(false));
        window.frames(1);
        assert_eq!(window.screen(), Screen::Playing, "it never had the focus");
        window.tap(&[Key::Enter]);
        window.frames(70);
        window.set_key(Key::D, true);
        for pause in [
            Event::WindowFocused(false),
            Event::Key {
                key: Key::Escape,
                physical_key: None,
                pressed: true,
                repeat: false,
                modifiers: Modifiers::NONE,
            },
        ] {
            window.send(pause);
            let before = window.world().clone();
            window.frames(400);
            assert!(window.screen() == Screen::Paused && *window.world() == before);
            window.tap(&[Key::Enter]);
            assert!(
                window.screen() == Screen::Playing && (1..=5).contains(&(window.stage().time - before.stage().time))
            );
            assert_eq!(window.stage().hero().at, before.stage().hero().at);
        }
        window.close();
        assert_eq!(std::fs::read_dir(home.path()).unwrap().count(), 0, "a lone scene touches no save");
    }
}

#[test]
fn game_over_leads_back_to_play_or_to_the_main_menu() {
    let home = tempdir().unwrap();
    let mut window = Window::with(home.path(), Some("boss"), None);
    for (choice, screen) in [("Try again", Screen::Playing), ("Main menu", Screen::MainMenu)] {
        while window.screen() == Screen::Playing {
            window.frames(30);
        }
        window.frames(30);
        assert!(window.screen() == Screen::GameOver && window.shows("Game over"));
        window.click(&[choice]);
        assert_eq!(window.screen(), screen);
    }
}

#[test]
fn wasd_goes_by_the_keys_position() {
    let home = tempdir().unwrap();
    let mut window = Window::with(home.path(), Some("village"), None);
    let start = window.stage().hero().at;
    window.send(Event::Key {
        key: Key::Z,
        physical_key: Some(Key::W),
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    });
    window.frames(10);
    assert!(window.stage().hero().at.y < start.y - 1.0);
}

#[test]
fn a_click_lands_on_the_ghost_under_the_pointer_at_any_size_shape_and_scale() {
    let home = tempdir().unwrap();
    let mut window = Window::with(home.path(), Some("house"), None);
    window.click(&["Start"]);
    let shapes =
        [(1280.0, 720.0, 1.0), (500.0, 900.0, 1.0), (1700.0, 400.0, 1.0), (640.0, 480.0, 2.0), (801.0, 333.0, 1.25)];
    for (n, (width, height, scale)) in shapes.into_iter().enumerate() {
        window.0.set_pixels_per_point(scale);
        window.frames(2);
        window.0.set_size(vec2(width, height));
        window.frames(55);
        // Where the ghost is drawn: the screen's 26.7 by 15 tiles, centred and as large as fits.
        let tile = (width / (80.0 / 3.0)).min(height / 15.0);
        let ghost = window.actor("ghost").unwrap().clone();
        let offset = (ghost.at - window.stage().camera) * tile;
        let spot = pos2(width / 2.0 + offset.x, height / 2.0 + offset.y);
        let picture = window.0.render().unwrap();
        let body = picture.get_pixel((spot.x * scale) as u32, ((spot.y + tile * 0.3) * scale) as u32);
        assert!(body[1] > 170, "no ghost is drawn at {spot} in {width}x{height}: {body:?}");
        window.click_at(spot);
        assert!(window.stage().actor(ghost.id).is_none_or(|it| !it.is_alive()));
        assert_eq!(window.world().variable(&QUEST, "banished"), Some(n as f64 + 1.0));
    }
}

#[test]
fn a_window_with_no_room_does_not_crash() {
    let home = tempdir().unwrap();
    let mut window = Window::with(home.path(), Some("crypt"), None);
    for size in [vec2(0.0, 0.0), vec2(1.0, 700.0), vec2(30.0, 20.0), vec2(1280.0, 720.0)] {
        window.0.set_size(size);
        window.frames(2);
        window.click_at(pos2(0.0, 0.0));
        assert!(size.x == 0.0 || window.0.render().is_ok());
    }
    assert!(window.shows("The Crypt"));
}

#[test]
fn a_resting_mouse_chooses_nothing_but_a_moving_one_does() {
    let home = tempdir().unwrap();
    let mut window = Window::with(home.path(), Some("house"), None);
    let leave = window.spot("Leave");
    for (nudge, cursor) in [(0.0, 0), (0.0, 0), (2.0, 1)] {
        window.send(Event::PointerMoved(leave + vec2(nudge, 0.0)));
        window.frames(2);
        assert_eq!(window.world().panel(QUEST.tables()).unwrap().cursor, cursor);
    }
}

#[test]
fn an_opening_that_waits_for_a_dialogue_or_for_ever_does_not_hide_the_main_menu() {
    let home = tempdir().unwrap();
    let scene = r#"state "opening" { cinema; after 1 { dialogue "d"; }; }"#;
    let mut window = Window::of(launch(small_quest(scene, r#"dialogue "d" { say "Hello."; }"#), home.path()));
    window.frames(90);
    assert!(window.shows("New game"));

    let mut window = Window::of(launch(small_quest("cinema", ""), home.path()));
    window.frames(30);
    assert!(!window.shows("New game"));
    window.tap(&[Key::Escape]);
    window.frames(30);
    assert!(window.shows("New game"));
}
