//! Where the maps of a world lie, and where they meet.

use crate::ldtk_projects::{PATH, layer, level, project, text_of, with, world_of};
use glam::{IVec2, ivec2};
use serde_json::{Value, json};
use std::io;
use wickmoor_tilemap::{Border, MapData, MapWorld, visit_named_files};

const WORLD: &str = "maps/land.world";
const TMX: &str = r#"<map width="2" height="1" tilewidth="8" tileheight="8"></map>"#;

fn level_at(name: &str, x: i32, y: i32) -> Value {
    with(level(name, &[]), json!({ "worldX": x, "worldY": y }))
}

/// Each border as the names of its map and its neighbour.
fn meetings(world: &MapWorld) -> Vec<String> {
    let describe = |border: Border| format!("{}>{}", world.maps[border.map].name, world.maps[border.neighbour].name);
    world.borders().into_iter().map(describe).collect()
}

fn tiled_world(world: &Value, other_files: &[&str]) -> MapWorld {
    MapWorld::read(WORLD, &text_of(world), other_files).unwrap()
}

#[test]
fn levels_meet_along_the_stretch_that_they_share() {
    let upstairs = with(level_at("Up", 0, 8), json!({ "worldDepth": 1 }));
    let levels =
        [level_at("A", 0, 0), level_at("B", 12, 4), level_at("Corner", -12, -8), level_at("Apart", 25, 4), upstairs];
    let world = world_of(&project(&levels));
    assert_eq!(meetings(&world), ["A>B", "B>A"]);
    let [there, back] = world.borders()[..] else { panic!() };
    assert_eq!([there.start_in_pixels, there.end_in_pixels], [ivec2(12, 4), ivec2(12, 8)]);
    assert_eq!([there.outward, there.offset_in_pixels], [IVec2::X, ivec2(-12, -4)]);
    assert_eq!([back.start_in_pixels, back.end_in_pixels], [ivec2(0, 0), ivec2(0, 4)]);
    assert_eq!([back.outward, back.offset_in_pixels], [IVec2::NEG_X, ivec2(12, 4)]);
}

#[test]
fn the_levels_of_a_linear_world_lie_end_to_end() {
    for (layout, outward) in [("LinearHorizontal", IVec2::X), ("LinearVertical", IVec2::Y)] {
        let levels = ["A", "B", "C"].map(|name| level_at(name, -1, -1));
        let world = world_of(&with(project(&levels), json!({ "worldLayout": layout })));
        assert_eq!(meetings(&world), ["A>B", "B>A", "B>C", "C>B"]);
        assert_eq!(world.borders()[0].outward, outward);
    }
}

#[test]
fn the_worlds_of_one_project_never_meet_and_namesakes_are_told_apart() {
    let worlds = json!([
        { "identifier": "Day", "worldLayout": "GridVania", "levels": [level_at("Hall", 0, 0), level_at("Yard", 12, 0)] },
        { "identifier": "Night", "worldLayout": "Free", "levels": [level_at("Hall", 0, 8)] },
    ]);
    let world = world_of(&with(project(&[]), json!({ "worldLayout": null, "worlds": worlds })));
    assert_eq!(meetings(&world), ["Day_Hall>Yard", "Yard>Day_Hall"]);
    assert_eq!(world.find("night-hall").unwrap(), 2);
    let error = world.find("Hall").unwrap_err().to_string();
    assert_eq!(error, "there is no level `Hall`; there are `Day_Hall`, `Yard`, `Night_Hall`");
}

#[test]
fn a_level_in_a_file_of_its_own_has_its_faults_there_unless_that_file_is_missing() {
    let whole = level("Hall", &[layer("Walls", "IntGrid", json!({ "intGridCsv": [1, 1, 1, 0, 0, 0] }))]);
    let header = with(whole.clone(), json!({ "layerInstances": null, "externalRelPath": "game/Hall.ldtkl" }));
    let world = world_of(&project(&[header]));
    let read_with = |text: String| world.read_map(0, |_| Ok::<_, io::Error>(text.clone().into_bytes()));
    let map = read_with(text_of(&whole)).unwrap();
    assert_eq!(map.files_used, ["maps/game/Hall.ldtkl"]);
    assert_eq!(&text_of(&whole)[map.layers[0].span.clone()], "Walls");
    assert_eq!(
        read_with("{\n\n?".to_owned()).unwrap_err().to_string(),
        "maps/game/Hall.ldtkl: line 3: this is not well-formed JSON: key must be a string"
    );
    let missing = world.read_map(0, |_| Err(io::Error::other("gone"))).unwrap_err();
    assert_eq!(missing.file, PATH);
    assert_eq!(missing.error.message(), "`maps/game/Hall.ldtkl` cannot be read: gone");
}

