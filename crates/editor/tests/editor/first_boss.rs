//! The tutorial, step by step, by clicks and keys alone.

use crate::window::*;
use eframe::egui::pos2;

const PAGE: &str = include_str!("../../../../docs/first-boss.md");

fn add_state(window: &mut Window, button: &str, name: &str) {
    window.click(button);
    window.type_text(name);
    window.tap(Key::Enter);
}

fn rewind(window: &mut Window, tick: u64, of: u64) {
    let rail = window.rect("Timeline").shrink(8.0);
    let at = |tick: u64| pos2(rail.left() + rail.width() * tick as f32 / of as f32, rail.center().y);
    window.drag(at(of), at(tick));
}

#[test]
fn a_maker_gives_the_boss_a_third_phase_rewinds_and_changes_the_outcome() {
    let folder = tempdir().unwrap();
    let mut window = Window::open(folder.path(), None);
    window.fill("Folder", &folder.path().to_string_lossy());
    window.click("New quest");
    window.frames(2);
    window.illustrate("map");
    window.click("Behaviour");

    window.click("New ability");
    window.type_text("quake");
    window.tap(Key::Enter);
    window.fill("area radius", "2");
    window.frames(26);
    assert!(window.shows("Preview of quake"));
    window.illustrate("ability");

    window.click("actor ogre");
    add_state(&mut window, "Add state", "phase-3");
    add_state(&mut window, "Add inside", "one");
    for name in ["two", "three", "pant"] {
        add_state(&mut window, "Add state", name);
    }
    for state in ["State one", "State two", "State three"] {
        window.drag_between("ability quake", state);
    }
    window.click("Fit");
    for [from, to] in [["one", "two"], ["two", "three"], ["three", "pant"], ["pant", "one"], ["phase-2", "phase-3"]] {
        window.drag_between(&format!("State {from}"), &format!("State {to}"));
        window.click("Fit");
    }
    window.frames(12);
    window.illustrate("chart");
    assert!(window.shows("No problems"));
    let written = window.text("monsters.kdl").to_owned();
    for example in PAGE.replace('\r', "").split("```kdl\n").skip(1).map(|block| block.split("```").next().unwrap()) {
        assert!(written.contains(example), "{example}\nis not in\n{written}");
    }

    window.click("State one");
    window.click("Pause on entering");
    window.tap(Key::F5);
    window.hold(Key::Space, true);
    for _ in 0..3000 {
        let way = window.actor("ogre").unwrap().at - window.world().stage().hero().at;
        if window.shows("Paused: `ogre` has entered `one`") {
            break;
        }
        window.hold(Key::D, way.x > 2.0);
    }
    [Key::Space, Key::D].into_iter().for_each(|key| window.hold(key, false));
    assert_eq!(window.states("ogre"), ["phase-3", "one"]);
    let (moment, health) = (window.world().ticks(), window.world().stage().hero().health);
    window.click("Pause on entering");
    window.tap(Key::F6);
    window.frames(95);
    window.tap(Key::F6);
    let (end, before) = (window.world().ticks(), window.world().stage().hero().health);
    assert!(health - before >= 30.0, "three quakes land on one who stands still: {health} to {before}");

    rewind(&mut window, moment + 30, end);
    assert!(window.world().ticks().abs_diff(moment + 30) < 5 && window.states("ogre") == ["phase-3", "one"]);
    window.fill("damage amount", "1");
    window.frames(12);
    window.illustrate("rewind");
    window.click("Same inputs");
    window.frames(120);
    assert_eq!((window.world().ticks(), window.world().stage().hero().health), (end, before + 27.0));

    window.tap(Key::Escape);
    window.press(CTRL, Key::S);
    let saved = fs::read_to_string(folder.path().join("my-quest/monsters.kdl")).unwrap();
    assert_eq!(saved, written.replace("radius=2 at=\"aim\"\n    damage 10", "radius=2 at=\"aim\"\n    damage 1"));
    let mut kept = saved.lines();
    assert!(
        STARTER.text("monsters.kdl").unwrap().lines().all(|line| kept.any(|other| other == line)),
        "no line was touched"
    );
}
