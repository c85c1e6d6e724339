//! Files that read as a grid, but could as well have been meant as another.

use super::rows::MAX_HEADER;
use super::{GridError, NumberGrid, Row, Span, whole};

/// A comment with one of these between equal blocks of rows names another map.
const NAMES_OF_MAPS: [&str; 6] = ["layer", "level", "floor", "map", "stage", "room"];

fn gaps<'a>(text: &'a str, row: &'a [Span]) -> impl Iterator<Item = &'a str> {
    row.windows(2).map(|pair| &text[pair[0].end..pair[1].start])
}

pub(super) fn mixes_semicolons(text: &str, row: &[Span]) -> bool {
    gaps(text, row).any(|gap| gap.contains(';')) && !gaps(text, row).all(|gap| gap.contains(';'))
}

/// `text` is `original` without its comments.
pub(super) fn of(original: &str, text: &str, grid: &NumberGrid) -> Option<GridError> {
    let rows = &grid.sheets[0].rows;
    let mixed = || {
        let message = "this row is parted by `;` and in another way too; write whole numbers, a row to a line";
        Some((whole(rows.iter().find(|row| mixes_semicolons(text, row))?), message.to_owned()))
    };
    let found = empty_between_tabs(text, rows).or_else(mixed).or_else(|| second_map(original, rows));
    let (span, message) = found.or_else(|| wall_of_hashes(original, grid))?;
    Some(GridError::new(text, span, message))
}

/// A spreadsheet writes nothing for an empty cell, so its tabs come unevenly.
fn empty_between_tabs(text: &str, rows: &[Row]) -> Option<(Span, String)> {
    let tabs = |gap: &str| gap.matches('\t').count();
    let all = || rows.iter().flat_map(|row| gaps(text, row));
    let fewest = all().map(tabs).min().filter(|&fewest| fewest > 0 && all().all(|gap| gap.trim().is_empty()))?;
    let indent = |row: &Row| text[..row[0].start].bytes().rev().take_while(|&byte| byte == b'\t').count();
    let least = rows.iter().map(indent).min()?;
    let uneven = rows.iter().find(|row| indent(row) > least || gaps(text, row).any(|gap| tabs(gap) > fewest))?;
    Some((whole(uneven), "this row has an empty cell between its tabs; write a whole number, or -1 for no tile".into()))
}

fn second_map(original: &str, rows: &[Row]) -> Option<(Span, String)> {
    let is_named = |above: &Row, below: &Row| {
        let between = &original[whole(above).end..below[0].start];
        let own_lines = between.split_once('\n').map_or("", |(_, rest)| rest).to_lowercase();
        let words: Vec<&str> = own_lines.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
        matches!(&words[..], [word] | [word, _] if NAMES_OF_MAPS.contains(word))
    };
    let first = (1..rows.len()).find(|&n| is_named(&rows[n - 1], &rows[n]))?;
    let message = "a second grid seems to begin here; keep one to a file, or remove the comment above";
    (first > 1 && rows.len().is_multiple_of(first)).then(|| (whole(&rows[first]), message.into()))
}

/// Many maps draw walls with `#`, which here begins a comment.
fn wall_of_hashes(original: &str, grid: &NumberGrid) -> Option<(Span, String)> {
    let is_row = |line: &&str| {
        let is_tile = |word: &str| word == "#" || word.bytes().all(|byte| byte.is_ascii_digit());
        let width = grid.tiles().size().x as usize;
        match grid.packed {
            true => line.len() == width && line.bytes().all(|byte| byte == b'#' || byte.is_ascii_digit()),
            false => line.split_whitespace().count() == width && line.split_whitespace().all(is_tile),
        }
    };
    let line = original.lines().map(str::trim).filter(|line| line.starts_with('#') && line.len() > 2).find(is_row)?;
    let message = "`#` begins a comment, but this line is just as wide as a row; write its walls as numbers";
    Some((crate::text::span_in(original, line), message.into()))
}

pub(super) fn first_row_may_be_size(text: &str, grid: &NumberGrid) -> Option<GridError> {
    let (tiles, row) = (grid.tiles(), &grid.sheets[0].rows[0]);
    let (first, [width, below]) = (tiles.rows().next()?, [tiles.size().x, tiles.size().y - 1]);
    let fits = first.starts_with(&[width, below]) || first.starts_with(&[below, width]);
    let message = format!(
        "this could be the map's size or its first row; remove it, or write `width={width}` above it if it is a row"
    );
    (below > 1 && fits && first.len() <= MAX_HEADER).then(|| GridError::new(text, whole(row), message))
}
