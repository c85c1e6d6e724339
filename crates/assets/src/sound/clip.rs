//! Sound that is ready to be played.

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

    /// The mean of the two channels at [`SAMPLE_RATE`]. Each new sample is a copy of the latest old one.
    pub(super) fn to_mono(&self) -> Vec<f32> {
        let old_rate = u64::from(self.sample_rate);
        let new_rate = u64::from(SAMPLE_RATE);
        let new_count = self.samples.len() as u64 * new_rate / old_rate;
        let mut levels = Vec::with_capacity(new_count as usize);
        for index in 0..new_count {
            let sample = self.samples[(index * old_rate / new_rate) as usize];
            levels.push((sample.left + sample.right) / 2.0);
        }
        levels
    }
}
