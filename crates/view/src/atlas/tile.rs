//! Cuts a tile out of one of a map's pictures, ready for the atlas.

use super::packer::ATLAS_SIDE;
use glam::{UVec2, uvec2};
use image::RgbaImage;
use wickmoor_assets::{Bitmap, premultiply};

/// A tile's outermost pixels are repeated this far on each side, for filtering to read.
pub(super) const BORDER_PIXELS: u32 = 1;
/// A tile is not enlarged beyond this side, in pixels.
const MAX_ENLARGED_SIDE: u32 = ATLAS_SIDE / 4;
const TRANSPARENT: [u8; 4] = [0; 4];

/// Copies a rectangle of a picture, with a border. It is enlarged by a whole factor, so that pixel art stays crisp.
pub(super) fn enlarge(picture: &RgbaImage, corner: UVec2, size: UVec2, wanted_scale: f32) -> Bitmap {
    let factor = (wanted_scale.ceil() as u32).min(MAX_ENLARGED_SIDE / size.max_element()).max(1);
    let bitmap_size = size * factor + 2 * BORDER_PIXELS;
    let mut pixels = Vec::with_capacity(bitmap_size.element_product() as usize * TRANSPARENT.len());
    for y in 0..bitmap_size.y {
        for x in 0..bitmap_size.x {
            let inside_border = uvec2(x, y).saturating_sub(UVec2::splat(BORDER_PIXELS));
            let source = corner + (inside_border / factor).min(size - 1);
            pixels.extend_from_slice(&premultiply(pixel_at(picture, source)));
        }
    }
    Bitmap { size: bitmap_size, pixels }
}

/// A tileset may claim tiles that lie beyond the end of its picture, and those are transparent.
fn pixel_at(picture: &RgbaImage, position: UVec2) -> [u8; 4] {
    let index = position.y as usize * picture.width() as usize + position.x as usize;
    let (pixels, _) = picture.as_raw().as_chunks();
    pixels.get(index).copied().unwrap_or(TRANSPARENT)
}
