//! Where the player's picture lies in a window.

use glam::Vec2;
use wickmoor_quest::tables::Style;

/// A length that falls this much short of a whole number of pixels, through rounding, still has that number.
const ROUNDING_MARGIN_PIXELS: f32 = 0.01;

/// The part of a window that the world is drawn in. It is centred, with bars on the sides that it does not reach.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// Its top left corner, from the window's. This and its size are whole numbers.
    pub corner_in_pixels: Vec2,
    /// Its width and height.
    pub size_in_pixels: Vec2,
    /// How many of the window's pixels a tile covers, along a side.
    pub pixels_per_tile: f32,
    /// How many of the window's pixels a pixel of the art covers, along a side.
    ///
    /// It is `None` unless the quest is pixel art, and the window has room for all its pixels.
    pub whole_scale: Option<u32>,
}

impl Viewport {
    /// The largest that fits in a window. Pixel art is enlarged only by a whole number.
    pub fn fit(style: &Style, window_size_in_pixels: Vec2) -> Viewport {
        let room = whole_pixels(window_size_in_pixels);
        let mut pixels_per_tile = (room / style.view_size).min_element();
        let mut size_in_pixels = (style.view_size * pixels_per_tile).round().clamp(Vec2::ONE, room);
        let mut whole_scale = None;
        if let Some(own_pixels_per_tile) = style.pixels_per_tile {
            let own_size = whole_pixels(style.view_size * own_pixels_per_tile as f32);
            let scale = (room / own_size).min_element().floor();
            if scale >= 1.0 {
                pixels_per_tile = own_pixels_per_tile as f32 * scale;
                // A view that ends within a pixel of the art shows that much of it, so as to leave no sliver of a bar.
                size_in_pixels = whole_pixels(style.view_size * pixels_per_tile).min(room);
                whole_scale = Some(scale as u32);
            }
        }
        let corner_in_pixels = ((room - size_in_pixels) / 2.0).floor();
        Viewport { corner_in_pixels, size_in_pixels, pixels_per_tile, whole_scale }
    }
}

fn whole_pixels(size: Vec2) -> Vec2 {
    (size + ROUNDING_MARGIN_PIXELS).floor().max(Vec2::ONE)
}
