//! A quest's scenes, their layers, and what stands on their maps.

use crate::fixtures::{GLADE, LENDER, QuestOnDisk, STARTER, starter_text};
use crate::harness::{Window, assert_contains};
use eframe::egui::{Event, Key, Modifiers};
use glam::ivec2;
use wickmoor_tilemap::MapData;

const TILED_MAP: &str = "maps/glade.tmx";
const TILED_OBJECTS: &str = concat!(
    r#"<!-- ours --><objectgroup name="cast" mystery="kept"><object id="1" type="toad" x="320" y="320">"#,
    r#"<properties><property name="health" value="7"/></properties></object></objectgroup></map>"#,
);

/// The starter with its map in Tiled's format, and its toad as an object there.
fn starter_on_tiled_map() -> QuestOnDisk {
    let quest = QuestOnDisk::starter();
    let tmx = MapData::read_alone(GLADE, starter_text(GLADE)).unwrap().to_tmx(&str::to_owned).unwrap().text;
    quest.write(TILED_MAP, tmx.replace("</map>", TILED_OBJECTS));
    quest.edit("quest.kdl", "glade.txt", "glade.tmx");
    quest.edit("quest.kdl", r#"place "toad" 15 6"#, "");
    quest
}

/// The line of the Tiled map that opens its lowest layer.
fn first_layer_line(window: &Window) -> &str {
    window.text(TILED_MAP).lines().find(|line| line.contains("<layer")).unwrap()
}

/// Opens the dialog for resizing, keeps the map at the bottom right, and types a width.
fn begin_widening(window: &mut Window, width: usize) {
    window.click("Resize…");
    window.click("↘");
    window.overtype("Width in tiles", &width.to_string());
}

#[test]
fn things_are_placed_moved_and_inspected() {
    let quest = QuestOnDisk::starter();
    let mut window = Window::open(&quest);
    window.click("Place");
    window.click("toad");
    window.click_cell(10, 12);
    window.click("Move");
    window.drag_cells([10, 12], [12, 11]);
    assert_contains(window.text("quest.kdl"), "    place \"ogre\" 20.5 9.5\n    place \"toad\" 12.5 11.5\n");

    window.click("Marker");
    window.drag_cells([8, 6], [10, 7]);
    window.fill("marker name", "lawn");
    assert_contains(window.text("quest.kdl"), "marker \"lawn\" 8.5 6.5 width=2 height=1\n");

    window.click("Move");
    window.drag_cells([10, 7], [11, 9]);
    assert_contains(window.text("quest.kdl"), "marker \"lawn\" 8.5 6.5 width=3 height=3\n");

    for _ in 0..5 {
        window.control(Key::Z);
    }
    assert_eq!(window.text("quest.kdl"), starter_text("quest.kdl"));
}

#[test]
fn a_scene_is_added_given_a_door_renamed_and_deleted_and_all_of_it_is_undone() {
    let quest = QuestOnDisk::starter();
    let mut window = Window::open(&quest);
    window.click("Add a scene");
    window.click("Add");
    assert_eq!(window.rows("maps/cave.txt").len(), 15);

    window.click("Scene glade");
    window.click("Door");
    window.drag_cells([22, 8], [24, 10]);
    assert_contains(window.text("quest.kdl"), r#"door "doorway" to="cave""#);
    assert!(window.shows("No problems"));
    window.click("Line");
    window.click("rock");
    window.drag_cells([19, 0], [19, 16]);
    assert!(window.shows("the door to `cave` is walled off"));

    window.click("Scene cave");
    window.click("Rename this scene");
    window.fill("Name of the scene", "grotto");
    assert_contains(window.text("quest.kdl"), r#"to="grotto""#);
    window.click("Delete this scene");
    assert!(window.shows("no scene `grotto`"));
    assert_eq!(window.project().bytes("maps/cave.txt"), None);

    window.click("Move");
    window.click_cell(23, 9);
    window.tap(Key::Delete);
    assert!(window.shows("No problems"));
    assert!(!window.text("quest.kdl").contains("door"));

    for _ in 0..6 {
        window.control(Key::Z);
    }
    assert!(window.project().paths().eq(STARTER.paths()));
    assert_eq!(window.text(GLADE), starter_text(GLADE));
}

#[test]
fn layers_are_added_and_resized_with_what_stands_on_them_and_a_new_tile_renumbers_nothing() {
    let upper = "maps/glade-2.txt";
    let quest = QuestOnDisk::starter();
    let mut window = Window::open(&quest);
    let before = window.rows(GLADE);
    window.click("Add a layer");
    window.click("Add a tile");
    window.click("archer");
    window.click_cell(2, 1);
    assert_eq!(&window.rows(upper)[1][..4], "..7.");
    assert_eq!(window.rows(GLADE), before);

    begin_widening(&mut window, before[0].len() + 2);
    window.click("Resize");
    assert_eq!(&window.rows(upper)[1][..6], "....7.");
    assert_eq!(window.rows(GLADE)[9], format!("00{}", before[9]));
    assert_contains(window.text("quest.kdl"), r#"place "ogre" 22.5 9.5"#);
    assert!(window.shows("No problems"));
}

#[test]
fn a_layer_that_is_a_file_is_lowered_and_deleted() {
    let quest = QuestOnDisk::starter();
    let mut window = Window::open(&quest);
    window.click("Add a layer");
    window.click("Lower this layer");
    assert_contains(window.text("quest.kdl"), "map \"maps/glade-2.txt\"\n    map \"maps/glade.txt\"\n");
    window.click("Delete this layer");
    assert_eq!(window.text("quest.kdl"), starter_text("quest.kdl"));
    assert!(window.project().paths().eq(STARTER.paths()));
}

#[test]
fn a_floor_is_added_as_a_copy_and_deleted() {
    let quest = QuestOnDisk::copy_of(&LENDER);
    let mut window = Window::open(&quest);
    window.click("Add a floor");
    assert_contains(window.text("quest.kdl"), "floor \"cellar.txt\"\n    floor \"maps/cellar.txt\"\n");
    assert_eq!(window.rows("maps/cellar.txt"), window.rows("cellar.txt"));
    window.click("Delete this floor");
    assert_eq!(window.text("quest.kdl"), quest.read("quest.kdl"));
    assert!(window.project().paths().eq(LENDER.paths()));
}

#[test]
fn a_resize_moves_what_every_scene_has_on_the_map_and_is_saved_in_the_same_frame() {
    let quest = QuestOnDisk::starter();
    quest.write("night.kdl", r#"scene "night" extends="glade" { marker "moon" 3 4; }"#);
    let mut window = Window::open(&quest);
    let width = window.rows(GLADE)[0].len();
    begin_widening(&mut window, width + 5);
    window.tap(Key::Tab);
    for (key, modifiers) in [(Key::Enter, Modifiers::NONE), (Key::S, Modifiers::COMMAND)] {
        window.send(Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers });
    }
    window.frames(1);
    assert_eq!(quest.read("night.kdl"), r#"scene "night" extends="glade" { marker "moon" 8 4; }"#);
}

#[test]
fn a_scene_on_a_tiled_map_is_painted_here_and_follows_tiled() {
    let quest = starter_on_tiled_map();
    let before = quest.read(TILED_MAP);
    let mut window = Window::open(&quest);
    window.paint_some_water();
    window.click("Move");
    window.drag_cells([10, 9], [11, 9]);
    window.control(Key::S);
    let after = quest.read(TILED_MAP);
    assert_eq!(before.lines().zip(after.lines()).filter(|(old, new)| old != new).count(), 2);
    assert_contains(&after, &TILED_OBJECTS.replace(r#"x="320""#, r#"x="352""#));

    window.tap(Key::F5);
    assert_eq!(window.actor("toad").health, 7.0);
    assert!(!window.world().stage().walls.is_open(ivec2(10, 5)));
    let pit = r#"<object id="2" name="pit" type="wall" x="384" y="192" width="32" height="32"/></objectgroup>"#;
    quest.edit(TILED_MAP, "</objectgroup>", pit);
    window.wait_until(|window| !window.world().stage().walls.is_open(ivec2(12, 6)));
}

#[test]
fn a_tiled_maps_layers_and_objects_are_edited_within_its_file() {
    let quest = starter_on_tiled_map();
    let mut window = Window::open(&quest);
    window.click("Add a layer");
    window.click("Rename this layer");
    window.fill("Name of the layer", "roofs");
    assert_contains(window.text(TILED_MAP), r#"name="roofs""#);

    assert!(!first_layer_line(&window).contains("roofs"));
    window.click("Lower this layer");
    assert_contains(first_layer_line(&window), "roofs");
    window.click("Delete this layer");
    assert!(!window.text(TILED_MAP).contains("roofs"));

    window.click("Move");
    window.click_cell(10, 9);
    assert!(window.shows("health: 7"));
    window.click("Delete");
    assert!(!window.text(TILED_MAP).contains("toad"));
    assert_eq!(window.text("quest.kdl"), quest.read("quest.kdl"));
}
