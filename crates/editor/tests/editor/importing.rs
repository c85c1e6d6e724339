//! Files that are dropped on the window.

use crate::fixtures::{QuestOnDisk, pixel_file, repository, starter_text};
use crate::harness::{Window, assert_contains};
use eframe::egui::{Key, vec2};
use std::fs;

const MAIN: &str = "quest.kdl";

#[test]
fn a_sheet_is_cut_and_worn_in_one_step() {
    let quest = QuestOnDisk::starter();
    let mut window = Window::open(&quest);
    window.drop_file(&pixel_file("art/hero.png"));
    window.overtype("Name of the picture", "knight");
    window.click("Import");
    assert_contains(window.text(MAIN), "sprite \"knight\" {\n    sheet width=16 height=16");
    assert_contains(window.text("hero.kdl"), "sprite \"knight\"");
    window.assert_has_no_error();

    window.control(Key::Z);
    assert_eq!(window.text(MAIN), starter_text(MAIN));
    window.control(Key::S);
    assert!(!quest.path("art/knight.png").exists());
}

#[test]
fn a_picture_becomes_a_tileset_whose_walls_are_clicked() {
    let quest = QuestOnDisk::starter();
    let mut window = Window::open(&quest);
    window.drop_file(&pixel_file("maps/tiles.png"));
    window.click("A tileset");
    let picture = window.rect("The picture");
    let cell = |column: f32, row: f32| picture.min + picture.size() * vec2((column + 0.5) / 8.0, (row + 0.5) / 3.0);
    window.click_at(cell(1.0, 0.0));
    window.drag(cell(0.0, 2.0), cell(7.0, 2.0));
    window.click("Import");
    assert_contains(window.text(MAIN), "picture \"tiles\" width=16 height=16 columns=8 rows=3\n    tile 1 ");
    for number in 16..24 {
        assert_contains(window.text(MAIN), &format!("tile {number} \"tile {number}\" solid=\"wall\""));
    }
    assert_contains(window.text("scenes/tiles-room.kdl"), "tiles \"tiles\"");
    window.assert_has_no_error();
}

#[test]
fn a_sound_can_be_heard_first_and_is_saved_as_it_was() {
    let quest = QuestOnDisk::starter();
    let mut window = Window::open(&quest);
    let chime = repository().join("crates/assets/tests/assets/chime.ogg");
    window.drop_file(&chime);
    assert!(window.shows("Play "));
    window.overtype("Name of the sound", "ding");
    window.click("Import");
    window.assert_has_no_error();
    window.control(Key::S);
    assert_eq!(fs::read(quest.path("sounds/ding.ogg")).unwrap(), fs::read(chime).unwrap());
}

#[test]
fn a_font_becomes_the_quests() {
    let quest = QuestOnDisk::starter();
    let font = quest.folder.path().join("My Sans.ttf");
    fs::write(&font, dejavu::sans::regular()).unwrap();
    let mut window = Window::open(&quest);
    window.drop_file(&font);
    window.click("Import");
    assert_contains(window.text(MAIN), "font=\"fonts/my-sans.ttf\"");
    window.assert_has_no_error();
}

#[test]
fn a_tiled_map_comes_with_its_tileset_and_picture() {
    let quest = QuestOnDisk::starter();
    let mut window = Window::open(&quest);
    window.drop_file(&pixel_file("maps/cave.tmx"));
    window.click("Import");
    window.control(Key::S);
    assert!(quest.path("maps/cave/cave.tmx").exists());
    for name in ["tiles.tsx", "tiles.png"] {
        let copy = fs::read(quest.path(&format!("maps/cave/{name}"))).unwrap();
        assert_eq!(copy, fs::read(pixel_file(&format!("maps/{name}"))).unwrap(), "{name}");
    }
    assert_contains(window.text("scenes/cave.kdl"), "map \"maps/cave/cave.tmx\"");
}

#[test]
fn objects_that_cannot_work_here_are_left_out_of_the_copy_and_named() {
    let map = r#"<map orientation="orthogonal" width="4" height="4" tilewidth="8" tileheight="8"><objectgroup>
        <object id="1" name="Way out" x="8" y="8"><properties><property name="to" value="nowhere"/></properties></object>
        <object id="2" type="toad" x="16" y="8"/>
        <object id="3" type="Sign" x="16" y="16"/>
        </objectgroup></map>"#;
    let elsewhere = QuestOnDisk::lone_map("yard.tmx", map);
    let quest = QuestOnDisk::starter();
    quest.edit(MAIN, "tileset ", "use \"parts\"\ntileset ");
    let mut window = Window::open(&quest);
    window.click("Import…");
    window.fill("Folder", &elsewhere.path("yard.tmx").to_string_lossy());
    window.click("Import");
    assert!(window.shows("cannot work here: Way out, Sign."));
    window.assert_has_no_error();
    assert_contains(window.text("maps/yard/yard.tmx"), "toad");
    assert_eq!(elsewhere.read("yard.tmx"), map);
}

#[test]
fn an_ldtk_project_comes_with_its_levels() {
    let elsewhere = QuestOnDisk::lone_map("notes.txt", "");
    crate::worlds::write_project(&elsewhere);
    let quest = QuestOnDisk::starter();
    let mut window = Window::open(&quest);
    window.drop_file(&elsewhere.path("maps/land.ldtk"));
    window.click("Import");
    window.assert_has_no_error();
    window.control(Key::S);
    assert!(quest.path("maps/land/land/Cellar.ldtkl").exists());
}

#[test]
fn a_file_that_cannot_be_used_is_named_and_changes_nothing() {
    let quest = QuestOnDisk::starter();
    let mut window = Window::open(&quest);
    for name in ["a.png", "b.ogg", "c.ttf", "d.tmx", "e.ldtk", "f.svg", "g.docx"] {
        let file = quest.folder.path().join(name);
        fs::write(&file, "not what it seems").unwrap();
        window.drop_file(&file);
        assert!(window.rects_containing(name).len() >= 2, "{name} is in the heading and in the cause");
        window.click("Cancel");
        assert_eq!(window.text(MAIN), starter_text(MAIN));
    }
}
