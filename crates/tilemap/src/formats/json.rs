//! Reading JSON into typed structures, with the place of any fault.

use super::span::{Span, span_in};
use crate::model::MapError;
use serde::Deserialize;
use serde_json::error::Category;

/// JSON that is not well-formed, or not of the expected shape. Each has the parser's own words.
#[derive(Debug, thiserror::Error)]
enum JsonError {
    #[error("the file ends too soon, so it may be cut short or still being saved")]
    CutShort,
    #[error("this is not well-formed JSON: {0}")]
    Malformed(String),
    #[error("this is not as {editor} writes it: {detail}")]
    WrongShape { editor: &'static str, detail: String },
}

/// Whether a text begins as a JSON object does, and has one of these keys or strings.
pub(super) fn is_object_with(text: &str, quoted_words: &[&str]) -> bool {
    text.trim_start().starts_with('{') && quoted_words.iter().any(|word| text.contains(word))
}

/// Reads `part`, which is a slice of `text`, the whole file. `editor` is the program that writes such files.
pub(super) fn parse<'a, T: Deserialize<'a>>(text: &str, part: &'a str, editor: &'static str) -> Result<T, MapError> {
    serde_json::from_str(part).map_err(|error| {
        let offset = span_in(text, part).start + offset_of(part, &error);
        // The parser ends its message with a place that counts from the start of the part.
        let message = error.to_string();
        let detail = message.rsplit_once(" at line ").map_or(&message[..], |(detail, _)| detail).to_owned();
        let cause = match error.classify() {
            Category::Eof => JsonError::CutShort,
            Category::Data => JsonError::WrongShape { editor, detail },
            Category::Syntax | Category::Io => JsonError::Malformed(detail),
        };
        let offset = text.floor_char_boundary(offset);
        MapError::new(text, offset..offset, cause)
    })
}

/// The empty span at which `part`, a slice of `text`, begins.
pub(super) fn start_of(text: &str, part: &str) -> Span {
    let start = span_in(text, part).start;
    start..start
}

fn offset_of(part: &str, error: &serde_json::Error) -> usize {
    let line_start: usize = part.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    (line_start + error.column().saturating_sub(1)).min(part.len())
}
