//! Comments, cells and numbers.

use super::{Row, Span};
use crate::text::span_in;

/// These are bad cells, and no comments.
const SPREADSHEET_ERRORS: [&str; 7] = ["#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!"];
const SIDES: [&[&str]; 2] = [&["width", "columns", "cols", "mapwidth"], &["height", "rows", "mapheight"]];

/// With spaces for comments, so that every byte keeps its place.
pub(super) fn without_comments(text: &str) -> String {
    let (mut bytes, mut at, mut may_close) = (text.as_bytes().to_vec(), 0, true);
    while let Some(skip) = bytes[at..].iter().position(|byte| matches!(byte, b'#' | b'/' | b'-')) {
        at += skip;
        let rest = &text[at..];
        let to_line_end = ["#", "//", "--"].iter().any(|mark| rest.starts_with(mark));
        let length = if to_line_end && !SPREADSHEET_ERRORS.iter().any(|error| rest.starts_with(error)) {
            rest.find('\n').unwrap_or(rest.len())
        } else if may_close && rest.starts_with("/*") {
            let end = rest.find("*/");
            may_close = end.is_some();
            end.map_or(0, |end| end + 2)
        } else {
            0
        };
        bytes[at..at + length].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
        at += length.max(1);
    }
    String::from_utf8(bytes).unwrap_or_default()
}

pub(super) fn is_gap(c: char) -> bool {
    c.is_whitespace() || matches!(c, '"' | '\'' | '|' | '\u{200b}' | '\u{feff}')
}

pub(super) fn is_parting(c: char) -> bool {
    matches!(c, ',' | ';') || is_gap(c)
}

/// The cells of `line`, a slice of `text`. An empty one before the last number is kept, to be refused.
pub(super) fn cells(text: &str, line: &str) -> Row {
    let line = line.trim_end_matches(is_parting);
    let mut row = Vec::new();
    for cell in line.split([',', ';']).filter(|_| !line.is_empty()).map(|cell| cell.trim_matches(is_gap)) {
        let words = cell.split(is_gap).filter(|word| !word.is_empty() || cell.is_empty());
        row.extend(words.map(|word| span_in(text, word)));
    }
    row
}

/// One cell for each letter.
pub(super) fn unpack(text: &str, word: &Span) -> Row {
    text[word.clone()].char_indices().map(|(at, c)| word.start + at..word.start + at + c.len_utf8()).collect()
}

/// A whole number, also as spreadsheets and programs write one: `3.0`, `3E+00` or `0x03`.
pub(super) fn number(word: &str) -> Option<i32> {
    let hex = || i32::from_str_radix(word.strip_prefix("0x")?, 16).ok();
    let decimal = || word.parse::<f64>().ok().filter(|&n| n == f64::from(n as i32)).map(|n| n as i32);
    word.parse().ok().or_else(hex).or_else(decimal)
}

/// Whether it is meant as a number, even if no tile could be that.
pub(super) fn is_numeric(word: &str) -> bool {
    let digits = word.trim_start_matches(['-', '+']);
    digits.starts_with(|c: char| c.is_ascii_digit())
        && (digits.bytes().all(|b| b.is_ascii_digit()) || number(word).is_some() || word.parse::<f64>().is_ok())
}

/// The runs of digits in `part`, a slice of `text`.
pub(super) fn digit_runs(text: &str, part: &str) -> Row {
    part.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty()).map(|run| span_in(text, run)).collect()
}

/// Each `width=9` or `Rows: 6` in `part`, a slice of `text`: its axis, and where its number stands.
pub(super) fn named_sides(text: &str, part: &str) -> Vec<(usize, Span)> {
    let words: Vec<&str> = part.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|w| !w.is_empty()).collect();
    let side = |pair: &[&str]| {
        let name = pair[0].to_lowercase().replace('_', "");
        let axis = SIDES.iter().position(|names| names.contains(&&name[..]))?;
        number(pair[1]).map(|_| (axis, span_in(text, pair[1])))
    };
    words.windows(2).filter_map(side).collect()
}

/// The maker's own text, fit for a message.
pub(super) fn quoted(word: &str) -> String {
    format!("`{}`", word.chars().take(40).map(|c| if c.is_control() { ' ' } else { c }).collect::<String>())
}
