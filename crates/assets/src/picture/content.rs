//! A sprite's decoded file, of either kind, at its own size.

use super::bitmap::Bitmap;
use super::error::PictureError;
use super::flipbook::{Flipbook, PoseTimes};
use super::limits::MAX_BITMAP_SIDE;
use super::size::Measure;
use super::svg::Drawing;
use crate::pose::Poses;
use image::RgbaImage;
use wickmoor_quest::tables::{PoseName, Sprite};

/// What a sprite's file holds.
pub(super) enum Content {
    Frames(Flipbook),
    Drawing(Box<Drawing>),
}

impl Content {
    pub(super) fn decode(sprite: &Sprite) -> Result<Content, PictureError> {
        if sprite.file.bytes.is_empty() {
            return Err(PictureError::Empty);
        }
        match &sprite.sheet {
            Some(sheet) => Ok(Content::Frames(Flipbook::decode(sprite, sheet)?)),
            None => Ok(Content::Drawing(Box::new(Drawing::parse(sprite)?))),
        }
    }

    pub(super) fn measure(&self) -> Measure {
        match self {
            Content::Frames(flipbook) => flipbook.measure(),
            Content::Drawing(drawing) => drawing.measure(),
        }
    }
}

/// Draws a whole sprite in its idle pose, to fit a square of the given side.
pub fn thumbnail(sprite: &Sprite, max_side_pixels: f32) -> Result<Bitmap, PictureError> {
    let side_pixels = max_side_pixels.min(MAX_BITMAP_SIDE);
    let bitmap = match Content::decode(sprite)? {
        Content::Frames(flipbook) => {
            let (frame, _) = flipbook.frame_at(Poses::IDLE, PoseTimes::default());
            flipbook.scaled_frame(frame, side_pixels / (flipbook.frame_size() * flipbook.pixel_size).max_element())
        }
        Content::Drawing(drawing) => drawing.thumbnail(sprite, side_pixels),
    };
    bitmap.ok_or(PictureError::NoPixels)
}

/// The frames that a sprite shows while it does nothing, at their own size. Their colours are not premultiplied.
///
/// A sheet that names no poses gives all its frames, and an SVG gives one.
pub fn sprite_frames(sprite: &Sprite) -> Result<Vec<RgbaImage>, PictureError> {
    let drawing = match Content::decode(sprite)? {
        Content::Frames(flipbook) => return Ok(flipbook.idle_images().into_iter().cloned().collect()),
        Content::Drawing(drawing) => drawing,
    };
    let side_pixels = drawing.measure().frame_size.max_element().min(MAX_BITMAP_SIDE);
    let image = drawing.thumbnail(sprite, side_pixels).and_then(Bitmap::into_image);
    Ok(vec![image.ok_or(PictureError::NoPixels)?])
}

/// Decodes a sprite's file, and gives the poses that its tags and `frames` lines name.
pub fn animated_poses(sprite: &Sprite) -> Result<Vec<PoseName>, PictureError> {
    match Content::decode(sprite)? {
        Content::Frames(flipbook) => Ok(flipbook.pose_names().to_vec()),
        Content::Drawing(_) => Ok(Vec::new()),
    }
}
