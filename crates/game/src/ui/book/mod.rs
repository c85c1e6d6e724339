//! The book: a plate with a tab for each page that the quest has, and the open page under them.
//!
//! Its size does not depend on its page, so nothing jumps as pages turn. The rules own the cursor.

mod bag;
mod item_details;
mod journal;
mod map;

use super::button::Button;
use super::canvas::{Canvas, Pass};
use super::column::{Column, scroll};
use super::geometry::rect;
use super::palette::SURROUND;
use super::scroll::ScrollExtent;
use super::text_style::TextStyle;
use crate::input::Action;
use bag::draw_bag_page;
use eframe::egui::{Color32, Rect, Vec2, vec2};
use journal::draw_journal_page;
use map::draw_map_page;
use wickmoor_sim::{BookPage, BookTarget, World};

const MAX_SIZE: Vec2 = vec2(880.0, 540.0);
/// The least room between the book and the edge of the page.
const PAGE_MARGIN: f32 = 10.0;
/// The room between the plate's edge and what stands on it, as a share of its height.
const PADDING_SHARE: f32 = 0.042;
const TAB_HEIGHT: f32 = 38.0;
const MAX_TAB_WIDTH: f32 = 190.0;
const TAB_GAP: f32 = 8.0;
const TAB_TEXT_SIZE: f32 = 18.0;
/// The room between the tabs and the page.
const GAP_UNDER_TABS: f32 = 14.0;
/// The room that a page leaves at its right for a scroll bar.
const SCROLL_BAR_ROOM: f32 = 18.0;

/// Dims the world, and draws the book open at a page.
pub(super) fn draw_book(canvas: &mut Canvas, page: BookPage, world: &World) {
    canvas.fill(canvas.page, 0.0, SURROUND.gamma_multiply(0.55));
    let size = MAX_SIZE.min(canvas.page.shrink(PAGE_MARGIN).size());
    let plate = Rect::from_center_size(canvas.page.center(), size);
    canvas.plate(plate);
    let inside = plate.shrink2(canvas.plate_padding(Vec2::splat(size.y * PADDING_SHARE)));
    draw_tabs(canvas, page, inside.with_max_y(inside.top() + TAB_HEIGHT));
    draw_page(canvas, page, inside.with_min_y(inside.top() + TAB_HEIGHT + GAP_UNDER_TABS), world);
}

fn draw_page(canvas: &mut Canvas, page: BookPage, area: Rect, world: &World) {
    match page {
        BookPage::Bag => draw_bag_page(canvas, area, world),
        BookPage::Map => draw_map_page(canvas, area, world),
        BookPage::Journal => draw_journal_page(canvas, area, world),
    }
}

/// Draws a tab for each page from the left, and the button that shuts the book at the right.
fn draw_tabs(canvas: &mut Canvas, open_page: BookPage, row: Rect) {
    let pages = BookPage::all_in(canvas.tables);
    let width = ((row.width() + TAB_GAP) / (pages.len() + 1) as f32 - TAB_GAP).min(MAX_TAB_WIDTH);
    for (place, &page) in pages.iter().enumerate() {
        let area = rect(row.left() + place as f32 * (width + TAB_GAP), row.top(), width, row.height());
        let action = Action::Book(page);
        let key = key_for_tab(canvas, &pages, open_page, place);
        draw_tab(canvas, BookTarget::Tab(page), &action.title(), key, page == open_page, area);
    }
    let back_key = canvas.state.prompts.key_cap(Action::Back);
    draw_tab(canvas, BookTarget::Close, "Close", back_key, false, row.with_min_x(row.right() - width));
}

/// The control that turns to a page. On a gamepad, only the pages beside the open one have any.
fn key_for_tab(canvas: &Canvas, pages: &[BookPage], open_page: BookPage, place: usize) -> &'static str {
    let prompts = &canvas.state.prompts;
    let is_open = |other: usize| pages.get(other % pages.len()) == Some(&open_page);
    if !prompts.is_on_gamepad {
        prompts.key_cap(Action::Book(pages[place]))
    } else if is_open(place) {
        ""
    } else if place > 0 && is_open(place - 1) {
        "RB"
    } else if is_open(place + 1) {
        "LB"
    } else {
        "RB"
    }
}

/// Draws a tab. The name of its control is left out if it does not fit beside the label.
fn draw_tab(canvas: &mut Canvas, target: BookTarget, label: &str, key: &str, is_open: bool, area: Rect) {
    /// The room that a button keeps round its label and its detail.
    const SPARE_WIDTH: f32 = 58.0;

    let style = TextStyle::bold(TAB_TEXT_SIZE, Color32::WHITE);
    let fits = canvas.measure(label, style).x + canvas.measure(key, style).x + SPARE_WIDTH <= area.width();
    let detail = if fits { key } else { "" };
    let button = Button { label, detail, text_size: TAB_TEXT_SIZE, is_lit: is_open, ..button_for(target) };
    button.draw(canvas, area);
}

/// A blank button that the pointer knows as one of the book's targets.
fn button_for<'a>(target: BookTarget) -> Button<'a> {
    Button { index: target.choice().map_or(usize::MAX, usize::from), ..Button::default() }
}

/// Draws `content` in an area that scrolls if it must. `content` is run twice: once to measure and once to draw.
///
/// It follows the button that has the cursor or, if there is none, the keys for up and down.
pub(super) fn scrolled(canvas: &mut Canvas, area: Rect, content: impl Fn(&mut Canvas, &mut Column)) {
    let view = area.with_max_x(area.right() - SCROLL_BAR_ROOM);
    let mut measured = Column { left: 0.0, right: view.width(), y: 0.0 };
    canvas.pass = Pass::Measuring { cursor: None };
    content(canvas, &mut measured);
    let cursor = match std::mem::replace(&mut canvas.pass, Pass::Drawing) {
        Pass::Measuring { cursor } => cursor,
        Pass::Drawing => None,
    };
    let extent = ScrollExtent { content_height: measured.y, view_height: view.height(), cursor, cursor_margin: 0.0 };
    let offset = scroll(canvas, view, &extent);

    let outer_clip = canvas.painter.clip_rect();
    canvas.painter.set_clip_rect(canvas.page_to_window * area);
    content(canvas, &mut Column { left: view.left(), right: view.right(), y: view.top() - offset });
    canvas.painter.set_clip_rect(outer_clip);
}
