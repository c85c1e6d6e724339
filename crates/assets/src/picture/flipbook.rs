//! Sprites that are frames of pixels: which frame shows when, and how it is drawn.

use super::animation::{Animation, DecodedFrames, PoseAnimation};
use super::bitmap::{Bitmap, Raster, premultiply};
use super::error::PictureError;
use super::limits::MAX_BITMAP_SIDE;
use super::{aseprite, png_sheet};
use crate::pose::Poses;
use glam::{UVec2, Vec2, vec2};
use image::imageops::{FilterType, resize};
use wickmoor_quest::tables::{Asset, Frames, Pose, SpriteSheet};

/// The poses whose animations stop on their last frame.
const PLAYED_ONCE: [Pose; 4] = [Pose::Windup, Pose::Attack, Pose::Hurt, Pose::Dead];

/// The frames of a PNG sheet or an Aseprite file, with the animation that each pose shows.
pub struct Flipbook {
    frames: DecodedFrames,
    /// How many sprite pixels each of the frames' own pixels covers.
    scale: f32,
    /// How many of a frame's own pixels lie below the feet.
    pixels_below_feet: f32,
}

impl Flipbook {
    /// Decodes a file. The sprite's `frames` lines take the place of the file's own tags of the same names.
    pub fn decode(file: &Asset, sheet: &SpriteSheet) -> Result<Flipbook, PictureError> {
        let is_png = file.path.to_lowercase().ends_with(".png");
        let mut frames = if is_png { png_sheet::decode(&file.bytes, sheet)? } else { aseprite::decode(&file.bytes)? };
        let frame_count = frames.images.len();
        for &Frames { ref pose, first, last, seconds_each } in &sheet.runs {
            if first > last || last >= frame_count {
                return Err(PictureError::MissingFrames { first: first + 1, last: last + 1, frame_count });
            }
            let animation = Animation::evenly_timed(first..=last, seconds_each);
            frames.pose_animations.insert(0, PoseAnimation { pose: pose.clone(), animation });
        }
        Ok(Flipbook { frames, scale: sheet.scale, pixels_below_feet: sheet.feet })
    }

    /// The index of the frame to show.
    ///
    /// A looping animation goes by `clock_seconds`. One that is played once goes by `seconds_in_pose`, the time since
    /// the built-in pose began.
    pub fn frame_at(&self, poses: Poses, clock_seconds: f32, seconds_in_pose: f32) -> usize {
        if self.frames.pose_animations.is_empty() {
            return self.frames.default_animation.frame_when_looping(clock_seconds);
        }
        // A sprite that has other poses but no `idle` rests on its first frame.
        let Some(PoseAnimation { pose, animation }) = self.best_animation(poses) else {
            return 0;
        };
        if PLAYED_ONCE.iter().any(|once| once.name() == pose) {
            animation.frame_when_played_once(seconds_in_pose)
        } else {
            animation.frame_when_looping(clock_seconds)
        }
    }

    /// Draws one frame at about `scale` pixels to a sprite pixel. It is `None` if that leaves it no pixels.
    ///
    /// `frame` must come from [`Flipbook::frame_at`].
    pub fn rasterise(&self, frame: usize, scale: f32) -> Option<Raster> {
        let frame_size = self.frame_size();
        let corner = vec2(-frame_size.x / 2.0, self.pixels_below_feet - frame_size.y) * self.scale;
        let size = frame_size * self.scale;
        let bitmap = self.scaled_frame(frame, scale.min(MAX_BITMAP_SIDE / size.max_element()))?;
        Some(Raster { part: None, corner, size, bitmap })
    }

    /// The names of the poses that have an animation.
    pub(crate) fn pose_names(&self) -> impl Iterator<Item = &str> {
        self.frames.pose_animations.iter().map(|entry| entry.pose.as_str()).filter(|name| !name.is_empty())
    }

    /// Draws the first idle frame to fit a square. It is `None` if that leaves it no pixels.
    pub(super) fn thumbnail(&self, side_pixels: f32) -> Option<Bitmap> {
        let size = self.frame_size() * self.scale;
        self.scaled_frame(self.frame_at(Poses::IDLE, 0.0, 0.0), side_pixels / size.max_element())
    }

    /// The quest's named pose comes before a built-in pose that loops, and after one that is played once.
    fn best_animation(&self, poses: Poses) -> Option<&PoseAnimation> {
        let built_in = self.animation_of(poses.built_in.name());
        let named = poses.named.and_then(|name| self.animation_of(name));
        let best = if PLAYED_ONCE.contains(&poses.built_in) { built_in.or(named) } else { named.or(built_in) };
        best.or_else(|| self.animation_of(Pose::Idle.name()))
    }

    fn animation_of(&self, pose: &str) -> Option<&PoseAnimation> {
        self.frames.pose_animations.iter().find(|entry| entry.pose == pose && !pose.is_empty())
    }

    /// The size of a frame, in its own pixels.
    fn frame_size(&self) -> Vec2 {
        UVec2::from(self.frames.images[0].dimensions()).as_vec2()
    }

    /// Pixel art is enlarged only by whole steps, so that it stays crisp.
    fn scaled_frame(&self, frame: usize, scale: f32) -> Option<Bitmap> {
        let mut factor = scale * self.scale;
        let mut filter = FilterType::Triangle;
        if factor >= 1.0 {
            factor = factor.floor();
            filter = FilterType::Nearest;
        }
        let size = (self.frame_size() * factor).ceil().as_uvec2();
        if size.min_element() == 0 {
            return None;
        }
        let mut image = self.frames.images[frame].clone();
        for pixel in image.pixels_mut() {
            pixel.0 = premultiply(pixel.0);
        }
        Some(Bitmap { size, pixels: resize(&image, size.x, size.y, filter).into_raw() })
    }
}
