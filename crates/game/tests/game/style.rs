//! A quest's `style`: the shape of its view, whole pixels, and a HUD and a dialogue box of its own pictures.

use crate::harness::prelude::*;
use image::{ImageFormat, Rgba, RgbaImage};
use std::io::Cursor;
use std::sync::Arc;
use wickmoor_quest::Quest;

const HEART: Rgba<u8> = Rgba([255, 10, 20, 255]);
const HOLLOW: Rgba<u8> = Rgba([61, 62, 63, 255]);
const RIM: Rgba<u8> = Rgba([10, 20, 255, 255]);
const PAPER: Rgba<u8> = Rgba([250, 240, 231, 255]);
const TALK: &str = r#"dialogue "hello" speaker="Ann" { say "Hello there."; }; text "name" "Wren""#;

fn png(picture: &RgbaImage) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, ImageFormat::Png).unwrap();
    file.into_inner()
}

/// A quest with a strip of hearts in quarters, a single heart and a box, all 8 pixels tall.
fn styled_quest(style: &str, scene: &str) -> Arc<Quest> {
    let top = format!("style {{ {style}; }}\n{TALK}");
    let mut source = SmallQuest { scene, top: &top, ..SmallQuest::default() }.source();
    let strip = RgbaImage::from_fn(40, 8, |x, _| if x % 8 < 8 - 2 * (x / 8) { HEART } else { HOLLOW });
    let paper = RgbaImage::from_fn(8, 8, |x, y| if x.min(y) == 0 || x.max(y) == 7 { RIM } else { PAPER });
    source.insert("art/hearts.png", &png(&strip));
    source.insert("art/heart.png", &png(&RgbaImage::from_pixel(8, 8, HEART)));
    source.insert("art/paper.png", &png(&paper));
    Arc::new(Quest::new(source).unwrap_or_else(|report| panic!("{report}")))
}

fn window_of(quest: &Arc<Quest>, width: f32, height: f32) -> Window {
    let mut window = Window::in_scene(quest, FIELD, &memory_home());
    window.harness.set_size(eframe::egui::vec2(width, height));
    window.run_frames(12);
    window
}

fn count_of_colour(window: &mut Window, colour: Rgba<u8>) -> usize {
    window.harness.render().unwrap().pixels().filter(|pixel| pixel.0 == colour.0).count()
}

