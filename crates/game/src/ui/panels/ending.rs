//! The panels for a game that is lost, and for one that is won.

use crate::ui::badges::{draw_assist_mark, draw_earned_medal};
use crate::ui::book::draw_figure_rows;
use crate::ui::canvas::Canvas;
use crate::ui::column::Column;
use crate::ui::palette::{CREAM, DANGER, FAINT, GOLD, WELL};
use crate::ui::pictures::PictureBox;
use crate::ui::text_style::TextStyle;
use eframe::egui::{Align2, vec2};
use wickmoor_quest::tables::Trial;
use wickmoor_sim::{Fault, Message, TrialRecord, World};
use wickmoor_translation::Phrase;

/// The room between the last words and the table of medals.
const GAP_ABOVE_MEDALS: f32 = 16.0;
const MEDAL_GAP: f32 = 6.0;
/// More medals than this stand two abreast, in a column that is wide enough.
const MAX_SINGLE_MEDALS: usize = 5;
const MIN_WIDTH_FOR_PAIRS: f32 = 700.0;

/// Draws the content of the game-over panel.
pub(super) fn draw_defeat(canvas: &mut Canvas, column: &mut Column, last_words: Option<&Message>) {
    column.paragraph(canvas, canvas.phrase(Phrase::GameOver), TextStyle::bold(34.0, DANGER), 12.0);
    if let Some(last_words) = last_words {
        let text = canvas.translator.message(last_words);
        column.paragraph(canvas, &text, TextStyle::plain(20.0, CREAM), 0.0);
    }
}

/// Draws the content of the panel of a scene that has run away.
pub(super) fn draw_stopped(canvas: &mut Canvas, column: &mut Column, fault: &Fault) {
    column.paragraph(canvas, canvas.phrase(Phrase::SceneStopped), TextStyle::bold(34.0, DANGER), 12.0);
    column.paragraph(
        canvas,
        &canvas.translator.sentence(Phrase::QuestFault.with("cause", fault)),
        TextStyle::plain(20.0, CREAM),
        0.0,
    );
}

/// Draws the content of the ending's panel: its words, a table of any trials' medals, and the quest's own figures.
pub(super) fn draw_ending(canvas: &mut Canvas, column: &mut Column, title: &Message, text: &Message, world: &World) {
    let tables = canvas.tables;
    let trials: Vec<_> = tables.trials().collect();
    let gap = if trials.is_empty() { 0.0 } else { GAP_ABOVE_MEDALS };
    column.paragraph(canvas, &canvas.translator.message(title), TextStyle::bold(34.0, GOLD), 14.0);
    column.paragraph(canvas, &canvas.translator.message(text), TextStyle::plain(20.0, CREAM), gap);
    let abreast = if trials.len() > MAX_SINGLE_MEDALS && column.width() >= MIN_WIDTH_FOR_PAIRS { 2 } else { 1 };
    let pitch = (column.width() + MEDAL_GAP) / abreast as f32;
    for line in trials.chunks(abreast) {
        let top = column.y;
        for (place, (scene, trial)) in line.iter().enumerate() {
            let left = column.left + place as f32 * pitch;
            let mut cell = Column { left, right: left + pitch - MEDAL_GAP, y: top };
            draw_medal_row(canvas, &mut cell, trial, world.progress().trials.get(&scene.name));
            column.y = column.y.max(cell.y);
        }
    }
    for page in &tables.ending_pages {
        column.y += MEDAL_GAP;
        column.paragraph(canvas, canvas.translator.text(page.title), TextStyle::bold(17.0, FAINT), MEDAL_GAP);
        draw_figure_rows(canvas, column, &world.figure_rows(tables, page));
    }
}

/// Draws one row of the table of medals. A trial that was never found has no record.
fn draw_medal_row(canvas: &mut Canvas, column: &mut Column, trial: &Trial, record: Option<&TrialRecord>) {
    let title = canvas.translator.text(trial.title);
    let medal = record.and_then(|record| record.medal);
    let result = match record.and_then(|record| record.best) {
        Some(best) => {
            canvas.translator.labelled(canvas.translator.text(trial.score_label), &canvas.translator.number(best))
        }
        None if medal.is_some() => canvas.phrase(Phrase::Skipped).to_owned(),
        None => canvas.phrase(Phrase::NotPlayed).to_owned(),
    };
    let half_width = column.width() / 2.0;
    let title_style = TextStyle::bold(19.0, CREAM).wrapped(half_width - 70.0);
    let result_style = TextStyle::plain(17.0, FAINT).wrapped(half_width - 20.0);
    let text_height = canvas.measure(title, title_style).y.max(canvas.measure(&result, result_style).y);
    let row = column.take_row(text_height + 20.0, MEDAL_GAP);

    canvas.fill(row, 10.0, canvas.recess_colour(WELL.gamma_multiply(0.6)));
    let medal_place = PictureBox::new(row.left_center() + vec2(30.0, 0.0), 40.0);
    draw_earned_medal(canvas, medal, medal_place);
    if record.is_some_and(|record| record.assisted) {
        draw_assist_mark(canvas, medal_place);
    }
    canvas.text(title, row.left_center() + vec2(62.0, 0.0), Align2::LEFT_CENTER, title_style);
    canvas.text(&result, row.right_center() - vec2(18.0, 0.0), Align2::RIGHT_CENTER, result_style);
}
