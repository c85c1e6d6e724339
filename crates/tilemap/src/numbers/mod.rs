//! Text files of tile numbers.

mod arrays;
mod doubts;
mod flare;
mod rows;
mod words;
mod write;

use crate::{EMPTY, Grid, Layer, MAX_SIDE};
use glam::{IVec2, ivec2};
use std::fmt;
use std::ops::Range;

/// A lone line of fewer tiles is a row, and never a square.
const SMALLEST_SQUARE: usize = 16;

/// Bytes in a file, and those of them that are not spaces.
const MAX_TEXT: usize = 32 << 20;
const MAX_MARKS: usize = 14 << 20;
const MAX_LINES: usize = 200_000;

type Span = Range<usize>;
/// Where each of its cells stands.
type Row = Vec<Span>;

/// A grid read from text, which still knows where each number stood.
#[derive(Clone, Debug, Default)]
pub struct NumberGrid {
    /// Never empty. Only Flare's files have more than one.
    pub(crate) sheets: Vec<Sheet>,
    /// Where the file states its width, and its height.
    stated: [Vec<Span>; 2],
    /// Digits with nothing between them.
    packed: bool,
    /// All on one line.
    folded: bool,
    pub(crate) objects: usize,
    pub(crate) doubt: Option<GridError>,
}

#[derive(Clone, Debug)]
pub(crate) struct Sheet {
    pub name: String,
    pub tiles: Grid<i32>,
    rows: Vec<Row>,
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

impl GridError {
    pub(crate) fn new(text: &str, span: Span, message: impl Into<String>) -> GridError {
        GridError { line: text[..span.start].matches('\n').count() + 1, span, message: message.into() }
    }
}

impl fmt::Display for GridError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

impl std::error::Error for GridError {}

impl NumberGrid {
    /// Reads rows of whole numbers, parted or packed, bare or in brackets, among comments, titles, a size and a
    /// legend; or one of Flare's maps. A file that could be read in two ways is refused.
    pub fn parse(text: &str) -> Result<NumberGrid, GridError> {
        NumberGrid::read(text).and_then(|mut grid| grid.doubt.take().map_or(Ok(grid), Err))
    }

    pub(crate) fn read(original: &str) -> Result<NumberGrid, GridError> {
        let text = &words::without_comments(original);
        // Where each stands is kept, which for a file of nothing but digits would take gigabytes.
        if text.len() > MAX_TEXT
            || text.lines().nth(MAX_LINES).is_some()
            || text.bytes().filter(|byte| !matches!(byte, b' ' | b'\t')).count() > MAX_MARKS
        {
            let message = format!("this is too large for a grid: a map can be at most {MAX_SIDE} tiles each way");
            return Err(GridError::new(text, 0..0, message));
        }
        let mut grid = flare::read(text).or_else(|| arrays::read(text)).unwrap_or_else(|| rows::read(text))?;
        grid.doubt = grid.doubt.take().or_else(|| doubts::of(original, text, &grid));
        Ok(grid)
    }

    /// The lowest layer.
    pub fn tiles(&self) -> &Grid<i32> {
        &self.sheets[0].tiles
    }

    /// The bytes that hold the tile at `at`.
    pub fn span(&self, at: IVec2) -> Option<Range<usize>> {
        self.sheets[0].span(at)
    }

    /// Above the lowest layer, Flare writes 0 for no tile.
    pub(crate) fn layers(&self) -> Vec<Layer> {
        let layer = |(n, sheet): (usize, &Sheet)| Layer {
            name: sheet.name.clone(),
            tiles: sheet.tiles.map(|tile| if n > 0 && tile == 0 { EMPTY } else { tile }),
        };
        self.sheets.iter().enumerate().map(layer).collect()
    }

