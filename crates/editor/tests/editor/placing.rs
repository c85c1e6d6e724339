//! Placing the library's parts, and picking, copying and joining things.

use crate::fixtures::{QuestOnDisk, TEMPLATES, starter_text};
use crate::harness::{Window, assert_contains};
use eframe::egui::{Event, Key};
use glam::vec2;

const MAIN: &str = "quest.kdl";

#[test]
fn a_part_brings_its_library_and_is_asked_about() {
    let quest = QuestOnDisk::starter();
    let mut window = Window::open(&quest);
    window.place("villager", [8, 7]);
    window.type_text("Hello.");
    window.click("Done");
    assert_contains(window.text(MAIN), "use \"parts\"");
    assert_contains(window.text(MAIN), "says=\"Hello.\"");
    window.assert_has_no_error();
}

#[test]
fn a_cottage_cannot_be_walked_through() {
    let quest = QuestOnDisk::starter();
    let mut window = Window::open(&quest);
    window.place("cottage-1 prop", [9, 8]);
    window.play_from(9, 11);
    window.walk(Key::ArrowUp, 45);
    assert!((8.0..10.0).contains(&window.hero().position().y), "{}", window.hero().position());
}

#[test]
fn a_tree_or_a_rock_is_solid_and_a_flower_is_not() {
    let quest = QuestOnDisk::starter();
    let mut window = Window::open(&quest);
    for (name, is_solid) in
        [("pine", true), ("rock-1", true), ("signpost", true), ("tulips-1", false), ("reeds", false)]
    {
        window.place(&format!("{name} prop"), [9, 8]);
        let line = window.text(MAIN).lines().find(|line| line.contains(&format!("prop \"{name}\""))).unwrap();
        assert_eq!(line.contains("size="), is_solid, "{line}");
    }
}

#[test]
fn an_arch_can_be_walked_through() {
    let quest = QuestOnDisk::starter();
    let mut window = Window::open(&quest);
    window.place("flower-arch prop", [9, 8]);
    window.play_from(9, 11);
    window.walk(Key::ArrowUp, 45);
    assert!(window.hero().position().y < 7.0, "{}", window.hero().position());
}

#[test]
fn each_palette_has_its_own_search_which_says_when_nothing_matches() {
    let quest = QuestOnDisk::starter();
    let mut window = Window::open(&quest);
    window.overtype("Search tiles", "zzz");
    assert!(window.shows("Nothing matches “zzz”"));
    window.click("Place");
    assert!(!window.shows("Nothing matches"));
    window.overtype("Search things to place", "qqq");
    assert!(window.shows("Nothing matches “qqq”"));
}

#[test]
fn things_are_picked_by_their_pictures_several_at_a_time_and_copied() {
    let quest = QuestOnDisk::starter();
    let mut window = Window::open(&quest);
    window.click("Move");
    let ogres_head = window.point(vec2(20.5, 8.3));
    window.click_at(ogres_head);
    window.shift_click_at(window.point(vec2(15.0, 5.8)));
    window.send(Event::Copy);
    window.control(Key::D);
    assert_eq!(window.text(MAIN).matches("place \"ogre\"").count(), 2);
    assert_eq!(window.text(MAIN).matches("place \"toad\"").count(), 2);
    window.control(Key::Z);
    assert_eq!(window.text(MAIN), starter_text(MAIN));

    window.send(Event::PointerMoved(window.cell(8, 8)));
    window.send(Event::Paste("place \"toad\" 15 6".to_owned()));
    assert_contains(window.text(MAIN), "place \"toad\" 8");
}

#[test]
fn a_plate_is_joined_to_its_gate_and_parted_by_the_same_drag() {
    let quest = QuestOnDisk::starter();
    let mut window = Window::open(&quest);
    window.place("plate", [8, 7]);
    window.place("gate", [12, 11]);
    window.click("Join");
    window.drag_cells([8, 7], [12, 11]);
    assert_contains(window.text(MAIN), "opens=\"gate\"");
    assert_contains(window.text(MAIN), "name=\"gate\"");
    window.assert_has_no_error();
    window.drag_cells([12, 11], [8, 7]);
    assert!(!window.text(MAIN).contains("opens="));
}

#[test]
fn in_every_template_a_drag_makes_a_door_that_can_be_walked_both_ways() {
    for template in TEMPLATES.iter() {
        let quest = QuestOnDisk::copy_of(&template.source);
        let mut window = Window::open(&quest);
        let first = if template.title == "Arena" { "glade" } else { "village" };
        window.click("World");
        window.click("Add a scene");
        window.type_text("den");
        window.click("Add");
        window.drag_between(&format!("The scene {first}"), "The scene den: No door leads here");
        window.assert_has_no_error();
        window.click("The scene den");
        window.tap(Key::F5);

        let tables = window.tables().clone();
        let den = tables.scenes.iter().find(|scene| scene.name == "den").unwrap();
        let marker = |name: String| den.region(tables.marker_named(&name).unwrap()).unwrap().middle();
        let arrival = marker(format!("from-{first}"));
        let [out, back] = keys_along(marker(format!("to-{first}")) - arrival);
        window.tap(Key::Escape);
        window.play_from(arrival.x as i32, arrival.y as i32);
        window.walk(out, 45);
        assert_eq!(window.played_scene(), first, "{}", template.title);
        if template.title != "Adventure" {
            // The village of Adventure begins with a scene that the player only watches.
            window.walk(back, 90);
            assert_eq!(window.played_scene(), "den", "{}", template.title);
        }
    }
}

/// The arrow key that goes this way, and its opposite.
fn keys_along(way: glam::Vec2) -> [Key; 2] {
    match (way.x.abs() > way.y.abs(), way.element_sum() > 0.0) {
        (true, true) => [Key::ArrowRight, Key::ArrowLeft],
        (true, false) => [Key::ArrowLeft, Key::ArrowRight],
        (false, true) => [Key::ArrowDown, Key::ArrowUp],
        (false, false) => [Key::ArrowUp, Key::ArrowDown],
    }
}
