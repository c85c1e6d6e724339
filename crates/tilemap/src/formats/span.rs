//! Places in the text of a map's file.

use std::ops::Range;

/// How much of a file's own text a message quotes.
const MAX_QUOTED_CHARS: usize = 40;

/// A range of bytes in a text.
pub(super) type Span = Range<usize>;

/// The place of `part` in `text`, of which it must be a slice.
pub(super) fn span_in(text: &str, part: &str) -> Span {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// As much of some text as a message can quote.
pub(super) fn excerpt(text: &str) -> String {
    text.chars().take(MAX_QUOTED_CHARS).collect()
}
