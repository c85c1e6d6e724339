//! A row to a line, below any title and size, and above any legend.

use super::ambiguity::first_row_may_be_size;
use super::error::GridFault;
use super::number_grid::{NumberGrid, commonest_width};
use super::words::{
    MAX_HEADER_LENGTH, Row, Side, StatedSide, cells_of, digit_runs, is_all_digits, is_numeric, named_sides,
    parse_number, span_of_row, unpack,
};
use crate::formats::span::Span;
use crate::model::MapError;

/// The most digits in a number of a line such as `9 6` above the rows.
const MAX_HEADER_DIGITS: usize = 4;
/// The most digits in a number of a line such as `9x6`.
const MAX_SIZE_DIGITS: usize = 3;
/// A line of fewer words could be a size or a line of a legend, so it is weak evidence of a row.
const MIN_TELLING_WIDTH: usize = 3;
/// A word that is no longer than this could be a mistyped tile.
const MAX_MISTYPED_TILE_BYTES: usize = 2;

/// Reads a text that has a row on each line.
pub(super) fn read(text: &str) -> Result<NumberGrid, MapError> {
    let lines = lines_of(text);
    let form = RowForm::usual_among(&lines);
    let header = Header::read(text, &lines, form);
    let rows = read_rows(text, &lines[header.line_count..], form)?;
    let mut grid = grid_of(text, rows, form, &header)?;
    header.check_against(text, &mut grid)?;
    if header.numbers.is_empty() && header.named_sides.is_empty() && !form.is_packed && grid.ambiguity.is_none() {
        grid.ambiguity = first_row_may_be_size(text, &grid);
    }
    Ok(grid)
}

/// A line that is not blank.
struct Line<'a> {
    /// The text of the whole file.
    text: &'a str,
    words: Row,
    /// How many of the words are numbers.
    number_count: usize,
}

fn lines_of(text: &str) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    for line in text.split('\n') {
        let words = cells_of(text, line);
        if !words.is_empty() {
            let number_count = words.iter().filter(|word| is_numeric(&text[(*word).clone()])).count();
            lines.push(Line { text, words, number_count });
        }
    }
    lines
}

impl<'a> Line<'a> {
    fn content(&self) -> &'a str {
        &self.text[span_of_row(&self.words)]
    }

    fn is_all_numbers(&self) -> bool {
        self.number_count == self.words.len()
    }

    /// Whether its first two numbers are above 0, as those of a size are.
    fn could_begin_with_size(&self) -> bool {
        self.words.iter().take(2).all(|word| parse_number(&self.text[word.clone()]).is_some_and(|number| number > 0))
    }

    fn cells(&self, is_packed: bool) -> Row {
        if is_packed { unpack(self.text, &self.words) } else { self.words.clone() }
    }

    fn width(&self, is_packed: bool) -> usize {
        if is_packed { self.words.iter().map(Span::len).sum() } else { self.words.len() }
    }

    /// The two numbers of a line such as `9x6` or `Size: 9 x 6`.
    fn as_size(&self) -> Option<Vec<Span>> {
        let content = self.content();
        let lower_case = content.to_lowercase();
        let letters: String = lower_case.chars().filter(|&found| found.is_alphabetic() || found == '×').collect();
        // A capital X is more likely to be a mistyped tile.
        if content.contains('X') || !matches!(letters.as_str(), "x" | "×" | "size" | "sizex" | "size×") {
            return None;
        }
        let numbers = digit_runs(self.text, content);
        let are_plausible =
            numbers.iter().all(|number| number.len() <= MAX_SIZE_DIGITS && !self.text[number.clone()].starts_with('0'));
        (numbers.len() == 2 && are_plausible).then_some(numbers)
    }
}

/// What the rows of one file look like.
#[derive(Clone, Copy)]
struct RowForm {
    /// Whether the tiles are single digits with nothing between them.
    is_packed: bool,
    /// The tiles in most rows, or 0 if no line is all numbers.
    width: usize,
}

