//! The way in which a file writes its numbers, learnt from those that it has.

use super::words::{Row, gaps_in, is_all_digits, span_of_row};
use crate::formats::span::Span;
use wickmoor_base::text::Splice;

/// How many rows are looked at to learn the style.
const SAMPLED_ROWS: usize = 32;

/// How numbers of different lengths are lined up in columns.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Alignment {
    /// They are not.
    None,
    Left,
    Right,
}

/// The style of one layer of a file.
pub(super) struct Style<'a> {
    /// The text of the whole file.
    pub text: &'a str,
    pub alignment: Alignment,
    /// What parts two cells, without padding.
    pub separator: &'a str,
    /// The width of a cell with its padding, or 0 if cells are not padded.
    pub cell_width: usize,
    /// The digits in every number if they are filled up with zeros, or else 0.
    zero_filled_width: usize,
    /// What follows every number, such as `.0`.
    suffix: &'static str,
}

impl<'a> Style<'a> {
    /// Learns the style of the rows of one layer.
    pub(super) fn of(text: &'a str, rows: &'a [Row]) -> Style<'a> {
        let rows = &rows[..rows.len().min(SAMPLED_ROWS)];
        let mut gaps = rows.iter().flat_map(|row| gaps_in(text, row));
        let shortest_gap = gaps.clone().min_by_key(|gap| gap.len()).unwrap_or(" ");
        let is_all_spaces = !shortest_gap.is_empty() && shortest_gap.trim_matches(' ').is_empty();
        let separator = if is_all_spaces { " " } else { shortest_gap };
        let mut words = rows.iter().flatten().map(|cell| &text[cell.clone()]);
        let zero_filled = words.clone().find(|word| word.len() > 1 && word.starts_with('0') && is_all_digits(word));
        let mut style = Style {
            text,
            alignment: Alignment::None,
            separator,
            cell_width: 0,
            zero_filled_width: zero_filled.map_or(0, str::len),
            suffix: if words.all(|word| word.ends_with(".0")) { ".0" } else { "" },
        };
        let is_padded = gaps.any(|gap| gap != separator);
        if is_padded {
            style.learn_columns(rows);
        }
        style
    }

    /// Finds out whether the cells' right or left edges are evenly spaced. If both are, an indent means the right.
    fn learn_columns(&mut self, rows: &[Row]) {
        let left_pitch = even_pitch(rows, |cell| cell.start);
        let is_indented = self.text[..rows[0][0].start].ends_with(' ');
        if let Some(pitch) = even_pitch(rows, |cell| cell.end)
            && (left_pitch.is_none() || is_indented)
        {
            self.alignment = Alignment::Right;
            self.cell_width = pitch - self.separator.len();
        } else if let Some(pitch) = left_pitch {
            self.alignment = Alignment::Left;
            self.cell_width = pitch - self.separator.len();
        }
    }

    /// These tiles as text, each with its padding.
    pub(super) fn format_cells(&self, tiles: &[i32]) -> String {
        let cells: Vec<String> = tiles.iter().map(|&tile| self.format_cell(tile)).collect();
        cells.join(self.separator)
    }

    fn format_cell(&self, tile: i32) -> String {
        let word = format!("{tile:0digits$}{}", self.suffix, digits = self.zero_filled_width);
        match self.alignment {
            Alignment::Right => format!("{word:>width$}", width = self.cell_width),
            Alignment::Left | Alignment::None => format!("{word:<width$}", width = self.cell_width),
        }
    }

    /// Replaces everything from the cell `first` to the cell `last` with these tiles.
    ///
    /// Padding is taken from, or given to, the spaces beside them, so that the columns stay in line.
    pub(super) fn replace_cells(&self, first: &Span, last: &Span, tiles: &[i32]) -> Splice {
        let span = span_of_row(&[first.clone(), last.clone()]);
        let text = self.format_cells(tiles);
        let padding_before = self.padding_of(first);
        let padding_after = self.padding_of(last);
        let after = &self.text[span.end..];
        match self.alignment {
            Alignment::Right if self.text[..span.start].ends_with(&padding_before) => {
                Splice { range: span.start - padding_before.len()..span.end, text }
            }
            Alignment::Left if after.starts_with(&padding_after) && !after.starts_with('\n') => {
                Splice { range: span.start..span.end + padding_after.len(), text }
            }
            _ => Splice { range: span, text: text.trim().to_owned() },
        }
    }

    /// The spaces that fill this cell up to the width of a column.
    pub(super) fn padding_of(&self, cell: &Span) -> String {
        " ".repeat(self.cell_width.saturating_sub(cell.len()))
    }
}

/// The distance from this edge of each cell to the same edge of the next, if it is the same throughout.
fn even_pitch(rows: &[Row], edge: fn(&Span) -> usize) -> Option<usize> {
    let mut pitches = rows.iter().flat_map(|row| row.array_windows()).map(|[left, right]| edge(right) - edge(left));
    let first = pitches.next()?;
    pitches.all(|pitch| pitch == first).then_some(first)
}
