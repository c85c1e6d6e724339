//! Other kinds of map: Tiled's shapes, worlds whose maps meet at their edges, and floors.

use crate::harness::{prove, sketch};
use crate::sketch::Sketch;

const PIXELS_PER_TILE: f32 = 16.0;

/// A Tiled map of 10 by 6 tiles with these objects.
fn tiled_map(objects: &[String]) -> String {
    format!(
        r#"<map width="10" height="6" tilewidth="16" tileheight="16" orientation="orthogonal">
           <objectgroup name="things">{}</objectgroup></map>"#,
        objects.concat()
    )
}

/// An object whose x, y, width and height are given in tiles.
fn object(class: &str, area: [f32; 4], shape: &str) -> String {
    let [x, y, width, height] = area.map(|tiles| tiles * PIXELS_PER_TILE);
    format!(r#"<object class="{class}" x="{x}" y="{y}" width="{width}" height="{height}">{shape}</object>"#)
}

fn thing(class: &str, x: f32, y: f32) -> String {
    object(class, [x, y, 1.0, 1.0], "")
}

fn wall(area: [f32; 4]) -> String {
    object("wall", area, "")
}

/// A field with the hero at its west end, the goal at its east end, and these objects between.
fn field(objects: &[String]) -> Sketch {
    let ends = [thing("start", 1.0, 2.0), thing("goal", 8.0, 2.0)];
    let map = tiled_map(&[&ends, objects].concat());
    sketch(r#"scene "hall" { map "field.tmx"; hero "hero"; }"#).with_file("field.tmx", &map)
}

#[test]
fn a_gap_between_shapes_is_found_though_it_holds_no_whole_cell() {
    prove(field(&[wall([4.3, 0.0, 0.6, 2.4]), wall([4.3, 3.6, 0.6, 2.4])])).assert_sound();
}

#[test]
fn a_gap_that_is_narrower_than_the_hero_is_no_way_through() {
    prove(field(&[wall([4.3, 0.0, 0.6, 2.35]), wall([4.3, 2.65, 0.6, 3.35])])).assert_unwinnable();
}

#[test]
fn an_ellipse_is_walked_round() {
    prove(field(&[object("wall", [3.0, 0.0, 4.0, 4.5], "<ellipse/>")])).assert_sound();
}

#[test]
fn a_slanting_wall_of_no_thickness_is_not_crossed() {
    let fence = object("wall", [3.2, -1.0, 0.0, 0.0], r#"<polyline points="0,0 50,128"/>"#);
    prove(field(&[fence])).assert_unwinnable();
}

const WORLD: &str = r#"{"type": "world", "maps": [
    {"fileName": "west.tmx", "x": 0, "y": 0, "width": 160, "height": 96},
    {"fileName": "east.tmx", "x": 160, "y": 0, "width": 160, "height": 96}]}"#;

/// Two maps side by side, with the hero in the north-west of the western one.
fn world(west: &[String], east: &[String]) -> Sketch {
    sketch(r#"scene "hall" { map "land.world"; hero "hero" at="start"; }"#)
        .with_file("land.world", WORLD)
        .with_file("west.tmx", &tiled_map(&[&[thing("start", 1.0, 1.0)], west].concat()))
        .with_file("east.tmx", &tiled_map(east))
}

#[test]
fn an_edge_leads_to_the_next_map() {
    prove(world(&[], &[thing("goal", 8.0, 1.0)])).assert_sound().won_by("east");
}

#[test]
fn an_edge_whose_far_side_is_solid_is_a_wall() {
    prove(world(&[], &[thing("goal", 8.0, 1.0), wall([0.0, 0.0, 1.0, 6.0])])).assert_unwinnable();
}

#[test]
fn the_far_side_of_a_wall_is_reached_through_the_next_map() {
    let west = [wall([0.0, 3.0, 10.0, 1.0]), thing("goal", 1.0, 5.0)];
    prove(world(&west, &[])).assert_sound().won_by("east");
}

#[test]
fn a_wall_across_both_maps_is_not_got_round() {
    let across = wall([0.0, 3.0, 10.0, 1.0]);
    prove(world(&[across.clone(), thing("goal", 1.0, 5.0)], &[across])).assert_unwinnable();
}

const TOWER: &str = r##"
    tileset "tower" {
        ground "stone" "#bfa379"
        tile 0 "wall" solid="wall" { stand "wall-1"; }
        tile 1 "floor"
        tile 2 "entrance" role="entrance"
        tile 3 "exit" role="exit"
        tile 4 "key" spawn="key"
        tile 5 "door" spawn="locked-door"
    }
    scene "hall" {
        tiles "tower"
        floor "first.txt"
        floor "second.txt"
        hero "hero"
        on "exit" { ending "Won" "That was the top."; }
    }
"##;

/// A tower of two floors, each of which is one corridor of seven tiles.
fn tower(first: &str, second: &str) -> Sketch {
    let corridor = |tiles: &str| format!("0 0 0 0 0 0 0 0 0\n0 {tiles} 0\n0 0 0 0 0 0 0 0 0\n");
    sketch(TOWER).with_file("first.txt", &corridor(first)).with_file("second.txt", &corridor(second))
}

#[test]
fn quitting_leads_back_to_a_key_on_the_first_floor() {
    prove(tower("4 1 1 2 1 1 3", "2 1 1 5 1 1 3")).assert_sound().won_by("key");
}

#[test]
fn a_door_on_the_second_floor_needs_a_key() {
    prove(tower("1 1 1 2 1 1 3", "2 1 1 5 1 1 3")).assert_unwinnable().for_want_of("key");
}

#[test]
fn a_key_that_is_wasted_on_the_first_floor_is_missed_on_the_second() {
    prove(tower("5 1 4 2 1 1 3", "2 1 1 5 1 1 3")).assert_dead_end().for_want_of("key");
}
