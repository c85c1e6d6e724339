//! Opening the book, turning its pages and shutting it. `bag` works the page of items.

use super::context::ActionContext;
use super::{bag, panels};
use crate::event::Cue;
use crate::input::{Button, Input, wrapped};
use crate::stage::{Book, BookPage, BookTarget, OpenPanel, PanelContent, TurnPhase};
use wickmoor_quest::tables::Tables;

/// Opens the book if the player has asked for it, and says whether it did. In turns, it waits for the hero's.
pub(crate) fn open_if_asked(context: &mut ActionContext, input: Input) -> bool {
    let world = &mut *context.world;
    let asked_for = page_chosen(context.tables, input).or_else(|| page_asked_for(context.tables, input));
    let Some(page) = asked_for.or(world.player.controls.wanted_page.take()) else {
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
    let page = if input.is_pressed(Button::Bag) {
        *BookPage::all_in(tables).first()?
    } else if input.is_pressed(Button::Map) {
        BookPage::Map
    } else if input.is_pressed(Button::Journal) {
        BookPage::Journal
    } else {
        return None;
    };
    page.is_in(tables).then_some(page)
}

/// The page that a menu has asked for, with [`BookPage::opening_input`].
fn page_chosen(tables: &Tables, input: Input) -> Option<BookPage> {
    let BookTarget::Tab(page) = BookTarget::hovered(input)? else { return None };
    (input.is_pressed(Button::Bag) && page.is_in(tables)).then_some(page)
}

/// Works the book for one tick. Its panel has been taken from the world, and is put back unless it shuts.
pub(super) fn work(context: &mut ActionContext, book: Book, age_ticks: u64, input: Input) {
    let Some(book) = book_after(context, book, input) else { return };
    context.world.panel = Some(OpenPanel { content: PanelContent::Book(book), cursor: 0, age_ticks });
}

fn book_after(context: &mut ActionContext, book: Book, input: Input) -> Option<Book> {
    let tables = context.tables;
    let backs_out = input.is_pressed(Button::Back) && book.marked_option.is_none();
    let Some(page) = page_after(tables, book.page, input).filter(|_| !backs_out) else {
        context.cue(Cue::MenuBack);
        return None;
    };
    if page != book.page {
        context.cue(Cue::MenuMove);
        let is_another_list = page.own(tables).is_some() || book.page.own(tables).is_some();
        return Some(Book { marked_item: if is_another_list { 0 } else { book.marked_item }, ..Book::open_at(page) });
    }
    if page.lists_items(tables) { bag::work(context, book, input) } else { Some(book) }
}

/// The page that is open after an input, unless that shuts the book.
fn page_after(tables: &Tables, page: BookPage, input: Input) -> Option<BookPage> {
    let pages = BookPage::all_in(tables);
    // An edit may have taken the page away.
    let place = pages.iter().position(|&other| other == page).unwrap_or(0);
    let turned_by = |step: i32| pages.get(wrapped(place, step, pages.len().max(1))).copied();
    // A quest's own pages have no buttons, so the bag's goes through them before it shuts the book.
    if input.is_pressed(Button::Bag) && matches!(page, BookPage::Bag | BookPage::Own(_)) {
        return pages.get(place + 1).copied().filter(|next| matches!(next, BookPage::Own(_)));
    }
    let asked_for = page_asked_for(tables, input);
    match BookTarget::clicked(input) {
        Some(BookTarget::Close) => None,
        _ if asked_for == Some(page) => None,
        Some(BookTarget::Tab(clicked)) if clicked.is_in(tables) => Some(clicked),
        _ if asked_for.is_some() => asked_for,
        _ if input.is_pressed(Button::NextPage) => turned_by(1),
        _ if input.is_pressed(Button::PreviousPage) => turned_by(-1),
        _ => turned_by(0),
    }
}
