//! Pixels that are ready to be drawn.

use glam::{UVec2, Vec2};

/// A rectangle of pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bitmap {
    /// Its width and height, in pixels.
    pub size: UVec2,
    /// Red, green, blue and alpha for each pixel, row by row. The colours are premultiplied by the alpha.
    pub pixels: Vec<u8>,
}

/// The pixels of a sprite, or of some of its parts, with the place where they belong.
#[derive(Clone, Debug)]
pub struct Raster {
    /// The index of the sprite's declared part that this is, if it is one.
    pub part: Option<usize>,
    /// Its top left corner, in sprite pixels from the sprite's feet.
    pub corner: Vec2,
    /// The size that it covers, in sprite pixels.
    pub size: Vec2,
    /// What fills that rectangle.
    pub bitmap: Bitmap,
}

/// Multiplies a pixel's red, green and blue by its alpha.
#[inline]
pub fn premultiply([red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
    let scale = |channel: u8| (u16::from(channel) * u16::from(alpha) / 255) as u8;
    [scale(red), scale(green), scale(blue), alpha]
}
