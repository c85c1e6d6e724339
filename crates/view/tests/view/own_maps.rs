//! Maps that have pictures of their own are drawn as their editors draw them.

use crate::support::{Play, colour_at, png, quest_with, render};
use glam::{Vec2, vec2};
use image::RgbaImage;
use wickmoor_quest::Quest;
use wickmoor_quest::tables::Rect;
use wickmoor_view::{MapPreview, View};

const RED: [u8; 3] = [200, 30, 40];
const BLUE: [u8; 3] = [20, 60, 220];
const BACKGROUND: [u8; 3] = [0x10, 0x80, 0x30];
/// The view is 8 by 4 tiles of 8 pixels, so this shows each of the map's pixels as one.
const OWN_SIZE: [u32; 2] = [64, 32];

/// Tile 1 is red and tile 2 is blue. Tile 3 is red and blue by turns. Tile 4 is `large.png`.
const TILESETS: &str = r#"
<tileset firstgid="1" name="plain" tilewidth="8" tileheight="8" tilecount="3" columns="3">
 <image source="tiles.png" width="24" height="8"/>
 <tile id="2"><animation><frame tileid="0" duration="20"/><frame tileid="1" duration="180"/></animation></tile>
</tileset>
<tileset firstgid="4" name="large" tilewidth="8" tileheight="8" tilecount="1" columns="0">
 <tile id="0"><image source="large.png"/></tile>
</tileset>"#;

/// A quest with an unseen hero, who stands this far along a map that is 4 tiles high.
struct Board {
    width: u32,
    layers: String,
    large_picture: Vec<u8>,
    hero_x: f32,
    scene_lines: &'static str,
}

impl Board {
    fn new(layers: &str) -> Board {
        let large_picture = png(16, 8, |x, _| if x < 8 { RED } else { BLUE });
        Board { width: 8, layers: layers.to_owned(), large_picture, hero_x: 4.0, scene_lines: "" }
    }

    fn quest(&self) -> Quest {
        let Board { width, layers, hero_x, scene_lines, .. } = self;
        let map = format!(
            r##"<map orientation="orthogonal" width="{width}" height="4" tilewidth="8" tileheight="8"
                backgroundcolor="#108030">{TILESETS}{layers}</map>"##
        );
        let text = format!(
            r#"quest "Board" start="board"
            style {{ view 8 4; }}
            actor "unseen" {{ reveal 30; }}
            scene "board" {{ map "board.tmx"; marker "start" {hero_x} 2.6; hero "unseen" at="start"; {scene_lines} }}"#
        );
        let tiles = png(24, 8, |x, _| if x < 8 { RED } else { BLUE });
        quest_with(&text, &[("board.tmx", map.as_bytes()), ("tiles.png", &tiles), ("large.png", &self.large_picture)])
    }

    fn draw(&self, size_in_pixels: [u32; 2]) -> RgbaImage {
        Play::new(self.quest()).draw(size_in_pixels)
    }
}