impl RowForm {
    fn usual_among(lines: &[Line]) -> RowForm {
        let is_packed = are_packed(lines);
        let widths = lines.iter().filter(|line| line.is_all_numbers()).map(|line| line.width(is_packed));
        let telling_widths = widths.clone().filter(|&width| width >= MIN_TELLING_WIDTH);
        let width = commonest_width(telling_widths).or_else(|| commonest_width(widths)).unwrap_or(0);
        RowForm { is_packed, width }
    }

    /// Whether a line is meant as a row. One with a mistake in it must be refused, and not taken for a title.
    fn is_row(self, line: &Line) -> bool {
        if line.is_all_numbers() || self.width == 0 && line.number_count > 0 {
            true
        } else if line.as_size().is_some() || line.content().contains(['=', ':']) {
            false
        } else if self.is_packed {
            self.is_mistyped_packed_row(line.content())
        } else {
            self.is_mistyped_parted_row(line)
        }
    }

    fn is_mistyped_packed_row(self, content: &str) -> bool {
        let length = content.chars().count();
        let is_mostly_digits = content.bytes().filter(u8::is_ascii_digit).count() * 2 > length;
        let has_one_other_mark = content.chars().all(|found| found.is_ascii_digit() || content.starts_with(found));
        is_mostly_digits || length == self.width && has_one_other_mark
    }

    fn is_mistyped_parted_row(self, line: &Line) -> bool {
        let word_count = line.words.len();
        if line.number_count * 2 > word_count && line.number_count >= MIN_TELLING_WIDTH {
            return true;
        }
        let has_only_short_words = line.words.iter().all(|word| word.len() <= MAX_MISTYPED_TILE_BYTES);
        let is_half_numbers = line.number_count * 2 >= word_count && word_count >= MIN_TELLING_WIDTH;
        let has_spreadsheet_error = line.content().contains('#');
        word_count == self.width && (has_only_short_words || is_half_numbers || has_spreadsheet_error)
    }

    /// Whether a line is a few short numbers that do not look like a row, such as a size or a starting place.
    fn is_header_numbers(self, line: &Line) -> bool {
        let is_brief =
            line.words.len() <= MAX_HEADER_LENGTH && line.words.iter().all(|word| word.len() <= MAX_HEADER_DIGITS);
        let is_unlike_rows = line.width(self.is_packed) != self.width || self.is_packed && line.words.len() > 1;
        line.is_all_numbers() && is_brief && is_unlike_rows
    }
}

/// Whether more tiles are written as unbroken runs of digits than as parted numbers.
fn are_packed(lines: &[Line]) -> bool {
    let mut packed_tiles = 0;
    let mut parted_tiles = 0;
    let mut parted_lines = 0;
    for line in lines.iter().filter(|line| line.is_all_numbers()) {
        if line.words.len() == 1 && is_all_digits(line.content()) {
            packed_tiles += line.content().len();
        } else {
            parted_tiles += line.words.len();
            parted_lines += 1;
        }
    }
    // A lone number such as -1 among lone numbers shows that the map is one column wide.
    let is_one_column = parted_lines > 0 && parted_tiles == parted_lines;
    !is_one_column && packed_tiles > parted_tiles
}

/// The lines above the first row.
struct Header {
    line_count: usize,
    /// The sides that are stated by name, as in `width=9`.
    named_sides: Vec<StatedSide>,
    /// The numbers that have no name: those of a line such as `9x6`, and then those of lines of bare numbers.
    numbers: Vec<Span>,
    /// Whether there is a line of bare numbers, which could also be a row that is too short.
    has_bare_numbers: bool,
}

impl Header {
    fn read(text: &str, lines: &[Line], form: RowForm) -> Header {
        let mut bare_lines: Vec<&Line> = Vec::new();
        let mut line_count = 0;
        for line in lines {
            let has_room = bare_lines.len() < MAX_HEADER_LENGTH;
            if form.is_header_numbers(line) && has_room && (!bare_lines.is_empty() || line.could_begin_with_size()) {
                bare_lines.push(line);
            } else if form.is_row(line) {
                break;
            }
            line_count += 1;
        }
        let header_lines = &lines[..line_count];
        let mut numbers = Vec::new();
        if let Some(size) = header_lines.iter().find_map(Line::as_size) {
            numbers = size;
        }
        for line in &bare_lines {
            numbers.extend_from_slice(&line.words);
        }
        let named_sides = header_lines.iter().flat_map(|line| named_sides(text, line.content())).collect();
        Header { line_count, named_sides, numbers, has_bare_numbers: !bare_lines.is_empty() }
    }

