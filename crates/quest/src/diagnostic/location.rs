//! Places in files, as lines and columns, with enough of the line to show.

use std::ops::Range;

/// The most characters of a line that are shown.
const MAX_EXCERPT: usize = 160;

/// A place in a file. It needs nothing else in order to be shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    /// The file's path within the quest.
    pub file: String,
    /// The line, counted from 1.
    pub line: usize,
    /// The character within the line, counted from 1.
    pub column: usize,
    /// The bytes of the file, up to the end of that line at most.
    pub bytes: Range<usize>,
    /// The line, or the part of a long one that is round the place. It has no control characters.
    pub(super) excerpt: String,
    /// The bytes of the excerpt that are underlined.
    pub(super) underline: Range<usize>,
}

impl Location {
    /// The place of something that is about a file as a whole.
    pub fn whole_file(path: &str) -> Location {
        Location::in_text(path, "", 0..0)
    }

    /// The place of these bytes, given the file's text.
    pub(crate) fn in_text(path: &str, text: &str, bytes: Range<usize>) -> Location {
        let start = text.floor_char_boundary(bytes.start);
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line_end = text[start..].find('\n').map_or(text.len(), |length| start + length);
        let end = text.floor_char_boundary(bytes.end).clamp(start, line_end);
        let line = &text[line_start..line_end];
        let column = text[line_start..start].chars().count();

        let is_long = line.chars().nth(MAX_EXCERPT).is_some();
        let skipped = if is_long { column.saturating_sub(MAX_EXCERPT / 2) } else { 0 };
        let excerpt = printable(&line.chars().skip(skipped).take(MAX_EXCERPT).collect::<String>());
        let offset_of = |letters: usize| excerpt.char_indices().nth(letters).map_or(excerpt.len(), |(at, _)| at);
        let width = text[start..end].chars().count();
        let underline = offset_of(column - skipped)..offset_of(column - skipped + width);
        Location {
            file: path.to_owned(),
            line: wickmoor_base::text::line_at(text, start),
            column: column + 1,
            bytes: start..end,
            excerpt,
            underline,
        }
    }
}

/// The text with a space for each control character, since a stranger's text must not steer the terminal.
pub(super) fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
