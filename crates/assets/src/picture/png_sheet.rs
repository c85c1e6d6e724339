//! Cuts a PNG into equal frames, which are counted along its rows.

use super::animation::{Animation, DecodedFrames};
use super::error::PictureError;
use super::limits::{MAX_FRAMES, MAX_PIXELS};
use glam::{UVec2, uvec2};
use image::imageops::crop_imm;
use image::{ImageFormat, ImageReader};
use std::io::Cursor;
use wickmoor_quest::tables::SpriteSheet;

/// How long each frame is shown when the sprite has no `frames` line.
const DEFAULT_FRAME_SECONDS: f32 = 0.12;

/// Decodes a PNG and cuts it as the `sheet` line says. Its size is checked before its pixels are read.
pub(super) fn decode(bytes: &[u8], sheet: &SpriteSheet) -> Result<DecodedFrames, PictureError> {
    let picture_size = UVec2::from(reader(bytes).into_dimensions().map_err(PictureError::DamagedPng)?);
    let frame_size = uvec2(sheet.frame_width.unwrap_or(picture_size.x), sheet.frame_height.unwrap_or(picture_size.y));
    if frame_size.min_element() == 0 || picture_size % frame_size != UVec2::ZERO {
        return Err(PictureError::UnevenFrames { picture_size, frame_size });
    }
    let grid_size = picture_size / frame_size;
    let pixel_count = u64::from(picture_size.x) * u64::from(picture_size.y);
    if pixel_count > MAX_PIXELS as u64 || grid_size.element_product() as usize > MAX_FRAMES {
        return Err(PictureError::TooLarge);
    }

    let picture = reader(bytes).decode().map_err(PictureError::DamagedPng)?.into_rgba8();
    let mut images = Vec::new();
    for row in 0..grid_size.y {
        for column in 0..grid_size.x {
            let corner = uvec2(column, row) * frame_size;
            images.push(crop_imm(&picture, corner.x, corner.y, frame_size.x, frame_size.y).to_image());
        }
    }
    let default_animation = Animation::evenly_timed(0..=images.len() - 1, DEFAULT_FRAME_SECONDS);
    Ok(DecodedFrames { images, pose_animations: Vec::new(), default_animation })
}

fn reader(bytes: &[u8]) -> ImageReader<Cursor<&[u8]>> {
    ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png)
}
