//! Numbered squares, which stand in for the tiles of a map that has no pictures.

use crate::model::{ConvertError, Picture, TileDefinition, TileImage, TileLayer, Tilesets, encode_png};
use crate::tile::{EMPTY, INDEX_BITS};
use glam::{UVec2, uvec2};
use image::{Rgba, RgbaImage};
use std::collections::{BTreeMap, BTreeSet};

/// The width and the height of a square.
pub(crate) const SIDE_IN_PIXELS: u32 = 32;
/// Tiles below this number get a square whether or not the map uses them, so that they can be painted with.
const ALWAYS_OFFERED: i32 = 16;

/// The dots of each digit. Each octal digit is a row of them, from the top.
const FONT: [u32; 10] = [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717];
const DIGIT_SIZE_IN_DOTS: UVec2 = uvec2(3, 5);
/// A digit's width, with the gap after it.
const DIGIT_PITCH_IN_DOTS: u32 = DIGIT_SIZE_IN_DOTS.x + 1;
/// Longer numbers are drawn at half the size.
const MAX_LARGE_DIGITS: usize = 3;

const DARK_GROUND: Rgba<u8> = Rgba([50, 50, 50, 255]);
const DARK_INK: Rgba<u8> = Rgba([35, 35, 35, 255]);
const LIGHT_INK: Rgba<u8> = Rgba([200, 200, 200, 255]);

/// The numbers that need a square.
pub(crate) fn tile_numbers(layers: &[TileLayer]) -> Result<BTreeSet<i32>, ConvertError> {
    let mut numbers: BTreeSet<i32> = (0..ALWAYS_OFFERED).collect();
    for layer in layers {
        numbers.extend(layer.tiles.cells().iter().filter(|&&tile| tile != EMPTY));
    }
    match numbers.iter().find(|number| !(0..INDEX_BITS).contains(number)) {
        Some(&number) => Err(ConvertError::TileOutOfRange(number)),
        None => Ok(numbers),
    }
}

/// Tilesets that have a square for every tile of these layers.
pub(crate) fn tilesets(layers: &[TileLayer]) -> Result<Tilesets, ConvertError> {
    let size = UVec2::splat(SIDE_IN_PIXELS);
    let mut pictures = Vec::new();
    let mut tiles = BTreeMap::new();
    for number in tile_numbers(layers)? {
        let picture = pictures.len();
        pictures.push(Picture { path: String::new(), bytes: square_png(number).into(), transparent_colour: None });
        let image = TileImage::plain(picture, UVec2::ZERO, size);
        tiles.insert(number, TileDefinition { image: Some(image), ..TileDefinition::default() });
    }
    Ok(Tilesets { cell_size_in_pixels: size.as_vec2(), tiles, pictures, terrains: Vec::new(), are_placeholders: true })
}

/// A PNG of a coloured square with its number on it. The number must not be negative.
pub(crate) fn square_png(number: i32) -> Vec<u8> {
    let ground = if number == 0 { DARK_GROUND } else { pastel_colour(number) };
    let ink = if number == 0 { LIGHT_INK } else { DARK_INK };
    let digits: Vec<usize> = number.to_string().bytes().map(|digit| usize::from(digit - b'0')).collect();
    let pixels_per_dot = if digits.len() <= MAX_LARGE_DIGITS { 2 } else { 1 };
    let text_size = uvec2(digits.len() as u32 * DIGIT_PITCH_IN_DOTS - 1, DIGIT_SIZE_IN_DOTS.y) * pixels_per_dot;
    let text_corner = UVec2::splat(SIDE_IN_PIXELS).saturating_sub(text_size) / 2;
    let pixels =
        RgbaImage::from_fn(SIDE_IN_PIXELS, SIDE_IN_PIXELS, |x, y| match uvec2(x, y).checked_sub(text_corner) {
            Some(in_text) if is_inked(&digits, in_text / pixels_per_dot) => ink,
            _ => ground,
        });
    encode_png(&pixels).expect("a small picture can always be encoded in memory")
}

/// A pale colour whose hue is far from those of the numbers next to it.
fn pastel_colour(number: i32) -> Rgba<u8> {
    const GOLDEN_ANGLE_RADIANS: f32 = 2.4;
    const CHANNEL_PHASES_RADIANS: [f32; 3] = [0.0, 2.1, 4.2];
    const MEAN_LEVEL: f32 = 185.0;
    const LEVEL_SWING: f32 = 55.0;
    let hue = number as f32 * GOLDEN_ANGLE_RADIANS;
    let [red, green, blue] = CHANNEL_PHASES_RADIANS.map(|phase| (MEAN_LEVEL + LEVEL_SWING * (hue + phase).sin()) as u8);
    Rgba([red, green, blue, u8::MAX])
}

/// Whether a dot, counted from the top left of the text, is part of a digit.
fn is_inked(digits: &[usize], dot: UVec2) -> bool {
    let Some(&digit) = digits.get((dot.x / DIGIT_PITCH_IN_DOTS) as usize) else { return false };
    let column = dot.x % DIGIT_PITCH_IN_DOTS;
    if column >= DIGIT_SIZE_IN_DOTS.x || dot.y >= DIGIT_SIZE_IN_DOTS.y {
        return false;
    }
    let highest_bit = DIGIT_SIZE_IN_DOTS.element_product() - 1;
    let bit = highest_bit - (dot.y * DIGIT_SIZE_IN_DOTS.x + column);
    FONT[digit] & (1 << bit) != 0
}
