//! The panel of an `ask`: the question, the answer so far, and the letters to pick from.

use crate::ui::button::Button;
use crate::ui::canvas::Canvas;
use crate::ui::column::{Column, ColumnPlate};
use crate::ui::geometry::rect;
use crate::ui::palette::{CREAM, FAINT, GOLD, SURROUND, WELL};
use crate::ui::text_style::TextStyle;
use eframe::egui::output::IMEOutput;
use eframe::egui::{Align2, IMEPurpose, Rect, Vec2};
use std::ops::Range;
use wickmoor_sim::{BoardKey, LetterBoard, Panel, Question, escape_prompts};
use wickmoor_translation::Phrase;

const WIDTH: f32 = 720.0;
/// The width on a touch screen, whose keys are larger.
const TOUCH_WIDTH: f32 = 1100.0;
const FIELD_CORNER_RADIUS: f32 = 10.0;
const CARET_WIDTH: f32 = 2.0;
/// The caret is shown for this many ticks, and hidden for as many.
const CARET_BLINK_TICKS: u64 = 32;
/// The opacity of the words that stand in the field until a letter is given.
const PLACEHOLDER_OPACITY: f32 = 0.45;
/// A page that is lower than this, as it is when text is large, gets the tight sizes.
const LOW_PAGE_HEIGHT: f32 = 520.0;

/// The sizes of the panel's parts.
struct Sizes {
    padding: f32,
    question_text: f32,
    field_height: f32,
    answer_text: f32,
    key_height: f32,
    key_text: f32,
    key_gap: f32,
    gap: f32,
}

const ROOMY: Sizes = Sizes {
    padding: 24.0,
    question_text: 24.0,
    field_height: 56.0,
    answer_text: 30.0,
    key_height: 42.0,
    key_text: 21.0,
    key_gap: 6.0,
    gap: 16.0,
};
const TIGHT: Sizes = Sizes {
    padding: 14.0,
    question_text: 19.0,
    field_height: 36.0,
    answer_text: 22.0,
    key_height: 29.0,
    key_text: 17.0,
    key_gap: 4.0,
    gap: 8.0,
};

/// Dims the world, and draws the question in the middle of the page. It has the quest's own dialogue box, if any.
pub(super) fn draw_question(canvas: &mut Canvas, panel: &Panel, question: &Question) {
    canvas.fill(canvas.page, 0.0, SURROUND.gamma_multiply(0.4));
    let sizes = if canvas.page.height() < LOW_PAGE_HEIGHT || canvas.is_touch() { &TIGHT } else { &ROOMY };
    let plate = ColumnPlate {
        padding: sizes.padding,
        page_margin: Vec2::splat(sizes.gap),
        avoids_corner: false,
        ..ColumnPlate::new(if canvas.is_touch() { TOUCH_WIDTH } else { WIDTH }, Align2::CENTER_CENTER)
    };
    let draw = |canvas: &mut Canvas| {
        plate.draw(canvas, |canvas, column| {
            let style = TextStyle::plain(sizes.question_text, CREAM);
            column.paragraph(canvas, &heading(canvas, question), style, sizes.gap);
            draw_field(canvas, column, question, panel.age_ticks, sizes);
            draw_board(canvas, column, question.board, panel.cursor, sizes);
        });
    };
    match canvas.tables.style.dialogue_box.and_then(|style| canvas.skin_of(style.background)) {
        Some(skin) => canvas.with_skin(skin, draw),
        None => draw(canvas),
    }
}

fn heading(canvas: &Canvas, question: &Question) -> String {
    let speaker = canvas.translator.message(question.speaker);
    let text = canvas.translator.message(question.text);
    if speaker.is_empty() { text } else { canvas.translator.labelled(&speaker, &text) }
}

