//! Decodes an Aseprite file. Its layers are flattened, and each tag is the animation of the pose of that name.

use super::animation::{Animation, AnimationStep, DecodedFrames, PoseAnimation};
use super::aseprite_sizes::check_stated_sizes;
use super::error::PictureError;
use crate::panic_guard::{DecoderPanicked, catch_decoder_panic};
use asefile::{AnimationDirection, AsepriteFile, Tag};
use image::RgbaImage;

/// Tags beyond this many are ignored.
const MAX_TAGS: u32 = 256;
const MIN_FRAME_SECONDS: f32 = 0.01;

/// Decodes an Aseprite file, once its sizes have been found to be within the limits.
pub(super) fn decode(bytes: &[u8]) -> Result<DecodedFrames, PictureError> {
    check_stated_sizes(bytes)?;
    match catch_decoder_panic(|| read_frames(bytes)) {
        Ok(outcome) => outcome,
        Err(DecoderPanicked) => Err(PictureError::DamagedAseprite),
    }
}

fn read_frames(bytes: &[u8]) -> Result<DecodedFrames, PictureError> {
    let file = AsepriteFile::read(bytes).map_err(PictureError::RefusedAseprite)?;
    let mut images = Vec::new();
    for frame in 0..file.num_frames() {
        let pixels = file.frame(frame).image().into_raw();
        let image = RgbaImage::from_raw(file.width() as u32, file.height() as u32, pixels);
        images.push(image.ok_or(PictureError::WrongFrameSize)?);
    }

    let mut pose_animations = Vec::new();
    for index in 0..file.num_tags().min(MAX_TAGS) {
        let tag = file.tag(index);
        let animation = tag_animation(&file, tag);
        if !animation.steps.is_empty() {
            pose_animations.push(PoseAnimation { pose: tag.name().to_lowercase(), animation });
        }
    }

    let steps = (0..file.num_frames()).map(|frame| step_of(&file, frame)).collect();
    Ok(DecodedFrames { images, pose_animations, default_animation: Animation { steps } })
}

fn tag_animation(file: &AsepriteFile, tag: &Tag) -> Animation {
    let last_frame = tag.to_frame().min(file.num_frames() - 1);
    let mut steps: Vec<_> = (tag.from_frame()..=last_frame).map(|frame| step_of(file, frame)).collect();
    match tag.animation_direction() {
        AnimationDirection::Forward => {}
        AnimationDirection::Reverse => steps.reverse(),
        AnimationDirection::PingPong => {
            // The way back leaves out both ends, so that neither is shown twice running.
            for index in (1..steps.len().saturating_sub(1)).rev() {
                steps.push(steps[index]);
            }
        }
    }
    Animation { steps }
}

fn step_of(file: &AsepriteFile, frame: u32) -> AnimationStep {
    let milliseconds = file.frame(frame).duration();
    AnimationStep { frame: frame as usize, seconds: (milliseconds as f32 / 1000.0).max(MIN_FRAME_SECONDS) }
}
