//! The view's own random numbers. They are hashes, so equal runs look alike and the rules' generator is left alone.

/// An `f32` holds a whole number of this many bits exactly.
const RESULT_BITS: u32 = 24;

/// A random number from 0 up to 1, which is always the same for the same keys.
pub(crate) fn noise(keys: [i32; 3]) -> f32 {
    // The constants are arbitrary odd numbers that mix bits well.
    let mut hash: u32 = 0x1234_5678;
    for key in keys {
        hash = (hash ^ key as u32).wrapping_mul(0x9e37_79b1);
        hash = (hash ^ (hash >> 15)).wrapping_mul(0x85eb_ca6b).rotate_left(13);
    }
    let top_bits = hash.wrapping_mul(0xc2b2_ae35) >> (u32::BITS - RESULT_BITS);
    top_bits as f32 / (1 << RESULT_BITS) as f32
}

/// The item that a random number from 0 up to 1 falls on. It is `None` if there are no items.
pub(crate) fn pick<T: Copy>(items: &[T], random: f32) -> Option<T> {
    items.get((random * items.len() as f32) as usize).copied()
}
