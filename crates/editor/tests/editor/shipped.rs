//! The editor on the shipped game. Unlike the other tests, these may need mending when the game is changed.

use crate::fixtures::{GAME, QuestOnDisk, setup_in};
use crate::harness::{Window, assert_contains};
use eframe::egui::{Event, Key, PointerButton};
use tempfile::TempDir;
use wickmoor_analysis::Item;
use wickmoor_quest::is_lent;
use wickmoor_sim::Outcome;

#[test]
fn the_game_is_copied_whole_and_each_of_its_maps_is_drawn() {
    let folder = TempDir::new().unwrap();
    let mut window = Window::new(setup_in(folder.path()), None);
    window.click("Copy the game and change it");
    assert!(window.project().paths().eq(GAME.paths().filter(|path| !is_lent(path))));
    assert!(window.shows("No problems"));
    assert_contains(window.text("quest.kdl"), r#"quest "my-quest""#);
    for scene in ["archery", "boss", "crypt", "fortress", "house", "maze", "moor", "title"] {
        window.click(&format!("Scene {scene}"));
        assert!(window.shows("The map"), "{scene}");
    }
}

#[test]
fn the_boss_is_laid_out_without_overlaps_and_his_phases_fold() {
    let quest = QuestOnDisk::copy_of(&GAME);
    let mut window = Window::open(&quest);
    window.click("Behaviour");
    assert!(window.shows("State stalk"));
    assert!(!window.shows("State fury-1"));
    let room = window.harness.ctx.content_rect();
    for name in ["waiting", "stalk", "curfew", "phase-3"] {
        let rect = window.rect(&format!("State {name}"));
        assert!(room.contains_rect(rect), "{name} is out of sight");
        assert!(rect.height() >= 24.0, "{name} is drawn at its full size");
    }

    for button in ["Unfold phase-3", "Unfold phase-2"] {
        window.click(button);
    }
    // Transitions are rows in their states' boxes, and a box is either inside another or clear of it.
    let rects = [window.rects_containing("State "), window.rects_containing("Transition from")].concat();
    assert!(rects.len() > 50);
    for (index, &rect) in rects.iter().enumerate() {
        assert!(window.rect("The diagram").x_range().contains(rect.right()), "{rect} is off the diagram's side");
        for &other in &rects[..index] {
            let is_nested = other.expand(0.5).contains_rect(rect) || rect.expand(0.5).contains_rect(other);
            assert!(is_nested || !other.shrink(0.5).intersects(rect), "{rect} overlaps {other}");
        }
    }
}

/// Every actor and scene is opened, and a fifth of the rest.
fn is_sampled(declaration: &Item) -> bool {
    match declaration.name.as_str() {
        "actor" | "scene" => true,
        // Tasks come last in the list, where a search for a common word leaves them out of sight.
        "task" => declaration.title() == "vigils",
        "quest" | "use" | "credits" => false,
        _ => declaration.address.path[0].is_multiple_of(5),
    }
}

#[test]
fn its_declarations_open_and_are_left_as_they_were() {
    let quest = QuestOnDisk::copy_of(&GAME);
    let mut window = Window::open(&quest);
    window.click("Behaviour");
    for declaration in GAME
        .paths()
        .filter(|path| !is_lent(path))
        .flat_map(|path| Item::of_file(&GAME, path).children)
        .filter(is_sampled)
    {
        window.fill("Search declarations", declaration.title());
        window.click(&format!("{} {}", declaration.name, declaration.title()));
        assert!(window.shows("As text"), "{}", declaration.title());
    }
    for path in GAME.paths().filter(|path| !is_lent(path)) {
        assert_eq!(Some(window.text(path)), GAME.text(path), "{path}");
    }
}

#[test]
fn a_crypt_floor_is_painted_saved_undone_and_played() {
    const FILE: &str = "level.csv";
    let original =
        "Level one\r\n0,0,0,0,0,0,0,0\r\n0,2,1,0,0,0,0,0\r\n0,0,0,0,0,0,0,0\r\n0,0,0,0,0,1,3,0\r\n0,0,0,0,0,0,0,0\r\n";
    let painted = original.replace("0,2,1,0,0,0,0,0\r\n0,0,0,0,0,0", "0,2,1,1,8,1,0,0\r\n0,0,0,0,0,1");
    let walled_off = "the exit at row 4, column 7 cannot be reached";
    let folder = QuestOnDisk::lone_map(FILE, original);
    let mut window = Window::open_lone_map(&folder, FILE, &GAME);
    assert!(window.shows(walled_off));
    window.click("floor");
    window.drag_with(PointerButton::Primary, &[window.cell(3, 1), window.cell(5, 1), window.cell(5, 2)]);
    assert!(window.shows("No problems"));
    window.click("potion");
    window.click_cell(4, 1);
    window.control(Key::S);
    assert_eq!(folder.read(FILE), painted);

    window.control(Key::Z);
    window.control(Key::Z);
    assert!(window.shows(walled_off), "a stroke is one step");
    window.click("Save");
    assert_eq!(folder.read(FILE), original);
    window.click("Redo");

    let corner_before = window.cell(0, 0);
    window.send(Event::PointerMoved(window.cell(4, 1)));
    window.tap(Key::F5);
    assert_eq!(window.hero().position(), glam::vec2(4.5, 1.5));
    for key in [Key::D, Key::S, Key::S, Key::D] {
        window.tap(key);
        window.frames(15);
    }
    assert_eq!(window.world().outcome(), Outcome::Won);
    window.tap(Key::Escape);
    assert_eq!(window.cell(0, 0), corner_before);
    window.control(Key::Y);
    window.control(Key::S);
    assert_eq!(folder.read(FILE), painted, "playing leaves the history alone");
}
