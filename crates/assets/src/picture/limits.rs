//! Limits that keep a stranger's picture from using up the memory.

pub(super) use wickmoor_aseprite::{MAX_FRAMES, MAX_PIXELS};

/// The most tags in one Aseprite file.
pub(super) const MAX_TAGS: usize = 1024;
/// The most steps in all the animations of one sprite.
pub(super) const MAX_STEPS: usize = 1 << 16;
/// The longest side that anything is drawn at, in pixels.
pub(super) const MAX_BITMAP_SIDE: f32 = 2000.0;
