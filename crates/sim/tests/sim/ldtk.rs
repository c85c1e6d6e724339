//! An LDtk project in play: walking from level to level, doors that point to entities, saving it, and recordings.

use crate::harness::*;
use wickmoor_sim::Replay;

const PROJECT: &str = "land.ldtk";
/// Two levels of 6 by 3 cells, side by side, with a corridor through both. `@` stands for a cell in the second.
const PROJECT_TEXT: &str = r#"{ "jsonVersion": "1.5.3", "defaultGridSize": 8, "defs": {}, "levels": [
    { "identifier": "West", "iid": "west", "worldX": 0, "pxWid": 48, "pxHei": 24, "layerInstances": [
        { "__identifier": "Things", "__type": "Entities", "__cWid": 6, "__cHei": 3, "__gridSize": 8, "entityInstances": [
            { "__identifier": "Player", "iid": "me", "px": [24, 8], "width": 8, "height": 8 },
            { "__identifier": "Stairs", "iid": "down", "px": [0, 8], "width": 8, "height": 8, "fieldInstances": [
                { "__identifier": "target", "__value": { "entityIid": "mat", "levelIid": "east" } }] }] },
        { "__identifier": "Collisions", "__type": "IntGrid", "__cWid": 6, "__cHei": 3, "__gridSize": 8,
          "intGridCsv": [1,1,1,1,1,1, 0,0,0,0,0,0, 1,1,1,1,1,1] }] },
    { "identifier": "East", "iid": "east", "worldX": 48, "pxWid": 48, "pxHei": 24, "layerInstances": [
        { "__identifier": "Things", "__type": "Entities", "__cWid": 6, "__cHei": 3, "__gridSize": 8, "entityInstances": [
            { "__identifier": "Marker", "iid": "mat", "px": [16, 8], "width": 8, "height": 8 }] },
        { "__identifier": "Collisions", "__type": "IntGrid", "__cWid": 6, "__cHei": 3, "__gridSize": 8,
          "intGridCsv": [1,1,1,1,1,1, 0,0,0,@,0,1, 1,1,1,1,1,1] }] }] }"#;

fn land(cell: &str) -> std::sync::Arc<Quest> {
    let mut source = source_with(r#"quest "Land" start="land"; scene "land" { map "land.ldtk"; hero "walker"; }"#);
    source.insert(PROJECT, PROJECT_TEXT.replace('@', cell).as_bytes());
    compile(source)
}

#[test]
fn the_hero_walks_into_the_next_level_and_a_recording_of_that_plays_by_itself() {
    let mut play = Play::scene(land("1"), "land", 0);
    play.hold(walk(1.0, 0.0), 180);
    assert_eq!(play.scene_name(), "east");
    assert_eq!(cell_of(play.hero().position()), ivec2(2, 1));

    let recording = Recording::from_bytes(&play.recording.to_bytes()).unwrap();
    let quest = compile(recording.source().clone());
    let mut replay = Replay::new(&recording, &quest, true).unwrap();
    while replay.step(&mut Vec::new()).unwrap() {}
    assert_eq!(replay.world().hash(), play.world.hash());
}

#[test]
fn stairs_lead_to_the_entity_that_they_point_to_and_a_saved_project_changes_the_walls_there() {
    let mut play = Play::scene(land("1"), "land", 0);
    play.hold(walk(-1.0, 0.0), 40);
    play.until(120, |play| play.scene_name() == "east");
    assert_eq!(play.hero().position(), vec2(2.5, 1.5));

    let saved = land("0");
    play.reload(saved);
    play.hold(walk(1.0, 0.0), 120);
    assert_eq!(cell_of(play.hero().position()), ivec2(4, 1));
}
