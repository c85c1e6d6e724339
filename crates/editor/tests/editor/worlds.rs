//! LDtk projects and Tiled worlds: opening them, following their saves, and seeing their true shapes.

use crate::fixtures::{GAME, LENDER, QuestOnDisk};
use crate::harness::{Window, assert_contains};
use eframe::egui::Key;
use glam::{ivec2, vec2};
use serde_json::{Value, json};
use std::sync::Arc;
use wickmoor_base::files::Disk;
use wickmoor_editor::Project;
use wickmoor_quest::Quest;
use wickmoor_quest::tables::Solid;

const PROJECT: &str = "maps/land.ldtk";
const CELLAR: &str = "maps/land/Cellar.ldtkl";

/// A level of 4 by 2 cells, whose top row has these values, with one entity in its bottom row.
fn level(name: &str, world_x: i32, top_row: [i32; 4], entity: &str) -> Value {
    let layer = |name: &str, kind: &str| json!({ "__identifier": name, "__type": kind, "__cWid": 4, "__cHei": 2, "__gridSize": 8 });
    let mut walls = layer("Walls", "IntGrid");
    walls["intGridCsv"] = json!([top_row, [0; 4]].concat());
    let mut things = layer("Things", "Entities");
    things["entityInstances"] = json!([{ "__identifier": entity, "iid": name, "px": [8, 8], "width": 8, "height": 8 }]);
    json!({ "identifier": name, "worldX": world_x, "pxWid": 32, "pxHei": 16, "layerInstances": [things, walls] })
}

fn cellar(top_row: [i32; 4]) -> String {
    level("Cellar", 32, top_row, "Crate").to_string()
}

/// Writes a project whose second level has a file of its own.
pub(crate) fn write_project(folder: &QuestOnDisk) {
    let header = json!({
        "identifier": "Cellar", "worldX": 32, "pxWid": 32, "pxHei": 16, "externalRelPath": "land/Cellar.ldtkl",
    });
    let levels = [header, level("Hall", 0, [1; 4], "Player")];
    let project = json!({ "jsonVersion": "1.5.3", "defaultGridSize": 8, "defs": {}, "levels": levels });
    folder.write(PROJECT, project.to_string());
    folder.write(CELLAR, cellar([1, 0, 0, 0]));
}

fn quest_on(world: &str) -> QuestOnDisk {
    let text = format!(
        r#"quest "Land" start="land"
        actor "walker" {{ health 3; }}
        scene "land" {{ map "{world}"; hero "walker"; }}"#
    );
    let quest = QuestOnDisk::lone_map("quest.kdl", &text);
    write_project(&quest);
    quest
}

/// How solid each cell of the top row of the cellar is.
fn cellar_walls(project: &Project) -> Vec<bool> {
    let quest = Quest::new(project.source().clone().borrowing_from(&GAME)).unwrap();
    let tables = quest.tables();
    let scene = tables.scenes.iter().find(|scene| scene.level.as_deref() == Some("Cellar")).unwrap();
    (0..4).map(|x| scene.solid(tables, &[], ivec2(x, 0)) == Solid::Wall).collect()
}

#[test]
fn a_level_file_that_is_deleted_and_written_anew_is_taken_in_for_a_quest_and_for_a_lone_project() {
    for opened in ["", PROJECT] {
        let folder = quest_on(PROJECT);
        let mut project = Project::open(Arc::new(Disk), &folder.path(opened), &LENDER).unwrap();
        assert_eq!(cellar_walls(&project), [true, false, false, false]);
        std::fs::remove_file(folder.path(CELLAR)).unwrap();
        project.rescan().unwrap();
        assert!(Quest::new(project.source().clone()).is_err());
        folder.write(CELLAR, cellar([0, 0, 1, 1]));
        project.rescan().unwrap();
        assert_eq!(cellar_walls(&project), [false, false, true, true]);
    }
}

#[test]
fn a_backup_changes_nothing() {
    let folder = quest_on(PROJECT);
    let mut project = folder.project();
    let revision = project.revision();
    folder.write("maps/land/backups/first/land.ldtk", "{");
    project.rescan().unwrap();
    assert_eq!(project.revision(), revision);
}

#[test]
fn an_ldtk_project_is_shown_level_by_level_and_never_changed() {
    let folder = quest_on(PROJECT);
    let mut window = Window::open(&folder);
    assert!(window.shows("Read only. Change this map in LDtk"));
    assert!(!window.shows("Brush"));
    window.click("Cellar");
    window.drag_cells([1, 1], [3, 1]);
    assert!(window.shows("class: Crate"));
    window.tap(Key::Delete);
    assert_eq!(window.text(CELLAR), cellar([1, 0, 0, 0]));

    folder.edit(CELLAR, "Crate", "Barrel");
    window.click_cell(1, 1);
    window.wait_until(|window| window.shows("class: Barrel"));
    window.tap(Key::F5);
    window.settle();
    let tables = Quest::new(window.project().source().clone()).unwrap();
    assert_eq!(tables.tables()[window.world().stage().scene].name, "cellar");
}

const ROOM: &str = r#"<map width="8" height="8" tilewidth="8" tileheight="8">
<tileset firstgid="1" name="none" tilewidth="8" tileheight="8"/>
<objectgroup name="Things"><object id="1" name="start" x="60" y="60"/>
<object id="2" name="nook" x="8" y="8"><polygon points="0,0 40,0 40,8 8,8 8,40 0,40"/></object>
</objectgroup></map>"#;

#[test]
fn a_map_of_a_tiled_world_is_edited_in_its_own_file_and_a_shape_is_taken_where_it_is() {
    let folder = quest_on("maps/land.world");
    let pattern = json!({ "regexp": "room(\\d)(\\d)", "multiplierX": 64, "multiplierY": 64 });
    folder.write("maps/land.world", json!({ "patterns": [pattern] }).to_string());
    folder.write("maps/room00.tmx", ROOM);
    folder.write("maps/room10.tmx", ROOM);
    let mut window = Window::open(&folder);
    window.click("room10");
    window.click("Move");
    window.click_cell(4, 4);
    assert!(!window.shows("name: nook"));
    window.drag(window.point(vec2(1.5, 4.5)), window.point(vec2(2.5, 4.5)));
    assert_contains(window.text("maps/room10.tmx"), r#"name="nook" x="16" y="8""#);
    assert_eq!(window.text("maps/room00.tmx"), ROOM);
}

#[test]
fn a_lone_map_takes_its_classes_from_a_project_above_it() {
    let folder = QuestOnDisk::lone_map("maps/room.tmx", &ROOM.replace(r#"name="nook""#, r#"type="Hedge""#));
    let members = [json!({ "name": "solid", "type": "bool", "value": true })];
    let classes = [json!({ "name": "Hedge", "type": "class", "members": members })];
    folder.write("game.tiled-project", json!({ "propertyTypes": classes }).to_string());
    let project = Project::open(Arc::new(Disk), &folder.path("maps/room.tmx"), &LENDER).unwrap();
    let quest = Quest::new(project.source().clone()).unwrap();
    let tables = quest.tables();
    assert!(!tables[tables.scene_named(project.lone_scene().unwrap()).unwrap()].shapes.is_empty());
}
