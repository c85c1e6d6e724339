//! Tiled worlds and LDtk projects: a scene for each level, and the ways between them.

use crate::support::{MINE, assert_contains};
use crate::tiled::{Compiled, map, objects, with_pictures};
use glam::{IVec2, vec2};
use wickmoor_quest::tables::{Edge, Rect, Solid};
use wickmoor_quest::{Quest, Source};

pub(crate) const WHOLE: &str = r#"scene land { map "maps/land.ldtk"; hero me; }"#;
const TILED_WORLD: &str = r#"{"type": "world", "maps": [
    {"fileName": "west.tmx", "x": 0, "y": 0, "width": 80, "height": 80},
    {"fileName": "East Wing.tmx", "x": 80, "y": 30, "width": 80, "height": 80}]}"#;

pub(crate) fn entity(kind: &str, id: &str, fields: &str) -> String {
    format!(
        r#"{{"__identifier": "{kind}", "iid": "{id}", "defUid": 9, "px": [10, 0], "width": 10, "height": 10,
        "__pivot": [0, 0], "fieldInstances": [{fields}]}}"#
    )
}

/// A level of 3 by 2 cells, whose bottom left cell is a wall and the next water.
pub(crate) fn level(name: &str, x: i32, entities: &str) -> String {
    let common = r#""__cWid": 3, "__cHei": 2, "__gridSize": 10, "__opacity": 1, "visible": true"#;
    format!(
        r##"{{"identifier": "{name}", "iid": "{name}-id", "worldX": {x}, "worldY": 0, "pxWid": 30, "pxHei": 20,
        "__bgColor": "#000000", "layerInstances": [
        {{"__identifier": "Things", "__type": "Entities", "layerDefUid": 2, {common}, "entityInstances": [{entities}]}},
        {{"__identifier": "Land", "__type": "IntGrid", "layerDefUid": 1, {common}, "intGridCsv": [0,0,0,1,2,0]}}]}}"##
    )
}

fn project(levels: &[String]) -> String {
    format!(
        r##"{{"jsonVersion": "1.5.3", "defaultGridSize": 10, "worldLayout": "Free", "levels": [{}],
        "defs": {{"entities": [], "tilesets": [], "layers": [{{"uid": 1, "intGridValues": [
        {{"value": 1, "identifier": "Walls", "color": "#FF0000"}},
        {{"value": 2, "identifier": "water", "color": "#0000FF"}}]}}]}}}}"##,
        levels.join(",")
    )
}

/// Two levels that touch, with the player on the second.
fn two_levels() -> [String; 2] {
    [level("Old_Cave", 0, &entity("Well", "w", "")), level("Meadow", 30, &entity("Player", "p", ""))]
}