#[test]
fn a_tiled_world_lists_its_maps_whose_own_sizes_count() {
    let maps = json!([{ "fileName": "west.tmx", "x": 0, "y": 0 }, { "fileName": "far/east.tmx", "x": 16, "y": 0, "width": 4, "height": 4 }]);
    let mut world = tiled_world(&json!({ "maps": maps }), &[]);
    assert_eq!(world.maps[1].file, "maps/far/east.tmx");
    assert_eq!(world.find("east.tmx").unwrap(), 1);
    assert_eq!(world.borders(), []);
    for index in 0..2 {
        let map = world.read_map(index, |_| Ok::<_, io::Error>(TMX.into())).unwrap();
        world.fit_to(index, &map);
    }
    assert_eq!(meetings(&world), ["west>east", "east>west"]);
    assert_eq!(world.borders()[0].end_in_pixels, ivec2(16, 8));
}

#[test]
fn an_infinite_map_lies_where_its_tiles_begin() {
    let infinite = r#"<map infinite="1" tilewidth="8" tileheight="8"><layer><data encoding="csv">
        <chunk x="-2" y="1" width="2" height="1">1,1</chunk></data></layer></map>"#;
    let mut world = tiled_world(&json!({ "maps": [{ "fileName": "a.tmx", "x": 100, "y": 0 }] }), &[]);
    let map = world.read_map(0, |_| Ok::<_, io::Error>(infinite.into())).unwrap();
    world.fit_to(0, &map);
    assert_eq!(world.maps[0].corner_in_pixels, ivec2(84, 8));
}

#[test]
fn a_pattern_places_the_maps_beside_its_world() {
    let pattern = json!({ "regexp": "p(-?\\d+)_(\\d+)", "multiplierX": 16, "multiplierY": 8, "offsetX": 100 });
    let files = ["maps/p0_0.tmx", "maps/p-1_0.tmj", "maps/p0_0.png", "maps/old/p1_0.tmx", "p0_1.tmx", "maps/inn.tmx"];
    let world = tiled_world(&json!({ "patterns": [pattern] }), &files);
    let placed: Vec<_> = world.maps.iter().map(|map| (&map.file[..], map.corner_in_pixels)).collect();
    assert_eq!(placed, [("maps/p-1_0.tmj", ivec2(84, 0)), ("maps/p0_0.tmx", ivec2(100, 0))]);
    assert_eq!(world.borders().len(), 2);
}

#[test]
fn a_map_of_a_world_has_the_classes_of_the_nearest_project() {
    let files = ["far.tiled-project", "maps/near.tiled-project", "maps/other/beside.tiled-project"];
    let world = tiled_world(&json!({ "maps": [{ "fileName": "west/a.tmx" }] }), &files);
    let map = world.read_map(0, |path| Ok::<_, io::Error>(if path.ends_with("tmx") { TMX } else { "{}" }.into()));
    assert_eq!(map.unwrap().files_used, ["maps/near.tiled-project", "maps/west/a.tmx"]);
}

#[test]
fn a_bad_world_is_refused_by_name() {
    let crowd = vec![json!({ "fileName": "a.tmx" }); 2001];
    for (world, expected) in [
        (json!({ "patterns": [{ "regexp": "(" }] }), "`(` is not a pattern that can be used"),
        (json!({ "patterns": [{ "regexp": "(a)" }] }), "needs two groups"),
        (json!({ "patterns": [{ "regexp": "(a)(b)" }] }), "has no maps"),
        (json!({ "maps": [{ "fileName": "a.tmx", "x": 1e12 }] }), "can be at most 268435456 pixels"),
        (json!({ "maps": [{ "fileName": 3 }] }), "not as Tiled writes it"),
        (json!({ "maps": crowd }), "at most 2000 maps"),
    ] {
        let error = MapWorld::read(WORLD, &text_of(&world), &[]).unwrap_err();
        assert!(error.message().contains(expected), "{error}");
    }
    let names: Vec<String> = (0..5000).map(|number| format!("maps/{number:0250}.tmx")).collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let error = MapWorld::read(WORLD, r#"{ "patterns": [{ "regexp": "(a)(b)" }] }"#, &names).unwrap_err();
    assert!(error.message().contains("too many maps beside this world"), "{error}");
    let circular = text_of(&json!({ "maps": [{ "fileName": "land.world" }] }));
    let world = MapWorld::read(WORLD, &circular, &[]).unwrap();
    let error = world.read_map(0, |_| Ok::<_, io::Error>(circular.clone().into_bytes())).unwrap_err();
    assert!(error.to_string().contains("is a world itself"), "{error}");
    assert!(MapData::read_alone(WORLD, &circular).unwrap_err().message().contains("holds a world of maps"));
}

#[test]
fn only_the_files_of_the_levels_that_are_used_are_visited() {
    let text = text_of(&json!({ "maps": [{ "fileName": "a.tmx" }, { "fileName": "b.tmx" }] }));
    let visited = |levels: Option<&[String]>| {
        let mut paths = Vec::new();
        visit_named_files(WORLD, &text, &[], levels, |path| {
            paths.push(path.to_owned());
            Ok::<_, io::Error>(TMX.into())
        });
        paths
    };
    assert_eq!(visited(None), ["maps/a.tmx", "maps/b.tmx"]);
    assert_eq!(visited(Some(&["b".to_owned()])), ["maps/b.tmx"]);
}
