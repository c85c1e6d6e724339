//! The world's random generator.

use glam::Vec2;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use serde::{Deserialize, Serialize};
use std::f32::consts::TAU;
use xxhash_rust::xxh3::xxh3_64;

/// The bits of precision in an `f32`.
const FLOAT_BITS: u32 = 24;

/// A seeded random generator, which gives the same numbers on every platform.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Random(Pcg32);

impl Random {
    /// A generator at the start of the sequence for `seed`.
    pub fn new(seed: u64) -> Random {
        // The seed is hashed, so that seeds 1, 2 and 3 do not begin alike.
        Random(Pcg32::new(xxh3_64(&seed.to_le_bytes()), 0))
    }

    /// A number from 0 up to, but not including, 1.
    pub fn unit(&mut self) -> f32 {
        (self.0.next_u32() >> (u32::BITS - FLOAT_BITS)) as f32 / (1 << FLOAT_BITS) as f32
    }

    /// A whole number from 0 up to, but not including, `limit`.
    pub fn below(&mut self, limit: usize) -> usize {
        ((u64::from(self.0.next_u32()) * u64::from(limit as u32)) >> u32::BITS) as usize
    }

    /// A vector of length 1, in any direction.
    pub fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.unit() * TAU)
    }
}
