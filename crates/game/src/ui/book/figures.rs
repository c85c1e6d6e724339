//! Rows of figures, for a quest's own page of the book and for an ending.

use crate::ui::canvas::Canvas;
use crate::ui::column::{Column, scrolled};
use crate::ui::palette::{CREAM, FAINT, GOLD, WELL};
use crate::ui::pictures::PictureBox;
use crate::ui::text_style::TextStyle;
use eframe::egui::{Align2, Color32, Rect, Vec2, pos2, vec2};
use wickmoor_sim::FigureRow;

const PADDING: Vec2 = vec2(14.0, 7.0);
const GAP: f32 = 6.0;
const RADIUS: f32 = 10.0;
const ICON_SIDE: f32 = 34.0;
/// The share of a cell's width that its figure may take.
const FIGURE_SHARE: f32 = 0.42;
/// The figures stand two abreast in a column that is at least this wide.
const MIN_WIDTH_FOR_PAIRS: f32 = 700.0;
const LABEL_STYLE: TextStyle = TextStyle::bold(18.0, CREAM);
const NOTE_STYLE: TextStyle = TextStyle::plain(14.0, FAINT);
const FIGURE_STYLE: TextStyle = TextStyle::bold(21.0, GOLD);

/// One figure in words, each wrapped to fit its cell.
struct Cell<'a> {
    row: &'a FigureRow,
    label: (String, TextStyle),
    note: (String, TextStyle),
    figure: (String, TextStyle),
}

/// Draws a page of figures, which scrolls if there are many.
pub(super) fn draw_figures_page(canvas: &mut Canvas, area: Rect, rows: &[FigureRow]) {
    scrolled(canvas, area, |canvas, column| draw_figure_rows(canvas, column, rows));
}

/// Draws figures down a column, two abreast if there is room.
pub(in crate::ui) fn draw_figure_rows(canvas: &mut Canvas, column: &mut Column, rows: &[FigureRow]) {
    let abreast = if column.width() >= MIN_WIDTH_FOR_PAIRS { 2 } else { 1 };
    let pitch = (column.width() + GAP) / abreast as f32;
    for line in rows.chunks(abreast) {
        let cells: Vec<Cell> = line.iter().map(|row| Cell::new(canvas, row, pitch - GAP)).collect();
        let height = cells.iter().map(|cell| cell.height(canvas)).fold(0.0, f32::max);
        let strip = column.take_row(height, GAP);
        for (place, cell) in cells.iter().enumerate() {
            let left = strip.left() + place as f32 * pitch;
            cell.draw(canvas, strip.with_min_x(left).with_max_x(left + pitch - GAP));
        }
    }
}

impl<'a> Cell<'a> {
    fn new(canvas: &Canvas, row: &'a FigureRow, width: f32) -> Cell<'a> {
        let figure = (canvas.translator.message(&row.text), FIGURE_STYLE.wrapped(width * FIGURE_SHARE));
        let figure_width = canvas.measure(&figure.0, figure.1).x;
        let words_width = width - 2.0 * PADDING.x - indent_of(row) - figure_width - GAP;
        Cell {
            row,
            label: (canvas.translator.message(&row.label), LABEL_STYLE.wrapped(words_width)),
            note: (canvas.translator.message(&row.note), NOTE_STYLE.wrapped(words_width)),
            figure,
        }
    }

    fn words_height(&self, canvas: &Canvas) -> f32 {
        let lines = [&self.label, &self.note].into_iter().filter(|(text, _)| !text.is_empty());
        lines.map(|(text, style)| canvas.measure(text, *style).y).sum()
    }

    fn height(&self, canvas: &Canvas) -> f32 {
        let figure_height = canvas.measure(&self.figure.0, self.figure.1).y;
        self.words_height(canvas).max(figure_height).max(ICON_SIDE) + 2.0 * PADDING.y
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        canvas.fill(area, RADIUS, canvas.recess_colour(WELL));
        let inside = area.shrink2(PADDING);
        if let Some(icon) = self.row.icon {
            let centre = inside.left_center() + vec2(ICON_SIDE / 2.0, 0.0);
            canvas.picture(icon, PictureBox::new(centre, ICON_SIDE), Color32::WHITE);
        }
        let left = inside.left() + indent_of(self.row);
        let mut top = inside.center().y - self.words_height(canvas) / 2.0;
        for (text, style) in [&self.label, &self.note].into_iter().filter(|(text, _)| !text.is_empty()) {
            top = canvas.text(text, pos2(left, top), Align2::LEFT_TOP, *style).bottom();
        }
        canvas.text(&self.figure.0, inside.right_center(), Align2::RIGHT_CENTER, self.figure.1);
    }
}

/// The room that a row leaves for its icon.
fn indent_of(row: &FigureRow) -> f32 {
    if row.icon.is_some() { ICON_SIDE + 2.0 * GAP } else { 0.0 }
}
