//! Text files of tile numbers.

use crate::Grid;
use glam::{IVec2, ivec2};
use std::fmt;
use std::ops::Range;

const MAX_SIDE: usize = 2048;

/// A grid read from text, which still knows where each number stood.
#[derive(Clone, Debug)]
pub struct NumberGrid {
    tiles: Grid<i32>,
    rows: Vec<Vec<Range<usize>>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GridError {
    /// Counted from 1.
    pub line: usize,
    /// The bytes at fault.
    pub span: Range<usize>,
    pub message: String,
}

impl fmt::Display for GridError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

impl std::error::Error for GridError {}

impl NumberGrid {
    /// Reads rows of whole numbers parted by spaces, tabs, commas or semicolons, or rows of single digits
    /// with nothing between them. Blank rows and comments (`#`, `//`) are passed over.
    pub fn parse(text: &str) -> Result<NumberGrid, GridError> {
        let fault = |span: Range<usize>, message| GridError {
            line: text[..span.start].matches('\n').count() + 1,
            span,
            message,
        };
        let mut rows = split(text);
        let Some(first) = rows.first() else {
            return Err(fault(0..0, "there are no tile numbers in this map".into()));
        };
        let digits =
            |row: &Vec<Range<usize>>| row.len() == 1 && text[row[0].clone()].bytes().all(|b| b.is_ascii_digit());
        if digits(first) && rows.iter().all(|row| row.len() == 1) {
            for row in &mut rows {
                let start = row[0].start;
                let letters = text[row[0].clone()].char_indices();
                *row = letters.map(|(at, c)| start + at..start + at + c.len_utf8()).collect();
            }
        }
        if let Some(span) = rows.iter().flatten().find(|&span| tile_number(&text[span.clone()]).is_none()) {
            let word: String = text[span.clone()].chars().take(40).collect();
            let what = if word.is_empty() { "an empty cell".to_owned() } else { format!("`{word}`") };
            return Err(fault(span.clone(), format!("{what} is not a tile number; write a whole number")));
        }
        let width = usual_width(&rows);
        if let Some((n, row)) = rows.iter().enumerate().find(|(_, row)| row.len() != width) {
            let message = format!("row {} has {} tiles where other rows have {width}", n + 1, row.len());
            return Err(fault(row[0].start..row[row.len() - 1].end, message));
        }
        if width.max(rows.len()) > MAX_SIDE {
            return Err(fault(rows[0][0].clone(), format!("a map can be at most {MAX_SIDE} tiles each way")));
        }
        let number = |at: IVec2| tile_number(&text[rows[at.y as usize][at.x as usize].clone()]).unwrap_or_default();
        Ok(NumberGrid { tiles: Grid::from_fn(ivec2(width as i32, rows.len() as i32), number), rows })
    }

    pub fn tiles(&self) -> &Grid<i32> {
        &self.tiles
    }

    /// The bytes that hold the tile at `at`.
    pub fn span(&self, at: IVec2) -> Option<Range<usize>> {
        self.rows.get(at.y as usize)?.get(at.x as usize).cloned()
    }
}

/// A whole number, also as spreadsheets write one: `3.0` or `3E+00`.
fn tile_number(word: &str) -> Option<i32> {
    word.parse::<f64>().ok().filter(|&n| n == f64::from(n as i32)).map(|n| n as i32)
}

/// A spreadsheet's `#N/A` or `#REF!` is a bad cell, and no comment.
fn without_comment(line: &str) -> &str {
    let is_error = |rest: &str| {
        ["#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!"].iter().any(|e| rest.starts_with(e))
    };
    let hash = line.match_indices('#').map(|(at, _)| at).find(|&at| !is_error(&line[at..]));
    line[..hash.unwrap_or(line.len())].split("//").next().unwrap_or_default()
}

/// The bytes of each cell of each row. An empty cell before a row's last number is kept, to be refused.
fn split(text: &str) -> Vec<Vec<Range<usize>>> {
    let gap = |c: char| c.is_whitespace() || matches!(c, '"' | '\u{200b}' | '\u{feff}');
    let start = |word: &str| word.as_ptr() as usize - text.as_ptr() as usize;
    let rows = text.split('\n').map(|line| {
        let line = without_comment(line).trim_end_matches(|c| gap(c) || matches!(c, ',' | ';'));
        let cells = line.split([',', ';']).filter(|_| !line.is_empty()).map(|cell| cell.trim_matches(gap));
        let words = cells.flat_map(|cell| cell.split(gap).filter(move |word| !word.is_empty() || cell.is_empty()));
        words.map(|word| start(word)..start(word) + word.len()).collect::<Vec<_>>()
    });
    rows.filter(|row| !row.is_empty()).collect()
}

/// The commonest width, so that the odd row is blamed even when it is the first.
fn usual_width(rows: &[Vec<Range<usize>>]) -> usize {
    let mut counts = std::collections::BTreeMap::new();
    for row in rows {
        *counts.entry(row.len()).or_insert(0) += 1;
    }
    rows.iter().rev().map(Vec::len).max_by_key(|width| counts[width]).unwrap_or(0)
}
