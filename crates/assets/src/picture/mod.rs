//! Turns sprites into pixels.
//!
//! A sprite is either an SVG, which `svg` draws part by part, or a [`Flipbook`] of frames, which `png_sheet` or
//! `aseprite` decodes. Both give [`Raster`]s. Lengths are in sprite pixels, of which a tile has 48, unless they are
//! those of a [`Bitmap`].

mod animation;
mod aseprite;
mod aseprite_sizes;
mod bitmap;
mod error;
mod flipbook;
mod limits;
mod png_sheet;
mod svg;

pub use bitmap::{Bitmap, Raster, premultiply};
pub use error::PictureError;
pub use flipbook::Flipbook;
pub use svg::rasterise_svg;

use wickmoor_quest::tables::Sprite;

/// Draws a whole sprite in its idle pose, to fit a square of the given side.
pub fn thumbnail(sprite: &Sprite, max_side_pixels: f32) -> Result<Bitmap, PictureError> {
    let side_pixels = max_side_pixels.min(limits::MAX_BITMAP_SIDE);
    let bitmap = match &sprite.sheet {
        Some(sheet) => Flipbook::decode(&sprite.file, sheet)?.thumbnail(side_pixels),
        None => svg::thumbnail(&svg::parse(&sprite.file)?, &sprite.parts, side_pixels),
    };
    bitmap.ok_or(PictureError::NoPixels)
}

/// Decodes a sprite's file, only to find out whether it can be drawn.
pub(crate) fn validate(sprite: &Sprite) -> Result<(), PictureError> {
    match &sprite.sheet {
        Some(sheet) => Flipbook::decode(&sprite.file, sheet).map(drop),
        None => svg::parse(&sprite.file).map(drop),
    }
}