pub(crate) fn source(quest: &str, levels: &[String]) -> Source {
    let mut source = with_pictures(&[(MINE, quest), ("maps/land.ldtk", &project(levels))]);
    let base = source.text("base.kdl").unwrap().replace(r#"start="yard""#, r#"start="land" backdrop="yard""#);
    source.insert("base.kdl", base.as_bytes());
    source
}

fn tiled_world(quest: &str) -> Compiled {
    let west = map("", &objects("Walls", r#"<object name="start" x="5" y="5"/><object width="3" height="3"/>"#));
    let files = [(MINE, quest), ("maps/land.world", TILED_WORLD), ("maps/west.tmx", &west)];
    let mut source = with_pictures(&files);
    source.insert("maps/East Wing.tmx", map("", &objects("", "")).as_bytes());
    Compiled::new(source)
}

#[test]
fn a_whole_project_is_a_scene_for_each_level_and_starts_at_the_player() {
    let compiled = Compiled::new(source(WHOLE, &two_levels()));
    assert_eq!(compiled.tables[compiled.tables.start].name, "meadow");
    assert_eq!(compiled.named("land").name, "meadow");
    assert_eq!(compiled.start_of("meadow"), Some(vec2(1.5, 0.5)));
    assert_eq!(compiled.start_of("old-cave"), None);
    assert_eq!(compiled.named("old-cave").tileset, compiled.named("meadow").tileset);
    assert_eq!(compiled.warnings("unreachable"), [""; 0]);
}

#[test]
fn levels_that_touch_have_an_edge_each_way() {
    let compiled = Compiled::new(source(WHOLE, &two_levels()));
    let expected = Edge {
        stretch: Rect { min: vec2(3.0, 0.0), max: vec2(3.0, 2.0) },
        outward: IVec2::X,
        to: compiled.tables.start,
        offset: vec2(-3.0, 0.0),
    };
    assert_eq!(compiled.named("old-cave").edges, [expected]);
    assert_eq!(compiled.named("meadow").edges[0].outward, IVec2::NEG_X);
}

#[test]
fn a_level_that_nothing_leads_to_is_named() {
    let levels = [level("Meadow", 0, ""), level("Far_Isle", 500, "")];
    assert_contains(Compiled::new(source(WHOLE, &levels)).warnings("unreachable")[0], "the level `far-isle`");
}

#[test]
fn a_value_of_an_int_grid_is_solid_by_its_name_or_by_the_scene() {
    let quest = WHOLE.replace("hero me", r#"hero me; solid "Water" as=low"#);
    let compiled = Compiled::new(source(&quest, &two_levels()));
    assert_eq!(compiled.named("old-cave").solids.cells()[3..], [Solid::Wall, Solid::Low, Solid::No]);
}

#[test]
fn a_shared_line_may_name_a_marker_of_any_level() {
    let quest = r#"scene land { map "maps/land.ldtk"; hero me at=well; door player to=land at=well; }"#;
    let compiled = Compiled::new(source(quest, &two_levels()));
    assert_eq!(compiled.named("land").name, "old-cave");
    assert_eq!(compiled.named("old-cave").doors, []);
    assert_eq!(compiled.named("meadow").doors[0].value.to.scene, compiled.tables.start);
}

#[test]
fn a_destination_in_one_level_needs_its_marker_there() {
    let quest = WHOLE.replace("hero me", "hero me; door well to=Meadow at=well");
    assert_contains(&Quest::check(source(&quest, &two_levels())).report.errors[0].message, "no marker `well`");
}

#[test]
fn a_level_can_have_a_scene_of_its_own() {
    let quest = format!(r#"{WHOLE}; scene den extends=land {{ map "maps/land.ldtk" level="old cave"; turns; }}"#);
    let compiled = Compiled::new(source(&quest, &two_levels()));
    assert_eq!(compiled.tables.scene_named("old-cave"), None);
    assert!(compiled.named("den").turns);
    assert_eq!(compiled.tables[compiled.named("meadow").edges[0].to].name, "den");
}

#[test]
fn a_level_whose_name_is_taken_gets_its_worlds_before_it() {
    let compiled = Compiled::new(source(WHOLE, &[level("Meadow", 0, ""), level("Yard", 30, "")]));
    assert_eq!(compiled.named("land-yard").level.as_deref(), Some("Yard"));
}

#[test]
fn a_misspelt_level_gets_a_suggestion() {
    let quest = r#"scene land { map "maps/land.ldtk" level="Medow"; hero me; }"#;
    let errors = Quest::check(source(quest, &two_levels())).report.errors;
    assert_eq!(errors.len(), 1, "{errors:?}");
    assert_contains(&errors[0].message, "did you mean `Meadow`");
}

#[test]
fn an_entity_that_points_to_another_level_is_a_door_to_it() {
    let pointer = r#"{"__identifier": "destination", "__type": "EntityRef",
        "__value": {"entityIid": "pad", "layerIid": "", "levelIid": "Far_Isle-id", "worldIid": ""}}"#;
    let levels =
        [level("Meadow", 0, &entity("Teleporter", "t", pointer)), level("Far_Isle", 500, &entity("Pad", "pad", ""))];
    let compiled = Compiled::new(source(WHOLE, &levels));
    let destination = compiled.named("meadow").doors[0].value.to;
    let isle = &compiled.tables[destination.scene];
    assert_eq!(isle.name, "far-isle");
    assert_eq!(isle.markers[&destination.at.unwrap()].middle(), vec2(1.5, 0.5));
}

#[test]
fn scenes_join_where_a_tiled_world_has_their_maps_touch() {
    let compiled = tiled_world(
        r#"scene a { map "maps/west.tmx"; hero me; }
        scene b { map "maps/East Wing.tmx"; hero me; }"#,
    );
    let edge = compiled.named("a").edges[0];
    assert_eq!(compiled.tables[edge.to].name, "b");
    assert_eq!(edge.stretch, Rect { min: vec2(8.0, 3.0), max: vec2(8.0, 8.0) });
    assert_eq!(edge.offset, vec2(-8.0, -3.0));
}

#[test]
fn a_whole_tiled_world_is_a_scene_for_each_map() {
    let compiled = tiled_world(r#"scene land { map "maps/land.world"; hero me; }"#);
    assert_eq!(compiled.tables[compiled.named("land").edges[0].to].name, "east-wing");
    assert_eq!(compiled.warnings("nothing-solid"), [""; 0]);
}

/// A map with one chunk, whose top row is painted between these columns.
fn infinite_map(chunk_x: i32, painted: std::ops::Range<i32>) -> String {
    let cells: Vec<&str> = (0..256).map(|cell| if painted.contains(&(chunk_x + cell)) { "1" } else { "0" }).collect();
    let chunk = format!(r#"<chunk x="{chunk_x}" y="0" width="16" height="16">{}</chunk>"#, cells.join(","));
    map("", &format!(r#"<layer><data encoding="csv">{chunk}</data></layer>"#)).replace("<map ", r#"<map infinite="1" "#)
}

#[test]
fn infinite_maps_meet_where_their_painting_ends_and_keep_their_origins() {
    let world = r#"{"maps": [{"fileName": "a.tmx", "x": 0, "y": 0}, {"fileName": "b.tmx", "x": 130, "y": 0}]}"#;
    let compiled = Compiled::new(with_pictures(&[
        (MINE, r#"scene land { map "maps/land.world"; hero me; }"#),
        ("maps/land.world", world),
        ("maps/a.tmx", &infinite_map(0, 0..10)),
        ("maps/b.tmx", &infinite_map(-16, -3..0)),
    ]));
    let west = compiled.named("a");
    let east = compiled.named("b");
    assert_eq!(west.layout.size(), IVec2::new(10, 1));
    assert_eq!(
        west.edges[0].landing(&compiled.tables, west, vec2(9.5, 0.5)).map(|at| at.floor()),
        Some(vec2(13.0, 0.0))
    );
    assert_eq!(east.edges[0].stretch, Rect { min: vec2(13.0, 0.0), max: vec2(13.0, 1.0) });
    assert_eq!(east.first_cell, IVec2::new(13, 0));
    assert_eq!(east.solids.cells()[12..14], [Solid::Wall, Solid::No]);
    assert_eq!(compiled.warnings("nothing-solid").len(), 1);
}

#[test]
fn an_overlap_is_given_as_the_reason_why_levels_are_not_joined() {
    let levels = [level("Meadow", 0, ""), level("Marsh", 20, "")];
    assert_contains(Compiled::new(source(WHOLE, &levels)).warnings("unreachable")[0], "`marsh` overlaps `Meadow`");
}

#[test]
fn a_levels_scene_also_goes_by_the_levels_own_name() {
    assert_eq!(Compiled::new(source(WHOLE, &two_levels())).named("Old_Cave").name, "old-cave");
}

#[test]
fn too_many_world_files_are_refused() {
    let mut source = with_pictures(&[]);
    for number in 0..=100 {
        source.insert(&format!("maps/{number}.world"), TILED_WORLD.as_bytes());
    }
    assert_contains(&Quest::check(source).report.errors[0].message, "at most 100 .world files");
}
