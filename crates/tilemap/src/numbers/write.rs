//! Putting tiles back in the file's own style.

use super::words::without_comments;
use super::{NumberGrid, Sheet, Span, whole};
use crate::{EMPTY, Grid, Splice, splice};
use glam::IVec2;

/// Rows that are looked at to learn the style.
const SAMPLE: usize = 32;

#[derive(Clone, Copy, PartialEq)]
enum Align {
    Loose,
    Left,
    Right,
}

struct Style<'a> {
    text: &'a str,
    align: Align,
    /// What parts two cells, without padding.
    gap: String,
    /// Letters in a cell, padding included.
    field: usize,
    /// Digits in every number, if they are filled up with zeros.
    zeros: usize,
    suffix: &'a str,
}

impl<'a> Style<'a> {
    fn of(text: &'a str, sheet: &Sheet) -> Style<'a> {
        let rows = &sheet.rows[..sheet.rows.len().min(SAMPLE)];
        let gaps = || rows.iter().flat_map(|row| row.windows(2)).map(|pair| &text[pair[0].end..pair[1].start]);
        let gap = gaps().min_by_key(|gap| gap.len()).unwrap_or(" ");
        let gap = if gap.trim_matches(' ').is_empty() && !gap.is_empty() { " " } else { gap };
        let pitch = |edge: fn(&Span) -> usize| {
            let mut steps = rows.iter().flat_map(|row| row.windows(2)).map(|pair| edge(&pair[1]) - edge(&pair[0]));
            steps.next().filter(|&first| steps.all(|step| step == first) && gaps().any(|other| other != gap))
        };
        let (align, pitch) = match (pitch(|cell| cell.end), pitch(|cell| cell.start)) {
            (Some(pitch), None) => (Align::Right, pitch),
            (Some(pitch), Some(_)) if text[..rows[0][0].start].ends_with(' ') => (Align::Right, pitch),
            (_, Some(pitch)) => (Align::Left, pitch),
            _ => (Align::Loose, gap.len()),
        };
        let words = || rows.iter().flatten().map(|cell| &text[cell.clone()]);
        let filled =
            words().find(|word| word.len() > 1 && word.starts_with('0') && word.bytes().all(|b| b.is_ascii_digit()));
        let suffix = if words().all(|word| word.ends_with(".0")) { ".0" } else { "" };
        Style { text, align, gap: gap.to_owned(), field: pitch - gap.len(), zeros: filled.map_or(0, str::len), suffix }
    }

    fn word(&self, tile: i32) -> String {
        format!("{tile:0zeros$}{}", self.suffix, zeros = self.zeros)
    }

    /// Cells from `span` on. Padding is taken from, or given to, the spaces beside them.
    fn cells(&self, span: Span, old_ends: [usize; 2], tiles: &[i32]) -> Splice {
        let pad = |&tile: &i32| match self.align {
            Align::Right => format!("{:>1$}", self.word(tile), self.field),
            _ => format!("{:<1$}", self.word(tile), self.field),
        };
        let new = tiles.iter().map(pad).collect::<Vec<_>>().join(&self.gap);
        let (before, after) = (&self.text[..span.start], &self.text[span.end..]);
        let spare = old_ends.map(|length| self.field.saturating_sub(length));
        match self.align {
            Align::Right if before.ends_with(&" ".repeat(spare[0])) => (span.start - spare[0]..span.end, new),
            Align::Left if after.starts_with(&" ".repeat(spare[1])) && !after.starts_with('\n') => {
                (span.start..span.end + spare[1], new)
            }
            _ => (span, new.trim().to_owned()),
        }
    }
}

impl NumberGrid {
    pub(crate) fn with_tiles(&self, text: &str, layers: &[Grid<i32>], may_unpack: bool) -> Result<String, String> {
        let misfit = layers.iter().flat_map(Grid::rows).flatten().find(|tile| self.packed && !(0..=9).contains(*tile));
        if let (Some(tile), false) = (misfit, may_unpack) {
            return Err(format!(
                "its tiles are single digits with nothing between them, and {tile} is no single digit"
            ));
        }
        let size = layers.first().map_or(IVec2::ZERO, Grid::size);
        let resized = size != self.tiles().size();
        let (mut splices, mut written) = (Vec::new(), Vec::new());
        for (n, (sheet, tiles)) in self.sheets.iter().zip(layers).enumerate() {
            let mut style = Style::of(text, sheet);
            let tiles = tiles.map(|tile| if n > 0 && tile == EMPTY { 0 } else { tile });
            if self.packed {
                style.gap = if misfit.is_some() { " " } else { "" }.to_owned();
            }
            if resized || misfit.is_some() {
                self.rewrite(&style, sheet, &tiles, &mut splices);
            } else {
                let rows =
                    sheet.rows.iter().zip(sheet.tiles.rows().zip(tiles.rows())).filter(|(_, (old, new))| old != new);
                let cells = rows.flat_map(|(row, (old, new))| row.iter().zip(old.iter().zip(new)));
                let changed = cells.filter(|(_, (old, new))| old != new);
                splices.extend(changed.map(|(cell, (_, &new))| style.cells(cell.clone(), [cell.len(); 2], &[new])));
            }
            written.push(tiles);
        }
        for axis in [0, 1].into_iter().filter(|_| resized) {
            splices.extend(self.stated[axis].iter().map(|at| (at.clone(), size[axis].to_string())));
        }
        let new = splice(text, splices);
        // A very narrow map can come to look like something else, such as a size or packed digits.
        let risky = resized || size.min_element() <= 4;
        let reads_back = |text: &str| {
            NumberGrid::parse(text).is_ok_and(|grid| grid.sheets.iter().map(|sheet| &sheet.tiles).eq(&written))
        };
        if !risky || reads_back(&new) {
            return Ok(new);
        }
        Some(format!("width={} height={}\n{new}", size.x, size.y)).filter(|stated| reads_back(stated)).ok_or_else(
            || format!("{} by {} tiles, written in its style, would not read back the same", size.x, size.y),
        )
    }