    /// A lone line is cut at semicolons that end rows, or into rows of `width` if that is known, or into a square.
    fn of_rows(text: &str, mut rows: Vec<Row>, packed: bool, width: Option<usize>) -> Result<NumberGrid, GridError> {
        let mut grid = NumberGrid { packed, ..NumberGrid::default() };
        if let [line] = &rows[..]
            && doubts::mixes_semicolons(text, line)
        {
            rows = line.chunk_by(|a, b| !text[a.end..b.start].contains(';')).map(<[Span]>::to_vec).collect();
        } else if let [line] = &rows[..] {
            let (count, side) = (line.len(), line.len().isqrt());
            match width.or((count >= SMALLEST_SQUARE && side * side == count).then_some(side)) {
                Some(width) if width > 0 && count % width == 0 => {
                    (grid.folded, rows) = (width < count, line.chunks(width).map(<[Span]>::to_vec).collect());
                }
                _ if count >= SMALLEST_SQUARE => {
                    let message = format!(
                        "these {count} tiles on one line make no square, so their width is unclear; \
                         give each row a line, or write `width={count}`, or another width, above"
                    );
                    grid.doubt = Some(GridError::new(text, whole(line), message));
                }
                _ => {}
            }
        }
        grid.sheets.push(Sheet::new(text, "tiles", rows)?);
        Ok(grid)
    }

    /// Notes that these two numbers are the size, in either order, if they are.
    fn state_size(&mut self, text: &str, pair: [&Span; 2]) -> bool {
        let (size, said) = (self.tiles().size().to_array().map(Some), pair.map(|at| words::number(&text[at.clone()])));
        let Some(first) = [0, 1].into_iter().find(|&first| said == [size[first], size[1 - first]]) else {
            return false;
        };
        self.stated[first].push(pair[0].clone());
        self.stated[1 - first].push(pair[1].clone());
        true
    }

    /// As `state_size`, for the width (0) or the height (1).
    fn state_side(&mut self, text: &str, axis: usize, at: &Span) -> bool {
        let agrees = words::number(&text[at.clone()]) == Some(self.tiles().size()[axis]);
        self.stated[axis].extend(agrees.then(|| at.clone()));
        agrees
    }

    fn disagreement(&self, text: &str, at: Span) -> GridError {
        let (said, size) = (words::quoted(&text[at.clone()].replace("][", " by ")), self.tiles().size());
        let message = format!("the header says {said}, but there are {} rows of {} tiles; mend one", size.y, size.x);
        GridError::new(text, at, message)
    }
}

impl Sheet {
    fn new(text: &str, name: &str, rows: Vec<Row>) -> Result<Sheet, GridError> {
        let mut numbers = Vec::new();
        for span in rows.iter().flatten() {
            numbers.push(words::number(&text[span.clone()]).ok_or_else(|| not_a_tile(text, span))?);
        }
        let Some(width) = usual_width(rows.iter().map(Vec::len)) else {
            return Err(GridError::new(text, 0..0, "there are no tile numbers in this map: it has no rows"));
        };
        if let Some((n, row)) = rows.iter().enumerate().find(|(_, row)| row.len() != width) {
            let message = format!("row {} has {} tiles where other rows have {width}", n + 1, row.len());
            return Err(GridError::new(text, whole(row), message));
        }
        if width.max(rows.len()) > MAX_SIDE as usize {
            let message = format!("a map can be at most {MAX_SIDE} tiles each way");
            return Err(GridError::new(text, rows[0][0].clone(), message));
        }
        let mut numbers = numbers.into_iter();
        let tiles = Grid::from_fn(ivec2(width as i32, rows.len() as i32), |_| numbers.next().unwrap_or(EMPTY));
        Ok(Sheet { name: name.to_owned(), tiles, rows })
    }

    pub(crate) fn span(&self, at: IVec2) -> Option<Span> {
        self.rows.get(at.y as usize)?.get(at.x as usize).cloned()
    }
}

fn not_a_tile(text: &str, span: &Span) -> GridError {
    let word = &text[span.clone()];
    let message = match word {
        "" => "an empty cell is not a tile number; write a whole number".to_owned(),
        _ if word.bytes().all(|b| b.is_ascii_digit()) => format!("{} is too large for a tile", words::quoted(word)),
        _ => format!("{} is not a tile number; write a whole number", words::quoted(word)),
    };
    GridError::new(text, span.clone(), message)
}

fn whole(row: &[Span]) -> Span {
    row[0].start..row[row.len() - 1].end
}

/// The commonest width, so that the odd row is blamed even when it is the first.
fn usual_width(widths: impl Iterator<Item = usize>) -> Option<usize> {
    let mut counts = std::collections::BTreeMap::new();
    widths.for_each(|width| *counts.entry(width).or_insert(0) += 1);
    counts.into_iter().max_by_key(|&(_, count)| count).map(|(width, _)| width)
}
