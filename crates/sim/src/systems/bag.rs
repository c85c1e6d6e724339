//! The book's page of items. The player picks an item from a grid, and then one of its options.

use super::context::ActionContext;
use super::items;
use crate::eval::{Evaluator, HOTBAR_SLOTS};
use crate::event::{Cue, Event};
use crate::input::{Button, Input, wrapped};
use crate::save::progress::Progress;
use crate::stage::{Book, BookTarget, ItemOption};
use wickmoor_quest::tables::{Item, ItemId, ItemUse, Tables};

/// The items in one row of the bag.
pub const BAG_COLUMNS: usize = 5;

/// What the player can do with an item that they have. One that is worn in a slot must be on before it is of use.
pub(crate) fn options_of(evaluator: &mut Evaluator, id: ItemId) -> Vec<ItemOption> {
    let item = &evaluator.tables[id];
    let progress = &evaluator.world.progress;
    if !progress.wears(item) {
        return ways_to_wear(progress, evaluator.tables, item);
    }
    let mut options = Vec::new();
    if matches!(item.usage, Some(ItemUse::Runs(_))) {
        options.push(ItemOption::Use);
    }
    if item.slot.is_some() {
        options.push(ItemOption::TakeOff);
    }
    if item.takes_a_button() {
        options.extend((evaluator.hotbar().first_free_slot..HOTBAR_SLOTS).map(ItemOption::Button));
    }
    options
}

/// Where a slot holds several items and is full, the player says which comes off.
fn ways_to_wear(progress: &Progress, tables: &Tables, item: &Item) -> Vec<ItemOption> {
    match &item.slot {
        Some(slot) if tables.slot_size(slot) > 1 && progress.is_slot_full(tables, slot) => {
            progress.worn_in(tables, slot).into_iter().map(ItemOption::Swap).collect()
        }
        _ => vec![ItemOption::Wear],
    }
}

/// Works the page for one tick, and returns the book unless it shuts.
pub(super) fn work(context: &mut ActionContext, before: Book, input: Input) -> Option<Book> {
    let bag = context.world.progress.listed_on(context.tables, before.page);
    if bag.is_empty() {
        return Some(before);
    }
    let mut book = with_item_marked(before, bag.len(), input);
    let item = bag[book.marked_item];
    let options = options_of(&mut Evaluator::for_rules(context.world, context.tables), item);
    book.marked_option = option_marked(book.marked_option, options.len(), input);
    if book != before {
        context.cue(if input.is_pressed(Button::Back) { Cue::MenuBack } else { Cue::MenuMove });
    }

    let target = BookTarget::clicked(input);
    let is_confirmed = input.confirms();
    let is_shortcut =
        |option: &&ItemOption| matches!(option, ItemOption::Button(slot) if input.is_pressed(Button::Slot(*slot)));
    let chosen = match target {
        Some(BookTarget::Option(place)) => options.get(place),
        _ if is_confirmed => book.marked_option.map(|place| &options[place]),
        _ => options.iter().find(is_shortcut),
    };
    if let Some(&option) = chosen {
        return choose(context, book, item, option);
    }
    if !options.is_empty() && (is_confirmed || target == Some(BookTarget::Item(book.marked_item))) {
        context.cue(Cue::MenuPick);
        book.marked_option = Some(0);
    }
    Some(book)
}

/// Moves the cursor among the items. Once one is picked only a click moves it, so that the pointer can cross the rest.
fn with_item_marked(book: Book, count: usize, input: Input) -> Book {
    let marked_item = book.marked_item.min(count - 1);
    let is_picked = book.marked_option.is_some();
    if let Some(BookTarget::Item(place)) = BookTarget::hovered(input)
        && place < count
        && (!is_picked || input.is_pressed(Button::Click))
    {
        return Book { marked_item: place, marked_option: None, ..book };
    }
    Book { marked_item: if is_picked { marked_item } else { step_in_grid(marked_item, count, input) }, ..book }
}

/// The place after a step. Left and right go round the whole bag. Down from above a short last row goes to its end.
fn step_in_grid(place: usize, count: usize, input: Input) -> usize {
    if input.is_pressed(Button::Sideways) {
        return wrapped(place, input.cursor_step(), count);
    }
    let row = wrapped(place / BAG_COLUMNS, input.cursor_step(), count.div_ceil(BAG_COLUMNS));
    (row * BAG_COLUMNS + place % BAG_COLUMNS).min(count - 1)
}

/// The option that is marked after this tick's input, if the item is still picked.
fn option_marked(marked: Option<usize>, count: usize, input: Input) -> Option<usize> {
    if count == 0 || input.is_pressed(Button::Back) {
        return None;
    }
    match BookTarget::hovered(input) {
        Some(BookTarget::Option(place)) if place < count && marked.is_some() => Some(place),
        _ => marked.map(|place| wrapped(place.min(count - 1), input.cursor_step(), count)),
    }
}

/// Acts on an option, and returns the book unless it shuts.
fn choose(context: &mut ActionContext, book: Book, item: ItemId, option: ItemOption) -> Option<Book> {
    if option == ItemOption::Use && !Evaluator::for_rules(context.world, context.tables).can_use(item) {
        context.cue(Cue::Denied);
        return Some(book);
    }
    context.cue(Cue::MenuPick);
    match option {
        ItemOption::Use => {
            items::use_item(context, item);
            if context.scene().turns {
                context.world.stage.end_hero_turn();
            }
            return None;
        }
        ItemOption::Wear => items::wear(context, item),
        ItemOption::Swap(old) => items::wear_in_place_of(context, item, Some(old)),
        ItemOption::TakeOff => items::take_off(context, item),
        ItemOption::Button(slot) => toggle_button(context, item, slot),
    }
    Some(Book { marked_option: None, ..book })
}

fn toggle_button(context: &mut ActionContext, id: ItemId, slot: u8) {
    let button = slot - Evaluator::for_rules(context.world, context.tables).hotbar().first_free_slot;
    let item = &context.tables[id];
    let progress = &mut context.world.progress;
    if progress.buttons.get(&item.name) == Some(&button) {
        progress.buttons.remove(&item.name);
    } else {
        progress.put_on_button(item, button);
    }
    context.events.push(Event::Save);
}
