//! Pictures of a map with no world running, as the editor asks for them.

use crate::support::{quest_text, render, small_quest};
use glam::{Vec2, vec2};
use image::RgbaImage;
use wickmoor_quest::tables::{LayerLook, Rect};
use wickmoor_view::{MapPreview, PlacedLook, View};

const SIZE_IN_PIXELS: [u32; 2] = [280, 160];
const PIXELS_TO_A_TILE: u32 = 20;
/// The colour of the ground in `lighting.kdl`.
const GRASS: [u8; 3] = [0x8f, 0xae, 0x7a];

/// The dark field of `lighting.kdl`, with one mill whose feet are at 3, 4.
fn preview_of_field(is_lit: bool) -> RgbaImage {
    let quest = small_quest(&quest_text("lighting"));
    let tables = quest.tables();
    let scene = &tables[tables.start];
    let layers: Vec<_> = scene.layout.grids().cloned().collect();
    let mill = tables.kinds.iter().find(|kind| kind.name == "shut-mill").unwrap();
    let preview = MapPreview {
        scene,
        layers: &layers,
        layer_looks: &[LayerLook::PLAIN],
        placed: &[PlacedLook { look: mill.look().unwrap().clone(), position: vec2(3.0, 4.0) }],
        visible_area: Rect { min: Vec2::ZERO, max: vec2(14.0, 8.0) },
        is_lit,
    };
    render(View::new(0).map_preview(tables, &preview, SIZE_IN_PIXELS[0] as f32), SIZE_IN_PIXELS)
}

fn colour_at(picture: &RgbaImage, x_in_tiles: u32, y_in_tiles: u32) -> [u8; 3] {
    // A little higher, so that a point at a sprite's feet is on the sprite.
    let [red, green, blue, _] = picture.get_pixel(x_in_tiles * PIXELS_TO_A_TILE, y_in_tiles * PIXELS_TO_A_TILE - 2).0;
    [red, green, blue]
}

#[test]
fn in_daylight_the_ground_has_its_own_colour_and_what_is_placed_is_drawn() {
    let picture = preview_of_field(false);
    assert_eq!(colour_at(&picture, 12, 4), GRASS);
    assert_eq!(colour_at(&picture, 4, 4), GRASS, "the mill's light is drawn");
    assert_ne!(colour_at(&picture, 3, 4), GRASS, "the mill is not drawn");
}

#[test]
fn in_the_scenes_own_light_the_ground_is_dark_except_near_a_light() {
    let picture = preview_of_field(true);
    let [_, green_far_from_mill, _] = colour_at(&picture, 12, 4);
    let [_, green_beside_mill, _] = colour_at(&picture, 4, 4);
    assert!(green_far_from_mill < GRASS[1] / 2, "{green_far_from_mill}");
    assert!(green_beside_mill > GRASS[1] / 2, "{green_beside_mill}");
}
