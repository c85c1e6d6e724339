//! Opening the book, turning its pages and shutting it. `bag` works the page of items.

use super::context::ActionContext;
use super::{bag, panels};
use crate::event::Cue;
use crate::input::{Button, Input};
use crate::stage::{Book, BookPage, BookTarget, OpenPanel, PanelContent, TurnPhase};
use wickmoor_quest::tables::Tables;

/// Opens the book if the player has asked for it, and says whether it did. In turns, it waits for the hero's.
pub(crate) fn open_if_asked(context: &mut ActionContext, input: Input) -> bool {
    let world = &mut *context.world;
    let Some(page) = page_asked_for(context.tables, input).or(world.player.controls.wanted_page.take()) else {
        return false;
    };
    if world.has_panel() || world.stage.departure.is_some() || !world.hero().is_alive() {
        return false;
    }
    if context.tables[world.stage.scene].turns && world.stage.round.phase != TurnPhase::Choosing {
        world.player.controls.wanted_page = Some(page);
        return false;
    }
    panels::show(world, PanelContent::Book(Book::open_at(page)));
    context.cue(Cue::MenuPick);
    true
}

/// The page whose button was pressed. A gamepad has only the bag's button, so with no bag that opens the first page.
fn page_asked_for(tables: &Tables, input: Input) -> Option<BookPage> {
    match BookPage::ALL.into_iter().find(|page| input.is_pressed(page.button()))? {
        BookPage::Bag => BookPage::ALL.into_iter().find(|page| page.is_in(tables)),
        page => page.is_in(tables).then_some(page),
    }
}

/// Works the book for one tick. Its panel has been taken from the world, and is put back unless it shuts.
pub(super) fn work(context: &mut ActionContext, book: Book, age_ticks: u64, input: Input) {
    let Some(book) = book_after(context, book, input) else { return };
    context.world.panel = Some(OpenPanel { content: PanelContent::Book(book), cursor: 0, age_ticks });
}

fn book_after(context: &mut ActionContext, book: Book, input: Input) -> Option<Book> {
    let clicked = BookTarget::clicked(input);
    let asked_for = page_asked_for(context.tables, input);
    let backs_out = input.is_pressed(Button::Back) && book.marked_option.is_none();
    if backs_out || asked_for == Some(book.page) || clicked == Some(BookTarget::Close) {
        context.cue(Cue::MenuBack);
        return None;
    }
    let page = match clicked {
        Some(BookTarget::Tab(page)) if page.is_in(context.tables) => page,
        _ => asked_for.unwrap_or_else(|| page_turned_to(context.tables, book.page, input)),
    };
    if page != book.page {
        context.cue(Cue::MenuMove);
        return Some(Book { page, marked_option: None, ..book });
    }
    match page {
        BookPage::Bag => bag::work(context, book, input),
        BookPage::Map | BookPage::Journal => Some(book),
    }
}

/// The page after any turn, which goes round from the last page to the first.
fn page_turned_to(tables: &Tables, page: BookPage, input: Input) -> BookPage {
    let count = BookPage::ALL.len();
    let stride = if input.is_pressed(Button::NextPage) {
        1
    } else if input.is_pressed(Button::PreviousPage) {
        count - 1
    } else {
        return page;
    };
    let mut others = (1..count).map(|turns| BookPage::ALL[(page as usize + turns * stride) % count]);
    others.find(|other| other.is_in(tables)).unwrap_or(page)
}
