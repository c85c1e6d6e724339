//! A dialogue box of the quest's own pictures: the portrait in its frame, then the speaker's name and the speech.

use super::dialogue::DialogueBox;
use crate::ui::badges::{draw_key_cap, key_cap_size};
use crate::ui::canvas::Canvas;
use crate::ui::column::{Column, ColumnPlate};
use crate::ui::palette::CREAM;
use crate::ui::pictures::PictureBox;
use crate::ui::plate::PlateSkin;
use crate::ui::text_style::TextStyle;
use eframe::egui::{Align2, Color32, Vec2, pos2};
use wickmoor_quest::tables::{DialogueBoxStyle, SpriteId};

const TEXT_SIZE: f32 = 24.0;
const ANSWER_TEXT_SIZE: f32 = 21.0;
/// The room between the box and the edges of the page.
const PAGE_MARGIN: f32 = 6.0;
/// The width of a box whose picture is too small to be meant for the whole of it.
const USUAL_WIDTH: f32 = 1020.0;
/// The least height of the inside of such a box.
const USUAL_INSIDE_HEIGHT: f32 = 96.0;
/// The side of a portrait that has neither a frame nor a size of its own.
const USUAL_PORTRAIT_SIDE: f32 = 132.0;
/// The share of a frame's side that a smooth portrait fills.
const PORTRAIT_SHARE_OF_FRAME: f32 = 0.8;
/// A portrait that would leave less than this for the text takes only the share below of the box's width.
const MIN_TEXT_WIDTH: f32 = 420.0;
const SMALL_PORTRAIT_SHARE: f32 = 0.14;
/// The room between the text and what is beside it.
const GAP: f32 = 14.0;
/// The room between the rim and the first line.
const TEXT_TOP_MARGIN: f32 = 6.0;

/// Draws a line of dialogue along the bottom of the page, on a box that has `skin`.
pub(super) fn draw_pictured_dialogue(
    canvas: &mut Canvas,
    line: &DialogueBox,
    style: DialogueBoxStyle,
    skin: PlateSkin,
) {
    let is_drawn_whole = skin.own_size.x > canvas.state.layout.screen.width() / 2.0;
    let width = if is_drawn_whole { skin.own_size.x } else { USUAL_WIDTH };
    let mut min_height = if is_drawn_whole { skin.own_size.y - 2.0 * skin.rim_width } else { USUAL_INSIDE_HEIGHT };
    min_height = min_height.min(canvas.page.height() / 3.0);
    let plate = ColumnPlate {
        padding: 0.0,
        page_margin: Vec2::splat(PAGE_MARGIN),
        ..ColumnPlate::new(width, Align2::CENTER_BOTTOM)
    };
    canvas.with_skin(skin, |canvas| {
        plate.draw(canvas, |canvas, column| draw_content(canvas, column, line, style, min_height));
    });
}

fn draw_content(
    canvas: &mut Canvas,
    column: &mut Column,
    line: &DialogueBox,
    style: DialogueBoxStyle,
    min_height: f32,
) {
    let mut bottom = column.y + min_height;
    let mut text_column = Column { left: column.left + GAP, right: column.right - GAP, y: column.y + TEXT_TOP_MARGIN };
    if let Some(portrait) = line.portrait {
        let size = draw_framed_portrait(canvas, portrait, style.portrait_frame, column);
        text_column.left += size.x;
        bottom = bottom.max(column.y + size.y);
    }

    let talk_key = canvas.talk_key_cap();
    let mark_size = match style.arrow {
        Some(arrow) => canvas.own_size(arrow),
        None => key_cap_size(canvas, talk_key),
    };
    if !line.has_answers() {
        text_column.right -= mark_size.x;
    }
    draw_speech(canvas, &mut text_column, line);
    line.draw_answers(canvas, &mut text_column, ANSWER_TEXT_SIZE);
    column.y = bottom.max(text_column.y);

    if !line.has_answers() {
        let mark_centre = pos2(column.right, column.y) - Vec2::splat(GAP / 2.0) - mark_size / 2.0;
        match style.arrow {
            Some(arrow) => canvas.picture_at_own_size(arrow, mark_centre),
            None => draw_key_cap(canvas, talk_key, mark_centre, Align2::CENTER_CENTER),
        }
    }
}

/// Draws a portrait, in a frame if there is one, and returns the room that they take.
///
/// Where they would crowd the text, as they do when that is large, the portrait is smaller and has no frame.
fn draw_framed_portrait(canvas: &mut Canvas, portrait: SpriteId, mut frame: Option<SpriteId>, column: &Column) -> Vec2 {
    let mut size = match frame {
        Some(frame) => canvas.own_size(frame),
        None => Vec2::splat(USUAL_PORTRAIT_SIDE),
    };
    if column.width() - size.x < MIN_TEXT_WIDTH {
        size = Vec2::splat(column.width() * SMALL_PORTRAIT_SHARE);
        frame = None;
    }
    let centre = pos2(column.left, column.y) + size / 2.0;
    let mut side = size.min_elem();
    if let Some(frame) = frame {
        canvas.picture_at_own_size(frame, centre);
        side *= PORTRAIT_SHARE_OF_FRAME;
    }
    canvas.picture(portrait, PictureBox::new(centre, side), Color32::WHITE);
    size
}

/// Draws the speaker's name in bold, and the speech running on from it.
fn draw_speech(canvas: &mut Canvas, column: &mut Column, line: &DialogueBox) {
    let mut speech_style = TextStyle::plain(TEXT_SIZE, CREAM).wrapped(column.width());
    if !line.speaker.is_empty() {
        let name_style = TextStyle { is_bold: true, ..speech_style };
        let name = canvas.text(
            &canvas.translator.labelled(&line.speaker, ""),
            pos2(column.left, column.y),
            Align2::LEFT_TOP,
            name_style,
        );
        if name.width() < column.width() / 2.0 {
            speech_style.indent = name.width();
        } else {
            column.y = name.bottom();
        }
    }
    let speech = canvas.text(&line.speech, pos2(column.left, column.y), Align2::LEFT_TOP, speech_style);
    column.y = speech.bottom() + GAP;
}
