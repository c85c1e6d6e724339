//! Rows in brackets: a list of lists, or an array as C, Java and the like declare one.

use super::error::GridFault;
use super::number_grid::NumberGrid;
use super::words::{
    MAX_HEADER_LENGTH, Row, Side, StatedSide, cells_of, digit_runs, is_numeric, is_padding, is_separator, named_sides,
    parse_number, span_of_row, text_between, unpack,
};
use crate::formats::span::Span;
use crate::model::MapError;

const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];
/// A single row of fewer digits than this, such as a starting place, is no rival to the map.
const MIN_DIGITS_IN_MAP: usize = 9;

/// A list of numbers in brackets, or several such lists that belong together.
pub(super) struct Array {
    span: Span,
    rows: Vec<Row>,
    /// Whether there are brackets within brackets.
    is_nested: bool,
    is_closed: bool,
}

/// Finds the array that is the map, if the map is written as one.
pub(super) fn find_only_array(text: &str) -> Result<Option<Array>, MapError> {
    let mut arrays = all_arrays(text);
    let is_lone_map = matches!(&arrays[..], [only] if only.is_whole_text_or_declared(text));
    if !is_lone_map {
        arrays.retain(|array| array.could_be_map(text));
    }
    let mut arrays = arrays.into_iter();
    let Some(array) = arrays.next() else { return Ok(None) };
    if !array.is_closed {
        return Err(GridFault::UnclosedBracket.at(text, one_byte(array.span.start)));
    }
    if let Some(earlier_rows) = text[..array.span.start].trim_end().strip_suffix(',')
        && earlier_rows.ends_with(CLOSING)
    {
        return Err(GridFault::BadRowBeforeArray.at(text, one_byte(earlier_rows.len())));
    }
    if let Some(second) = arrays.next() {
        return Err(GridFault::SecondArray.at(text, one_byte(second.span.start)));
    }
    Ok(Some(array))
}

fn one_byte(offset: usize) -> Span {
    offset..offset + 1
}

fn all_arrays(text: &str) -> Vec<Array> {
    let mut arrays = Vec::new();
    let mut offset = 0;
    while let Some(skipped) = text[offset..].find(OPENING) {
        let bracket = offset + skipped;
        offset = text.len() - after_opening_brackets(&text[bracket..]).len();
        if begins_list(text, bracket) {
            let array = Array::starting_at(text, bracket);
            offset = offset.max(array.span.end);
            arrays.push(array);
        }
    }
    arrays
}

fn after_opening_brackets(text: &str) -> &str {
    text.trim_start_matches(|character| OPENING.contains(&character) || character.is_whitespace())
}

/// Whether a list of numbers begins with the bracket at this offset.
fn begins_list(text: &str, bracket: usize) -> bool {
    let (before, from_bracket) = text.split_at(bracket);
    // The brackets of `int map[6][9]` hold sizes.
    let holds_a_size = from_bracket.starts_with('[') && before.ends_with(char::is_alphanumeric);
    let before = before.trim_end_matches([' ', '\t']);
    let is_an_aside = from_bracket.starts_with('(') && !before.is_empty() && !before.ends_with(['\n', '=']);
    if holds_a_size || is_an_aside {
        return false;
    }
    let inside = after_opening_brackets(from_bracket);
    let first_list = &inside[..inside.find(CLOSING).unwrap_or(inside.len())];
    let mut words = first_list.split(is_separator).filter(|word| !word.is_empty());
    let is_quoted = inside.starts_with(is_padding);
    words.next().is_some_and(is_numeric) && (words.next().is_some() || is_quoted)
}

impl Array {
    /// Reads from an opening bracket to its match. Lists side by side, with no brackets round them all, are one array.
    fn starting_at(text: &str, start: usize) -> Array {
        let mut array = Array { span: start..text.len(), rows: Vec::new(), is_nested: false, is_closed: false };
        let mut depth = 0;
        let mut after_bracket = start;
        let brackets = text[start..].match_indices(|found| OPENING.contains(&found) || CLOSING.contains(&found));
        for (offset, bracket) in brackets {
            let opens = bracket.starts_with(OPENING);
            let is_between_lists = opens || text[..after_bracket].ends_with(CLOSING);
            // A row that has brackets of its own may run over several lines.
            let has_own_brackets = depth > 1;
            for line in text[after_bracket..start + offset].split(|found| found == '\n' && !has_own_brackets) {
                array.add_rows(text, if is_between_lists { line.trim_matches(is_separator) } else { line });
            }
            after_bracket = start + offset + 1;
            depth += if opens { 1 } else { -1 };
            array.is_nested |= depth > 1;
            if depth == 0 && !text[after_bracket..].trim_start_matches(is_separator).starts_with(OPENING) {
                array.span.end = after_bracket;
                array.is_closed = true;
                break;
            }
        }
        array
    }

