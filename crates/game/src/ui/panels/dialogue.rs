//! The dialogue box: a portrait, what is said, and the answers to it.

use crate::ui::badges::{draw_key_cap, draw_portrait, key_cap_size};
use crate::ui::button::Button;
use crate::ui::canvas::Canvas;
use crate::ui::column::{Column, ColumnPlate};
use crate::ui::geometry::rect;
use crate::ui::palette::{CREAM, GOLD, INK};
use crate::ui::text_style::TextStyle;
use eframe::egui::{Align2, Rect, Role, pos2, vec2};
use wickmoor_quest::tables::SpriteId;
use wickmoor_sim::{Message, Panel, PanelChoice};
use wickmoor_translation::Translator;

const WIDTH: f32 = 900.0;
const WIDTH_WITH_PORTRAIT: f32 = 1020.0;
/// In a box no wider than this the portrait is smaller, and the answers go under the speech and not beside it.
const NARROW_WIDTH: f32 = 800.0;
const PORTRAIT_SIDE: f32 = 132.0;
const ANSWERS_WIDTH: f32 = 286.0;
const ANSWERS_WIDTH_WITH_DETAILS: f32 = 440.0;
const ANSWER_TEXT_SIZE: f32 = 18.0;
const ANSWER_GAP: f32 = 6.0;
/// The room between the speech and answers that are under it.
const GAP_UNDER_SPEECH: f32 = 10.0;

/// One line of a dialogue, put into words.
pub(super) struct DialogueBox {
    /// Empty if nobody is named.
    pub speaker: String,
    pub portrait: Option<SpriteId>,
    pub speech: String,
    answers: Vec<WordedAnswer>,
    cursor: usize,
}

/// An answer, put into words.
struct WordedAnswer {
    text: String,
    detail: String,
    is_barred: bool,
}

impl DialogueBox {
    /// The box for a line that the panel shows, with the panel's answers and cursor.
    pub(super) fn new(
        translator: &Translator,
        panel: &Panel,
        speaker: &Message,
        portrait: Option<SpriteId>,
        speech: &Message,
    ) -> DialogueBox {
        let mut answers = Vec::new();
        for answer in panel.choices.iter().filter_map(PanelChoice::answer) {
            answers.push(WordedAnswer {
                text: translator.message(&answer.text),
                detail: translator.message(&answer.detail),
                is_barred: answer.is_barred,
            });
        }
        let speaker = translator.message(speaker);
        DialogueBox { speaker, portrait, speech: translator.message(speech), answers, cursor: panel.cursor }
    }

    /// Draws it along the bottom of the page.
    pub(super) fn draw(&self, canvas: &mut Canvas) {
        let width = if self.portrait.is_some() { WIDTH_WITH_PORTRAIT } else { WIDTH };
        let plate = ColumnPlate::new(width, Align2::CENTER_BOTTOM)
            .draw(canvas, |canvas, column| self.draw_content(canvas, column));
        if !self.speaker.is_empty() {
            self.draw_speaker(canvas, plate);
        }
    }

    fn draw_content(&self, canvas: &mut Canvas, column: &mut Column) {
        let is_wide = column.width() > NARROW_WIDTH;
        let talk_key = canvas.talk_key_cap();
        let has_details = self.answers.iter().any(|answer| !answer.detail.is_empty());
        let answers_width = if has_details { ANSWERS_WIDTH_WITH_DETAILS } else { ANSWERS_WIDTH };

        let mut speech_column = *column;
        if self.answers.is_empty() {
            speech_column.right -= key_cap_size(canvas, talk_key).x + 12.0;
        } else if is_wide {
            speech_column.right -= answers_width + 18.0;
        }
        let speech_bottom = self.draw_speech(canvas, speech_column, is_wide);

        let mut answer_column = if is_wide {
            Column { left: column.right - answers_width, ..*column }
        } else {
            Column { y: speech_bottom + GAP_UNDER_SPEECH, ..*column }
        };
        self.draw_answers(canvas, &mut answer_column, ANSWER_TEXT_SIZE);
        if self.answers.is_empty() {
            draw_key_cap(canvas, talk_key, pos2(column.right, speech_bottom), Align2::RIGHT_BOTTOM);
        }
        column.y = speech_bottom.max(answer_column.y - GAP_UNDER_SPEECH);
    }

    /// Draws the portrait, and the speech beside it. Returns how far down they reach.
    fn draw_speech(&self, canvas: &mut Canvas, mut column: Column, is_wide: bool) -> f32 {
        const INDENT: f32 = 8.0;
        let mut min_height = if is_wide { 64.0 } else { 30.0 };
        if let Some(sprite) = self.portrait {
            let side = if is_wide { PORTRAIT_SIDE } else { PORTRAIT_SIDE * 0.6 };
            draw_portrait(canvas, sprite, rect(column.left, column.y, side, side));
            column.left += side + 14.0;
            min_height = side;
        }
        let style = TextStyle::plain(22.0, CREAM).wrapped(column.width() - INDENT);
        let speech = canvas.text(&self.speech, pos2(column.left + INDENT, column.y + 6.0), Align2::LEFT_TOP, style);
        speech.bottom().max(column.y + min_height)
    }

    /// Whether the player has to choose.
    pub(super) fn has_answers(&self) -> bool {
        !self.answers.is_empty()
    }

    /// Draws the answers, one under another.
    pub(super) fn draw_answers(&self, canvas: &mut Canvas, column: &mut Column, text_size: f32) {
        for (index, answer) in self.answers.iter().enumerate() {
            let button = Button {
                index,
                label: &answer.text,
                detail: &answer.detail,
                text_size,
                has_cursor: index == self.cursor,
                is_disabled: answer.is_barred,
                ..Button::default()
            };
            button.draw_in_column(canvas, column, ANSWER_GAP);
        }
    }

    /// Draws the speaker's name on a tab at the top left of the plate.
    fn draw_speaker(&self, canvas: &mut Canvas, plate: Rect) {
        let style = TextStyle::bold(19.0, INK).wrapped(plate.width() - 80.0);
        let size = canvas.measure(&self.speaker, style) + vec2(32.0, 8.0);
        let tab = Align2::LEFT_BOTTOM.anchor_size(plate.left_top() + vec2(24.0, 14.0), size);
        canvas.fill(tab, 10.0, GOLD);
        canvas.describe(tab, Role::Group, "");
        canvas.text(&self.speaker, tab.center(), Align2::CENTER_CENTER, style);
    }
}
