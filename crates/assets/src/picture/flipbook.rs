//! Sprites that are frames of pixels, and which frame shows when.

use super::animation::{Animation, AnimationStep};
use super::bitmap::{Bitmap, premultiply};
use super::colour_key::stated_key;
use super::decode::{DecodedFile, USUAL_FRAME_SECONDS, decode, decode_tileset};
use super::error::PictureError;
use super::grid::Grid;
use super::runs::{FrameSource, run_animations, whole_animation};
use super::size::{Measure, Medium};
use super::tags::tag_animations;
use crate::pose::{Choice, Mirror, Poses, choose, is_played_once};
use glam::{UVec2, Vec2, uvec2};
use image::RgbaImage;
use image::imageops::{FilterType, resize};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use wickmoor_quest::tables::{Pose, PoseName, Rect, Sprite, SpriteSheet};

/// Pixel art has no more colours than these, and no more levels of opacity.
const MAX_PIXEL_ART_COLOURS: usize = 256;
const MAX_PIXEL_ART_ALPHAS: usize = 8;

/// The times that a sprite's animations go by.
#[derive(Clone, Copy, Debug, Default)]
pub struct PoseTimes {
    /// The time that an animation which loops goes by.
    pub clock_seconds: f32,
    /// The time since the built-in pose began.
    pub seconds_in_pose: f32,
    /// The time since the named pose began.
    pub seconds_in_named_pose: f32,
}

/// The frames of a picture of pixels, with the animation that each pose shows.
pub(super) struct Flipbook {
    /// The frames that some animation shows, by number. All are one size, and their colours are not premultiplied.
    images: BTreeMap<usize, RgbaImage>,
    /// The pose of each of `animations`. Where two are alike, the first counts.
    names: Vec<PoseName>,
    animations: Vec<Animation>,
    /// What shows when no pose has an animation.
    fallback: Animation,
    /// The width and height of a pixel. The lesser is 1.
    pub pixel_size: Vec2,
}

impl Flipbook {
    /// Decodes and cuts a sprite's file. Its `frames` lines take the place of the file's own tags of the same names.
    pub(super) fn decode(sprite: &Sprite, sheet: &SpriteSheet) -> Result<Flipbook, PictureError> {
        let key = sheet.transparent.map(stated_key);
        let file =
            if sheet.is_excerpt() { decode_tileset(&sprite.file, key)? } else { Rc::new(decode(&sprite.file, key)?) };
        let tags = tag_animations(&file.tags, &file.steps, &sprite.asked_poses)?;
        if file.images.len() == 1 {
            Flipbook::of_cells(&file, tags, sheet)
        } else {
            Flipbook::of_timeline(&file, tags, sheet)
        }
    }

    fn of_cells(
        file: &DecodedFile,
        tags: Vec<(PoseName, Animation)>,
        sheet: &SpriteSheet,
    ) -> Result<Flipbook, PictureError> {
        let picture = &file.images[0];
        let grid = Grid::new(picture, sheet)?;
        let source = FrameSource::Cells(&grid, picture);
        let mut posed = run_animations(sheet, &source)?;
        if grid.count == UVec2::ONE {
            posed.extend(tags);
        }
        let plays_all = posed.is_empty() && !sheet.is_excerpt();
        let fallback = if plays_all { whole_animation(sheet.order, &source)? } else { first_frame_only() };
        let (names, animations): (Vec<_>, Vec<_>) = posed.into_iter().unzip();
        let mut images = BTreeMap::new();
        for step in animations.iter().chain([&fallback]).flat_map(|animation| &animation.steps) {
            images.entry(step.frame).or_insert_with(|| grid.cut(picture, step.frame));
        }
        Ok(Flipbook { images, names, animations, fallback, pixel_size: file.pixel_size })
    }

    /// An animated file has frames already. It is cut only to take the same cell of each.
    fn of_timeline(
        file: &DecodedFile,
        tags: Vec<(PoseName, Animation)>,
        sheet: &SpriteSheet,
    ) -> Result<Flipbook, PictureError> {
        let images = if sheet.is_excerpt() {
            let grid = Grid::new(&file.images[0], sheet)?;
            file.images.iter().map(|image| grid.cut(image, 0)).enumerate().collect()
        } else {
            file.images.iter().cloned().enumerate().collect()
        };
        let mut posed = run_animations(sheet, &FrameSource::Timeline(file.images.len()))?;
        posed.extend(tags);
        let fallback = if posed.is_empty() { Animation::new(file.steps.clone(), None) } else { first_frame_only() };
        let (names, animations) = posed.into_iter().unzip();
        Ok(Flipbook { images, names, animations, fallback, pixel_size: file.pixel_size })
    }