    /// Adds a line as one row or, if it is a list of strings of packed digits, as a row for each.
    fn add_rows(&mut self, text: &str, line: &str) {
        let is_list_of_strings = line.matches('"').count() > 2 && line.split(is_separator).all(|word| word.len() != 1);
        for piece in line.split(|character| is_list_of_strings && character == ',') {
            let row = cells_of(text, piece);
            if !row.is_empty() {
                self.rows.push(row);
            }
        }
    }

    /// Whether it is all that the text has, or comes after a declaration of two sizes.
    fn is_whole_text_or_declared(&self, text: &str) -> bool {
        text.trim() == &text[self.span.clone()] || text[..self.span.start].contains("][")
    }

    fn could_be_map(&self, text: &str) -> bool {
        let digit_count: usize = self.rows.iter().flatten().map(Span::len).sum();
        let is_large = self.rows.len() > 1 || digit_count >= MIN_DIGITS_IN_MAP;
        is_large || !self.is_closed && text[..self.span.start].trim().is_empty()
    }

    /// Refuses an array of several grids, and one that has a row outside it.
    fn check_is_one_whole_grid(&self, text: &str) -> Result<(), MapError> {
        for [above, below] in self.rows.array_windows() {
            if self.is_nested && text_between(text, above, below).matches(CLOSING).count() > 1 {
                return Err(GridFault::SecondArray.at(text, span_of_row(below)));
            }
        }
        for line in text[..self.span.start].split('\n').chain(text[self.span.end..].split('\n')) {
            let row = cells_of(text, line);
            if row.len() > MAX_HEADER_LENGTH && row.iter().all(|cell| is_numeric(&text[cell.clone()])) {
                return Err(GridFault::RowOutsideBrackets.at(text, span_of_row(&row)));
            }
        }
        Ok(())
    }
}

/// Reads an array as a grid, with any size that the text before it states.
pub(super) fn read(text: &str, array: Array) -> Result<NumberGrid, MapError> {
    array.check_is_one_whole_grid(text)?;
    let before = &text[..array.span.start];
    let mut rows = array.rows;
    let is_packed = rows.iter().all(|row| row.len() == 1) && text[array.span].contains(['"', '\'']);
    if is_packed {
        rows = rows.iter().map(|row| unpack(text, row)).collect();
    }
    let declared = declared_sizes(text, before);
    let named = named_sides(text, before);
    let width = stated_width(text, &declared, &named, rows.iter().map(Vec::len).sum());
    let mut grid = NumberGrid::from_rows(text, rows, is_packed, width)?;
    // The declared size of a string has room for its end too, so it is not held to the grid's.
    if !is_packed
        && let [height, width] = &declared[..]
        && !grid.note_size(text, height, width)
    {
        let both = height.start..width.end;
        return Err(grid.wrong_stated_size(text, &both).at(text, both));
    }
    // In a program these may be the sides of a window, so they count only where they agree.
    for stated in named {
        grid.note_side(text, stated.side, &stated.span);
    }
    Ok(grid)
}

/// The sizes in a declaration such as `map[6][9] =` at the end of `before`, the number of rows first.
fn declared_sizes(text: &str, before: &str) -> Vec<Span> {
    let before = before.trim_end();
    let declaration = before.rsplit_once('\n').map_or(before, |(_, last_line)| last_line);
    let is_product = declaration.contains('*');
    let has_earlier_statement = declaration.contains(char::is_alphabetic) && declaration.contains(';');
    match declaration.find('[') {
        Some(bracket) if !is_product && !has_earlier_statement => digit_runs(text, &declaration[bracket..]),
        _ => Vec::new(),
    }
}

/// The first of the stated widths that the tiles can be divided by.
fn stated_width(text: &str, declared: &[Span], named: &[StatedSide], tile_count: usize) -> Option<usize> {
    let declared_width = declared.iter().skip(1).take(1);
    let named_widths = named.iter().filter(|stated| stated.side == Side::Width).map(|stated| &stated.span);
    for span in declared_width.chain(named_widths) {
        if let Some(width) = parse_number(&text[span.clone()])
            && width > 0
            && tile_count.is_multiple_of(width as usize)
        {
            return Some(width as usize);
        }
    }
    None
}
