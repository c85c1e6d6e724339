//! The panels that the world opens: dialogues, a trial's introduction and results, defeat, and the ending.
//!
//! The rules own a panel's state, its cursor included, so nothing here does more than draw it.

mod dialogue;
mod ending;
mod pictured_dialogue;
mod question;
mod trial;

use super::badges::{draw_key_cap, key_cap_size};
use super::book::draw_book;
use super::button::Button;
use super::canvas::Canvas;
use super::column::{Column, ColumnPlate};
use super::credits::draw_rolling_credits;
use super::geometry::rect;
use super::palette::{CREAM, SURROUND};
use super::text_style::TextStyle;
use crate::input::Action;
use dialogue::DialogueBox;
use eframe::egui::{Align2, Rect, Vec2, vec2};
use ending::{draw_defeat, draw_ending, draw_stopped};
use pictured_dialogue::draw_pictured_dialogue;
use question::draw_question;
use trial::{draw_trial_intro, draw_trial_results};
use wickmoor_sim::{Panel, PanelChoice, PanelKind, World};
use wickmoor_translation::Phrase;

/// An end screen waits this long before it appears, so that the player sees what ended the run.
const END_DELAY_TICKS: f32 = 24.0;
const END_FADE_TICKS: f32 = 12.0;
const INTRO_WIDTH: f32 = 860.0;
const END_WIDTH: f32 = 820.0;
const ENDING_WIDTH: f32 = 1060.0;
const DEFEAT_WIDTH: f32 = 580.0;
/// The room between a panel's content and its row of buttons.
const FOOTER_GAP: f32 = 18.0;
const BUTTON_SIZE: Vec2 = vec2(250.0, 48.0);
const BUTTON_GAP: f32 = 16.0;
/// The room between the buttons and the bottom of the panel.
const BUTTON_MARGIN: f32 = 22.0;
const BUTTON_TEXT_SIZE: f32 = 21.0;

/// Draws the panel that the world has open.
pub(super) fn draw_panel(canvas: &mut Canvas, panel: &Panel, world: &World) {
    let end_age_ticks = panel.age_ticks as f32 - END_DELAY_TICKS;
    let end_opacity = end_age_ticks / END_FADE_TICKS;
    match &panel.kind {
        PanelKind::Talk { speaker, portrait, text } => {
            draw_dialogue(canvas, &DialogueBox::new(canvas.translator, panel, speaker, *portrait, text));
        }
        PanelKind::Book(page) => draw_book(canvas, *page, world),
        PanelKind::Ask(question) => draw_question(canvas, panel, question),
        PanelKind::Intro(trial) => {
            let best_medal = world.progress().medal(&canvas.tables[world.stage().scene].name);
            draw_centred_panel(canvas, panel, INTRO_WIDTH, 1.0, |canvas, column| {
                draw_trial_intro(canvas, column, trial, best_medal);
            });
        }
        PanelKind::TrialEnd(results) => draw_centred_panel(canvas, panel, END_WIDTH, end_opacity, |canvas, column| {
            draw_trial_results(canvas, column, results, end_age_ticks);
        }),
        PanelKind::Defeat { last_words } => {
            draw_centred_panel(canvas, panel, DEFEAT_WIDTH, end_opacity, |canvas, column| {
                draw_defeat(canvas, column, last_words.as_ref());
            });
        }
        PanelKind::Stopped(fault) => draw_centred_panel(canvas, panel, END_WIDTH, end_opacity, |canvas, column| {
            draw_stopped(canvas, column, fault);
        }),
        PanelKind::Credits { progress } => draw_rolling_credits(canvas, world, *progress),
        PanelKind::Ending { title, text } => {
            draw_centred_panel(canvas, panel, ENDING_WIDTH, end_opacity, |canvas, column| {
                draw_ending(canvas, column, title, text, world);
            });
        }
    }
}

/// Draws a line of dialogue in the quest's own box, or else in the game's.
fn draw_dialogue(canvas: &mut Canvas, line: &DialogueBox) {
    if let Some(style) = canvas.tables.style.dialogue_box
        && let Some(skin) = canvas.skin_of(style.background)
    {
        draw_pictured_dialogue(canvas, line, style, skin);
    } else {
        line.draw(canvas);
    }
}

/// Dims the world, and draws `content` in the middle of the page above the panel's buttons.
fn draw_centred_panel(
    canvas: &mut Canvas,
    panel: &Panel,
    width: f32,
    opacity: f32,
    content: impl Fn(&mut Canvas, &mut Column),
) {
    canvas.with_opacity(opacity, |canvas| {
        canvas.fill(canvas.page, 0.0, SURROUND.gamma_multiply(0.4));
        let footer_height = canvas.target_side(BUTTON_SIZE.y) + FOOTER_GAP;
        let plate = ColumnPlate { footer_height, ..ColumnPlate::new(width, Align2::CENTER_CENTER) };
        let plate_rect = plate.draw(canvas, content);
        draw_buttons(canvas, panel, plate_rect);
    });
}

/// Draws the panel's choices side by side, along the bottom of its plate.
fn draw_buttons(canvas: &mut Canvas, panel: &Panel, plate: Rect) {
    let height = canvas.target_side(BUTTON_SIZE.y);
    let top = plate.bottom() - (BUTTON_MARGIN + height);
    let room_for_each = (plate.width() - 2.0 * BUTTON_MARGIN + BUTTON_GAP) / panel.choices.len() as f32;
    let width = BUTTON_SIZE.x.min(room_for_each - BUTTON_GAP);
    for (index, choice) in panel.choices.iter().enumerate() {
        let buttons_from_middle = index as f32 - panel.choices.len() as f32 / 2.0;
        let left = plate.center().x + buttons_from_middle * (width + BUTTON_GAP) + BUTTON_GAP / 2.0;
        let area = rect(left, top, width, height);
        let label = label_of(canvas, choice);
        let has_cursor = index == panel.cursor;
        Button { index, label: &label, text_size: BUTTON_TEXT_SIZE, has_cursor, ..Button::default() }
            .draw(canvas, area);
        if matches!(choice, PanelChoice::Retry | PanelChoice::TryAgain) && !canvas.is_touch() {
            draw_retry_key(canvas, &label, area);
        }
    }
}

fn label_of(canvas: &Canvas, choice: &PanelChoice) -> String {
    let phrase = match choice {
        PanelChoice::Answer(answer) => return canvas.translator.message(&answer.text),
        PanelChoice::Start => Phrase::Start,
        PanelChoice::Leave => Phrase::Leave,
        PanelChoice::Retry => Phrase::Retry,
        PanelChoice::TryAgain => Phrase::TryAgain,
        PanelChoice::KeepPlaying => Phrase::KeepPlaying,
        PanelChoice::MainMenu => Phrase::MainMenu,
    };
    canvas.translator.sentence(phrase)
}

/// Draws the key that retries at the right of its button, if the label leaves room for it.
fn draw_retry_key(canvas: &mut Canvas, label: &str, button: Rect) {
    let key = canvas.key_cap(Action::Retry);
    let label_width = canvas.measure(label, TextStyle::bold(BUTTON_TEXT_SIZE, CREAM)).x;
    let room_beside_label = (button.width() - label_width) / 2.0;
    if key_cap_size(canvas, key).x + 14.0 < room_beside_label {
        draw_key_cap(canvas, key, button.right_center() - vec2(10.0, 0.0), Align2::RIGHT_CENTER);
    }
}
