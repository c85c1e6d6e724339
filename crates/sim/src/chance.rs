//! The world's random generator.

use glam::Vec2;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chance(Pcg32);

impl Chance {
    pub fn new(seed: u64) -> Chance {
        // Mixed, so that seeds 1, 2, 3 do not begin alike.
        Chance(Pcg32::new(xxhash_rust::xxh3::xxh3_64(&seed.to_le_bytes()), 0))
    }

    /// From 0 up to, but not including, 1.
    pub fn unit(&mut self) -> f32 {
        (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    pub fn below(&mut self, n: usize) -> usize {
        ((u64::from(self.0.next_u32()) * u64::from(n as u32)) >> 32) as usize
    }

    pub fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.unit() * std::f32::consts::TAU)
    }
}
