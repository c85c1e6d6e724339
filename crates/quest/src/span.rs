//! Places in a quest's files.

use std::ops::Range;

/// A run of bytes in one of a quest's files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// The file's position among the quest's files, which are sorted by path.
    pub file: u32,
    /// The offset of the first byte.
    pub start: u32,
    /// The offset after the last byte.
    pub end: u32,
}

impl Span {
    /// The span of something that is written in no file.
    pub(crate) const NOWHERE: Span = Span { file: u32::MAX, start: 0, end: 0 };

    /// The span of these bytes of the file at this position.
    pub fn new(file: usize, bytes: &Range<usize>) -> Span {
        Span { file: file as u32, start: bytes.start as u32, end: bytes.end as u32 }
    }

    /// Its bytes within its file.
    pub fn bytes(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}
