//! Putting tiles back into a file, in its own style and with everything else in it kept.

use super::number_grid::{NO_TILE_IN_UPPER_LAYERS, NumberGrid, NumberLayer};
use super::read::read_unambiguous;
use super::style::{Alignment, Style};
use super::words::{MAX_HEADER_LENGTH, Row, blank_comments, text_between};
use crate::grid::Grid;
use crate::tile::EMPTY;
use glam::IVec2;
use std::ops::RangeInclusive;
use wickmoor_base::text::{Splice, splice};

const SINGLE_DIGITS: RangeInclusive<i32> = 0..=9;

/// Whether packed digits may be parted by spaces, to make room for a longer number.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Restyling {
    Allowed,
    Forbidden,
}

/// A reason why a file's style cannot hold some tiles.
#[derive(Debug, thiserror::Error)]
pub(super) enum WriteError {
    #[error("its tiles are single digits with nothing between them, and {0} is no single digit")]
    NotADigit(i32),
    #[error("{} by {} tiles, written in its style, would not read back the same", .0.x, .0.y)]
    WouldBeMisread(IVec2),
}

/// `text`, which `grid` was read from, with the tiles of these layers.
pub(super) fn with_tiles(
    grid: &NumberGrid,
    text: &str,
    layers: &[Grid<i32>],
    restyling: Restyling,
) -> Result<String, WriteError> {
    let mut must_unpack = false;
    if grid.is_packed
        && let Some(&tile) = layers.iter().flat_map(Grid::cells).find(|tile| !SINGLE_DIGITS.contains(tile))
    {
        if restyling == Restyling::Forbidden {
            return Err(WriteError::NotADigit(tile));
        }
        must_unpack = true;
    }
    let size = layers.first().map_or(IVec2::ZERO, Grid::size);
    let is_resized = size != grid.size();
    let new_layers = as_written(&layers[..layers.len().min(grid.layers.len())]);
    let mut splices = Vec::new();
    for (layer, tiles) in grid.layers.iter().zip(&new_layers) {
        let mut style = Style::of(text, &layer.rows);
        if grid.is_packed {
            style.separator = if must_unpack { " " } else { "" };
        }
        if is_resized || must_unpack {
            splices.extend(rewrite_rows(grid, &style, &layer.rows, tiles));
        } else {
            splices.extend(change_cells(&style, layer, tiles));
        }
    }
    if is_resized {
        for stated in &grid.stated_sides {
            splices.push(Splice { range: stated.span.clone(), text: stated.side.of(size).to_string() });
        }
    }
    let new_text = splice(text, splices);
    // A very narrow map can come to look like something else, such as a size or packed digits.
    let could_be_misread = is_resized || size.min_element() <= MAX_HEADER_LENGTH as i32;
    if could_be_misread { made_readable(new_text, &new_layers, size) } else { Ok(new_text) }
}

/// The layers with the numbers that the file is to have.
fn as_written(layers: &[Grid<i32>]) -> Vec<Grid<i32>> {
    let mut written = Vec::new();
    for (index, tiles) in layers.iter().enumerate() {
        written.push(tiles.map(|tile| if index > 0 && tile == EMPTY { NO_TILE_IN_UPPER_LAYERS } else { tile }));
    }
    written
}

/// The text, with its size stated above it if it would not otherwise read as these layers.
fn made_readable(text: String, layers: &[Grid<i32>], size: IVec2) -> Result<String, WriteError> {
    if reads_as(&text, layers) {
        return Ok(text);
    }
    let with_size = format!("width={} height={}\n{text}", size.x, size.y);
    if reads_as(&with_size, layers) { Ok(with_size) } else { Err(WriteError::WouldBeMisread(size)) }
}

fn reads_as(text: &str, layers: &[Grid<i32>]) -> bool {
    read_unambiguous(text).is_ok_and(|grid| grid.layers.iter().map(|layer| &layer.tiles).eq(layers))
}

/// A splice for each cell whose tile differs.
fn change_cells(style: &Style, layer: &NumberLayer, new_tiles: &Grid<i32>) -> Vec<Splice> {
    let mut splices = Vec::new();
    let old_and_new = layer.tiles.cells().iter().zip(new_tiles.cells());
    for (cell, (old_tile, &new_tile)) in layer.rows.iter().flatten().zip(old_and_new) {
        if *old_tile != new_tile {
            splices.push(style.replace_cells(cell, cell, &[new_tile]));
        }
    }
    splices
}

/// A splice for each row, where it stands, so that comments beside the rows stay. The last of these also removes
/// the rows that are no longer wanted, or adds the new ones.
fn rewrite_rows(grid: &NumberGrid, style: &Style, rows: &[Row], new_tiles: &Grid<i32>) -> Vec<Splice> {
    let new_rows: Vec<&[i32]> = new_tiles.rows().collect();
    let kept_count = new_rows.len().min(if grid.is_on_one_line { 1 } else { rows.len() });
    let mut splices = Vec::new();
    for index in 0..kept_count {
        let last_row = if index + 1 == kept_count { &rows[rows.len() - 1] } else { &rows[index] };
        splices.push(style.replace_cells(&rows[index][0], &last_row[last_row.len() - 1], new_rows[index]));
    }
    if let Some(last_splice) = splices.last_mut() {
        let row_break = row_break(grid, style, rows);
        for new_row in &new_rows[kept_count..] {
            last_splice.text.truncate(last_splice.text.trim_end().len());
            last_splice.text += &row_break;
            last_splice.text += style.format_cells(new_row).trim_end();
        }
    }
    splices
}

/// What goes between a row and a new one below it.
fn row_break(grid: &NumberGrid, style: &Style, rows: &[Row]) -> String {
    let row_break = match rows {
        [.., above, below] if !grid.is_on_one_line => without_extra_lines(text_between(style.text, above, below)),
        _ => format!("{}\n", style.separator.trim_matches(' ')),
    };
    // A row that is aligned to the right brings the padding of its first cell with it.
    match row_break.strip_suffix(&style.padding_of(&rows[rows.len() - 1][0])) {
        Some(unpadded) if style.alignment == Alignment::Right => unpadded.to_owned(),
        _ => row_break,
    }
}

/// The text between two rows, without its comments and whole lines. One blank line is kept.
fn without_extra_lines(between_rows: &str) -> String {
    let blanked = blank_comments(between_rows);
    let Some((end_of_row, _)) = blanked.split_once('\n') else { return blanked };
    let start_of_row = blanked.rsplit_once('\n').map_or("", |(_, last_line)| last_line);
    let line_break = if between_rows.starts_with("\n\n") { "\n\n" } else { "\n" };
    format!("{}{line_break}{start_of_row}", end_of_row.trim_end())
}
