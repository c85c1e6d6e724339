//! Hashes that stand for whole situations. They are wide enough that two situations never share one.

use std::hash::{Hash, Hasher};
use xxhash_rust::xxh3::xxh3_128;

/// The values that are to be hashed together.
#[derive(Default)]
pub(crate) struct Digest {
    bytes: Vec<u8>,
}

impl Digest {
    /// The short hash of one value.
    pub(crate) fn of(value: &impl Hash) -> u64 {
        let mut digest = Digest::default();
        digest.add(value);
        digest.short()
    }

    pub(crate) fn add(&mut self, value: &impl Hash) {
        value.hash(self);
    }

    pub(crate) fn long(&self) -> u128 {
        xxh3_128(&self.bytes)
    }

    pub(crate) fn short(&self) -> u64 {
        self.long() as u64
    }

    pub(crate) fn clear(&mut self) {
        self.bytes.clear();
    }
}

impl Hasher for Digest {
    fn write(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        self.short()
    }
}
