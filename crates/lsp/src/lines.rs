//! Going between the bytes of a text and the protocol's positions, whose columns count UTF-16 units.

use gen_lsp_types::{Position, Range};
use line_index::{LineIndex, TextSize, WideEncoding, WideLineCol};

/// The lines of one file, as the quest holds it: with plain line endings, and no byte order mark.
pub(crate) struct Lines<'a> {
    text: &'a str,
    index: LineIndex,
    /// Whether the client's copy begins with a byte order mark, which takes a column of the first line.
    has_mark: bool,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(text: &'a str, has_mark: bool) -> Lines<'a> {
        Lines { text, index: LineIndex::new(text), has_mark }
    }

    fn mark_width(&self, line: u32) -> u32 {
        u32::from(self.has_mark && line == 0)
    }

    /// The byte at a position. One beyond the end of its line, or of the text, is taken to be at that end.
    pub(crate) fn byte(&self, position: Position) -> usize {
        let Some(line) = self.index.line(position.line) else { return self.text.len() };
        let length = self.text[line].trim_end_matches('\n').len();
        let column = position.character.saturating_sub(self.mark_width(position.line)).min(length as u32);
        let narrow = self.index.to_utf8(WideEncoding::Utf16, WideLineCol { line: position.line, col: column });
        let offset = narrow.map_or(length, |narrow| length.min(narrow.col as usize));
        self.text.floor_char_boundary(usize::from(line.start()) + offset)
    }

    pub(crate) fn position(&self, byte: usize) -> Position {
        let narrow = self.index.line_col(TextSize::new(self.text.floor_char_boundary(byte) as u32));
        let column = self.index.to_wide(WideEncoding::Utf16, narrow).map_or(narrow.col, |wide| wide.col);
        Position::new(narrow.line, column + self.mark_width(narrow.line))
    }

    pub(crate) fn range(&self, bytes: &std::ops::Range<usize>) -> Range {
        Range::new(self.position(bytes.start), self.position(bytes.end))
    }
}
