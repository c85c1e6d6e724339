//! The tutorial in `docs/first-boss.md`, step by step, by clicks and keys alone.

use crate::fixtures::{MONSTERS, setup_in, starter_text};
use crate::harness::{Window, assert_contains};
use eframe::egui::{Key, Pos2, pos2};
use std::fs;
use tempfile::TempDir;

const PAGE: &str = include_str!("../../../../docs/first-boss.md");
/// Where the list of problems begins in the window, below the diagram.
const TOP_OF_PROBLEMS: f32 = 620.0;

#[test]
fn a_maker_gives_the_boss_a_third_phase_rewinds_and_changes_the_outcome() {
    let folder = TempDir::new().unwrap();
    let mut window = Window::new(setup_in(&folder.path().join("elsewhere")), None);
    window.fill("Folder", &folder.path().to_string_lossy());
    window.click("New quest");
    window.frames(2);
    window.illustrate("map");
    window.click("Behaviour");

    make_the_quake(&mut window);
    draw_the_third_phase(&mut window);
    let written = window.text(MONSTERS).to_owned();
    for block in PAGE.replace('\r', "").split("```kdl\n").skip(1) {
        assert_contains(&written, block.split("```").next().unwrap());
    }

    fight_until_the_third_phase(&mut window);
    rewind_and_weaken_the_quake(&mut window);

    window.tap(Key::Escape);
    window.control(Key::S);
    let saved = fs::read_to_string(folder.path().join("my-quest").join(MONSTERS)).unwrap();
    assert_eq!(saved, written.replace("radius=2 at=\"aim\"\n    damage 10", "radius=2 at=\"aim\"\n    damage 1"));
    let mut saved_lines = saved.lines();
    for line in starter_text(MONSTERS).lines() {
        assert!(saved_lines.any(|saved_line| saved_line == line), "this line was touched: {line}");
    }
}

/// Clicks a button that adds something, and types its name.
fn add_named(window: &mut Window, button: &str, name: &str) {
    window.click(button);
    window.type_text(name);
    window.tap(Key::Enter);
}

fn make_the_quake(window: &mut Window) {
    add_named(window, "New ability", "quake");
    window.fill("area radius", "2");
    window.frames(26);
    assert!(window.shows("Preview of quake"));
    window.illustrate("ability");
}

fn draw_the_third_phase(window: &mut Window) {
    window.click("actor ogre");
    add_named(window, "Add state", "phase-3");
    add_named(window, "Add inside", "one");
    for name in ["two", "three", "pant"] {
        add_named(window, "Add state", name);
    }
    assert!(window.shows("Errors: 0, warnings: 1"), "the unreachable phase is one warning");
    for state in ["State one", "State two", "State three"] {
        window.drag_between("ability quake", state);
    }
    for [from, to] in [["one", "two"], ["two", "three"], ["three", "pant"], ["pant", "one"], ["phase-2", "phase-3"]] {
        let corners_before = corners_of_states(window);
        window.drag_between(&format!("State {from}"), &format!("State {to}"));
        assert_still(&corners_before, &corners_of_states(window));
    }
    window.illustrate("chart");
    assert!(window.shows("No problems"));
}

/// The top left corner of each state, all of which must be in sight.
fn corners_of_states(window: &Window) -> Vec<Pos2> {
    let rects = window.rects_containing("State ");
    for rect in &rects {
        assert!(rect.bottom() < TOP_OF_PROBLEMS, "{rect} is out of sight");
    }
    rects.iter().map(|rect| rect.min).collect()
}

/// Checks that no state has moved sideways, or down by more than a row of writing.
fn assert_still(before: &[Pos2], after: &[Pos2]) {
    assert_eq!(before.len(), after.len());
    for (before, after) in before.iter().zip(after) {
        assert_eq!(before.x, after.x);
        assert!((0.0..20.0).contains(&(after.y - before.y)), "{before} has moved to {after}");
    }
}

/// Sets a breakpoint, and keeps close to the ogre, casting, until the game pauses there.
fn fight_until_the_third_phase(window: &mut Window) {
    window.click("State one");
    window.click("Pause on entering");
    window.tap(Key::F5);
    window.hold(Key::Space, true);
    for _ in 0..3000 {
        if window.shows("Paused: `ogre` has entered `one`") {
            break;
        }
        let gap = window.actor("ogre").position() - window.hero().position();
        window.hold(Key::D, gap.x > 2.0);
    }
    window.hold(Key::Space, false);
    window.hold(Key::D, false);
    assert_eq!(window.states("ogre"), ["phase-3", "one"]);
    window.click("Pause on entering");
}

/// Stands through three quakes, goes back to before the first, and has the same inputs meet a weaker one.
fn rewind_and_weaken_the_quake(window: &mut Window) {
    let start_tick = window.world().ticks();
    let start_health = window.hero().health;
    window.tap(Key::F6);
    window.frames(95);
    window.tap(Key::F6);
    let end_tick = window.world().ticks();
    let end_health = window.hero().health;
    assert!(start_health - end_health >= 30.0, "three quakes land: {start_health} to {end_health}");

    let target_tick = start_tick + 30;
    let rail = window.rect("Timeline").shrink(8.0);
    let target = pos2(rail.left() + rail.width() * target_tick as f32 / end_tick as f32, rail.center().y);
    window.drag(rail.right_center(), target);
    assert!(window.world().ticks().abs_diff(target_tick) < 5);
    assert_eq!(window.states("ogre"), ["phase-3", "one"]);

    window.fill("damage amount", "1");
    window.illustrate("rewind");
    window.click("Same inputs");
    window.frames(120);
    assert_eq!(window.world().ticks(), end_tick);
    assert_eq!(window.hero().health, end_health + 27.0);
}