/// A layer of tiles, with more attributes.
fn layer(width: u32, attributes: &str, tile_at: impl Fn(u32, u32) -> u32) -> String {
    let tiles: Vec<String> = (0..width * 4).map(|index| tile_at(index % width, index / width).to_string()).collect();
    format!(r#"<layer width="{width}" height="4" {attributes}><data encoding="csv">{}</data></layer>"#, tiles.join(","))
}

fn assert_shows(picture: &RgbaImage, expected: impl Fn(u32, u32) -> [u8; 3]) {
    for (x, y, _) in picture.enumerate_pixels() {
        assert_eq!(colour_at(picture, x, y), expected(x, y), "at {x}, {y}");
    }
}

/// A colour that tells a place from its neighbours, and from the same place in another block.
fn pattern(x: u32, y: u32) -> [u8; 3] {
    [x as u8, (x / 256 * 10) as u8, (y * 7) as u8]
}

#[test]
fn tiles_and_the_background_have_their_exact_colours_right_into_the_corners() {
    let picture = Board::new(&layer(8, "", |x, y| (x + y) % 3)).draw([192, 96]);
    assert_shows(&picture, |x, y| [BACKGROUND, RED, BLUE][((x / 24 + y / 24) % 3) as usize]);
}

#[test]
fn a_see_through_layer_has_no_seams_and_no_overlaps_at_any_size() {
    let layers = layer(20, r#"opacity="0.5" offsetx="-2.5""#, |_, _| 1);
    let mut play = Play::new(Board { width: 20, hero_x: 7.37, ..Board::new(&layers) }.quest());
    for size in [[324, 162], [101, 50], [46, 23]] {
        let picture = play.draw(size);
        let first = colour_at(&picture, 0, 0);
        assert_ne!(first, BACKGROUND);
        assert_shows(&picture, |_, _| first);
    }
}

#[test]
fn an_animated_tile_shows_each_frame_for_its_own_time() {
    let mut play = Play::new(Board::new(&layer(8, "", |_, _| 3)).quest());
    for (ticks_waited, colour) in [(0, RED), (11, BLUE), (2, RED)] {
        play.wait(ticks_waited);
        assert_eq!(colour_at(&play.draw(OWN_SIZE), 4, 4), colour);
    }
}

#[test]
fn a_picture_that_is_wider_than_the_atlas_is_drawn_pixel_for_pixel() {
    let layers = r#"<imagelayer><image source="large.png"/></imagelayer>"#;
    let board = Board { width: 640, hero_x: 572.0, large_picture: png(5120, 32, pattern), ..Board::new(layers) };
    assert_shows(&board.draw([128, 64]), |x, y| pattern(568 * 8 + x / 2, y / 2));
}

#[test]
fn a_large_flipped_tile_is_drawn_though_its_cell_is_far_out_of_sight() {
    let flipped_sideways = 4 | 1 << 31;
    let layers = layer(100, "", |x, y| if x == 0 && y == 3 { flipped_sideways } else { 0 });
    let board = Board { width: 100, hero_x: 36.0, large_picture: png(800, 32, pattern), ..Board::new(&layers) };
    assert_shows(&board.draw(OWN_SIZE), |x, y| pattern(799 - 32 * 8 - x, y));
}

#[test]
fn a_repeated_picture_scrolls_at_its_own_rate() {
    let layers = r#"<imagelayer repeatx="1" parallaxx="0.25" offsety="8"><image source="large.png"/></imagelayer>"#;
    let board = Board { width: 40, hero_x: 14.0, large_picture: png(25, 8, pattern), ..Board::new(layers) };
    // The view's middle is 112 pixels from the origin and its left edge 80, and the layer lags by 84.
    let expected = |x: u32, y| if (8..16).contains(&y) { pattern((x + 80 + 100 - 84) % 25, y - 8) } else { BACKGROUND };
    assert_shows(&board.draw(OWN_SIZE), expected);
}

#[test]
fn an_object_is_turned_about_its_bottom_left_corner_and_lies_under_a_later_layer() {
    let objects = r#"<objectgroup><object gid="4" x="16" y="8" width="16" height="8" rotation="90"/>
        <object gid="4" x="40" y="12" width="16" height="8" rotation="45"/></objectgroup>"#;
    let layers = objects.to_owned() + &layer(8, r#"offsetx="4""#, |x, y| u32::from(x == 2 && y == 2));
    let picture = Board::new(&layers).draw(OWN_SIZE);
    let probes = [(18, 12, RED), (18, 20, BLUE), (22, 20, RED), (14, 12, BACKGROUND), (45, 12, RED), (51, 17, BLUE)];
    for (x, y, colour) in probes {
        assert_eq!(colour_at(&picture, x, y), colour, "at {x}, {y}");
    }
}

#[test]
fn a_picture_that_is_drawn_much_smaller_is_averaged() {
    let layers = r#"<objectgroup><object gid="4" x="0" y="32" width="64" height="32"/></objectgroup>"#;
    let large_picture = png(512, 256, |x, _| if x % 8 < 2 { [240; 3] } else { [0; 3] });
    assert_shows(&Board { large_picture, ..Board::new(layers) }.draw(OWN_SIZE), |_, _| [60; 3]);
}

#[test]
fn the_editor_shows_pictures_and_a_layer_that_has_just_been_added() {
    let quest = Board::new(r#"<imagelayer offsetx="16"><image source="large.png"/></imagelayer>"#).quest();
    let scene = &quest.tables()[quest.tables().start];
    let mut layers: Vec<_> = scene.layout.grids().cloned().collect();
    layers.push(layers[0].clone());
    layers.last_mut().unwrap().set([2, 0].into(), 1);
    let visible_area = Rect { min: Vec2::ZERO, max: vec2(8.0, 4.0) };
    let preview = MapPreview { scene, layers: &layers, layer_looks: &[], placed: &[], visible_area, is_lit: false };
    let picture = render(View::new(0).map_preview(quest.tables(), &preview, OWN_SIZE[0] as f32), OWN_SIZE);
    assert_shows(&picture, |x, y| if (16..32).contains(&x) && y < 8 { BLUE } else { BACKGROUND });
}

#[test]
fn fog_lies_behind_a_wall_that_is_only_a_line_and_not_before_or_beside_it() {
    let wall =
        r#"<objectgroup name="walls"><object x="412" y="16"><polyline points="0,0 0,16"/></object></objectgroup>"#;
    let layers = layer(100, "", |_, _| 1) + wall;
    let picture = Board { width: 100, hero_x: 50.0, scene_lines: "fog", ..Board::new(&layers) }.draw(OWN_SIZE);
    assert_eq!(colour_at(&picture, 42, 22), RED, "before it");
    assert_eq!(colour_at(&picture, 56, 2), RED, "beside it");
    assert_eq!(colour_at(&picture, 56, 22), [51; 3], "behind it");
}
