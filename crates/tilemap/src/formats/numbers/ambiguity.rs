//! Signs that a file which reads as one grid could as well have been meant as another.

use super::error::GridFault;
use super::number_grid::NumberGrid;
use super::words::{MAX_HEADER_LENGTH, Row, gaps_in, is_all_digits, mixes_semicolons, span_of_row, text_between};
use crate::formats::span::{Span, span_in};
use crate::model::MapError;

/// A short comment that begins with one of these, between equal blocks of rows, names another map.
const WORDS_FOR_A_MAP: [&str; 6] = ["layer", "level", "floor", "map", "stage", "room"];
/// A shorter line that begins with `#` is always a comment.
const MIN_BYTES_IN_WALL: usize = 3;

/// The first sign that a grid of any style was misread. `text` has its comments blanked.
pub(super) fn find_ambiguity(text_with_comments: &str, text: &str, grid: &NumberGrid) -> Option<MapError> {
    let rows = &grid.lowest_layer().rows;
    if let Some(row) = row_with_uneven_tabs(text, rows) {
        return Some(GridFault::EmptyCellBetweenTabs.at(text, span_of_row(row)));
    }
    if let Some(row) = rows.iter().find(|row| mixes_semicolons(text, row)) {
        return Some(GridFault::MixedSeparators.at(text, span_of_row(row)));
    }
    if let Some(row) = first_row_of_second_map(text_with_comments, rows) {
        return Some(GridFault::SecondGridAfterComment.at(text, span_of_row(row)));
    }
    let comment = comment_like_a_row(text_with_comments, grid)?;
    Some(GridFault::CommentLikeRow.at(text, comment))
}

/// The sign that the first row of a grid with no header is really the size of the rows below it.
pub(super) fn first_row_may_be_size(text: &str, grid: &NumberGrid) -> Option<MapError> {
    let layer = grid.lowest_layer();
    let first_row = layer.tiles.rows().next()?;
    let width = grid.size().x;
    let rows_below = grid.size().y - 1;
    let begins_with_size = first_row.starts_with(&[width, rows_below]) || first_row.starts_with(&[rows_below, width]);
    let may_be_size = rows_below > 1 && begins_with_size && first_row.len() <= MAX_HEADER_LENGTH;
    may_be_size.then(|| GridFault::SizeOrFirstRow(width).at(text, span_of_row(&layer.rows[0])))
}

/// A spreadsheet writes nothing for an empty cell, so a row that has one has more tabs together than the others.
fn row_with_uneven_tabs<'a>(text: &str, rows: &'a [Row]) -> Option<&'a Row> {
    let mut all_gaps = rows.iter().flat_map(|row| gaps_in(text, row));
    let fewest_tabs = all_gaps.clone().map(tab_count).min()?;
    if fewest_tabs == 0 || all_gaps.any(|gap| !gap.trim().is_empty()) {
        return None;
    }
    let least_indent = rows.iter().map(|row| tabs_before(text, row)).min()?;
    rows.iter()
        .find(|row| tabs_before(text, row) > least_indent || gaps_in(text, row).any(|gap| tab_count(gap) > fewest_tabs))
}

fn tab_count(gap: &str) -> usize {
    gap.matches('\t').count()
}

fn tabs_before(text: &str, row: &[Span]) -> usize {
    text[..row[0].start].bytes().rev().take_while(|&byte| byte == b'\t').count()
}

/// The row below a comment such as `# layer 2`, if the rows above it make a block that divides the whole.
fn first_row_of_second_map<'a>(text_with_comments: &str, rows: &'a [Row]) -> Option<&'a Row> {
    let block_height =
        (1..rows.len()).find(|&index| names_a_map(text_between(text_with_comments, &rows[index - 1], &rows[index])))?;
    (block_height > 1 && rows.len().is_multiple_of(block_height)).then(|| &rows[block_height])
}

/// Whether the text between two rows names a map. A comment beside the upper row does not count.
fn names_a_map(between_rows: &str) -> bool {
    let Some((_, own_lines)) = between_rows.split_once('\n') else { return false };
    let own_lines = own_lines.to_lowercase();
    let pieces = own_lines.split(|character: char| !character.is_alphabetic());
    let words: Vec<&str> = pieces.filter(|word| !word.is_empty()).collect();
    matches!(&words[..], [first] | [first, _] if WORDS_FOR_A_MAP.contains(first))
}

/// Many maps draw walls with `#`, which here begins a comment.
fn comment_like_a_row(text_with_comments: &str, grid: &NumberGrid) -> Option<Span> {
    for line in text_with_comments.lines().map(str::trim) {
        if line.starts_with('#') && line.len() >= MIN_BYTES_IN_WALL && is_row_with_walls(line, grid) {
            return Some(span_in(text_with_comments, line));
        }
    }
    None
}

/// Whether a line would be a row of this grid if `#` were a tile.
fn is_row_with_walls(line: &str, grid: &NumberGrid) -> bool {
    let width = grid.size().x as usize;
    if grid.is_packed {
        return line.len() == width && line.bytes().all(|byte| byte == b'#' || byte.is_ascii_digit());
    }
    line.split_whitespace().count() == width && line.split_whitespace().all(|word| word == "#" || is_all_digits(word))
}
