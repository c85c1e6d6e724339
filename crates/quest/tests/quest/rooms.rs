//! A scene's rooms, from its lines and from its map's objects.

use crate::support::{MINE, assert_errors, source, tables};
use crate::tiled::{Compiled, map, objects};
use glam::vec2;
use wickmoor_quest::tables::{Rect, RoomId, Rooms};

fn scene_with(lines: &str) -> String {
    format!("scene s {{ tiles plain; maze 10 5; marker a 1 1; hero me at=a\n{lines}\n}}")
}

/// The rooms of a map of 31 by 16.
fn rooms_of(lines: &str) -> Rooms {
    let tables = tables(source(&[(MINE, &scene_with(lines))]));
    tables[tables.scene_named("s").unwrap()].rooms.clone()
}

fn area_at(rooms: &Rooms, x: f32, y: f32) -> Option<Rect> {
    rooms.area(rooms.room_at(vec2(x, y)))
}

#[test]
fn the_last_wall_of_a_map_joins_the_rooms_beside_it() {
    let rooms = rooms_of("rooms width=15 height=5");
    assert_eq!(rooms.len(), 6);
    assert_eq!(area_at(&rooms, 30.5, 15.5), Some(Rect { min: vec2(15.0, 10.0), max: vec2(31.0, 16.0) }));
}

#[test]
fn a_grid_that_is_larger_than_the_map_is_one_room() {
    let rooms = rooms_of("rooms width=100 height=100");
    assert_eq!(area_at(&rooms, -5.0, 500.0), Some(Rect { min: vec2(0.0, 0.0), max: vec2(31.0, 16.0) }));
}

#[test]
fn of_two_rooms_that_overlap_the_smaller_wins() {
    let rooms = rooms_of("room hall; room nook; marker hall 0 0 width=20 height=10; marker nook 2 2 width=4 height=4");
    assert_eq!(area_at(&rooms, 3.0, 3.0).unwrap().size(), vec2(4.0, 4.0));
}

#[test]
fn a_doorway_between_two_drawn_rooms_is_not_outside() {
    let rooms = rooms_of("room b; room c; marker b 0 0 width=5 height=5; marker c 7 0 width=5 height=5");
    assert_eq!(area_at(&rooms, 6.2, 2.0).unwrap().min.x, 7.0);
    assert_eq!(rooms.room_at(vec2(6.2, 9.0)), RoomId::OUTSIDE);
}

#[test]
fn an_object_of_the_class_room_is_a_room_and_makes_the_scene_mapped() {
    let rooms = r#"<object class="Room" width="20" height="30"/><object class="room" x="20" width="20" height="30"/>"#;
    let compiled = Compiled::of_map(&map("", &objects("", rooms)), "");
    assert_eq!(compiled.scene().rooms.len(), 2);
    assert!(compiled.scene().is_mapped);
}

#[test]
fn a_room_line_means_every_object_of_its_name() {
    let cells = r#"<object name="Cell" width="20" height="30"/><object name="Cell" x="20" width="20" height="30"/>"#;
    let compiled = Compiled::of_map(&map("", &objects("", cells)), "room cell");
    assert_eq!(compiled.scene().rooms.len(), 2);
}

#[test]
fn a_point_cannot_be_a_room() {
    assert_errors(&scene_with("room a"), &[(2, "give this one a width and a height")]);
}

#[test]
fn there_cannot_be_too_many_drawn_rooms() {
    let lines: String = (1..=257).map(|i| format!("marker m{i} 0 0 width={i} height=2; room m{i}; ")).collect();
    assert_errors(&scene_with(&lines), &[(2, "at most 256 rooms")]);
}

#[test]
fn a_task_must_say_when_it_is_done() {
    assert_errors(r#"task "cat" "Find the cat""#, &[(1, "done")]);
}
