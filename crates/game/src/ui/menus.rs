//! The main menu, the pause menu and their pages, and notices.

use super::canvas::{Canvas, Type};
use super::pieces::Button;
use super::sheet::Column;
use super::{CREAM, DANGER, FAINT, GOLD, SURROUND, edges, rect};
use crate::Screen;
use crate::menu::{Listing, Page};
use crate::session::Session;
use eframe::egui::{Align2, Color32, Role, pos2, vec2};

pub(crate) fn menu(
    canvas: &mut Canvas,
    listing: &Listing,
    (page, cursor): (Page, usize),
    screen: Screen,
    session: &Session,
) {
    if page == Page::Main {
        canvas.faded(session.view.cinema(), |canvas| edges::skip_hint(canvas, "Any key"));
        return canvas.faded(1.0 - session.view.cinema(), |canvas| title(canvas, listing, cursor, session));
    }
    canvas.fill(canvas.page, 0.0, SURROUND.gamma_multiply(if screen == Screen::Paused { 0.5 } else { 0.25 }));
    let wide = !listing.note.is_empty() || listing.items.iter().any(|item| !item.detail.is_empty());
    canvas.sheet(if wide { 620.0 } else { 460.0 }, Align2::CENTER_CENTER, 0.0, |canvas, column| {
        column.write(canvas, &listing.title, Type::bold(32.0, GOLD), 14.0);
        column.write(canvas, listing.note, Type::plain(18.0, FAINT), 16.0);
        items(canvas, listing, column, cursor);
    });
}

/// The title stands above the menu or, with large text, beside it.
fn title(canvas: &mut Canvas, listing: &Listing, cursor: usize, session: &Session) {
    let (page, is_tall) = (canvas.page, canvas.page.height() > 700.0);
    let anchor = if is_tall { Align2::CENTER_BOTTOM } else { Align2::RIGHT_CENTER };
    let plate = canvas.sheet(320.0, anchor, 0.0, |canvas, column| items(canvas, listing, column, cursor));
    let room = if is_tall { page.with_max_y(plate.top()) } else { page.with_max_x(plate.left()) };
    let (middle, width) = (
        room.center() + vec2(0.0, 4.0 * (session.world.ticks() as f32 * 0.02).sin()),
        (room.width() - 20.0).min(660.0),
    );
    let title = canvas.q.title.clone();
    match canvas.q.logo {
        Some(logo) => {
            canvas.picture(logo, middle, width, 1.0 + 0.25 * session.view.cinema().powi(2), Color32::WHITE);
            canvas.name(room.shrink(20.0), Role::Image, &title);
        }
        None => canvas.inked(&title, middle, Type::bold(width / 9.7, GOLD).within(room.width() - 40.0)),
    }
}

fn items(canvas: &mut Canvas, listing: &Listing, column: &mut Column, cursor: usize) {
    let (size, gap) = if listing.items.len() > 9 { (18.0, 5.0) } else { (21.0, 8.0) };
    column.left += if listing.items.iter().any(|item| item.medal.is_some()) { 54.0 } else { 0.0 };
    for (n, item) in listing.items.iter().enumerate() {
        let (label, detail, barred) = (&item.label[..], &item.detail[..], item.order.is_none());
        let button = Button { n, label, detail, size, has_cursor: n == cursor, barred };
        let place = column.take(button.fit(canvas, column.width()).0, gap);
        button.draw(canvas, place);
        if let Some((medal, assisted)) = item.medal {
            let middle = place.left_center() - vec2(31.0, 0.0);
            canvas.medal(medal, middle, 46.0, 1.0, true);
            assisted.then(|| canvas.mark_assisted(middle, 46.0));
        }
    }
    column.y -= gap;
}

/// What the player must be told, such as that a save was damaged.
pub(crate) fn notices<'a>(canvas: &mut Canvas, notices: impl Iterator<Item = &'a str>) {
    let (style, mut top) = (Type::plain(17.0, CREAM).within(1000.0), pos2(canvas.page.center().x, 12.0));
    for notice in notices.take(4) {
        let size = canvas.measure(notice, style) + vec2(36.0, 20.0);
        let plate = rect(top.x - size.x / 2.0, top.y, size.x, size.y);
        canvas.plate(plate);
        canvas.outline(plate, 12.0, 2.5, DANGER);
        canvas.text(notice, plate.center(), Align2::CENTER_CENTER, style);
        top.y += size.y + 8.0;
    }
}
