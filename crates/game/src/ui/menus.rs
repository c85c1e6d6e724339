//! The main menu, the pause menu and their pages, and notices.

use super::canvas::{Canvas, Type};
use super::{CREAM, DANGER, GOLD, MIDDLE, PAGE, SURROUND, centred, rect};
use crate::Screen;
use crate::menu::{Listing, Page};
use eframe::egui::{Align2, Color32, Rect, pos2, vec2};

const ROW: f32 = 56.0;
const NOTE: f32 = 38.0;
const HEADING: f32 = 84.0;

pub(crate) fn menu(canvas: &mut Canvas, listing: &Listing, page: Page, cursor: usize, screen: Screen) {
    if page == Page::Main {
        match canvas.q.logo {
            Some(logo) => canvas.picture(logo, pos2(MIDDLE, 150.0), 660.0, 1.0, Color32::WHITE),
            None => canvas.inked(&canvas.q.title.clone(), pos2(MIDDLE, 160.0), Type::bold(68.0, GOLD)),
        }
        let height = listing.items.len() as f32 * ROW + 32.0;
        let plate = rect(MIDDLE - 160.0, 680.0 - height, 320.0, height);
        canvas.plate(plate);
        return items(canvas, listing, plate.shrink(20.0), ROW, cursor);
    }
    canvas.fill(PAGE, 0.0, SURROUND.gamma_multiply(if screen == Screen::Paused { 0.6 } else { 0.35 }));
    let wide = !listing.notes.is_empty() || listing.items.iter().any(|item| !item.detail.is_empty());
    let (row, notes) = (ROW.min(560.0 / listing.items.len() as f32), listing.notes.len() as f32 * NOTE);
    let plate =
        centred(vec2(if wide { 620.0 } else { 460.0 }, HEADING + notes + listing.items.len() as f32 * row + 20.0));
    canvas.plate(plate);
    canvas.text(&listing.title, pos2(MIDDLE, plate.top() + 44.0), Align2::CENTER_CENTER, Type::bold(32.0, GOLD));
    for (n, (keys, does)) in listing.notes.iter().enumerate() {
        let y = plate.top() + HEADING + (n as f32 + 0.3) * NOTE;
        canvas.key_cap(keys, pos2(MIDDLE - 20.0, y));
        canvas.text(does, pos2(MIDDLE, y), Align2::LEFT_CENTER, Type::plain(19.0, CREAM));
    }
    items(canvas, listing, plate.shrink(28.0).with_min_y(plate.top() + HEADING + notes), row, cursor);
}

fn items(canvas: &mut Canvas, listing: &Listing, within: Rect, row: f32, cursor: usize) {
    let medals = listing.items.iter().any(|item| item.medal.is_some());
    for (n, item) in listing.items.iter().enumerate() {
        let mut button = rect(within.left(), within.top() + n as f32 * row, within.width(), row * 6.0 / 7.0);
        if medals {
            button.min.x += 54.0;
        }
        canvas.button(n, button, (&item.label, &item.detail), item.order.map(|_| n == cursor));
        if let Some(medal) = item.medal {
            canvas.medal(medal, button.left_center() - vec2(31.0, 0.0), 46.0, 1.0, true);
        }
    }
}

/// What the player must be told, such as that a save was damaged.
pub(crate) fn notices<'a>(canvas: &mut Canvas, notices: impl Iterator<Item = &'a str>) {
    let (style, mut top) = (Type::plain(17.0, CREAM).within(1000.0), 12.0);
    for notice in notices.take(4) {
        let size = canvas.measure(notice, style) + vec2(36.0, 20.0);
        let plate = rect(MIDDLE - size.x / 2.0, top, size.x, size.y);
        canvas.plate(plate);
        canvas.outline(plate, 12.0, 2.5, DANGER);
        canvas.text(notice, plate.center(), Align2::CENTER_CENTER, style);
        top += size.y + 8.0;
    }
}
