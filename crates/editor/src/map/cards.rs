//! A grid of small pictures with captions, to choose one from.

use crate::{theme, widgets};
use eframe::egui::text::LayoutJob;
use eframe::egui::{Align, FontId, Painter, Rect, ScrollArea, Sense, StrokeKind, Ui, Vec2, vec2};

const CARD_SIZE: Vec2 = vec2(62.0, 74.0);
const PICTURE_SIZE: Vec2 = vec2(46.0, 46.0);
const GAP: f32 = 4.0;
const SCROLL_BAR_WIDTH: f32 = 6.0;
/// A caption with a longer word than this is set in smaller type.
const LONG_WORD_BYTES: usize = 9;

/// Shows a card for each caption, and returns the index of the one that is clicked.
///
/// `draw` is given a card's index and the place for its picture. Only the cards in sight are drawn, so a tileset of
/// thousands costs no more than a small one.
pub(super) fn show_cards(
    ui: &mut Ui,
    captions: &[String],
    selected: Option<usize>,
    mut draw: impl FnMut(&Painter, usize, Rect),
) -> Option<usize> {
    ui.spacing_mut().item_spacing = Vec2::splat(GAP);
    let columns = ((ui.available_width() - SCROLL_BAR_WIDTH) / (CARD_SIZE.x + GAP)).max(1.0) as usize;
    let row_count = captions.len().div_ceil(columns);
    let mut clicked = None;
    ScrollArea::vertical().auto_shrink([false, true]).show_rows(ui, CARD_SIZE.y, row_count, |ui, visible_rows| {
        for row in visible_rows {
            ui.horizontal(|ui| {
                for (index, caption) in captions.iter().enumerate().skip(row * columns).take(columns) {
                    if show_card(ui, [caption, ""], selected == Some(index), |painter, rect| draw(painter, index, rect))
                    {
                        clicked = Some(index);
                    }
                }
            });
        }
    });
    clicked
}

/// As [`show_cards`], for a grid that is one of several in an area that scrolls. Each card has a caption and a tip.
pub(super) fn show_card_grid(
    ui: &mut Ui,
    captions: &[[&str; 2]],
    selected: Option<usize>,
    mut draw: impl FnMut(&Painter, usize, Rect),
) -> Option<usize> {
    let mut clicked = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        for (index, &caption) in captions.iter().enumerate() {
            if show_card(ui, caption, selected == Some(index), |painter, rect| draw(painter, index, rect)) {
                clicked = Some(index);
            }
        }
    });
    clicked
}

/// Returns whether it was clicked.
fn show_card(ui: &mut Ui, [caption, tip]: [&str; 2], is_selected: bool, draw: impl FnOnce(&Painter, Rect)) -> bool {
    let (rect, response) = ui.allocate_exact_size(CARD_SIZE, Sense::click());
    widgets::name_area(&response, caption);
    if !ui.is_rect_visible(rect) {
        return false;
    }
    let painter = ui.painter_at(rect);
    let border = if is_selected {
        theme::GOLD
    } else if response.hovered() {
        theme::BRASS
    } else {
        theme::CARD
    };
    painter.rect(rect, 6.0, theme::CARD, (2.0, border), StrokeKind::Inside);
    draw(&painter, Rect::from_min_size(rect.min + vec2(8.0, GAP), PICTURE_SIZE));

    let font_size = if caption.split(' ').any(|word| word.len() > LONG_WORD_BYTES) { 8.0 } else { 9.5 };
    let mut job =
        LayoutJob::simple(caption.to_owned(), FontId::proportional(font_size), theme::CREAM, CARD_SIZE.x - GAP);
    job.halign = Align::Center;
    job.wrap.max_rows = 2;
    painter.galley(rect.center_top() + vec2(0.0, GAP + PICTURE_SIZE.y), painter.layout_job(job), theme::CREAM);

    response.on_hover_text(format!("{caption}\n{tip}").trim_end()).clicked()
}