    fn named_width(&self, text: &str) -> Option<usize> {
        let stated = self.named_sides.iter().find(|stated| stated.side == Side::Width)?;
        Some(count_at(text, &stated.span))
    }

    /// The first two numbers, if there is only one row and they multiply to its length.
    fn factors_of_lone_row(&self, text: &str, rows: &[Row]) -> Option<[usize; 2]> {
        let [row] = rows else { return None };
        let [first, second] = self.numbers.first_chunk()?.each_ref().map(|span| count_at(text, span));
        (first.checked_mul(second) == Some(row.len())).then_some([first, second])
    }

    /// Refuses a stated size that is not the grid's, and notes in the grid where its size is stated.
    fn check_against(&self, text: &str, grid: &mut NumberGrid) -> Result<(), MapError> {
        for stated in &self.named_sides {
            if !grid.note_side(text, stated.side, &stated.span) {
                return Err(grid.wrong_stated_size(text, &stated.span).at(text, stated.span.clone()));
            }
        }
        let numbers_agree = self.note_numbers_as_size(text, grid);
        // Where both sides have been named, bare numbers can mean anything else.
        let are_something_else = self.named_sides.len() >= 2 && self.has_bare_numbers;
        if numbers_agree || are_something_else {
            return Ok(());
        }
        let first = &self.numbers[0];
        let span = first.start..self.numbers.get(1).map_or(first.end, |second| second.end.max(first.end));
        let fault = grid.wrong_stated_size(text, &span);
        let fault = if self.has_bare_numbers { GridFault::OrShortRow(Box::new(fault)) } else { fault };
        Err(fault.at(text, span))
    }

    /// Notes which of the numbers state the grid's size. Says whether some do, or there are none.
    fn note_numbers_as_size(&self, text: &str, grid: &mut NumberGrid) -> bool {
        if let [only] = &self.numbers[..] {
            return grid.note_side(text, Side::Width, only) || grid.note_side(text, Side::Height, only);
        }
        for [first, second] in self.numbers.array_windows() {
            if grid.note_size(text, first, second) {
                return true;
            }
        }
        self.numbers.is_empty()
    }
}

/// The number at `span` as a count of tiles. One that cannot be a count is 0, which agrees with no grid.
fn count_at(text: &str, span: &Span) -> usize {
    parse_number(&text[span.clone()]).map_or(0, |number| number.max(0) as usize)
}

/// The cells of the lines below the header, down to the last that is a row.
fn read_rows(text: &str, lines: &[Line], form: RowForm) -> Result<Vec<Row>, MapError> {
    let row_count = lines.iter().rposition(|line| form.is_row(line)).map_or(0, |last| last + 1);
    let mut rows = Vec::with_capacity(row_count);
    for line in &lines[..row_count] {
        if line.number_count == 0 && !form.is_row(line) && line.width(form.is_packed) != form.width {
            return Err(GridFault::LineBetweenRows.at(text, span_of_row(&line.words)));
        }
        rows.push(line.cells(form.is_packed));
    }
    Ok(rows)
}

/// The grid of these rows. If they are all on one line, the header may say where to cut it.
fn grid_of(text: &str, rows: Vec<Row>, form: RowForm, header: &Header) -> Result<NumberGrid, MapError> {
    let named_width = header.named_width(text);
    let factors = header.factors_of_lone_row(text, &rows);
    let unnamed_width = factors.map(|[first, second]| if first == 1 { second } else { first });
    let grid = NumberGrid::from_rows(text, rows, form.is_packed, named_width.or(unnamed_width))?;
    if grid.is_on_one_line && named_width.is_none() && factors.is_some_and(|[first, second]| first != second) {
        return Err(GridFault::EitherCouldBeWidth.at(text, span_of_row(&header.numbers[..2])));
    }
    Ok(grid)
}
