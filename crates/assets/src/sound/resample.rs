//! Changes a signal's sample rate with a Lanczos filter, which adds no tones that were not there.

use std::f64::consts::PI;

/// The filter reaches this many samples each way, at the lower of the two rates.
const LOBES: usize = 8;
/// The filter is worked out beforehand at this many points between two samples.
const STEPS_PER_LOBE: usize = 4096;

/// The same signal, with `new_rate` samples for every `old_rate`.
pub(super) fn resample(levels: &[f32], old_rate: u32, new_rate: u32) -> Vec<f32> {
    let filter: Vec<f64> =
        (0..=LOBES * STEPS_PER_LOBE).map(|step| lanczos(step as f64 / STEPS_PER_LOBE as f64)).collect();
    let stride = f64::from(old_rate) / f64::from(new_rate);
    // A lower rate cannot hold the highest tones, so the filter is widened to take them out.
    let lobe_width = stride.max(1.0);
    let reach = LOBES as f64 * lobe_width;
    let steps_per_sample = STEPS_PER_LOBE as f64 / lobe_width;
    let new_count = levels.len() as u64 * u64::from(new_rate) / u64::from(old_rate);

    let mut resampled = Vec::with_capacity(new_count as usize);
    for index in 0..new_count {
        let position = index as f64 * stride;
        let first = (position - reach).ceil().max(0.0) as usize;
        let last = ((position + reach) as usize).min(levels.len() - 1);
        let mut total = 0.0;
        let mut total_weight = 0.0;
        for (place, &level) in (first..).zip(&levels[first..=last]) {
            let weight = filter[((place as f64 - position).abs() * steps_per_sample) as usize];
            total += weight * f64::from(level);
            total_weight += weight;
        }
        resampled.push((total / total_weight) as f32);
    }
    resampled
}

fn lanczos(lobes: f64) -> f64 {
    sinc(lobes) * sinc(lobes / LOBES as f64)
}

fn sinc(half_turns: f64) -> f64 {
    if half_turns == 0.0 { 1.0 } else { (PI * half_turns).sin() / (PI * half_turns) }
}
