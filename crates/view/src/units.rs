//! Conversions between the units of the rules and those of the view.

use wickmoor_quest::tables::TICKS_PER_SECOND;

/// The side of a tile in sprite pixels, which are the units that an SVG is drawn in.
pub const PIXELS_PER_TILE: f32 = 48.0;
/// The length of one tick of the rules.
pub(crate) const TICK_SECONDS: f32 = 1.0 / TICKS_PER_SECOND as f32;
