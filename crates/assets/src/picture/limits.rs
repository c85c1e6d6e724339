//! Limits that keep a stranger's picture from using up the memory.

/// The most pixels in all the frames of one sprite.
pub(super) const MAX_PIXELS: usize = 1 << 25;
/// The most frames in one sprite.
pub(super) const MAX_FRAMES: usize = 4096;
/// The longest side that anything is drawn at, in pixels.
pub(super) const MAX_BITMAP_SIDE: f32 = 2000.0;
