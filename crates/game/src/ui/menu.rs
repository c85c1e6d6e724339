//! The title screen, and the pages of the main and pause menus.

use super::badges::{draw_assist_mark, draw_medal};
use super::button::Button;
use super::canvas::Canvas;
use super::column::{Column, ColumnPlate};
use super::hud::draw_skip_hint;
use super::palette::{FAINT, GOLD, SURROUND};
use super::pictures::PictureBox;
use super::text_style::TextStyle;
use crate::menu::{Command, Item, Page, PageContent};
use crate::screen::Screen;
use crate::session::Session;
use eframe::egui::{Align2, Color32, Rect, Role, vec2};
use wickmoor_translation::Phrase;

const TITLE_MENU_WIDTH: f32 = 320.0;
const NARROW_PAGE_WIDTH: f32 = 460.0;
/// The width of a page that has a note, or details beside its items.
const WIDE_PAGE_WIDTH: f32 = 620.0;
/// On a page that is no taller than this, as with large text, the title stands beside the menu and not above it.
const SHORT_PAGE_HEIGHT: f32 = 700.0;
const MAX_TITLE_WIDTH: f32 = 660.0;
/// A list with more items than this is set smaller and tighter.
const LONG_LIST_LENGTH: usize = 9;
/// The room to the left of the items on a page that has medals.
const MEDAL_INDENT: f32 = 54.0;
const MEDAL_SIDE: f32 = 46.0;

/// Draws the quest's title and the main menu, which fade in as the opening ends.
pub(crate) fn draw_title_screen(canvas: &mut Canvas, content: &PageContent, cursor: usize, session: &Session) {
    let cinema_progress = session.view().cinema_progress();
    let skip_key = canvas.phrase(if canvas.is_touch() { Phrase::Tap } else { Phrase::AnyKey });
    canvas.with_opacity(cinema_progress, |canvas| draw_skip_hint(canvas, skip_key));
    canvas.with_opacity(1.0 - cinema_progress, |canvas| {
        let page = canvas.page;
        let is_tall = page.height() > SHORT_PAGE_HEIGHT.min(page.width());
        let anchor = if is_tall { Align2::CENTER_BOTTOM } else { Align2::RIGHT_CENTER };
        let plate = ColumnPlate::new(TITLE_MENU_WIDTH, anchor)
            .draw(canvas, |canvas, column| draw_items(canvas, column, &content.items, cursor));
        let room = if is_tall { page.with_max_y(plate.top()) } else { page.with_max_x(plate.left()) };
        draw_title(canvas, room, session);
    });
}

/// Draws any page but the main menu's first, over a dimmed world.
pub(crate) fn draw_menu_page(canvas: &mut Canvas, content: &PageContent, cursor: usize, screen: Screen) {
    let dimming = if screen == Screen::Paused { 0.5 } else { 0.25 };
    canvas.fill(canvas.page, 0.0, SURROUND.gamma_multiply(dimming));
    let is_wide = !content.note.is_empty() || content.items.iter().any(has_long_detail);
    let width = if is_wide { WIDE_PAGE_WIDTH } else { NARROW_PAGE_WIDTH };
    ColumnPlate::new(width, Align2::CENTER_CENTER).draw(canvas, |canvas, column| {
        column.paragraph(canvas, &content.title, TextStyle::bold(32.0, GOLD), 14.0);
        column.paragraph(canvas, &content.note, TextStyle::plain(18.0, FAINT), 16.0);
        draw_items(canvas, column, &content.items, cursor);
    });
}

/// Whether an item has more beside it than the name of a key or of a language.
fn has_long_detail(item: &Item) -> bool {
    !item.detail.is_empty() && !matches!(item.command, Some(Command::RetryTrial | Command::Open(Page::Language)))
}

/// Draws the quest's logo, or else its title in letters, bobbing gently in the middle of `room`.
fn draw_title(canvas: &mut Canvas, room: Rect, session: &Session) {
    let tables = canvas.tables;
    let title = canvas.translator.text(tables.title);
    let bob = 4.0 * (session.world().ticks() as f32 * 0.02).sin();
    let centre = room.center() + vec2(0.0, bob);
    let width = (room.width() - 20.0).min(MAX_TITLE_WIDTH);
    match tables.logo {
        Some(logo) => {
            let scale = 1.0 + 0.25 * session.view().cinema_progress().powi(2);
            canvas.picture(logo, PictureBox::new(centre, width).scaled(scale), Color32::WHITE);
            canvas.describe(room.shrink(20.0), Role::Image, title);
        }
        None => canvas.outlined_text(title, centre, TextStyle::bold(width / 9.7, GOLD).wrapped(room.width() - 40.0)),
    }
}

fn draw_items(canvas: &mut Canvas, column: &mut Column, items: &[Item], cursor: usize) {
    let is_long = items.len() > LONG_LIST_LENGTH;
    let text_size = if is_long { 18.0 } else { 21.0 };
    let gap = if is_long { 5.0 } else { 8.0 };
    if items.iter().any(|item| item.medal.is_some()) {
        column.left += MEDAL_INDENT;
    }
    for (index, item) in items.iter().enumerate() {
        let button = Button {
            index,
            label: &item.label,
            detail: &item.detail,
            text_size,
            has_cursor: index == cursor,
            is_lit: false,
            is_disabled: item.command.is_none(),
            is_dial: item.is_dial(),
        };
        let row = button.draw_in_column(canvas, column, gap);
        if let Some(earned) = item.medal {
            let place = PictureBox::new(row.left_center() - vec2(MEDAL_INDENT - MEDAL_SIDE / 2.0, 0.0), MEDAL_SIDE);
            draw_medal(canvas, earned.medal, place, true);
            if earned.was_assisted {
                draw_assist_mark(canvas, place);
            }
        }
    }
    column.y -= gap;
}
