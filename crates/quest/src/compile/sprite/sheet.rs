//! The lines that cut a picture of pixels: `sheet`, `cell` and `frames`.

use crate::compile::compiler::Compiler;
use crate::diagnostic::Code;
use crate::line::{Argument, Line};
use crate::span::Span;
use crate::tables::{Direction, Frames, Lane, Lanes, PoseName, SheetCell, SpriteSheet};
use crate::words::kinds::Plain;
use crate::words::sprite;
use glam::{UVec2, uvec2};
use std::collections::BTreeSet;

/// The side of a `cell`, in pixels, if nothing in the quest gives a tile's size.
const USUAL_CELL_SIDE: u32 = 16;
const DIRECTION_NAMES: [&str; 8] = ["down", "up", "left", "right", "down-left", "down-right", "up-left", "up-right"];

impl Compiler<'_> {
    /// `own_line` is the declaration without what it inherits.
    pub(super) fn sheet(&mut self, declaration: &Line, own_line: &Line, asked_poses: &[String]) -> SpriteSheet {
        let line = declaration.find_or_default::<sprite::Sheet>();
        let has_corner = line.x().is_some() || line.y().is_some();
        let mut sheet = SpriteSheet {
            frame_width: line.width(),
            frame_height: line.height(),
            margin: line.margin(),
            gap: line.gap(),
            corner: has_corner.then(|| uvec2(line.x().unwrap_or(0), line.y().unwrap_or(0))),
            cell: declaration.find().map(cell),
            order: line.order(),
            directions: Vec::new(),
            transparent: line.transparent(),
            runs: Vec::new(),
        };
        if line.rows().is_given() && line.columns().is_given() {
            let message = "the directions are in the rows or in the columns; remove `rows=` or `columns=`";
            self.faults.error(line.columns().span(), Code::WRONG_VALUE, message);
        }
        for (order, argument) in [(Lanes::Rows, line.rows()), (Lanes::Columns, line.columns())] {
            if argument.is_given() {
                sheet.order = order;
                sheet.directions = self.directions(argument);
            }
        }
        if sheet.cell.is_some() {
            let cell_size = line.width().or(line.height()).map_or_else(|| self.tile_size_in_pixels(), UVec2::splat);
            sheet.frame_width.get_or_insert(cell_size.x);
            sheet.frame_height.get_or_insert(cell_size.y);
        }
        let own_spans: BTreeSet<Span> = own_line.lines.iter().map(|inner| inner.span).collect();
        for frames in declaration.each::<sprite::Frames>() {
            let run = self.frames(frames, &sheet, asked_poses);
            sheet.runs.push(Frames { is_inherited: !own_spans.contains(&frames.span), ..run });
        }
        sheet
    }

    fn tile_size_in_pixels(&self) -> UVec2 {
        let stated = self.tables.style.pixels_per_tile.map(UVec2::splat);
        let of_maps = self.tables.map_cell_size_in_pixels().map(|size| size.as_uvec2());
        stated.or(of_maps).unwrap_or(UVec2::splat(USUAL_CELL_SIDE))
    }

    fn directions(&mut self, argument: Argument<Plain>) -> Vec<Direction> {
        let mut directions = Vec::new();
        for word in argument.text_or_empty().split([' ', ',']).filter(|word| !word.is_empty()) {
            let Some(direction) = Direction::named(word) else {
                let fault = self.faults.no_such(argument.span(), "direction", word, DIRECTION_NAMES);
                self.faults.add_error(fault);
                break;
            };
            if directions.contains(&direction) {
                self.faults.error(argument.span(), Code::DUPLICATE, "a direction is named twice here");
                break;
            }
            directions.push(direction);
        }
        directions
    }

    fn frames(&mut self, line: sprite::Frames, sheet: &SpriteSheet, asked_poses: &[String]) -> Frames {
        let row = line.row().map(|row| Lane { kind: Lanes::Rows, index: from_zero(row) });
        let column = line.column().map(|column| Lane { kind: Lanes::Columns, index: from_zero(column) });
        let lane = row.or(column);
        let listed: Vec<usize> = line.numbers().all().filter_map(Argument::whole).map(from_zero).collect();
        let crosses_directions = !sheet.directions.is_empty() && lane.is_some_and(|lane| lane.kind != sheet.order);
        if row.is_some() && column.is_some() {
            let message = "frames are counted along a row or down a column; remove `row=` or `column=`";
            self.faults.error(line.column_span(), Code::WRONG_VALUE, message);
        } else if crosses_directions {
            let message = "the `sheet` has its directions the other way, so frames are counted that way; \
                write their numbers, as in `frames \"attack\" 5`";
            self.faults.error(line.span, Code::WRONG_VALUE, message);
        }
        Frames {
            pose: PoseName::parse(line.pose().text_or_empty(), asked_poses),
            listed,
            to: line.to().map(from_zero),
            lane,
            seconds_each: line.each(),
            passes: line.times(),
            is_inherited: false,
        }
    }
}

fn cell(line: sprite::Cell) -> SheetCell {
    SheetCell {
        position: uvec2(line.column(), line.row()).saturating_sub(UVec2::ONE),
        span: uvec2(line.wide(), line.high()),
    }
}

/// A number that a quest counts from 1, counted from 0.
fn from_zero(number: u32) -> usize {
    number.saturating_sub(1) as usize
}
