//! Pausing, losing, and the shape of the window.

use crate::harness::prelude::*;

/// A game in which timers run, a shot is on its way and an actor wanders, with the key for walking right held.
fn busy_game() -> Window {
    let scene = r#"var "beats" 0
        every "0.1s" { set "beats" "beats + 1"; }
        place "dummy" 5 5 { body "walks"; move "wander" keep=3; }"#;
    let mut window = Window::in_scene(&SmallQuest { scene, ..SmallQuest::default() }.compile(), FIELD, &memory_home());
    window.run_frames(30);
    window.tap(&[Key::Num3]);
    window.set_key(Key::D, true);
    window.run_frames(2);
    window
}

/// Checks that the game has paused on the event that was last sent, and goes on from there with no key held.
#[track_caller]
fn assert_pauses_and_lets_go(mut window: Window) {
    let before = window.world().clone();
    window.run_frames(400);
    assert_eq!(window.screen(), Screen::Paused);
    assert!(*window.world() == before, "the world went on");

    window.tap(&[Key::Enter]);
    assert_eq!(window.screen(), Screen::Playing);
    let ticks_since = window.stage().time_ticks - before.stage().time_ticks;
    assert!((1..=5).contains(&ticks_since), "{ticks_since}");
    assert_eq!(window.hero().position(), before.hero().position());
}

#[test]
fn pausing_stops_every_timer_and_lets_go_of_every_key() {
    let mut window = busy_game();
    window.send_press(Key::Escape, None);
    assert_pauses_and_lets_go(window);
}

#[test]
fn losing_the_focus_stops_every_timer_and_lets_go_of_every_key() {
    let mut window = busy_game();
    window.send(Event::WindowFocused(false));
    assert_pauses_and_lets_go(window);
}

#[test]
fn a_window_that_never_had_the_focus_does_not_pause_for_lacking_it() {
    let mut window = Window::in_scene(&empty_quest(), FIELD, &memory_home());
    window.send(Event::WindowFocused(false));
    window.run_frames(1);
    assert_eq!(window.screen(), Screen::Playing);
}

#[test]
fn a_paused_game_asks_for_no_frames_even_with_its_frame_times_shown() {
    let mut window = Window::in_scene(&empty_quest(), FIELD, &memory_home());
    window.tap(&[Key::F3, Key::Escape]);
    window.run_frames(10);
    window.assert_shows("draw calls");
    assert!(!window.harness.ctx.has_requested_repaint());
}

#[test]
fn game_over_leads_back_to_play_or_to_the_main_menu() {
    let scene = r#"defeat "Down after {3 + 4} blows."; after "1s" { damage 100 who="hero"; }"#;
    let mut window = Window::in_scene(&SmallQuest { scene, ..SmallQuest::default() }.compile(), FIELD, &memory_home());
    for (choice, screen) in [("Try again", Screen::Playing), ("Main menu", Screen::MainMenu)] {
        window.run_frames(150);
        assert_eq!(window.screen(), Screen::GameOver);
        window.assert_shows("Game over");
        window.assert_shows("Down after 7 blows.");
        window.click(&[choice]);
        assert_eq!(window.screen(), screen);
    }
}

#[test]
fn a_click_lands_on_what_is_under_the_pointer_at_any_size_shape_and_scale() {
    let scene = r#"var "hits" 0; place "dummy" 20 4 { on "hit" { set "hits" "hits + 1"; }; }"#;
    let quest = SmallQuest { hero: "hand", scene, ..SmallQuest::default() };
    let mut window = Window::in_scene(&quest.compile(), FIELD, &memory_home());
    let sizes_and_scales = [
        (vec2(1280.0, 720.0), 1.0),
        (vec2(500.0, 900.0), 1.0),
        (vec2(1700.0, 400.0), 1.0),
        (vec2(640.0, 480.0), 2.0),
        (vec2(801.0, 333.0), 1.25),
    ];
    for ((size, scale), clicks) in sizes_and_scales.into_iter().zip(1..) {
        window.harness.set_pixels_per_point(scale);
        window.run_frames(2);
        window.harness.set_size(size);
        // The pointer is taken away first, so that the hero is not left on the dummy by the last click.
        window.send(Event::PointerMoved(pos2(size.x / 2.0, size.y / 2.0)));
        window.run_frames(55);

        // The screen is 26.7 by 15 tiles, and is centred and as large as fits.
        let tile_side = (size.x / (80.0 / 3.0)).min(size.y / 15.0);
        let offset = (window.actor("dummy").position() - window.stage().camera) * tile_side;
        let spot = pos2(size.x / 2.0 + offset.x, size.y / 2.0 + offset.y);
        let picture = window.harness.render().unwrap();
        let [red, green, _blue, _alpha] = picture.get_pixel((spot.x * scale) as u32, (spot.y * scale) as u32).0;
        assert!(green.saturating_sub(red) > 170, "the dummy is not drawn at {spot} in {size}");

        window.click_at(spot);
        assert_eq!(window.variable("hits"), Some(f64::from(clicks)), "{size}");
    }
}

#[test]
fn a_window_with_no_room_does_not_crash() {
    let mut window = Window::in_scene(&trial_quest(""), FIELD, &memory_home());
    for size in [vec2(0.0, 0.0), vec2(1.0, 700.0), vec2(30.0, 20.0), vec2(1280.0, 720.0)] {
        window.harness.set_size(size);
        window.run_frames(2);
        window.click_at(pos2(0.0, 0.0));
        if size.x > 0.0 {
            window.harness.render().unwrap();
        }
    }
    window.assert_shows("The Wait");
}
