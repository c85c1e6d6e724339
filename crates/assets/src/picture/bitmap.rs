//! Pixels that are ready to be drawn.

use glam::{UVec2, Vec2};
use image::RgbaImage;
use resvg::tiny_skia::PremultipliedColorU8;

const CHANNELS: usize = 4;

/// A rectangle of pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bitmap {
    /// Its width and height, in pixels.
    pub size: UVec2,
    /// Red, green, blue and alpha for each pixel, row by row. The colours are premultiplied by the alpha.
    pub pixels: Vec<u8>,
}

impl Bitmap {
    /// The same pixels as an image, whose colours are not premultiplied.
    pub(crate) fn into_image(mut self) -> Option<RgbaImage> {
        for pixel in self.pixels.as_chunks_mut().0 {
            let [red, green, blue, alpha] = *pixel;
            if let Some(colour) =
                PremultipliedColorU8::from_rgba(red, green, blue, alpha).map(|colour| colour.demultiply())
            {
                *pixel = [colour.red(), colour.green(), colour.blue(), alpha];
            }
        }
        RgbaImage::from_raw(self.size.x, self.size.y, self.pixels)
    }

    /// The same with one more pixel on each side, which repeats the edge for filtering to read. It must not be empty.
    pub fn with_border(&self) -> Bitmap {
        let size = self.size + 2;
        let mut pixels = Vec::with_capacity(size.element_product() as usize * CHANNELS);
        let row_bytes = self.size.x as usize * CHANNELS;
        for y in 0..size.y {
            let start = (y.clamp(1, self.size.y) - 1) as usize * row_bytes;
            let row = &self.pixels[start..start + row_bytes];
            pixels.extend_from_slice(&row[..CHANNELS]);
            pixels.extend_from_slice(row);
            pixels.extend_from_slice(&row[row_bytes - CHANNELS..]);
        }
        Bitmap { size, pixels }
    }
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
