//! What lies outside the hero's room is hidden.

use crate::support::{Play, colour_at, quest_with};
use image::RgbaImage;

const GRASS: [u8; 3] = [0x40, 0x90, 0x30];
const DARKNESS: [u8; 3] = [13, 9, 22];

/// A view of 12 by 8 tiles of 8 pixels, centred on a room of 6 by 4 at the top of the map.
fn picture_of_room() -> RgbaImage {
    let text = r##"quest "Field" start="field"
        style { pixels 8; view 12 8; }
        tileset "field" { ground "grass" "#409030"; tile 0 "grass"; }
        actor "me"
        scene "field" { tiles "field"; map "field.txt"; marker "start" 8 2; hero "me" at="start"; rooms width=6 height=4; }"##;
    let map = ("0 ".repeat(30) + "\n").repeat(20);
    Play::new(quest_with(text, &[("field.txt", map.as_bytes())])).draw([96, 64])
}

#[test]
fn the_room_keeps_its_colours_up_to_its_edges() {
    let picture = picture_of_room();
    assert_eq!([colour_at(&picture, 24, 16), colour_at(&picture, 71, 47)], [GRASS; 2]);
}

#[test]
fn its_border_is_dim_and_beyond_that_is_dark() {
    let picture = picture_of_room();
    assert!(![GRASS, DARKNESS].contains(&colour_at(&picture, 21, 30)));
    assert_eq!([colour_at(&picture, 15, 30), colour_at(&picture, 40, 56)], [DARKNESS; 2]);
}

#[test]
fn nothing_shows_beyond_the_edge_of_the_map() {
    assert_eq!(colour_at(&picture_of_room(), 40, 15), DARKNESS);
}