/// Draws the answer so far or else, faintly, what an empty answer would keep.
fn draw_field(canvas: &mut Canvas, column: &mut Column, question: &Question, age_ticks: u64, sizes: &Sizes) {
    let field = column.take_row(sizes.field_height, sizes.gap);
    canvas.fill(field, FIELD_CORNER_RADIUS, canvas.recess_colour(WELL));
    // A phone's own keyboard would cover the question.
    if !canvas.is_touch() {
        allow_input_method(canvas, field);
    }
    let count = format!("{}/{}", question.typed.chars().count(), question.most);
    let count_position = field.right_center() - Vec2::X * sizes.gap;
    let count_rect = canvas.text(&count, count_position, Align2::RIGHT_CENTER, TextStyle::plain(sizes.key_text, FAINT));

    let is_empty = question.typed.is_empty();
    let words = escape_prompts(if is_empty {
        canvas.translator.stored_text(question.variable, question.placeholder)
    } else {
        question.typed
    });
    let colour = if is_empty { canvas.colour_on_plate(FAINT).gamma_multiply(PLACEHOLDER_OPACITY) } else { GOLD };
    let left = field.left() + sizes.gap + CARET_WIDTH;
    let room = count_rect.left() - sizes.gap - left;
    let full_width = canvas.measure(&words, TextStyle::bold(sizes.answer_text, colour)).x;
    let style = TextStyle::bold(sizes.answer_text * (room / full_width.max(room)), colour);
    let drawn = canvas.text(&words, field.left_center() + Vec2::X * (left - field.left()), Align2::LEFT_CENTER, style);
    if (age_ticks / CARET_BLINK_TICKS).is_multiple_of(2) {
        let x = if is_empty { left - 2.0 * CARET_WIDTH } else { drawn.right() + CARET_WIDTH };
        let caret = rect(x, field.center().y - sizes.answer_text / 2.0, CARET_WIDTH, sizes.answer_text);
        canvas.fill(caret, 0.0, canvas.colour_on_plate(GOLD));
    }
}

/// Lets the system compose letters, as it does for accents and for Japanese, and tells it where they go.
fn allow_input_method(canvas: &Canvas, field: Rect) {
    let Some(rect) = canvas.visible_part_in_window(field) else { return };
    let ime = IMEOutput { purpose: IMEPurpose::Normal, rect, cursor_rect: rect, should_interrupt_composition: false };
    canvas.ui.ctx().output_mut(|output| output.ime = Some(ime));
}

/// The keys of each row. A finger needs no cursor, so for one the letters are set as many abreast as it can hit.
fn rows_of(canvas: &Canvas, board: LetterBoard, width: f32, sizes: &Sizes) -> Vec<Range<usize>> {
    let mut rows = board.rows();
    if canvas.is_touch()
        && let Some(other_keys) = rows.pop()
    {
        let abreast = ((width / (canvas.target_side(0.0) + sizes.key_gap)) as usize).max(1);
        let starts = (0..other_keys.start).step_by(abreast);
        rows = starts.map(|start| start..other_keys.start.min(start + abreast)).chain([other_keys.clone()]).collect();
    }
    rows
}

fn draw_board(canvas: &mut Canvas, column: &mut Column, board: LetterBoard, cursor: usize, sizes: &Sizes) {
    for keys in rows_of(canvas, board, column.width() + sizes.key_gap, sizes) {
        let row = column.take_row(canvas.target_side(sizes.key_height), sizes.key_gap);
        let pitch = (row.width() + sizes.key_gap) / keys.len() as f32;
        for (place, index) in keys.enumerate() {
            let Some(key) = board.key(index) else { continue };
            let area = rect(row.left() + place as f32 * pitch, row.top(), pitch - sizes.key_gap, row.height());
            let label = &label_of(canvas, key);
            let has_cursor = index == cursor;
            Button { index, label, text_size: sizes.key_text, has_cursor, ..Button::default() }.draw(canvas, area);
        }
    }
    column.y -= sizes.key_gap;
}

fn label_of(canvas: &Canvas, key: BoardKey) -> String {
    match key {
        BoardKey::Letter(letter) => letter.to_string(),
        BoardKey::Space => canvas.phrase(Phrase::TypeSpace).to_owned(),
        BoardKey::Erase => canvas.phrase(Phrase::Erase).to_owned(),
        BoardKey::Done => canvas.phrase(Phrase::DoneTyping).to_owned(),
    }
}