#[test]
fn a_question_is_asked_on_the_quests_own_dialogue_box() {
    let mut window = window_of(
        &styled_quest(r#"pixels 16; dialogue-box "paper""#, r#"enter { ask "Who?" into="name"; }"#),
        1280.0,
        720.0,
    );
    window.keep_picture("ask-pixel");
    assert!(count_of_colour(&mut window, PAPER) > 10_000);
}

#[test]
fn hearts_are_part_filled_in_whole_pixels_in_a_window_of_any_size() {
    let quest = styled_quest("pixels 16; view 20 15", r#"icons 2.25 of=4 full="hearts" parts=4"#);
    for (width, height, magnification) in [(1280.0, 720.0, 3), (901.0, 655.0, 2), (1400.0, 1003.0, 4)] {
        let mut window = window_of(&quest, width, height);
        let quarter = 16 * magnification * magnification;
        assert_eq!(count_of_colour(&mut window, HEART), 9 * quarter, "{width}");
        assert_eq!(count_of_colour(&mut window, HOLLOW), 7 * quarter, "{width}");
    }
}

#[test]
fn an_icon_with_no_picture_of_each_stage_fills_from_the_left() {
    let quest = styled_quest("pixels 16", r#"icons 1.4 of=3 full="heart" parts=2"#);
    assert_eq!(count_of_colour(&mut window_of(&quest, 1280.0, 720.0), HEART), 24 * 24 * 3 / 2);
}

#[test]
fn a_dialogue_is_spoken_on_the_quests_own_box() {
    let quest = styled_quest(r#"pixels 16; view 20 15; dialogue-box "paper""#, r#"enter { dialogue "hello"; }"#);
    let mut window = window_of(&quest, 1280.0, 720.0);
    window.keep_picture("own-dialogue-box");
    window.assert_shows("Ann");
    window.assert_shows("Hello there.");
    assert!(count_of_colour(&mut window, PAPER) > 80_000);
    let rim_pixels = count_of_colour(&mut window, RIM);
    assert!(rim_pixels > 5000);
    assert_eq!(rim_pixels % 9, 0);
}

#[test]
fn the_hud_stands_on_the_quests_own_plates() {
    let scene = r#"objective "Find the well.""#;
    assert!(count_of_colour(&mut window_of(&styled_quest(r#"plate "paper""#, scene), 1280.0, 720.0), PAPER) > 3000);
    assert_eq!(count_of_colour(&mut window_of(&styled_quest("show", scene), 1280.0, 720.0), PAPER), 0);
}

#[test]
fn a_font_can_be_scaled() {
    let width_at = |scale: f32| {
        let quest = styled_quest(&format!("font scale={scale}"), r#"objective "Run.""#);
        window_of(&quest, 1280.0, 720.0).harness.get_by_label("Run.").rect().width()
    };
    let ratio = width_at(1.5) / width_at(1.0);
    assert!((1.4..1.6).contains(&ratio), "{ratio}");
}

#[test]
fn a_menu_fits_a_view_of_any_shape() {
    for view in ["10 9", "9 16", "64 8"] {
        let mut window = Window::on_main_menu(&styled_quest(&format!("view {view}"), ""), &memory_home());
        window.click(&["New game", "Slot 1"]);
        assert_eq!(window.screen(), Screen::Playing, "{view}");
    }
}

#[test]
fn a_long_row_of_hearts_wraps_and_a_wide_bar_covers_none_of_it() {
    let hearts = r#"icons 10 of=10 full="heart""#;
    let shown = |scene: &str| window_of(&styled_quest("pixels 8; view 20 11", scene), 1280.0, 720.0);
    let mut with_bar = shown(&format!(r#"{hearts}; bar "Oni" 1 of=2 wide=#true"#));
    assert_eq!(count_of_colour(&mut with_bar, HEART), count_of_colour(&mut shown(hearts), HEART));
    with_bar.keep_picture("hearts-and-bar");
    let label = with_bar.harness.get_by_label("Oni").rect();
    assert!((label.center().x - 640.0).abs() < 1.0, "{label}");
}

#[test]
fn the_corner_fades_while_the_hero_is_under_it() {
    let solid_hearts = |start: &str| {
        let scene = format!(r#"marker "start" {start}; icons 3 of=3 full="heart""#);
        count_of_colour(&mut window_of(&styled_quest("pixels 8; view 20 11", &scene), 1280.0, 720.0), HEART)
    };
    assert!(solid_hearts("8 6") > 0);
    assert_eq!(solid_hearts("1.5 1"), 0);
}

#[test]
fn a_banner_has_its_icon_at_the_worlds_size_and_fades_while_the_hero_is_under_it() {
    let solid_pixels = |start: &str| {
        let scene = format!(r#"marker "start" {start}; enter {{ banner "A heart" "It is red." icon="heart"; }}"#);
        let mut window = window_of(&styled_quest("pixels 8; view 20 11", &scene), 1280.0, 720.0);
        window.run_frames(20);
        count_of_colour(&mut window, HEART)
    };
    assert_eq!(solid_pixels("13 6"), 64 * 64);
    assert_eq!(solid_pixels("13 13"), 0);
}

#[test]
fn the_button_with_the_cursor_is_filled_with_the_colour_of_a_plates_text() {
    const TEXT: Rgba<u8> = Rgba([0, 0, 255, 255]);
    let mut window = Window::on_main_menu(&styled_quest(r##"plate "paper" text="#0000ff""##, ""), &memory_home());
    window.run_frames(10);
    window.keep_picture("light-menu");
    let button = window.harness.get_by_label("New game").rect();
    assert!(count_of_colour(&mut window, TEXT) as f32 > button.area() / 2.0);
}

#[test]
fn a_tiled_picture_is_repeated_over_its_actors_cells_unless_it_is_large_enough() {
    let drawn = |lines: &str| {
        let scene = format!(r#"place "thing" 8 5 {{ snap; {lines}; }}"#);
        let top = r#"style { pixels 8; view 20 11; }; actor "thing" { body "floats"; }"#;
        let mut source = SmallQuest { scene: &scene, top, ..SmallQuest::default() }.source();
        source.insert("art/bars.png", &png(&RgbaImage::from_pixel(8, 8, HEART)));
        source.insert("art/door.png", &png(&RgbaImage::from_pixel(16, 8, HEART)));
        let mut window =
            window_of(&Arc::new(Quest::new(source).unwrap_or_else(|report| panic!("{report}"))), 1280.0, 720.0);
        window.run_frames(20);
        let picture = window.harness.render().unwrap();
        picture.pixels().filter(|pixel| pixel[0] > 150 && pixel[1] < 60).count()
    };
    let one_cell = drawn(r#"sprite "bars" turns=#false; blocks width=2"#);
    assert!(one_cell > 0);
    for (sprite, blocks, cells) in [
        ("bars", "width=2", 2),
        ("bars", r#"width=3 height=2 if="time < 0""#, 6),
        ("door", "width=2", 2),
        ("door", "width=3", 3),
    ] {
        let lines = format!(r#"sprite "{sprite}" turns=#false tiled=#true; blocks {blocks}"#);
        assert_eq!(drawn(&lines), one_cell * cells, "{lines}");
    }
}