    /// Rows are rewritten where they stand, so that comments beside them stay.
    fn rewrite(&self, style: &Style, sheet: &Sheet, tiles: &Grid<i32>, splices: &mut Vec<Splice>) {
        let (text, rows) = (style.text, &sheet.rows);
        let between = match &rows[..] {
            [.., a, b] if !self.folded => {
                let between = without_comments(&text[whole(a).end..b[0].start]);
                let (end, start) = (between.split('\n').next(), between.rsplit('\n').next());
                let blank = if text[whole(a).end..].starts_with("\n\n") { "\n\n" } else { "\n" };
                match (end, start, between.contains('\n')) {
                    (Some(end), Some(start), true) => format!("{}{blank}{start}", end.trim_end()),
                    _ => between,
                }
            }
            _ => format!("{}\n", style.gap.trim_matches(' ')),
        };
        let padding = style.field.saturating_sub(rows[rows.len() - 1][0].len());
        let between =
            between.strip_suffix(&" ".repeat(padding)).filter(|_| style.align == Align::Right).unwrap_or(&between);
        let (kept, mut new_rows) =
            (if self.folded { 1 } else { rows.len().min(tiles.size().y as usize) }, tiles.rows());
        for (n, (row, new)) in rows[..kept].iter().zip(&mut new_rows).enumerate() {
            let last = if n + 1 == kept { &rows[rows.len() - 1] } else { row };
            let end = &last[last.len() - 1];
            splices.push(style.cells(row[0].start..end.end, [row[0].len(), end.len()], new));
        }
        if let Some((_, last)) = splices.last_mut() {
            for new in new_rows {
                *last =
                    format!("{}{between}{}", last.trim_end(), style.cells(0..0, [style.field; 2], new).1.trim_end());
            }
        }
    }
}
