//! A grid that has been read from text, and still knows where each number stood.

use super::error::GridFault;
use super::words::{Row, Side, StatedSide, mixes_semicolons, parse_number, span_of_row};
use crate::formats::span::{Span, excerpt};
use crate::grid::Grid;
use crate::model::{MAX_SIDE, MapError};
use glam::{IVec2, ivec2};
use std::collections::BTreeMap;

/// What Flare writes for no tile, in every layer but the lowest.
pub(super) const NO_TILE_IN_UPPER_LAYERS: i32 = 0;
/// The name of a layer that the file gives no name.
pub(super) const DEFAULT_LAYER_NAME: &str = "tiles";
/// A lone line of fewer tiles than this is one row, and never a square.
const MIN_TILES_IN_SQUARE: usize = 16;

/// A file of tile numbers.
#[derive(Debug, Default)]
pub(super) struct NumberGrid {
    /// There is at least one. Only Flare's files have more.
    pub layers: Vec<NumberLayer>,
    /// Each place where the file states its width or its height.
    pub stated_sides: Vec<StatedSide>,
    /// Whether the tiles are single digits with nothing between them.
    pub is_packed: bool,
    /// Whether all the rows are written on one line, with nothing to show where each ends.
    pub is_on_one_line: bool,
    /// How many of Flare's sections hold something other than tiles, such as an event.
    pub unread_section_count: usize,
    /// The reason why the file could have been meant in another way, if it could.
    pub ambiguity: Option<MapError>,
}

/// One layer of such a file.
#[derive(Debug)]
pub(super) struct NumberLayer {
    pub name: String,
    /// The numbers just as they are written.
    pub tiles: Grid<i32>,
    /// Where each of them stands.
    pub rows: Vec<Row>,
}

impl NumberGrid {
    /// A grid of one layer. If there is only one row it may be cut into several, of `known_width` if that is given.
    pub(super) fn from_rows(
        text: &str,
        mut rows: Vec<Row>,
        is_packed: bool,
        known_width: Option<usize>,
    ) -> Result<NumberGrid, MapError> {
        let mut grid = NumberGrid { is_packed, ..NumberGrid::default() };
        if let [line] = &rows[..] {
            rows = grid.cut_into_rows(text, line, known_width);
        }
        grid.layers.push(NumberLayer::new(text, DEFAULT_LAYER_NAME, rows)?);
        Ok(grid)
    }

    /// Cuts a lone line at semicolons that end rows, or into rows of a known width, or into a square.
    fn cut_into_rows(&mut self, text: &str, line: &[Span], known_width: Option<usize>) -> Vec<Row> {
        if mixes_semicolons(text, line) {
            let rows = line.chunk_by(|left, right| !text[left.end..right.start].contains(';'));
            return rows.map(<[Span]>::to_vec).collect();
        }
        let tile_count = line.len();
        let is_long = tile_count >= MIN_TILES_IN_SQUARE;
        let square_side = (is_long && tile_count.isqrt().pow(2) == tile_count).then_some(tile_count.isqrt());
        if let Some(width) = known_width.or(square_side)
            && width > 0
            && tile_count.is_multiple_of(width)
        {
            self.is_on_one_line = width < tile_count;
            return line.chunks(width).map(<[Span]>::to_vec).collect();
        }
        if is_long {
            self.ambiguity = Some(GridFault::UnclearWidth(tile_count).at(text, span_of_row(line)));
        }
        vec![line.to_vec()]
    }

    pub(super) fn lowest_layer(&self) -> &NumberLayer {
        &self.layers[0]
    }

    pub(super) fn size(&self) -> IVec2 {
        self.lowest_layer().tiles.size()
    }

    /// Notes that the number at `span` states this side, if it agrees with the grid. Says whether it does.
    pub(super) fn note_side(&mut self, text: &str, side: Side, span: &Span) -> bool {
        let agrees = self.has_side(text, side, span);
        if agrees {
            self.stated_sides.push(StatedSide { side, span: span.clone() });
        }
        agrees
    }

    /// Notes that two numbers state the size, in either order, if they agree with the grid. Says whether they do.
    pub(super) fn note_size(&mut self, text: &str, first: &Span, second: &Span) -> bool {
        for (width, height) in [(first, second), (second, first)] {
            if self.has_side(text, Side::Width, width) && self.has_side(text, Side::Height, height) {
                self.stated_sides.push(StatedSide { side: Side::Width, span: width.clone() });
                self.stated_sides.push(StatedSide { side: Side::Height, span: height.clone() });
                return true;
            }
        }
        false
    }

    fn has_side(&self, text: &str, side: Side, span: &Span) -> bool {
        parse_number(&text[span.clone()]) == Some(side.of(self.size()))
    }

    /// The fault that what is stated at `span` is not this grid's size.
    pub(super) fn wrong_stated_size(&self, text: &str, span: &Span) -> GridFault {
        let stated = excerpt(&text[span.clone()].replace("][", " by "));
        GridFault::WrongStatedSize { stated, size: self.size() }
    }
}

impl NumberLayer {
    /// Reads the numbers of these rows, which must all be as wide.
    pub(super) fn new(text: &str, name: &str, rows: Vec<Row>) -> Result<NumberLayer, MapError> {
        let mut numbers = Vec::with_capacity(rows.iter().map(Vec::len).sum());
        for span in rows.iter().flatten() {
            let word = &text[span.clone()];
            numbers.push(parse_number(word).ok_or_else(|| not_a_tile(word).at(text, span.clone()))?);
        }
        let Some(usual_width) = commonest_width(rows.iter().map(Vec::len)) else {
            return Err(GridFault::NoRows.at(text, 0..0));
        };
        for (index, row) in rows.iter().enumerate() {
            if row.len() != usual_width {
                let fault = GridFault::UnevenRow { row_number: index + 1, width: row.len(), usual_width };
                return Err(fault.at(text, span_of_row(row)));
            }
        }
        if usual_width.max(rows.len()) > MAX_SIDE as usize {
            return Err(GridFault::SideTooLong.at(text, rows[0][0].clone()));
        }
        let size = ivec2(usual_width as i32, rows.len() as i32);
        let tiles = Grid::from_fn(size, |cell| numbers[(cell.y * size.x + cell.x) as usize]);
        Ok(NumberLayer { name: name.to_owned(), tiles, rows })
    }
}

fn not_a_tile(word: &str) -> GridFault {
    if word.is_empty() {
        GridFault::EmptyCell
    } else if word.bytes().all(|byte| byte.is_ascii_digit()) {
        GridFault::NumberTooLarge(excerpt(word))
    } else {
        GridFault::NotANumber(excerpt(word))
    }
}

/// The width that most rows have, so that the odd row is blamed even when it is the first. Of equals, the widest.
pub(super) fn commonest_width(widths: impl Iterator<Item = usize>) -> Option<usize> {
    let mut counts = BTreeMap::new();
    for width in widths {
        *counts.entry(width).or_insert(0) += 1;
    }
    counts.into_iter().max_by_key(|&(_, count)| count).map(|(width, _)| width)
}
