//! Rows in brackets: a list of lists, or an array as C, Java and the like declare one.

use super::words::{cells, digit_runs, is_gap, is_numeric, is_parting, named_sides, number, unpack};
use super::{GridError, NumberGrid, Row, Span, whole};

const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];
/// One row of fewer numbers, such as a starting place, is no rival to the map.
const SMALLEST: usize = 9;

struct Array {
    span: Span,
    rows: Vec<Row>,
    deepest: usize,
    closed: bool,
}

/// Whether a list of numbers begins with the bracket at `at`. The brackets of `int map[6][9]` hold sizes.
fn begins_list(text: &str, at: usize) -> bool {
    let before = text[..at].trim_end_matches([' ', '\t']);
    let sizes = text[at..].starts_with('[') && text[..at].ends_with(|c: char| c.is_alphanumeric());
    let aside = text[at..].starts_with('(') && !(before.is_empty() || before.ends_with(['\n', '=']));
    let inside = text[at..].trim_start_matches(|c| OPENING.contains(&c) || c.is_whitespace());
    let mut words =
        inside.split(|c| CLOSING.contains(&c)).next().unwrap_or_default().split(is_parting).filter(|w| !w.is_empty());
    !sizes && !aside && words.next().is_some_and(is_numeric) && (words.next().is_some() || inside.starts_with(is_gap))
}

/// Lists side by side, with no brackets round them all, are rows of one array.
fn array_at(text: &str, start: usize) -> Array {
    let mut array = Array { span: start..text.len(), rows: Vec::new(), deepest: 0, closed: false };
    let (mut depth, mut from) = (0, start);
    for (at, bracket) in text[start..].match_indices(|c| OPENING.contains(&c) || CLOSING.contains(&c)) {
        let (at, opens) = (start + at, bracket.starts_with(OPENING));
        // A row with brackets of its own may run over several lines.
        for line in text[from..at].split(|c| c == '\n' && depth < 2) {
            let line = if opens || text[..from].ends_with(CLOSING) { line.trim_matches(is_parting) } else { line };
            let strings = line.matches('"').count() > 2 && line.split(is_parting).all(|word| word.len() != 1);
            let pieces = line.split(|c| strings && c == ',').map(|piece| cells(text, piece));
            array.rows.extend(pieces.filter(|row| !row.is_empty()));
        }
        (from, depth) = (at + 1, if opens { depth + 1 } else { depth - 1 });
        array.deepest = array.deepest.max(depth);
        if depth == 0 && !text[from..].trim_start_matches(is_parting).starts_with(OPENING) {
            (array.span.end, array.closed) = (from, true);
            break;
        }
    }
    array
}

/// `None` if there is no such array.
pub(super) fn read(text: &str) -> Option<Result<NumberGrid, GridError>> {
    let (mut arrays, mut from) = (Vec::new(), 0);
    while let Some(at) = text[from..].find(OPENING).map(|at| from + at) {
        arrays.extend(begins_list(text, at).then(|| array_at(text, at)));
        let run = text[at..].len() - text[at..].trim_start_matches(|c| OPENING.contains(&c) || c.is_whitespace()).len();
        from = (at + run).max(arrays.last().map_or(0, |array: &Array| array.span.end));
    }
    let large =
        |array: &Array| array.rows.len() > 1 || array.rows.iter().flatten().map(Span::len).sum::<usize>() >= SMALLEST;
    let is_all = |array: &Array| text.trim() == &text[array.span.clone()] || text[..array.span.start].contains("][");
    let alone = matches!(&arrays[..], [only] if is_all(only));
    arrays.retain(|array| alone || large(array) || !array.closed && text[..array.span.start].trim().is_empty());
    let mut arrays = arrays.into_iter();
    let array = arrays.next()?;
    let blame = |at: usize, message| Some(Err(GridError::new(text, at..at + 1, message)));
    match arrays.next() {
        _ if !array.closed => blame(array.span.start, "this bracket is never closed"),
        _ if text[..array.span.start].trim_end().strip_suffix(',').is_some_and(|it| it.ends_with(CLOSING)) => {
            blame(text[..array.span.start].trim_end().len() - 1, "the row that ends here is not all tile numbers")
        }
        Some(second) => {
            blame(second.span.start, "a second grid begins here, so which is meant is unclear; keep one to a file")
        }
        None => Some(grid(text, array)),
    }
}

fn grid(text: &str, Array { span, mut rows, deepest, .. }: Array) -> Result<NumberGrid, GridError> {
    let apart = |pair: &[Row]| text[whole(&pair[0]).end..pair[1][0].start].matches(CLOSING).count() > 1;
    if let Some(pair) = rows.windows(2).find(|pair| deepest > 1 && apart(pair)) {
        let message = "a second grid begins here, so which is meant is unclear; keep one to a file";
        return Err(GridError::new(text, whole(&pair[1]), message));
    }
    let before = &text[..span.start];
    let outside = before.split('\n').chain(text[span.end..].split('\n')).map(|line| cells(text, line));
    let is_row = |row: &Row| row.len() > 4 && row.iter().all(|word| is_numeric(&text[word.clone()]));
    if let Some(row) = outside.into_iter().find(is_row) {
        return Err(GridError::new(text, whole(&row), "this row lies outside the brackets that hold the others"));
    }
    let packed = rows.iter().all(|row| row.len() == 1) && text[span].contains(['"', '\'']);
    if packed {
        rows.iter_mut().for_each(|row| *row = unpack(text, &row[0]));
    }
    // The sizes in `map[6][9] =`, rows first.
    let declaration = before.trim_end().rsplit('\n').next().unwrap_or_default();
    let sizes = digit_runs(text, &declaration[declaration.find('[').unwrap_or(declaration.len())..]);
    let sizes = if declaration.contains('*') || declaration.contains(char::is_alphabetic) && declaration.contains(';') {
        &[][..]
    } else {
        &sizes
    };
    let named = named_sides(text, before);
    let tiles = rows.iter().map(Vec::len).sum::<usize>();
    let widths = sizes.get(1).into_iter().chain(named.iter().filter(|(axis, _)| *axis == 0).map(|(_, at)| at));
    let width = widths.filter_map(|at| Some(number(&text[at.clone()])? as usize)).find(|&w| w > 0 && tiles % w == 0);
    let mut grid = NumberGrid::of_rows(text, rows, packed, width)?;
    // A string has room for its end, too.
    if let ([height, width], false) = (sizes, packed)
        && !grid.state_size(text, [height, width])
    {
        return Err(grid.disagreement(text, height.start..width.end));
    }
    // In a program these may be a window's, so they count only where they agree.
    for (axis, at) in named {
        grid.state_side(text, axis, &at);
    }
    Ok(grid)
}
