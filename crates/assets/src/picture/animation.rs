//! Frames and their timing, as the decoder of a PNG sheet or an Aseprite file gives them.

use image::RgbaImage;
use std::ops::RangeInclusive;

/// What a file of frames holds.
pub(super) struct DecodedFrames {
    /// At least one frame. All are the same size, and their colours are not premultiplied.
    pub images: Vec<RgbaImage>,
    /// The animations that the file itself names. Where two have one name, the first counts.
    pub pose_animations: Vec<PoseAnimation>,
    /// Every frame in order, which plays if no pose has an animation.
    pub default_animation: Animation,
}

/// The animation that one pose shows.
pub(super) struct PoseAnimation {
    pub pose: String,
    pub animation: Animation,
}

/// Frames in the order in which they are shown.
pub(super) struct Animation {
    pub steps: Vec<AnimationStep>,
}

/// One frame of an animation, and how long it is shown.
#[derive(Clone, Copy)]
pub(super) struct AnimationStep {
    pub frame: usize,
    pub seconds: f32,
}

impl Animation {
    /// An animation that shows each of its frames for the same time.
    pub(super) fn evenly_timed(frames: RangeInclusive<usize>, seconds: f32) -> Animation {
        Animation { steps: frames.map(|frame| AnimationStep { frame, seconds }).collect() }
    }

    /// The frame that shows at a time, if the animation repeats for ever.
    pub(super) fn frame_when_looping(&self, seconds: f32) -> usize {
        let length_seconds: f32 = self.steps.iter().map(|step| step.seconds).sum();
        self.frame_when_played_once(seconds.rem_euclid(length_seconds))
    }

    /// The frame that shows at a time, if the animation stops on its last frame.
    pub(super) fn frame_when_played_once(&self, seconds: f32) -> usize {
        let mut seconds_left = seconds;
        for step in &self.steps {
            seconds_left -= step.seconds;
            if seconds_left < 0.0 {
                return step.frame;
            }
        }
        self.steps.last().map_or(0, |step| step.frame)
    }
}
