//! Colour keys: the one colour that stands for "nothing here" in a picture that has no transparency.

use image::{Rgba, RgbaImage};
use wickmoor_quest::tables::Colour;

/// Red, green and blue.
pub(super) type ColourKey = [u8; 3];

/// The bounds of a magenta so garish that it is chosen because no artist would paint with it.
const MIN_RED: u8 = 240;
const MAX_GREEN: u8 = 48;
const MIN_BLUE: u8 = 160;
/// A figure or a tile may reach into the other corners.
const MIN_KEYED_CORNERS: usize = 2;

/// The key that a quest's colour is.
pub(super) fn stated_key(colour: Colour) -> ColourKey {
    colour.to_array().map(|share| (share * f32::from(u8::MAX)).round() as u8)
}

/// The garish magenta in a picture's corners, if it has something else on it and no transparency of its own.
pub(super) fn evident_key(picture: &RgbaImage) -> Option<ColourKey> {
    let right = picture.width() - 1;
    let bottom = picture.height() - 1;
    let corners = [(0, 0), (right, 0), (0, bottom), (right, bottom)].map(|(x, y)| *picture.get_pixel(x, y));
    let is_garish = |&Rgba([red, green, blue, _]): &Rgba<u8>| red >= MIN_RED && green <= MAX_GREEN && blue >= MIN_BLUE;
    let is_repeated = |corner: &Rgba<u8>| corners.iter().filter(|&other| other == corner).count() >= MIN_KEYED_CORNERS;
    let key = corners.into_iter().find(|corner| is_garish(corner) && is_repeated(corner))?;
    let is_opaque = picture.pixels().all(|pixel| pixel[3] == u8::MAX);
    (is_opaque && picture.pixels().any(|&pixel| pixel != key)).then_some([key[0], key[1], key[2]])
}

/// Makes every pixel of one colour transparent.
pub(super) fn clear_key(pictures: &mut [RgbaImage], key: ColourKey) {
    for pixel in pictures.iter_mut().flat_map(|picture| picture.pixels_mut()) {
        if pixel.0[..3] == key {
            *pixel = Rgba([0; 4]);
        }
    }
}
