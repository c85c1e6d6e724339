//! Editing text by replacing ranges of it.

use std::ops::Range;

/// One replacement in a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Splice {
    /// The bytes that go.
    pub range: Range<usize>,
    /// What takes their place.
    pub text: String,
}

impl Splice {
    /// Replaces a range with a text.
    pub fn replace(range: Range<usize>, text: impl Into<String>) -> Splice {
        Splice { range, text: text.into() }
    }

    /// Inserts a text before the byte at `offset`.
    pub fn insert(offset: usize, text: impl Into<String>) -> Splice {
        Splice::replace(offset..offset, text)
    }

    /// Removes a range.
    pub fn remove(range: Range<usize>) -> Splice {
        Splice::replace(range, "")
    }
}

/// Gives `text` with all the splices made. Of splices that overlap, only the first counts.
pub fn splice(text: &str, mut splices: Vec<Splice>) -> String {
    splices.sort_by_key(|splice| (splice.range.start, splice.range.end));
    let mut result = String::with_capacity(text.len());
    let mut copied_up_to = 0;
    for splice in splices {
        if splice.range.start >= copied_up_to {
            result += &text[copied_up_to..splice.range.start];
            result += &splice.text;
            copied_up_to = splice.range.end;
        }
    }
    result + &text[copied_up_to..]
}
