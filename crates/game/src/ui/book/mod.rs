//! The book: a plate with a tab for each page that the quest has, and the open page under them.
//!
//! Its size does not depend on its page, so nothing jumps as pages turn. The rules own the cursor.

mod bag;
mod figures;
mod item_details;
mod journal;
mod map;

use super::button::Button;
use super::canvas::Canvas;
use super::geometry::rect;
use super::palette::{FAINT, SURROUND};
use super::text_style::TextStyle;
use crate::input::{Action, Device};
use bag::draw_bag_page;
use eframe::egui::{Align2, Color32, Rect, Vec2, vec2};
pub(super) use figures::draw_figure_rows;
use figures::draw_figures_page;
use journal::draw_journal_page;
use map::draw_map_page;
use wickmoor_quest::tables::{Page, PageContent};
use wickmoor_sim::{BookPage, BookTarget, World};
use wickmoor_translation::{Phrase, Translator};

const MAX_SIZE: Vec2 = vec2(880.0, 540.0);
/// The least room between the book and the edge of the page.
const PAGE_MARGIN: f32 = 10.0;
/// The room between the plate's edge and what stands on it, as a share of its shorter side.
const PADDING_SHARE: f32 = 0.042;
const TAB_HEIGHT: f32 = 38.0;
const MAX_TAB_WIDTH: f32 = 190.0;
const TAB_GAP: f32 = 8.0;
const TAB_TEXT_SIZE: f32 = 18.0;
/// The room between the tabs and the page.
const GAP_UNDER_TABS: f32 = 14.0;
/// The room that a tab keeps round its label and the name of its control.
const TAB_SPARE_WIDTH: f32 = 44.0;
/// The opacity of the darkness over the world behind the book.
const DIMMING: f32 = 0.55;
const EMPTY_NOTE_STYLE: TextStyle = TextStyle::plain(19.0, FAINT);

/// Dims the world, and draws the book open at a page.
pub(super) fn draw_book(canvas: &mut Canvas, page: BookPage, world: &World) {
    canvas.fill(canvas.page, 0.0, SURROUND.gamma_multiply(DIMMING));
    let room = canvas.page.shrink(PAGE_MARGIN).size();
    let size = room.min(if room.x >= room.y { MAX_SIZE } else { MAX_SIZE.yx() });
    let plate = Rect::from_center_size(canvas.page.center(), size);
    canvas.plate(plate);
    let inside = plate.shrink2(canvas.plate_padding(Vec2::splat(size.min_elem() * PADDING_SHARE)));
    let tabs = inside.with_max_y(inside.top() + canvas.target_side(TAB_HEIGHT));
    draw_tabs(canvas, page, tabs);
    draw_page(canvas, page, inside.with_min_y(tabs.bottom() + GAP_UNDER_TABS), world);
}

fn draw_page(canvas: &mut Canvas, page: BookPage, area: Rect, world: &World) {
    match page {
        BookPage::Bag => draw_bag_page(canvas, area, world, None),
        BookPage::Own(_) => match page.own(canvas.tables) {
            Some(Page { content: PageContent::Slot(slot), .. }) => draw_bag_page(canvas, area, world, Some(slot)),
            Some(own) => draw_figures_page(canvas, area, &world.figure_rows(canvas.tables, own)),
            None => {}
        },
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
        let title = page_title(canvas.translator, page);
        let key = key_for_tab(canvas, &pages, open_page, place);
        let tab = Button { label: title, is_lit: page == open_page, ..button_for(BookTarget::Tab(page)) };
        draw_tab(canvas, tab, key, area);
    }
    let back_key = if canvas.is_touch() { "" } else { canvas.key_cap(Action::Back) };
    let close = Button { label: canvas.phrase(Phrase::Close), ..button_for(BookTarget::Close) };
    draw_tab(canvas, close, back_key, row.with_min_x(row.right() - width));
}

/// The name on a page's tab.
pub(crate) fn page_title(translator: &Translator, page: BookPage) -> &str {
    match page {
        BookPage::Bag => translator.phrase(Phrase::Bag),
        BookPage::Map => translator.phrase(Phrase::Map),
        BookPage::Journal => translator.phrase(Phrase::Journal),
        BookPage::Own(_) => page.own(translator.tables()).map_or("", |own| translator.text(own.title)),
    }
}

/// The control that turns to a page. The bag's goes on through a quest's own pages, and a gamepad turns one at a time.
fn key_for_tab<'a>(canvas: &Canvas<'a>, pages: &[BookPage], open_page: BookPage, place: usize) -> &'a str {
    let is_open = |other: usize| pages.get(other % pages.len()) == Some(&open_page);
    if canvas.is_touch() {
        ""
    } else if canvas.state.prompts.device == Device::Keyboard {
        match Action::of_page(pages[place]) {
            Some(Action::Bag) if matches!(open_page, BookPage::Own(_)) => "",
            Some(action) => canvas.key_cap(action),
            None if place > 0 && is_open(place - 1) => canvas.key_cap(Action::Bag),
            None => "",
        }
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
fn draw_tab(canvas: &mut Canvas, tab: Button, key: &str, area: Rect) {
    let style = TextStyle::bold(TAB_TEXT_SIZE, Color32::WHITE);
    let fits = canvas.measure(tab.label, style).x + canvas.measure(key, style).x + TAB_SPARE_WIDTH <= area.width();
    let detail = if fits { key } else { "" };
    let shrinking = ((area.width() - 2.0 * TAB_GAP) / canvas.measure(tab.label, style).x).min(1.0);
    Button { detail, text_size: TAB_TEXT_SIZE * shrinking, ..tab }.draw(canvas, area);
}

/// A blank button that the pointer knows as one of the book's targets.
fn button_for<'a>(target: BookTarget) -> Button<'a> {
    Button { index: target.choice().map_or(usize::MAX, usize::from), ..Button::default() }
}

/// Draws the words that a page has in place of anything to show.
fn draw_empty_note(canvas: &mut Canvas, text: &str, area: Rect) {
    canvas.text(text, area.center(), Align2::CENTER_CENTER, EMPTY_NOTE_STYLE.wrapped(area.width()));
}
