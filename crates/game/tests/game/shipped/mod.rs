//! Tests that are about the game in `quests/wickmoor`, and so may need changing when that is changed.

mod gamepad_tour;
mod layout;
mod story;
mod tour;

use crate::frozen::{FORMAT_1_SAVE, FROZEN_SAVES_FOLDER};
use crate::harness::prelude::*;
use glam::Vec2;
use std::path::Path;
use std::sync::{Arc, LazyLock};
use wickmoor_base::files::Disk;
use wickmoor_quest::{Quest, Source};
use wickmoor_tilemap::Steps;

static QUEST: LazyLock<Arc<Quest>> = LazyLock::new(|| {
    let quests = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../quests");
    let open = |name| Source::open(&Disk, &quests.join(name)).unwrap();
    Arc::new(Quest::new(open("wickmoor").offering("parts", &open("parts"))).unwrap())
});

fn walk_to_objective(window: &mut Window, steer: impl Fn(&mut Window, Vec2)) {
    let goal = window.world().hud(window.tables()).objective.unwrap().position.unwrap();
    walk_to(window, goal, steer);
}

/// Walks to within talking distance of a goal, or through it if it is a door, by calling `steer` once a frame.
fn walk_to(window: &mut Window, goal: Vec2, steer: impl Fn(&mut Window, Vec2)) {
    let scene = window.stage().scene;
    let layout = &window.tables()[scene];
    let is_a_way_out = layout.doors.iter().any(|door| layout.is_inside(door.value.area, goal));
    for _ in 0..1000 {
        let position = window.hero().position();
        if window.stage().scene != scene || (position.distance(goal) < 1.5 && !is_a_way_out) {
            steer(window, Vec2::ZERO);
            return;
        }
        let path = window.stage().walls.path(position.as_ivec2(), goal.as_ivec2(), Steps::Diagonal).unwrap();
        steer(window, path.get(1).map_or(goal, |cell| cell.as_vec2() + 0.5) - position);
    }
    panic!("the hero is stuck at {}", window.hero().position());
}

/// Plays the opening. `press_on` is to steer one way, and tap the buttons that strike and talk.
fn walk_down_the_lane(window: &mut Window, press_on: impl Fn(&mut Window, Vec2)) {
    const MIDDLE_OF_LANE: f32 = 12.5;
    while window.scene_name() == "arrival" {
        let position = window.hero().position();
        assert!(window.world().ticks() < 12_000, "stuck at {position}");
        press_on(window, Vec2::new(1.0, MIDDLE_OF_LANE - position.y));
    }
    window.run_frames(20);
}

/// In the archery trial, the way to where the target can be shot between the sheep.
fn to_middle_of_line(window: &Window) -> Vec2 {
    Vec2::X * (13.5 - window.hero().position().x)
}

/// In the archery trial, how far to the right of the hero the target will be when an arrow gets there.
fn archery_error(window: &Window) -> f32 {
    const ARROW_FLIGHT_SECONDS: f32 = 0.47;
    let target = window.actor("roundel");
    target.position().x + target.velocity.x * ARROW_FLIGHT_SECONDS - window.hero().position().x
}

#[test]
fn a_format_1_save_is_found_and_keeps_what_was_won() {
    let home = memory_home();
    home.write(format!("{FROZEN_SAVES_FOLDER}/slot-2.json"), FORMAT_1_SAVE);
    let mut window = Window::on_main_menu(&QUEST, &home);
    window.click(&["Continue"]);
    assert_eq!(window.world().progress().trials["archery"].best, Some(293.0));
    assert_eq!(window.variable("has-wisp"), Some(1.0));
}

#[test]
fn the_opening_ends_by_itself() {
    let mut window = Window::new(launch(&QUEST, &memory_home()));
    window.assert_shows("Skip");
    window.run_frames(160);
    window.assert_shows("New game");
}
