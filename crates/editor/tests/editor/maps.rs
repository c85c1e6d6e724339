//! Painting, and what stands on the map.

use crate::window::*;
use eframe::egui::PointerButton;
use glam::ivec2;
use wickmoor_tilemap::{MapFile, NumberGrid};

const FLOOR: &str =
    "Level one\r\n0,0,0,0,0,0,0,0\r\n0,2,1,0,0,0,0,0\r\n0,0,0,0,0,0,0,0\r\n0,0,0,0,0,1,3,0\r\n0,0,0,0,0,0,0,0\r\n";

fn lone(name: &str, text: &str) -> (TempDir, Window) {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join(name), text).unwrap();
    let window = Window::open(folder.path(), Some(&folder.path().join(name)));
    (folder, window)
}

fn starter() -> (TempDir, Window) {
    let (folder, quest) = copy_of(&STARTER);
    let window = Window::open(folder.path(), Some(&quest));
    (folder, window)
}

fn rows(window: &Window, path: &str) -> Vec<String> {
    let grid = NumberGrid::parse(window.text(path)).unwrap();
    grid.tiles()
        .rows()
        .map(|row| row.iter().map(|&tile| if tile < 0 { ".".into() } else { tile.to_string() }).collect())
        .collect()
}

#[test]
fn a_crypt_floor_is_painted_saved_undone_and_played() {
    let (folder, mut window) = lone("level.csv", FLOOR);
    let on_disk = || fs::read_to_string(folder.path().join("level.csv")).unwrap();
    let walled_off = "the exit at row 4, column 7 cannot be reached";
    assert!(window.shows(walled_off));
    window.click("floor");
    window.drag_with(PointerButton::Primary, &[window.cell(3, 1), window.cell(5, 1), window.cell(5, 2)]);
    assert!(window.shows("No problems"));
    window.click("potion");
    window.click_at(window.cell(4, 1));
    window.press(CTRL, Key::S);
    let painted = FLOOR.replace("0,2,1,0,0,0,0,0\r\n0,0,0,0,0,0", "0,2,1,1,8,1,0,0\r\n0,0,0,0,0,1");
    assert_eq!(on_disk(), painted);

    window.press(CTRL, Key::Z);
    window.press(CTRL, Key::Z);
    assert!(window.shows(walled_off), "a stroke is one step");
    window.click("Save");
    assert_eq!(on_disk(), FLOOR);
    window.click("Redo");

    let (before, pointer) = (window.cell(0, 0), window.cell(4, 1));
    window.send(eframe::egui::Event::PointerMoved(pointer));
    window.tap(Key::F5);
    assert_eq!(window.world().stage().hero().at, glam::vec2(4.5, 1.5));
    for key in [Key::D, Key::S, Key::S, Key::D] {
        window.tap(key);
        window.frames(15);
    }
    assert_eq!(window.world().outcome(), wickmoor_sim::Outcome::Won);
    window.tap(Key::Escape);
    assert_eq!(window.cell(0, 0), before);
    window.press(CTRL, Key::Y);
    window.press(CTRL, Key::S);
    assert_eq!(on_disk(), painted, "playing leaves the history alone");
}

#[test]
fn each_tool_paints_what_it_says() {
    let (_folder, mut window) = lone("level.txt", &("0 0 0 0 0 0 0 0\n".repeat(5) + "0 0 0 0 0 0 2 3\n"));
    window.tap(Key::P);
    window.paint([0, 0], [2, 1]);
    window.click("crate");
    window.tap(Key::L);
    window.paint([4, 0], [7, 3]);
    window.click("key");
    window.tap(Key::F);
    window.click_at(window.cell(7, 0));
    window.tap(Key::E);
    window.click_at(window.cell(1, 1));
    assert_eq!(rows(&window, "level.txt")[..4], ["11105777", "1.100577", "00000057", "00000005"]);

    window.tap(Key::R);
    window.paint([3, 0], [5, 1]);
    window.press(CTRL, Key::C);
    window.press(CTRL, Key::V);
    window.tap(Key::X);
    window.click_at(window.cell(1, 4));
    assert_eq!(rows(&window, "level.txt")[3..5], ["75000005", "50000000"]);
    window.drag_with(PointerButton::Secondary, &[window.cell(0, 0)]);
    window.click("Select");
    window.paint([3, 4], [4, 5]);
    window.click("Brush");
    window.paint([2, 4], [7, 4]);
    assert_eq!(rows(&window, "level.txt")[4], "50011000", "the picked tile, within the selection");
}

