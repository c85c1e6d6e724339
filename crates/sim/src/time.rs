//! Conversions between seconds and ticks.

use wickmoor_quest::tables::TICKS_PER_SECOND;

/// The length of a tick.
pub(crate) const SECONDS_PER_TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// Added before rounding, so that half a tick rounds up whether or not its fraction was held exactly.
const ROUNDING_NUDGE_TICKS: f64 = 1e-5;

/// A time as whole ticks. It is never below 0, and never so large that adding times overflows.
pub(crate) fn to_ticks(seconds: impl Into<f64>) -> u64 {
    u64::from((seconds.into() * f64::from(TICKS_PER_SECOND) + ROUNDING_NUDGE_TICKS).round() as u32)
}

/// The seconds from one tick until another, or 0 if that one has passed.
pub(crate) fn seconds_until(now_tick: u64, due_tick: u64) -> f32 {
    due_tick.saturating_sub(now_tick) as f32 / TICKS_PER_SECOND as f32
}
