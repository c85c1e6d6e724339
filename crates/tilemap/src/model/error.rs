//! What can be wrong with a map.

use std::error::Error;
use std::ops::Range;
use std::sync::Arc;
use wickmoor_base::text::line_at;

/// A fault in a map's file, with its place.
#[derive(Clone, Debug, thiserror::Error)]
#[error("line {line}: {}", self.message())]
pub struct MapError {
    /// The line at fault, counted from 1.
    pub line: usize,
    /// The bytes at fault.
    pub span: Range<usize>,
    /// Each importer has its own type of causes.
    cause: Arc<dyn Error + Send + Sync>,
}

impl MapError {
    /// The error that `span` of `text` is at fault.
    pub(crate) fn new(text: &str, span: Range<usize>, cause: impl Error + Send + Sync + 'static) -> MapError {
        let start = text.floor_char_boundary(span.start);
        MapError { line: line_at(text, start), span: start..span.end, cause: Arc::new(cause) }
    }

    /// Errors at many places in `text`, in the order of those places. The text is gone through only once.
    pub(crate) fn all_in(
        text: &str,
        mut faults: Vec<(Range<usize>, impl Error + Send + Sync + 'static)>,
    ) -> Vec<MapError> {
        faults.sort_by_key(|(span, _)| span.start);
        let mut errors: Vec<MapError> = Vec::new();
        for (span, cause) in faults {
            let start = text.floor_char_boundary(span.start);
            let (last_start, last_line) = errors.last().map_or((0, 1), |last| (last.span.start, last.line));
            let line = last_line + line_at(&text[last_start..], start - last_start) - 1;
            errors.push(MapError { line, span: start..span.end, cause: Arc::new(cause) });
        }
        errors
    }

    /// What is wrong, without the line. Control characters that it quotes from the file are made spaces.
    pub fn message(&self) -> String {
        self.cause.to_string().replace(char::is_control, " ")
    }
}

/// A fault that did not stop a map from being read.
#[derive(Clone, Debug)]
pub enum MapWarning {
    /// The file could as well have been meant as another map.
    Ambiguous(MapError),
    /// A tileset, template or picture could not be read. The map's own numbers do not depend on these.
    UnreadFile(MapError),
    /// Something that the map's editor shows or does is left out, or is done otherwise here.
    NotShown(MapError),
}

/// A reason why a map cannot be written in another format.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ConvertError {
    /// This tile's number is negative, or too large.
    #[error("Tiled has no id for the tile {0}; its tiles count from 0, with -1 for empty")]
    TileOutOfRange(i32),
    /// The layer that was asked for is not among these, which are all that the map has.
    #[error("there is no such tile layer; it has [{}]", .0.join(", "))]
    NoSuchLayer(Vec<String>),
}