#[test]
fn a_tile_that_the_style_cannot_hold_is_asked_about() {
    let (_folder, mut window) = lone("level.txt", "00000\n02130\n00000\n");
    window.click("bone archer");
    for (answer, text) in [("Cancel", "00000\n02130\n00000\n"), ("Use spaces", "0 0 0 0 0\n0 2 10 3 0\n0 0 0 0 0\n")] {
        window.click_at(window.cell(2, 1));
        window.click(answer);
        assert_eq!(window.text("level.txt"), text);
    }
}

#[test]
fn a_click_on_a_problem_goes_to_its_place_in_a_large_map() {
    let row = |y| {
        (0..512)
            .map(|x| [((3, 3), "2"), ((400, 300), "3")].iter().find(|it| it.0 == (x, y)).map_or("0", |it| it.1))
            .collect::<Vec<_>>()
            .join(" ")
            + "\n"
    };
    let (_folder, mut window) = lone("large.txt", &(0..512).map(row).collect::<String>());
    window.0.render().unwrap();
    window.click_containing("cannot be reached");
    assert!(window.cell(400, 300).distance(window.rect("The map").center()) < 1.0);
    window.paint([401, 300], [404, 300]);
    assert_eq!(&rows(&window, "large.txt")[300][399..406], "0311110");
}

#[test]
fn things_are_placed_moved_inspected_and_deleted() {
    let (_folder, mut window) = starter();
    window.click("Place");
    window.click("toad");
    window.click_at(window.cell(10, 12));
    window.click("Move");
    window.paint([10, 12], [12, 11]);
    assert!(window.text("quest.kdl").contains("    place \"ogre\" 20.5 9.5\n    place \"toad\" 12.5 11.5\n"));
    window.click("Marker");
    window.paint([8, 6], [10, 7]);
    window.fill("marker name", "lawn");
    assert!(window.text("quest.kdl").contains("marker \"lawn\" 8.5 6.5 width=2 height=1\n"));

    window.click("Add a scene");
    window.click("Add");
    assert_eq!(rows(&window, "maps/cave.txt").len(), 15);
    window.click("Scene glade");
    window.click("Door");
    window.paint([22, 8], [24, 10]);
    assert!(window.text("quest.kdl").contains("door \"doorway\" to=\"cave\"") && window.shows("No problems"));
    window.click("Line");
    window.click("rock");
    window.paint([19, 0], [19, 16]);
    assert!(window.shows("the door to `cave` is walled off"));

    window.click("Scene cave");
    window.click("Rename this scene");
    window.fill("Name of the scene", "grotto");
    assert!(window.text("quest.kdl").contains("to=\"grotto\""));
    window.click("Delete this scene");
    assert!(window.shows("no scene `grotto`") && window.project().bytes("maps/cave.txt").is_none());
    window.click("Move");
    window.click_at(window.cell(23, 9));
    window.tap(Key::Delete);
    assert!(window.shows("No problems") && !window.text("quest.kdl").contains("door"));
    (0..12).for_each(|_| window.press(CTRL, Key::Z));
    assert!(window.project().paths().eq(STARTER.paths()));
    assert_eq!(window.text("maps/glade.txt"), STARTER.text("maps/glade.txt").unwrap());
}

