//! The book's Journal page: the tasks that have begun, with their notes, and under them those that are done.

use super::draw_empty_note;
use crate::ui::canvas::Canvas;
use crate::ui::column::{Column, scrolled};
use crate::ui::palette::{CREAM, FAINT, GOLD, WELL};
use crate::ui::text_style::TextStyle;
use eframe::egui::{Align2, Color32, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};
use wickmoor_sim::{JournalEntry, World};
use wickmoor_translation::Phrase;

const ENTRY_PADDING: Vec2 = vec2(16.0, 10.0);
const ENTRY_GAP: f32 = 7.0;
const ENTRY_RADIUS: f32 = 10.0;
const TITLE_SIZE: f32 = 20.0;
const NOTE_STYLE: TextStyle = TextStyle::plain(18.0, CREAM);
const HEADING_STYLE: TextStyle = TextStyle::bold(17.0, FAINT);
/// How strong the row of a task that is done is, beside that of one that is not.
const DONE_ROW_OPACITY: f32 = 0.5;
/// The same for its title on a picture, where all text has one colour.
const DONE_TITLE_OPACITY: f32 = 0.65;
const TICK_BOX_SIDE: f32 = 18.0;
const TICK_BOX_RADIUS: f32 = 4.0;
const TICK_BOX_LINE_WIDTH: f32 = 2.0;
/// The line of a tick, from the centre of its box.
const TICK_POINTS: [Vec2; 3] = [vec2(-5.0, -1.0), vec2(-1.0, 4.0), vec2(9.0, -9.0)];
const TICK_LINE_WIDTH: f32 = 3.0;
/// How far in from an entry's padding its words begin, to leave room for its tick box.
const TEXT_INDENT: f32 = 32.0;

/// Draws the tasks, which scroll if there are many.
pub(super) fn draw_journal_page(canvas: &mut Canvas, area: Rect, world: &World) {
    let entries = world.journal(canvas.tables);
    if entries.is_empty() {
        draw_empty_note(canvas, canvas.phrase(Phrase::NoTasks), area);
        return;
    }
    let first_done = entries.iter().position(|entry| entry.is_done);
    scrolled(canvas, area, |canvas, column| {
        for (place, entry) in entries.iter().enumerate() {
            if Some(place) == first_done {
                column.paragraph(canvas, canvas.phrase(Phrase::TasksDone), HEADING_STYLE, ENTRY_GAP);
            }
            draw_entry(canvas, column, entry);
        }
    });
}

fn draw_entry(canvas: &mut Canvas, column: &mut Column, entry: &JournalEntry) {
    let width = column.width() - 2.0 * ENTRY_PADDING.x - TEXT_INDENT;
    let title_style = TextStyle::bold(TITLE_SIZE, title_colour(canvas, entry)).wrapped(width);
    let note_style = NOTE_STYLE.wrapped(width);
    let title = canvas.translator.message(&entry.title);
    let notes: Vec<String> = entry.notes.iter().map(|note| canvas.translator.message(note)).collect();
    let notes_height: f32 = notes.iter().map(|note| canvas.measure(note, note_style).y).sum();
    let height = canvas.measure(&title, title_style).y + notes_height + 2.0 * ENTRY_PADDING.y;
    let row = column.take_row(height, ENTRY_GAP);
    let opacity = if entry.is_done { DONE_ROW_OPACITY } else { 1.0 };
    canvas.fill(row, ENTRY_RADIUS, canvas.recess_colour(WELL).gamma_multiply(opacity));

    let inside = row.shrink2(ENTRY_PADDING);
    let line_height = canvas.measure("X", title_style).y;
    draw_tick_box(canvas, inside.left_top() + vec2(TICK_BOX_SIDE, line_height) / 2.0, entry.is_done);
    let left = inside.left() + TEXT_INDENT;
    let mut y = canvas.text(&title, pos2(left, inside.top()), Align2::LEFT_TOP, title_style).bottom();
    for note in &notes {
        y = canvas.text(note, pos2(left, y), Align2::LEFT_TOP, note_style).bottom();
    }
}

fn title_colour(canvas: &Canvas, entry: &JournalEntry) -> Color32 {
    if !entry.is_done {
        return GOLD;
    }
    canvas.skin.map_or(FAINT, |skin| skin.text_colour.gamma_multiply(DONE_TITLE_OPACITY))
}

fn draw_tick_box(canvas: &Canvas, centre: Pos2, is_ticked: bool) {
    let tick_box = Rect::from_center_size(centre, Vec2::splat(TICK_BOX_SIDE));
    canvas.outline(tick_box, TICK_BOX_RADIUS, TICK_BOX_LINE_WIDTH, canvas.colour_on_plate(FAINT));
    if is_ticked {
        let points = TICK_POINTS.map(|offset| centre + offset);
        canvas.shape(Shape::line(points.into(), Stroke::new(TICK_LINE_WIDTH, canvas.colour_on_plate(GOLD))));
    }
}
