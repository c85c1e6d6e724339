//! The book's Journal page: the tasks that have begun, with their notes, and under them those that are done.

use super::draw_empty_note;
use crate::ui::canvas::Canvas;
use crate::ui::column::{Column, scrolled};
use crate::ui::palette::{CREAM, FAINT, GOLD, WELL};
use crate::ui::text_style::TextStyle;
use eframe::egui::{Align2, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};
use wickmoor_sim::{JournalEntry, World};

const ENTRY_PADDING: Vec2 = vec2(16.0, 10.0);
const ENTRY_GAP: f32 = 7.0;
const TICK_BOX_SIDE: f32 = 18.0;
/// How far in from an entry's padding its words begin, to leave room for its tick box.
const TEXT_INDENT: f32 = 32.0;

/// Draws the tasks, which scroll if there are many.
pub(super) fn draw_journal_page(canvas: &mut Canvas, area: Rect, world: &World) {
    let entries = world.journal(canvas.tables);
    if entries.is_empty() {
        draw_empty_note(canvas, "You have no tasks yet.", area);
        return;
    }
    let first_done = entries.iter().position(|entry| entry.is_done);
    scrolled(canvas, area, |canvas, column| {
        for (place, entry) in entries.iter().enumerate() {
            if Some(place) == first_done {
                column.paragraph(canvas, "Done", TextStyle::bold(17.0, FAINT), ENTRY_GAP);
            }
            draw_entry(canvas, column, entry);
        }
    });
}

fn draw_entry(canvas: &mut Canvas, column: &mut Column, entry: &JournalEntry) {
    let width = column.width() - 2.0 * ENTRY_PADDING.x - TEXT_INDENT;
    let title_style = TextStyle::bold(20.0, if entry.is_done { FAINT } else { GOLD }).wrapped(width);
    let note_style = TextStyle::plain(18.0, CREAM).wrapped(width);
    let title = entry.title.word(canvas.tables);
    let notes: Vec<String> = entry.notes.iter().map(|note| note.word(canvas.tables)).collect();
    let notes_height: f32 = notes.iter().map(|note| canvas.measure(note, note_style).y).sum();
    let height = canvas.measure(&title, title_style).y + notes_height + 2.0 * ENTRY_PADDING.y;
    let row = column.take_row(height, ENTRY_GAP);
    canvas.fill(row, 10.0, canvas.recess_colour(WELL).gamma_multiply(if entry.is_done { 0.5 } else { 1.0 }));

    let inside = row.shrink2(ENTRY_PADDING);
    let line_height = canvas.measure("X", title_style).y;
    draw_tick_box(canvas, inside.left_top() + vec2(TICK_BOX_SIDE, line_height) / 2.0, entry.is_done);
    let left = inside.left() + TEXT_INDENT;
    let mut y = canvas.text(&title, pos2(left, inside.top()), Align2::LEFT_TOP, title_style).bottom();
    for note in &notes {
        y = canvas.text(note, pos2(left, y), Align2::LEFT_TOP, note_style).bottom();
    }
}

fn draw_tick_box(canvas: &Canvas, centre: Pos2, is_ticked: bool) {
    canvas.outline(Rect::from_center_size(centre, Vec2::splat(TICK_BOX_SIDE)), 4.0, 2.0, canvas.colour_on_plate(FAINT));
    if is_ticked {
        let points = [vec2(-5.0, -1.0), vec2(-1.0, 4.0), vec2(9.0, -9.0)].map(|offset| centre + offset);
        canvas.shape(Shape::line(points.into(), Stroke::new(3.0, canvas.colour_on_plate(GOLD))));
    }
}
