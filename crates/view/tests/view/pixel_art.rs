//! A quest that is pixel art keeps its colours and its whole pixels, and a style's switches are obeyed.

use crate::support::{Play, colour_at, png, quest_with};
use glam::{Vec2, vec2};
use std::collections::BTreeSet;
use wickmoor_quest::Quest;
use wickmoor_quest::tables::Style;
use wickmoor_view::Viewport;

const GRASS: [u8; 3] = [0x40, 0x90, 0x30];
const OWN_SIZE: [u32; 2] = [64, 40];
/// Both are odd, so that the sprite's middle is not on the edge of a pixel.
const WALKER_WIDTH: u32 = 5;
const WALKER_HEIGHT: u32 = 7;

fn walker_colour(x: u32, y: u32) -> [u8; 3] {
    [200 + x as u8 * 10, 10 + y as u8 * 20, 90]
}

/// A hero walks slantwise over a plain field, with these further lines in the quest's style, the hero and the scene.
fn field(style: &str, hero: &str, scene: &str) -> Quest {
    let text = format!(
        r##"quest "Field" start="field"
        style {{ pixels 8; view 8 5; {style} }}
        tileset "field" {{ ground "grass" "#409030"; tile 0 "grass"; }}
        ability "stamp" {{ cooldown "9s"; area "circle" radius=3; damage 1; }}
        actor "walker" {{ sprite "walker"; side "home"; {hero} }}
        actor "dummy" {{ sprite "walker"; side "away"; health 10; }}
        scene "field" {{
            tiles "field"; map "field.txt"; marker "start" 9.3 8.2; marker "goal" 28 19; hero "walker" at="start"
            {scene}
        }}"##
    );
    let map = ("0 ".repeat(40) + "\n").repeat(30);
    let walker = png(WALKER_WIDTH, WALKER_HEIGHT, walker_colour);
    quest_with(&text, &[("field.txt", map.as_bytes()), ("art/walker.png", &walker)])
}

#[test]
fn a_walking_sprite_is_drawn_pixel_for_pixel_at_every_whole_scale() {
    let mut play = Play::new(field("", r#"move "go" to="goal" speed=3.7"#, ""));
    for scale in [1, 2, 3, 7] {
        play.wait(11);
        let picture = play.draw(OWN_SIZE.map(|side| side * scale));
        let (left, top, _) = picture.enumerate_pixels().find(|&(x, y, _)| colour_at(&picture, x, y) != GRASS).unwrap();
        assert_eq!([left % scale, top % scale], [0, 0]);
        for (x, y, _) in picture.enumerate_pixels() {
            let column = x.wrapping_sub(left) / scale;
            let row = y.wrapping_sub(top) / scale;
            let expected =
                if column < WALKER_WIDTH && row < WALKER_HEIGHT { walker_colour(column, row) } else { GRASS };
            assert_eq!(colour_at(&picture, x, y), expected, "at {x}, {y}, {scale} times as large");
        }
    }
}

#[test]
fn effects_keep_to_whole_pixels_while_a_cinema_zooms() {
    let mut play = Play::new(field("", r#"enter { cast "stamp"; }"#, "cinema zoom=1.3"));
    play.wait(5);
    let picture = play.draw(OWN_SIZE.map(|side| side * 4));
    assert!((play.view.magnification() - 1.25).abs() < 1e-4, "{}", play.view.magnification());
    for (x, y, _) in picture.enumerate_pixels() {
        assert_eq!(colour_at(&picture, x, y), colour_at(&picture, x / 5 * 5, y / 5 * 5), "at {x}, {y}");
    }
}

#[test]
fn a_grounds_edge_has_only_its_own_colours() {
    let text = r##"quest "Pond" start="field"
        style { pixels 16; view 4 4; }
        tileset "field" {
            ground "grass" "#409030"; ground "water" "#0000ff" edge="#ffffff"
            tile 0 "grass"; tile 1 "water" ground="water"
        }
        actor "me"
        scene "field" { tiles "field"; map "field.txt"; marker "start" 2 2; hero "me" at="start"; }"##;
    let picture = Play::new(quest_with(text, &[("field.txt", b"0 0 0 0\n0 1 1 0\n0 1 1 0\n0 0 0 0")])).draw([64, 64]);
    let colours: BTreeSet<_> = picture.enumerate_pixels().map(|(x, y, _)| colour_at(&picture, x, y)).collect();
    assert_eq!(colours, BTreeSet::from([GRASS, [0, 0, 255], [255; 3]]));
}

/// A moment after the hero has struck someone.
fn after_a_blow(style: &str) -> Play {
    let mut play = Play::new(field(style, r#"enter { cast "stamp"; }"#, r#"place "dummy" 10.5 8.5"#));
    play.wait(10);
    play.frame(OWN_SIZE);
    play
}

#[test]
fn a_style_turns_off_damage_numbers_health_bars_and_the_glow_of_an_area() {
    let usual = after_a_blow("");
    let quads = |play: &Play| play.view.frame_stats().quads;
    assert_eq!(usual.view.floating_numbers().len(), 1);
    assert_eq!(after_a_blow("show damage=#false").view.floating_numbers().len(), 0);
    assert_eq!(quads(&after_a_blow("show health-bars=#false")), quads(&usual) - 2);
    assert!(quads(&after_a_blow("show glow=#false")) < quads(&usual) - 2);
}

#[test]
fn pixel_art_is_centred_at_the_largest_whole_scale_that_fits() {
    let style = Style { view_size: vec2(20.0, 15.0), pixels_per_tile: Some(16), ..Style::default() };
    let expected = Viewport {
        corner_in_pixels: vec2(203.0, 24.0),
        size_in_pixels: vec2(960.0, 720.0),
        pixels_per_tile: 48.0,
        whole_scale: Some(3),
    };
    assert_eq!(Viewport::fit(&style, vec2(1367.0, 768.0)), expected);
    assert_eq!(Viewport::fit(&style, vec2(639.0, 2000.0)).whole_scale, Some(1));

    let shrunk = Viewport::fit(&style, vec2(160.0, 200.0));
    assert_eq!(shrunk.whole_scale, None);
    assert_eq!(shrunk.size_in_pixels, vec2(160.0, 120.0));
}

#[test]
fn pixel_art_in_the_usual_view_fills_the_usual_window() {
    let style = Style { pixels_per_tile: Some(16), ..Style::default() };
    let viewport = Viewport::fit(&style, vec2(1280.0, 720.0));
    assert_eq!(viewport.size_in_pixels, vec2(1280.0, 720.0));
    assert_eq!(viewport.whole_scale, Some(3));
}

#[test]
fn other_art_is_as_large_as_the_window_allows() {
    assert_eq!(Viewport::fit(&Style::default(), vec2(1280.0, 720.0)).corner_in_pixels, Vec2::ZERO);
    let viewport = Viewport::fit(&Style::default(), vec2(1000.0, 1000.0));
    assert_eq!(viewport.size_in_pixels.x, 1000.0);
    assert_eq!(viewport.corner_in_pixels, vec2(0.0, 218.0));
}
