//! Moves the parts of a sprite: their swinging, bobbing, spinning and so on.

use crate::animation::LONG_AGO_SECONDS;
use glam::{Affine2, Vec2};
use std::f32::consts::TAU;
use wickmoor_assets::{PoseTimes, Poses};
use wickmoor_quest::tables::{Ease, PartMotion, Pose, SpritePart, Sway};

/// The poses that a sprite is in, and the one that it is easing out of.
#[derive(Clone, Copy)]
pub(super) struct PoseState<'a> {
    pub poses: Poses<'a>,
    /// The time since the built-in pose began.
    pub seconds_in_pose: f32,
    /// The time since the named pose began.
    pub seconds_in_named_pose: f32,
    /// The time since the sprite appeared.
    pub age_seconds: f32,
    /// The built-in pose before this one.
    pub previous_pose: Pose,
    /// How much of the previous pose is left, from 1 down to 0.
    pub previous_weight: f32,
}

impl PoseState<'_> {
    pub(super) const IDLE: PoseState<'static> = PoseState {
        poses: Poses::IDLE,
        seconds_in_pose: 0.0,
        seconds_in_named_pose: 0.0,
        age_seconds: LONG_AGO_SECONDS,
        previous_pose: Pose::Idle,
        previous_weight: 0.0,
    };

    /// The state of a sprite that has no poses, and appeared this long ago.
    pub(super) fn at_age(age_seconds: f32) -> PoseState<'static> {
        PoseState { age_seconds, ..PoseState::IDLE }
    }

    /// The time since a motion came into play. If it is of the pose that is being eased out of, that is long ago.
    fn seconds_into(&self, motion: &PartMotion, is_current: bool) -> f32 {
        let unnamed_poses = Poses { named: None, ..self.poses };
        if !is_current {
            LONG_AGO_SECONDS
        } else if motion.poses.is_empty() {
            self.age_seconds
        } else if unnamed_poses.satisfy(&motion.poses) {
            self.seconds_in_pose
        } else {
            self.seconds_in_named_pose
        }
    }

    pub(super) fn times(&self, clock_seconds: f32) -> PoseTimes {
        PoseTimes {
            clock_seconds,
            seconds_in_pose: self.seconds_in_pose,
            seconds_in_named_pose: self.seconds_in_named_pose,
        }
    }

    /// How strongly a motion counts, from 0 to 1, given whether it belongs to the current poses.
    fn weight_of(&self, motion: &PartMotion, is_current: bool) -> f32 {
        let mut weight = if is_current { 1.0 - self.previous_weight } else { 0.0 };
        let previous_poses = Poses { built_in: self.previous_pose, ..self.poses };
        if self.previous_weight > 0.0 && previous_poses.satisfy(&motion.poses) {
            weight += self.previous_weight;
        }
        weight
    }
}

/// Where one part of a sprite is at a moment.
pub(super) struct PartPlacement {
    /// From where the part is drawn in its file to where it is, in sprite pixels.
    pub transform: Affine2,
    pub opacity: f32,
}

impl PartPlacement {
    pub(super) const AT_REST: PartPlacement = PartPlacement { transform: Affine2::IDENTITY, opacity: 1.0 };
}

/// Adds up all the motions of a part at a moment.
pub(super) fn place_part(part: &SpritePart, state: &PoseState, clock_seconds: f32) -> PartPlacement {
    let mut angle = 0.0;
    let mut offset = Vec2::ZERO;
    let mut scale = 1.0;
    let mut opacity = if state.poses.show(part) { 1.0 } else { 0.0 };
    for motion in &part.motions {
        let is_current = state.poses.satisfy(&motion.poses);
        let weight = state.weight_of(motion, is_current);
        let cycles = clock_seconds / motion.period + motion.phase;
        let wave = (cycles * TAU).sin() * weight;
        match motion.sway {
            Sway::Swing(radians) => angle += radians * wave,
            Sway::Slide(distance) => offset += distance * wave,
            Sway::Pulse(share) => scale *= 1.0 + share * wave,
            Sway::Flicker(share) => opacity *= 1.0 - share * (weight + wave) / 2.0,
            Sway::Hold { angle: held_angle, offset: held_offset, scale: held_scale } => {
                angle += held_angle * weight;
                offset += held_offset * weight;
                scale *= 1.0 + (held_scale - 1.0) * weight;
            }
            Sway::Ease(ease) => {
                let progress = ease_progress(ease, state.seconds_into(motion, is_current), motion.period);
                // It does its own easing in, so it counts in full from the moment that its pose begins.
                let share = if is_current { progress } else { progress * weight };
                angle += ease.angle * share;
                offset += ease.offset * share;
                scale *= 1.0 + (ease.scale - 1.0) * share;
                opacity *= 1.0 + (ease.opacity - 1.0) * share;
            }
            // These two cannot be eased, so they start and stop with their pose.
            Sway::Spin(_) | Sway::Frame { .. } if !is_current => {}
            Sway::Spin(turns) => angle += turns * cycles * TAU,
            Sway::Frame { index, of: slice_count } => {
                let current_slice = (cycles.rem_euclid(1.0) * slice_count as f32) as u32;
                if current_slice != index {
                    opacity = 0.0;
                }
            }
        }
    }
    let from_pivot = Affine2::from_scale_angle_translation(Vec2::splat(scale), angle, part.pivot + offset);
    PartPlacement { transform: from_pivot * Affine2::from_translation(-part.pivot), opacity }
}

/// How far an `ease` has a part from where it is drawn, from 0 to 1. It sets off quickly, and slows as it arrives.
fn ease_progress(ease: Ease, seconds: f32, period: f32) -> f32 {
    let time_share = ((seconds - ease.delay_seconds) / period.max(f32::EPSILON)).clamp(0.0, 1.0);
    let progress = 1.0 - (1.0 - time_share).powi(2);
    if ease.is_reversed { 1.0 - progress } else { progress }
}