#[test]
fn layers_are_added_and_resized_with_what_stands_on_them_and_a_new_tile_renumbers_nothing() {
    let (_folder, mut window) = starter();
    let before = rows(&window, "maps/glade.txt");
    window.click("Add a layer");
    window.click("Add a tile");
    window.click("archer");
    window.click_at(window.cell(2, 1));
    assert_eq!((&rows(&window, "maps/glade-2.txt")[1][..4], rows(&window, "maps/glade.txt")), ("..7.", before.clone()));
    window.click("Resize…");
    window.click("↘");
    window.click("Width in tiles");
    window.press(CTRL, Key::A);
    window.type_text("30");
    window.click("Resize");
    assert_eq!(&rows(&window, "maps/glade-2.txt")[1][..6], "....7.");
    assert_eq!(rows(&window, "maps/glade.txt")[9], format!("00{}", before[9]));
    assert!(window.text("quest.kdl").contains("place \"ogre\" 22.5 9.5") && window.shows("No problems"));
}

#[test]
fn a_scene_on_a_tiled_map_is_painted_here_and_follows_tiled() {
    let (folder, quest) = copy_of(&STARTER);
    let file = quest.join("maps/glade.tmx");
    let grid = MapFile::Numbers(NumberGrid::parse(STARTER.text("maps/glade.txt").unwrap()).unwrap());
    let objects = r#"<!-- ours --><objectgroup name="cast" mystery="kept"><object id="1" type="toad" x="320" y="320"><properties><property name="health" value="7"/></properties></object></objectgroup></map>"#;
    fs::write(&file, wickmoor_tilemap::tiled::grids_as_tmx(&grid.layers()).unwrap().replace("</map>", objects))
        .unwrap();
    edit_on_disk(&quest.join("quest.kdl"), "glade.txt", "glade.tmx");
    edit_on_disk(&quest.join("quest.kdl"), "place \"toad\" 15 6", "");
    let (mut window, before) = (Window::open(folder.path(), Some(&quest)), fs::read_to_string(&file).unwrap());
    window.click("water");
    window.click_at(window.cell(10, 5));
    window.click("Move");
    window.drag(window.cell(10, 9), window.cell(11, 9));
    window.press(CTRL, Key::S);
    let after = fs::read_to_string(&file).unwrap();
    assert_eq!(before.lines().zip(after.lines()).filter(|(a, b)| a != b).count(), 2);
    assert!(after.contains(&objects.replace("x=\"320\"", "x=\"352\"")));

    window.tap(Key::F5);
    assert_eq!(window.actor("toad").unwrap().health, 7.0);
    assert!(!window.world().stage().is_open(ivec2(10, 5)));
    edit_on_disk(
        &file,
        "</objectgroup>",
        r#"<object id="2" name="pit" type="wall" x="384" y="192" width="32" height="32"/></objectgroup>"#,
    );
    window.until(|window| !window.world().stage().is_open(ivec2(12, 6)));
}

#[test]
fn a_resize_moves_what_every_scene_has_on_the_map_and_is_saved_in_the_same_breath() {
    let (folder, quest) = copy_of(&STARTER);
    let other = "scene \"night\" extends=\"glade\" { marker \"moon\" 3 4; }";
    fs::write(quest.join("night.kdl"), other).unwrap();
    let mut window = Window::open(folder.path(), Some(&quest));
    window.click("Resize…");
    window.click("↘");
    window.click("Width in tiles");
    window.press(CTRL, Key::A);
    window.type_text("33");
    window.tap(Key::Tab);
    let wider = 33 - NumberGrid::parse(STARTER.text("maps/glade.txt").unwrap()).unwrap().tiles().size().x;
    for (key, modifiers) in [(Key::Enter, Default::default()), (Key::S, CTRL)] {
        window.send(eframe::egui::Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers });
    }
    window.frames(1);
    assert_eq!(fs::read_to_string(quest.join("night.kdl")).unwrap(), other.replace(" 3 ", &format!(" {} ", 3 + wider)));
}
