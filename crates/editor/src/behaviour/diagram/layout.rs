//! Where a chart's boxes go. They are set like words on a page, in the order written, in columns of one width. A state
//! that holds others has a line to itself.
//!
//! No transition has any say in this, so adding one never reorders the states. It can only make its own box taller.

use super::figures::{Figures, NAME_HEIGHT, Nesting, WHOLE_CHART, row_galley};
use eframe::egui::{Painter, Pos2, Rangef, Rect, pos2, vec2};

const MIN_BOX_WIDTH: f32 = 132.0;
/// The gaps between boxes, and the margin at the right of a box that holds others. Arrows run in them.
pub(super) const COLUMN_GAP: f32 = 28.0;
pub(super) const LINE_GAP: f32 = 24.0;
pub(super) const ROW_GAP: f32 = 3.0;
const RIGHT_MARGIN: f32 = 30.0;
const LEFT_MARGIN: f32 = 10.0;
const MAX_COLUMNS: f32 = 5.0;
/// The room round the writing in a box.
pub(super) const TEXT_INSET: f32 = 8.0;

/// Where one box is.
#[derive(Clone)]
pub(super) struct Place {
    pub rect: Rect,
    /// Where each of its rows is written.
    pub rows: Vec<Rect>,
    /// The top and the bottom of the line of boxes that it is in.
    pub line: Rangef,
    pub is_last_in_line: bool,
}

/// The place of each of the figures' boxes, in a chart whose top left corner is `corner`.
pub(super) fn lay_out(painter: &Painter, figures: &Figures, corner: Pos2, width: f32) -> Vec<Place> {
    let nowhere = Place { rect: Rect::NOTHING, rows: Vec::new(), line: Rangef::NOTHING, is_last_in_line: true };
    let mut setter = Setter { painter, figures, places: vec![nowhere; figures.boxes.len()] };
    setter.set_box(WHOLE_CHART, corner, width);
    setter.places
}

/// Works out the places, one box after another.
struct Setter<'a> {
    painter: &'a Painter,
    figures: &'a Figures,
    places: Vec<Place>,
}

impl Setter<'_> {
    fn set_box(&mut self, index: usize, corner: Pos2, width: f32) {
        let state_box = &self.figures.boxes[index];
        let mut bottom = corner.y + if index == WHOLE_CHART { LEFT_MARGIN } else { NAME_HEIGHT + ROW_GAP / 2.0 };
        for row in &state_box.rows {
            let size = row_galley(self.painter, row, width - 2.0 * TEXT_INSET).size();
            self.places[index].rows.push(Rect::from_min_size(pos2(corner.x + TEXT_INSET, bottom), size));
            bottom += size.y + ROW_GAP;
        }
        if state_box.nesting == Nesting::Open {
            let inner_width = (width - LEFT_MARGIN - RIGHT_MARGIN).max(MIN_BOX_WIDTH);
            bottom = self.set_lines(&state_box.children, pos2(corner.x + LEFT_MARGIN, bottom + 2.0), inner_width);
        }
        self.places[index].rect = Rect::from_min_size(corner, vec2(width, bottom + 3.0 - corner.y));
    }

    /// Sets some boxes line by line, and returns the bottom of the gap under the last line.
    fn set_lines(&mut self, boxes: &[usize], mut corner: Pos2, width: f32) -> f32 {
        let figures = self.figures;
        let columns = ((width + COLUMN_GAP) / (MIN_BOX_WIDTH + COLUMN_GAP)).floor().clamp(1.0, MAX_COLUMNS);
        let column_step = (width + COLUMN_GAP) / columns;
        let is_narrow = |index: &usize| !figures.boxes[*index].has_line_to_itself();
        let runs = boxes.chunk_by(|first, second| is_narrow(first) && is_narrow(second));
        for line in runs.flat_map(|run| run.chunks(columns as usize)) {
            for (column, index) in line.iter().enumerate() {
                let box_width = if is_narrow(index) { column_step - COLUMN_GAP } else { width };
                self.set_box(*index, corner + vec2(column as f32 * column_step, 0.0), box_width);
            }
            let bottom = line.iter().map(|&index| self.places[index].rect.bottom()).fold(corner.y, f32::max);
            for &index in line {
                self.places[index].line = Rangef::new(corner.y, bottom);
                self.places[index].is_last_in_line = Some(&index) == line.last();
            }
            corner.y = bottom + if is_narrow(&line[0]) { LINE_GAP } else { LINE_GAP / 2.0 };
        }
        corner.y
    }
}
