//! The small pieces of a grid's text: comments, cells, numbers and stated sides.

use crate::formats::span::{Span, span_in};
use glam::IVec2;

const LINE_COMMENT_MARKS: [&str; 3] = ["#", "//", "--"];
/// These begin like comments, but are cells in which a spreadsheet failed.
const SPREADSHEET_ERRORS: [&str; 7] = ["#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!"];

/// The most lines of numbers above the rows, such as a size and a starting place; and the most numbers in each.
pub(super) const MAX_HEADER_LENGTH: usize = 4;

/// The place of each cell of a row. No row is empty.
pub(super) type Row = Vec<Span>;

/// One of a grid's two measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Width,
    Height,
}

impl Side {
    pub(super) fn of(self, size: IVec2) -> i32 {
        match self {
            Side::Width => size.x,
            Side::Height => size.y,
        }
    }

    fn named(name: &str) -> Option<Side> {
        match name.to_lowercase().replace('_', "").as_str() {
            "width" | "columns" | "cols" | "mapwidth" => Some(Side::Width),
            "height" | "rows" | "mapheight" => Some(Side::Height),
            _ => None,
        }
    }
}

/// A number in a file that gives the width or the height.
#[derive(Clone, Debug)]
pub(super) struct StatedSide {
    pub side: Side,
    pub span: Span,
}

/// The text with spaces in place of its comments, so that every other byte keeps its place.
pub(super) fn blank_comments(text: &str) -> String {
    let mut bytes = text.as_bytes().to_vec();
    // Once one block comment is never closed, no later one can be, and the end is not looked for again.
    let mut blocks_can_close = true;
    let mut offset = 0;
    while let Some(skipped) = bytes[offset..].iter().position(|byte| matches!(byte, b'#' | b'/' | b'-')) {
        offset += skipped;
        let remainder = &text[offset..];
        let mut length = 0;
        if begins_line_comment(remainder) {
            length = remainder.find('\n').unwrap_or(remainder.len());
        } else if blocks_can_close && remainder.starts_with("/*") {
            match remainder.find("*/") {
                Some(end) => length = end + "*/".len(),
                None => blocks_can_close = false,
            }
        }
        for byte in &mut bytes[offset..offset + length] {
            if *byte != b'\n' {
                *byte = b' ';
            }
        }
        offset += length.max(1);
    }
    String::from_utf8(bytes).expect("only whole characters are blanked")
}

fn begins_line_comment(text: &str) -> bool {
    LINE_COMMENT_MARKS.iter().any(|mark| text.starts_with(mark))
        && !SPREADSHEET_ERRORS.iter().any(|error| text.starts_with(error))
}

/// Whether a character parts cells in the way that a space does: any number of them count as one.
pub(super) fn is_padding(character: char) -> bool {
    character.is_whitespace() || matches!(character, '"' | '\'' | '|' | '\u{200b}' | '\u{feff}')
}

/// Whether a character parts cells in any way.
pub(super) fn is_separator(character: char) -> bool {
    matches!(character, ',' | ';') || is_padding(character)
}

/// The cells of `line`, which is a slice of `text`. An empty one before the last number is kept, to be refused.
pub(super) fn cells_of(text: &str, line: &str) -> Vec<Span> {
    let mut cells = Vec::new();
    let line = line.trim_end_matches(is_separator);
    if line.is_empty() {
        return cells;
    }
    for field in line.split([',', ';']) {
        let field = field.trim_matches(is_padding);
        for word in field.split(is_padding) {
            if field.is_empty() || !word.is_empty() {
                cells.push(span_in(text, word));
            }
        }
    }
    cells
}

/// One cell for each character of these words.
pub(super) fn unpack(text: &str, words: &[Span]) -> Row {
    let mut cells = Vec::with_capacity(words.iter().map(Span::len).sum());
    for word in words {
        for (offset, character) in text[word.clone()].char_indices() {
            let start = word.start + offset;
            cells.push(start..start + character.len_utf8());
        }
    }
    cells
}

/// The place of a whole row, from its first cell to its last.
pub(super) fn span_of_row(row: &[Span]) -> Span {
    row[0].start..row[row.len() - 1].end
}

/// The text between each cell of a row and the next.
pub(super) fn gaps_in<'a>(text: &'a str, row: &'a [Span]) -> impl Iterator<Item = &'a str> + Clone {
    row.windows(2).map(|pair| &text[pair[0].end..pair[1].start])
}

/// The text between the end of one row and the start of another.
pub(super) fn text_between<'a>(text: &'a str, above: &[Span], below: &[Span]) -> &'a str {
    &text[span_of_row(above).end..below[0].start]
}

/// Whether some of a row's cells are parted by `;` and some are not.
pub(super) fn mixes_semicolons(text: &str, row: &[Span]) -> bool {
    gaps_in(text, row).any(|gap| gap.contains(';')) && gaps_in(text, row).any(|gap| !gap.contains(';'))
}

/// Reads a whole number, also as spreadsheets and programs write one: `3.0`, `3E+00` or `0x03`.
pub(super) fn parse_number(word: &str) -> Option<i32> {
    if let Ok(number) = word.parse() {
        return Some(number);
    }
    if let Some(digits) = word.strip_prefix("0x")
        && let Ok(number) = i32::from_str_radix(digits, 16)
    {
        return Some(number);
    }
    match word.parse::<f64>() {
        Ok(number) if number == f64::from(number as i32) => Some(number as i32),
        _ => None,
    }
}

pub(super) fn is_all_digits(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a word is meant as a number, even if no tile could have it.
pub(super) fn is_numeric(word: &str) -> bool {
    let unsigned = word.trim_start_matches(['-', '+']);
    unsigned.starts_with(|first: char| first.is_ascii_digit())
        && (is_all_digits(unsigned) || parse_number(word).is_some() || word.parse::<f64>().is_ok())
}

/// The runs of digits in `part`, which is a slice of `text`.
pub(super) fn digit_runs(text: &str, part: &str) -> Vec<Span> {
    let runs = part.split(|character: char| !character.is_ascii_digit());
    runs.filter(|run| !run.is_empty()).map(|run| span_in(text, run)).collect()
}

/// Each `width=9` or `Rows: 6` in `part`, which is a slice of `text`.
pub(super) fn named_sides(text: &str, part: &str) -> Vec<StatedSide> {
    let pieces = part.split(|character: char| !character.is_alphanumeric() && character != '_');
    let words: Vec<&str> = pieces.filter(|word| !word.is_empty()).collect();
    let mut sides = Vec::new();
    for &[name, value] in words.array_windows() {
        if let Some(side) = Side::named(name)
            && parse_number(value).is_some()
        {
            sides.push(StatedSide { side, span: span_in(text, value) });
        }
    }
    sides
}
