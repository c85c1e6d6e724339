//! The opening and the first two trials, played with the keyboard and the mouse.

use super::{QUEST, archery_error, to_middle_of_line, walk_down_the_lane, walk_to, walk_to_objective};
use crate::harness::prelude::*;
use glam::Vec2;
use wickmoor_game::Home;
use wickmoor_quest::tables::Medal;

fn talk_to_objective(window: &mut Window) {
    walk_to_objective(window, Window::steer);
    window.tap(&[Key::E]);
}

/// Reads a dialogue until it offers this answer, and chooses it.
fn answer(window: &mut Window, choice: &str) {
    for _ in 0..5 {
        if !window.shows(choice) {
            window.tap(&[Key::E]);
        }
    }
    window.click(&[choice]);
    window.run_frames(20);
}

fn win_archery(window: &mut Window) {
    walk_to_objective(window, Window::steer);
    window.run_frames(20);
    talk_to_objective(window);
    window.assert_shows("Nevermind");
    window.click(&["Start"]);
    for _ in 0..12_000 {
        window.set_key(Key::Space, archery_error(window).abs() < 0.5);
        window.steer(to_middle_of_line(window));
        if window.screen() == Screen::Win {
            break;
        }
    }
    window.set_key(Key::Space, false);
    window.steer(Vec2::ZERO);
    window.run_frames(30);
    assert_eq!(window.screen(), Screen::Win);
    window.assert_shows("Reward: Wisp");
    window.assert_shows("Arrows used: ");
}

fn outlast_the_ambush(window: &mut Window) {
    window.run_frames(200);
    window.assert_shows("Keep the lantern alight");
    while !window.shows("Granny has lost something") {
        assert!(window.stage().time_ticks < 9000);
        window.run_frames(30);
    }
}

fn lose_the_fortress(window: &mut Window) {
    let herald = window.tables().marker_named("at-herald").unwrap();
    walk_to(window, window.tables()[window.stage().scene].markers[&herald].middle(), Window::steer);
    window.tap(&[Key::E]);
    answer(window, "Enter the fortress");
    window.click(&["Start"]);
    window.run_frames(300);
    assert_eq!(window.screen(), Screen::GameOver);
    window.assert_shows("No medal");
}

fn assert_the_next_game_has(archery_medal: Option<Medal>, home: &Home) {
    let mut window = Window::on_main_menu(&QUEST, home);
    window.click(&["Trials"]);
    window.assert_shows("Archery");
    window.assert_shows("Arrows used");
    window.assert_shows("Fortress");
    window.assert_does_not_show("The Crypt");

    window.click(&["Back", "Continue"]);
    assert_eq!(window.world().progress().medal("archery"), archery_medal);
    assert_eq!(window.world().progress().medal("fortress"), None);
    assert_eq!(window.variable("has-wisp"), Some(1.0));
}

#[test]
fn a_player_wins_archery_loses_the_fortress_quits_and_finds_the_medal_still_there() {
    let home = memory_home();
    let mut window = Window::new(Launch { record: Some(home.folder.join("story.replay")), ..launch(&QUEST, &home) });
    window.tap(&[Key::Enter, Key::Enter]);
    assert_eq!(window.screen(), Screen::Playing);
    walk_down_the_lane(&mut window, |window, direction| {
        window.steer(direction);
        window.tap(&[Key::Space, Key::E]);
    });
    window.assert_shows("Go west to the archery range");

    win_archery(&mut window);
    let medal = window.world().progress().medal("archery");
    assert!(medal.is_some());
    window.click(&["Leave"]);
    outlast_the_ambush(&mut window);
    lose_the_fortress(&mut window);

    let hash = window.world().hash();
    window.tap(&[Key::Escape]);
    window.click(&["Main menu"]);
    assert_eq!(window.screen(), Screen::MainMenu);
    window.close();

    assert_the_next_game_has(medal, &home);
    assert_eq!(final_hash(&home.read_bytes("story.replay"), &QUEST, false), hash);
}