    /// The number of the frame to show, and whether it is to be mirrored.
    pub(super) fn frame_at(&self, poses: Poses, times: PoseTimes) -> (usize, Mirror) {
        match choose(&self.names, poses) {
            Some(choice) => (self.chosen_frame(choice, times), choice.mirror),
            None => (self.fallback.frame_at(times.clock_seconds, None), Mirror::WhenFacingLeft),
        }
    }

    /// Standing and walking go on for ever, whatever their tags say.
    fn chosen_frame(&self, choice: Choice, times: PoseTimes) -> usize {
        let animation = &self.animations[choice.index];
        let name = &self.names[choice.index];
        let built_in = name.built_in.filter(|_| !choice.is_named || name.looseness == 0);
        let seconds = if choice.is_named { times.seconds_in_named_pose } else { times.seconds_in_pose };
        match (built_in, animation.stated_step_count) {
            _ if choice.is_held => animation.standing_frame(),
            (Some(pose), stated) if is_played_once(pose) => {
                animation.frame_at(seconds, stated.or(Some(animation.steps_in_one_round)))
            }
            (None, Some(stated)) => animation.frame_at(seconds, Some(stated)),
            _ => animation.frame_at(times.clock_seconds, None),
        }
    }

    /// The poses that have an animation.
    pub(super) fn pose_names(&self) -> &[PoseName] {
        &self.names
    }

    /// The frames that show while the sprite does nothing, in order.
    pub(super) fn idle_images(&self) -> Vec<&RgbaImage> {
        let animation = match choose(&self.names, Poses::IDLE) {
            Some(choice) if choice.is_held => {
                return vec![&self.images[&self.animations[choice.index].standing_frame()]];
            }
            Some(choice) => &self.animations[choice.index],
            None => &self.fallback,
        };
        animation.steps.iter().map(|step| &self.images[&step.frame]).collect()
    }

    /// The size of a frame, in its own pixels.
    pub(super) fn frame_size(&self) -> Vec2 {
        UVec2::from(self.images[&self.fallback.steps[0].frame].dimensions()).as_vec2()
    }

    /// Looks at the frames in which the figure stands or walks, since a blow may reach far beyond it.
    pub(super) fn measure(&self) -> Measure {
        let mut frames = BTreeSet::new();
        for (name, animation) in self.names.iter().zip(&self.animations) {
            if matches!(name.built_in, Some(Pose::Idle | Pose::Move)) {
                frames.extend(animation.steps.iter().map(|step| step.frame));
            }
        }
        if frames.is_empty() {
            frames.extend(self.fallback.steps.iter().map(|step| step.frame));
        }

        let mut min = UVec2::MAX;
        let mut max = UVec2::ZERO;
        let mut colours = BTreeSet::new();
        for (x, y, pixel) in frames.iter().flat_map(|frame| self.images[frame].enumerate_pixels()) {
            if pixel[3] > 0 {
                min = min.min(uvec2(x, y));
                max = max.max(uvec2(x, y) + 1);
                if colours.len() <= MAX_PIXEL_ART_COLOURS {
                    colours.insert(pixel.0);
                }
            }
        }
        let alphas: BTreeSet<u8> = colours.iter().map(|&[.., alpha]| alpha).collect();
        let is_pixel_art = colours.len() <= MAX_PIXEL_ART_COLOURS && alphas.len() <= MAX_PIXEL_ART_ALPHAS;
        let frame_size = self.frame_size();
        let whole = Rect { min: Vec2::ZERO, max: frame_size };
        Measure {
            frame_size,
            drawn: if colours.is_empty() { whole } else { Rect { min: min.as_vec2(), max: max.as_vec2() } },
            medium: if is_pixel_art { Medium::PixelArt } else { Medium::Painting },
        }
    }

    /// One frame, at about `factor` times its size. It is `None` if that leaves it no pixels.
    ///
    /// It is enlarged only by whole steps, so that pixel art stays crisp.
    pub(super) fn scaled_frame(&self, frame: usize, mut factor: f32) -> Option<Bitmap> {
        let mut filter = FilterType::Triangle;
        if factor >= 1.0 {
            factor = factor.floor();
            filter = FilterType::Nearest;
        }
        let size = (self.frame_size() * self.pixel_size * factor).ceil().as_uvec2();
        if size.min_element() == 0 {
            return None;
        }
        let mut image = self.images.get(&frame)?.clone();
        for pixel in image.pixels_mut() {
            pixel.0 = premultiply(pixel.0);
        }
        Some(Bitmap { size, pixels: resize(&image, size.x, size.y, filter).into_raw() })
    }
}

fn first_frame_only() -> Animation {
    Animation::new(vec![AnimationStep { frame: 0, seconds: USUAL_FRAME_SECONDS }], None)
}
