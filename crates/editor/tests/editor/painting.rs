//! The tools that paint tiles, tried on lone maps.

use crate::fixtures::{LENDER, QuestOnDisk};
use crate::harness::Window;
use eframe::egui::{Event, Key, PointerButton};

const MAP: &str = "level.txt";

/// A lone map that is open in the editor. The folder lasts as long as this does.
struct OpenMap {
    window: Window,
    _folder: QuestOnDisk,
}

fn open(text: &str) -> OpenMap {
    let folder = QuestOnDisk::lone_map(MAP, text);
    OpenMap { window: Window::open_lone_map(&folder, MAP, &LENDER), _folder: folder }
}

/// All wall, but for an entrance and an exit in one corner.
fn open_solid_rock() -> OpenMap {
    open(&("0 0 0 0 0 0 0 0\n".repeat(5) + "0 0 0 0 0 0 2 3\n"))
}

#[test]
fn each_tool_paints_what_it_says() {
    let OpenMap { window, .. } = &mut open_solid_rock();
    window.tap(Key::P);
    window.drag_cells([0, 0], [2, 1]);
    window.click("crate");
    window.tap(Key::L);
    window.drag_cells([4, 0], [7, 3]);
    window.click("key");
    window.tap(Key::F);
    window.click_cell(7, 0);
    window.tap(Key::E);
    window.click_cell(1, 1);
    assert_eq!(window.rows(MAP)[..4], ["11105777", "1.100577", "00000057", "00000005"]);

    window.tap(Key::R);
    window.drag_cells([3, 0], [5, 1]);
    window.control(Key::C);
    window.control(Key::V);
    window.tap(Key::X);
    window.click_cell(1, 4);
    assert_eq!(window.rows(MAP)[3..5], ["75000005", "50000000"], "a mirrored copy");

    window.drag_with(PointerButton::Secondary, &[window.cell(0, 0)]);
    window.click("Select");
    window.drag_cells([3, 4], [4, 5]);
    window.click("Brush");
    window.drag_cells([2, 4], [7, 4]);
    assert_eq!(window.rows(MAP)[4], "50011000", "the picked tile, within the selection");
}

#[test]
fn pasted_text_is_a_stamp_that_can_be_turned_and_leaves_no_trace_where_it_only_hovered() {
    let OpenMap { window, .. } = &mut open_solid_rock();
    window.send(Event::Paste("1 5 7\n1 1 1\n".to_owned()));
    window.tap(Key::Z);
    window.send(Event::PointerMoved(window.cell(0, 0)));
    window.click_cell(4, 1);
    assert_eq!(window.rows(MAP)[..4], ["00011000", "00015000", "00017000", "00000000"]);
}

#[test]
fn a_tile_that_the_style_cannot_hold_is_asked_about() {
    let packed = "00000\n02130\n00000\n";
    let OpenMap { window, .. } = &mut open(packed);
    window.click("statue");
    window.click_cell(2, 1);
    window.click("Cancel");
    assert_eq!(window.text(MAP), packed);
    window.click_cell(2, 1);
    window.click("Use spaces");
    assert_eq!(window.text(MAP), "0 0 0 0 0\n0 2 10 3 0\n0 0 0 0 0\n");
}

#[test]
fn a_click_on_a_problem_goes_to_its_place_in_a_large_map() {
    let mut rows = vec![vec!["0"; 512]; 512];
    rows[3][3] = "2";
    rows[300][400] = "3";
    let text: String = rows.iter().map(|row| row.join(" ") + "\n").collect();
    let OpenMap { window, .. } = &mut open(&text);
    window.harness.render().unwrap();
    window.click_containing("cannot be reached");
    assert!(window.cell(400, 300).distance(window.rect("The map").center()) < 1.0);
    window.drag_cells([401, 300], [404, 300]);
    assert_eq!(&window.rows(MAP)[300][399..406], "0311110");
}
