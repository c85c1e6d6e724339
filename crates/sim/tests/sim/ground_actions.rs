//! `set-tile`, `tile` and `teleport`, and the rules of the ground on Tiled and LDtk maps.

use crate::drawn::object;
use crate::ground::den_source;
use crate::harness::*;

/// A GIF of 16 by 16 pixels.
const BLANK_TILE: &[u8] = b"GIF89a\x10\0\x10\0\x80\0\0\0\0\0\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;";
const OPEN_THE_WALL: &str = r#"after "1s" { set-tile "floor" at="point(2.5, 0.5)" saved=#true; }"#;

fn tile_at(play: &Play, x: i32) -> i32 {
    play.stage().tile_number_at(play.tables(), ivec2(x, 0))
}

fn properties(pairs: &[(&str, &str)]) -> String {
    let each = pairs.iter().map(|(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#));
    format!("<properties>{}</properties>", each.collect::<String>())
}

/// A layer of a [`tiled_source`], given by its global ids.
fn layer(name: &str, ids: &str, inside: &str) -> String {
    format!(r#"<layer name="{name}" width="6" height="1">{inside}<data encoding="csv">{ids}</data></layer>"#)
}

/// A quest on a Tiled map of 6 by 1. Its tile 0 is plain, and the rest have these attributes and contents.
fn tiled_source(tiles: &[(&str, &str)], layers: &str, scene: &str) -> Source {
    let mut tileset = String::new();
    for (id, (attributes, inside)) in [("", "")].iter().chain(tiles).enumerate() {
        tileset +=
            &format!(r#"<tile id="{id}" {attributes}><image source="a.gif" width="16" height="16"/>{inside}</tile>"#);
    }
    let map = format!(
        r#"<map orientation="orthogonal" width="6" height="1" tilewidth="16" tileheight="16">
           <tileset firstgid="1" name="set" tilewidth="16" tileheight="16" columns="0">{tileset}</tileset>{layers}</map>"#
    );
    let mut source = source_with(&format!(
        r#"quest "Test" start="den"
           scene "den" {{ map "den.tmx"; marker "start" 0.5 0.5; hero "walker" at="start"; solid as="no"; {scene}
           }}
           scene "deep-cellar" extends="bare" {{ hero "walker" at="start"; }}"#
    ));
    source.insert("den.tmx", map.as_bytes());
    source.insert("a.gif", BLANK_TILE);
    source
}

fn tiled(tiles: &[(&str, &str)], layers: &str, scene: &str) -> Play {
    Play::scene(compile(tiled_source(tiles, layers, scene)), "den", 0)
}

#[test]
fn walls_sight_and_paths_follow_a_changed_tile() {
    let scene = format!(r#"{OPEN_THE_WALL}; place "wolf" 5.5 0.5; every 0 {{ set "n" "tile(point(2.5, 0.5))"; }}"#);
    let mut play = Play::den(&["@.#..."], &scene, "");
    play.wait(50);
    assert!(!play.stage().walls.sees(vec2(0.5, 0.5), vec2(4.5, 0.5)));
    assert_eq!(play.variable("n"), 0.0);
    play.wait(120);
    assert!(play.stage().walls.sees(vec2(0.5, 0.5), vec2(4.5, 0.5)));
    assert_eq!(play.variable("n"), 1.0);
    assert!(play.first("wolf").position().x < 2.0);
    play.assert_survives_snapshots();
}

#[test]
fn a_marker_that_is_an_area_means_all_its_cells() {
    let play = Play::den(&["@....."], r#"marker "span" 2 0 width=3 height=1; enter { set-tile 2 at="span"; }"#, "");
    assert_eq!([1, 2, 3, 4, 5].map(|x| tile_at(&play, x)), [1, 2, 2, 2, 1]);
}

#[test]
fn a_solid_tile_waits_for_the_hero_and_shoves_others_out() {
    let scene = r#"place "wolf" 4.5 0.5 { move "still"; }
        after "0.1s" { set-tile "wall" at="start"; set-tile "wall" at="wolf"; }"#;
    let mut play = Play::den(&["@....."], scene, "");
    play.wait(30);
    assert_eq!(tile_at(&play, 0), 1);
    assert_eq!(cell_of(play.first("wolf").position()), ivec2(3, 0));
    play.hold(walk(1.0, 0.0), 15);
    assert_eq!(tile_at(&play, 0), 0);
}

#[test]
fn a_gate_still_blocks_a_cell_whose_tile_has_changed() {
    let scene = r#"place "crate" 2 0; after "0.1s" { set-tile "mud" at="crate"; set-tile "ice" at="crate"; }"#;
    let mut play = Play::den(&["@..."], scene, "");
    play.wait(30);
    assert!(!play.stage().walls.is_open(ivec2(2, 0)));
}

#[test]
fn only_a_saved_change_outlasts_the_visit() {
    let scene = format!(r#"{OPEN_THE_WALL}; after "1s" {{ set-tile "floor" at="point(3.5, 0.5)"; }}"#);
    let mut play = Play::den(&["@.##."], &scene, "");
    play.wait(70);
    let progress = play.saved_progress();
    let resumed = Play::new(play.quest.clone(), &Start::game(progress, 0));
    assert_eq!([2, 3].map(|x| tile_at(&resumed, x)), [1, 0]);
    assert!(resumed.stage().walls.is_open(ivec2(2, 0)));
}

#[test]
fn a_saved_tile_follows_a_renamed_scene_and_gives_way_to_a_repainted_map() {
    let mut play = Play::den(&["@.#.."], OPEN_THE_WALL, "");
    play.wait(70);
    let resume = |source: Source| Play::new(compile(source), &Start::game(play.world.progress().clone(), 0));

    let mut renamed = play.quest.source().clone();
    let text = renamed.text(TEST_FILE).unwrap().replace(r#""den""#, r#""lair""#);
    renamed.insert(TEST_FILE, format!("renamed \"scene\" \"den\" \"lair\"\n{text}").as_bytes());
    assert_eq!(tile_at(&resume(renamed), 2), 1);
    assert_eq!(tile_at(&resume(den_source(&["@.~.."], OPEN_THE_WALL, "")), 2), 4);
    assert_eq!(tile_at(&resume(den_source(&["@"], OPEN_THE_WALL, "")), 0), 1);
}

#[test]
fn changed_tiles_are_carried_over_an_edit_to_the_map() {
    let mut play = Play::den(&["@.#.."], OPEN_THE_WALL, "");
    play.wait(70);
    play.reload(compile(den_source(&["@.#.~"], OPEN_THE_WALL, "")));
    assert_eq!([2, 4].map(|x| tile_at(&play, x)), [1, 4]);
    assert!(play.stage().walls.is_open(ivec2(2, 0)));
}

#[test]
fn a_tile_or_a_layer_that_the_scene_lacks_is_an_error() {
    for (line, message) in [
        (r#"set-tile "lava""#, "this scene has no tile `lava`"),
        ("set-tile 99", "this scene has no tile `99`"),
        ("set-tile 1.5", "a whole number"),
        ("set-tile 1 layer=2", "this scene has no layer `2`"),
    ] {
        let report = Quest::check(den_source(&["@"], &format!("enter {{ {line}; }}"), "")).report;
        assert_eq!(report.errors.len(), 1, "{report}");
        assert!(report.errors[0].message.contains(message), "{report}");
    }
}

#[test]
fn a_change_off_the_map_does_nothing() {
    let play = Play::den(&["@"], r#"enter { set-tile 0 at="point(-5, 900)" saved=#true; }"#, "");
    let untouched = Play::den(&["@"], "", "");
    assert_eq!(play.stage().layers(play.quest.tables()), untouched.stage().layers(untouched.quest.tables()));
    assert!(play.world.progress().tiles.is_empty());
}

#[test]
fn teleport_moves_the_hero_and_the_camera_at_once_onto_open_ground() {
    let mut play = Play::room(r#"marker "far" 30.4 10.5; after "0.5s" { teleport "far" who="hero"; }"#, "", "");
    play.until(40, |play| play.hero().position().x > 20.0);
    assert_eq!(cell_of(play.hero().position()), ivec2(29, 10));
    assert_eq!(play.hero().previous_position, play.hero().position());
    assert_near(play.stage().camera.distance(play.stage().previous_camera), 0.0, 0.01);
}

#[test]
fn teleport_does_not_take_a_door_that_it_lands_on() {
    let scene = r#"marker "out" 3 0 width=1 height=1; door "out" to="cellar"; after "0.1s" { teleport "out"; }"#;
    let mut play = Play::den(&["@...."], scene, "");
    play.wait(60);
    assert_eq!(play.scene_name(), "den");
    assert_eq!(play.hero_cell(), ivec2(3, 0));
}

#[test]
fn teleport_saves_a_mob_from_a_fall_and_keeps_one_to_a_cell_in_turns() {
    let scene = r#"place "wolf" 2.5 0.5 { move "still"; on "fell" { teleport "start"; }; }; turns"#;
    let mut play = Play::den(&["@.O"], scene, "");
    play.wait(120);
    assert_eq!(play.first("wolf").position(), vec2(1.5, 0.5));
}

#[test]
fn a_tiled_tile_layer_or_object_can_be_a_pit() {
    let floor = layer("floor", "1,1,1,1,1,1", "");
    let pit = properties(&[("Pit", "true"), ("Damage", "7")]);
    let drawn =
        format!(r#"{floor}<objectgroup name="things">{}</objectgroup>"#, object("", [3.0, 0.0, 2.0, 1.0], &pit));
    for mut play in [
        tiled(&[("", &pit)], &layer("floor", "1,1,1,2,1,1", ""), ""),
        tiled(&[(r#"class="PIT""#, &properties(&[("damage", "7")]))], &layer("floor", "1,1,1,2,1,1", ""), ""),
        tiled(&[], &(floor.clone() + &layer("holes", "0,0,0,1,0,0", &pit)), ""),
        tiled(&[], &drawn, ""),
    ] {
        play.tumble_towards(1.0, 0.0);
        assert_eq!(play.hero_cell(), ivec2(2, 0));
        assert_eq!(play.hero().health, 93.0);
    }
}

#[test]
fn a_tiled_pit_that_leads_somewhere_is_no_door() {
    let pit = properties(&[("pit", "true"), ("to", "Deep Cellar")]);
    let source = tiled_source(&[("", &pit)], &layer("floor", "1,1,1,2,1,1", ""), "");
    assert_eq!(Quest::check(source.clone()).report.warnings, []);
    let mut play = Play::scene(compile(source), "den", 0);
    play.tumble_towards(1.0, 0.0);
    assert_eq!(play.scene_name(), "deep-cellar");
}

#[test]
fn a_tile_that_is_switched_off_bridges_a_pit() {
    let layers = layer("holes", "0,1,1,1,0,0", &properties(&[("pit", "true")])) + &layer("bridge", "0,2,2,2,0,0", "");
    let mut play = tiled(&[("", &properties(&[("pit", "false")]))], &layers, "");
    play.hold(walk(1.0, 0.0), 90);
    assert_eq!(play.hero_cell(), ivec2(5, 0));
}

#[test]
fn a_flipped_tile_turns_its_ledge() {
    const MIRRORED: u32 = 1 << 31;
    let mut play =
        tiled(&[(r#"class="Ledge_Left""#, "")], &layer("floor", &format!("1,1,{},1,1,1", MIRRORED + 2), ""), "");
    play.tumble_towards(1.0, 0.0);
    assert_eq!(play.hero_cell(), ivec2(3, 0));
}

#[test]
fn a_property_that_was_meant_for_another_game_is_ignored_with_a_warning() {
    let source = tiled_source(&[("", &properties(&[("carries", "sword")]))], &layer("floor", "1,2,1,1,1,1", ""), "");
    let report = Quest::check(source).report;
    assert_eq!(report.errors, []);
    assert!(report.warnings.iter().any(|warning| warning.message.contains("`carries` is ignored")), "{report}");
}

#[test]
fn a_changed_tile_on_a_tiled_map_takes_its_walls_and_shapes_with_it() {
    let post = r#"<objectgroup><object x="4" y="0" width="8" height="16"/></objectgroup>"#;
    let layers =
        layer("Floor", "1,1,1,1,1,1", "") + &layer("Walls", "0,1,0,0,0,0", "") + &layer("Decor", "0,1,0,2,0,0", "");
    let scene = r#"after "1s" { set-tile -1 at="point(1.5, 0.5)" layer="walls"; }
        after "2s" { set-tile -1 at="point(3.5, 0.5)"; set-tile "stone post" at="point(5.5, 0.5)"; }"#;
    let mut play = tiled(&[(r#"class="StonePost""#, post)], &layers, scene);
    for x in [0.65, 2.9, 4.9] {
        play.hold(walk(1.0, 0.0), 58);
        assert_near(play.hero().position().x, x, 0.02);
    }
    play.assert_survives_snapshots();
}

#[test]
fn an_ldtk_value_is_ground_by_its_name() {
    let project = r#"{ "jsonVersion": "1.5.3", "defaultGridSize": 8,
        "defs": { "layers": [{ "uid": 1, "identifier": "Ground", "intGridValues": [
            { "value": 1, "identifier": "Carries_Right" }, { "value": 2, "identifier": "Hurts" }] }] },
        "levels": [{ "identifier": "Den", "iid": "den", "worldX": 0, "pxWid": 32, "pxHei": 8, "layerInstances": [
            { "__identifier": "Ground", "layerDefUid": 1, "__type": "IntGrid", "__cWid": 4, "__cHei": 1, "__gridSize": 8,
              "intGridCsv": [1,1,2,0] }] }] }"#;
    let mut source = source_with(
        r#"quest "Land" start="land"; scene "land" { map "land.ldtk"; marker "in" 0.5 0.5; hero "walker" at="in"; }"#,
    );
    source.insert("land.ldtk", project.as_bytes());
    let mut play = Play::scene(compile(source), "land", 0);
    play.wait(70);
    assert_eq!(play.hero_cell(), ivec2(2, 0));
    assert_eq!(play.hero().health, 99.0);
}
