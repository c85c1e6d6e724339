//! Sound that is ready to be played.

use super::resample::resample;
use super::signal::SAMPLE_RATE;

/// The level of both channels at one instant, each from -1 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StereoSample {
    /// The level of the left channel.
    pub left: f32,
    /// The level of the right channel.
    pub right: f32,
}

/// A whole sound or tune, decoded or synthesised.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    /// How many samples make a second.
    pub sample_rate: u32,
    /// The samples, from first to last.
    pub samples: Vec<StereoSample>,
}

impl Clip {
    /// A clip of mono samples that are at [`SAMPLE_RATE`].
    pub(super) fn from_mono(levels: &[f32]) -> Clip {
        let samples = levels.iter().map(|&level| StereoSample { left: level, right: level }).collect();
        Clip { sample_rate: SAMPLE_RATE, samples }
    }

    pub(super) fn amplify(&mut self, gain: f32) {
        for sample in &mut self.samples {
            sample.left *= gain;
            sample.right *= gain;
        }
    }

    /// The mean of the two channels at [`SAMPLE_RATE`].
    pub(super) fn to_mono(&self) -> Vec<f32> {
        let levels: Vec<f32> = self.samples.iter().map(|sample| (sample.left + sample.right) / 2.0).collect();
        if self.sample_rate == SAMPLE_RATE { levels } else { resample(&levels, self.sample_rate, SAMPLE_RATE) }
    }
}
