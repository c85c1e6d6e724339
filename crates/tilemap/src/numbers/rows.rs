//! A row to a line, below any title and size, and above any legend.

use super::doubts::first_row_may_be_size;
use super::words::{cells, digit_runs, is_numeric, named_sides, number, unpack};
use super::{GridError, NumberGrid, Row, Span, usual_width, whole};

/// Lines of numbers above the rows, such as a size and a starting place; and the numbers in each.
pub(super) const MAX_HEADER: usize = 4;

struct Line<'a> {
    text: &'a str,
    words: Row,
    numbers: usize,
}

impl Line<'_> {
    fn is_numeric(&self) -> bool {
        self.numbers == self.words.len()
    }

    fn cells(&self, packed: bool) -> Row {
        if packed { self.words.iter().flat_map(|word| unpack(self.text, word)).collect() } else { self.words.clone() }
    }

    fn width(&self, packed: bool) -> usize {
        if packed { self.words.iter().map(Span::len).sum() } else { self.words.len() }
    }

    /// A row with a slip in it must be refused, and never taken for a title or a legend.
    fn is_row(&self, packed: bool, width: usize) -> bool {
        let all = &self.text[whole(&self.words)];
        if self.is_numeric() {
            true
        } else if size_line(self.text, all).is_some() || all.contains(['=', ':']) {
            false
        } else if packed {
            let (digits, letters) = (all.bytes().filter(u8::is_ascii_digit).count(), all.chars().count());
            digits * 2 > letters || letters == width && all.chars().all(|c| all.starts_with(c) || c.is_ascii_digit())
        } else {
            let (count, brief) = (self.words.len(), self.words.iter().all(|word| word.len() <= 2));
            self.numbers * 2 > count && self.numbers >= 3
                || count == width && (brief || self.numbers * 2 >= count && count > 2)
                || count == width && all.contains('#')
        }
    }
}

/// `9x6`, or `Size: 9 x 6`.
fn size_line(text: &str, line: &str) -> Option<[Span; 2]> {
    let letters: String = line.to_lowercase().chars().filter(|c| c.is_alphabetic() || *c == '×').collect();
    let pair: [Span; 2] = digit_runs(text, line).try_into().ok()?;
    let plausible = pair.iter().all(|run| run.len() <= 3 && !text[run.clone()].starts_with('0'));
    (plausible && !line.contains('X') && matches!(&letters[..], "x" | "×" | "size" | "sizex" | "size×")).then_some(pair)
}

fn is_packed(text: &str, lines: &[Line]) -> bool {
    let digits =
        |line: &&Line| line.words.len() == 1 && text[line.words[0].clone()].bytes().all(|b| b.is_ascii_digit());
    let (lone, parted): (Vec<&Line>, Vec<&Line>) = lines.iter().filter(|line| line.is_numeric()).partition(digits);
    let weigh = |lines: &[&Line], packed| lines.iter().map(|line| line.width(packed)).sum::<usize>();
    let column = !parted.is_empty() && parted.iter().all(|line| line.words.len() == 1);
    !column && weigh(&lone, true) > weigh(&parted, false)
}

pub(super) fn read(text: &str) -> Result<NumberGrid, GridError> {
    let line =
        |words: Row| Line { text, numbers: words.iter().filter(|&w| is_numeric(&text[w.clone()])).count(), words };
    let lines: Vec<Line> = text.split('\n').map(|it| cells(text, it)).filter(|it| !it.is_empty()).map(line).collect();
    let packed = is_packed(text, &lines);
    let widths = || lines.iter().filter(|line| line.is_numeric()).map(|line| line.width(packed));
    let width = usual_width(widths().filter(|&width| width > 2)).or_else(|| usual_width(widths())).unwrap_or(0);
    let is_row = |line: &Line| line.is_row(packed, width) || width == 0 && line.numbers > 0;
    let is_header = |line: &Line| {
        let brief = line.words.len() <= MAX_HEADER && line.words.iter().all(|word| word.len() <= 4);
        line.is_numeric() && brief && (line.width(packed) != width || packed && line.words.len() > 1)
    };

    let (mut header, mut top) = (Vec::new(), 0);
    while let Some(line) = lines.get(top) {
        // No size is 0, so a line that begins so is a short row.
        let sizes = || !header.is_empty() || line.words.iter().take(2).all(|w| number(&text[w.clone()]) > Some(0));
        if is_header(line) && header.len() < MAX_HEADER && sizes() {
            header.push(&line.words[..]);
        } else if is_row(line) {
            break;
        }
        top += 1;
    }
    let body = &lines[top..lines.iter().rposition(is_row).map_or(top, |last| top.max(last + 1))];
    if let Some(between) = body.iter().find(|line| line.numbers == 0 && !is_row(line) && line.width(packed) != width) {
        let message = "this line lies between rows, and is no row; make it a comment with #, or keep one map to a file";
        return Err(GridError::new(text, whole(&between.words), message));
    }
    let titles = || lines[..top].iter().map(|line| &text[whole(&line.words)]);
    let named: Vec<(usize, Span)> = titles().flat_map(|title| named_sides(text, title)).collect();
    let mut numbers = header.concat();
    numbers.splice(..0, titles().find_map(|title| size_line(text, title)).into_iter().flatten());

    let value = |at: &Span| number(&text[at.clone()]).unwrap_or(0) as usize;
    let told = named.iter().find(|(axis, _)| *axis == 0).map(|(_, at)| value(at));
    let rows: Vec<Row> = body.iter().map(|line| line.cells(packed)).collect();
    let pair =
        if let ([a, b, ..], [row]) = (&numbers[..], &rows[..]) { Some((value(a), value(b), row.len())) } else { None };
    let fold = pair.filter(|&(a, b, count)| a * b == count).map(|(a, b, count)| if a.min(b) == 1 { count } else { a });
    let mut grid = NumberGrid::of_rows(text, rows, packed, told.or(fold))?;
    if grid.folded && told.is_none() && pair.is_some_and(|(a, b, count)| a != b && a * b == count) {
        let message = "the tiles are on one line, and either of these could be the width; give each row a line";
        return Err(GridError::new(text, whole(&numbers[..2]), message));
    }
    if let Some((_, at)) = named.iter().find(|(axis, at)| !grid.state_side(text, *axis, at)) {
        return Err(grid.disagreement(text, at.clone()));
    }
    let agrees = match &numbers[..] {
        [] => true,
        [only] => grid.state_side(text, 0, only) || grid.state_side(text, 1, only),
        all => all.windows(2).any(|pair| grid.state_size(text, [&pair[0], &pair[1]])),
    };
    if !agrees && (named.len() < 2 || header.is_empty()) {
        let last = numbers.iter().take(2).max_by_key(|at| at.end).map_or(0, |at| at.end);
        let mut error = grid.disagreement(text, numbers[0].start..last);
        error.message += if header.is_empty() { "" } else { ", or if this is a row, give it all its tiles" };
        return Err(error);
    }
    if numbers.is_empty() && named.is_empty() && !packed {
        grid.doubt = grid.doubt.take().or_else(|| first_row_may_be_size(text, &grid));
    }
    Ok(grid)
}
