//! The book's page of items, as the texts and figures that it shows.

use crate::eval::{Evaluator, HOTBAR_SLOTS};
use crate::message::Message;
use crate::stage::{Book, BookPage, ItemOption, PanelContent};
use crate::systems::bag;
use crate::world::World;
use wickmoor_quest::tables::{Item, ItemId, Stat, Tables};

/// The page of items.
#[derive(Debug, Default)]
pub struct Bag<'a> {
    /// The items that it lists.
    pub entries: Vec<BagEntry<'a>>,
    /// The item that has the cursor. An empty bag has none.
    pub marked: Option<MarkedItem>,
}

/// An item that the player has.
#[derive(Debug)]
pub struct BagEntry<'a> {
    /// The item.
    pub item: &'a Item,
    /// How many the player has.
    pub count: u32,
    /// Whether there is no room for more.
    pub is_full: bool,
    /// Whether it is being worn in its slot.
    pub is_worn: bool,
    /// The slot of the hotbar that it is in.
    pub hotbar_slot: Option<u8>,
}

/// All that is shown of the item that has the cursor.
#[derive(Debug)]
pub struct MarkedItem {
    /// Its place among the entries.
    pub place: usize,
    /// What it is for.
    pub about: Message,
    /// What it adds to the hero's stats.
    pub changes: Vec<StatChange>,
    /// What can be done with it.
    pub options: Vec<ItemOption>,
    /// The option that has the cursor, once the item has been picked.
    pub marked_option: Option<usize>,
    /// Whether [`ItemOption::Use`] would work now.
    pub is_usable: bool,
}

/// What one of an item adds to a stat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StatChange {
    /// The stat.
    pub stat: Stat,
    /// What is added.
    pub amount: f64,
    /// Whether the amount is a share of the stat.
    pub is_share: bool,
}

impl World {
    /// The page of items that is open, or else the bag. An item is marked only while the book is open.
    pub fn bag<'a>(&self, tables: &'a Tables) -> Bag<'a> {
        let mut evaluator = Evaluator::for_observer(self, tables);
        let scope = evaluator.item_scope();
        let first_free_slot = evaluator.hotbar().first_free_slot;
        let ids = self
            .progress
            .listed_on(tables, self.open_page().filter(|page| page.lists_items(tables)).unwrap_or(BookPage::Bag));
        let mut bag = Bag::default();
        for &id in &ids {
            let item = &tables[id];
            let slot = self.progress.buttons.get(&item.name).map(|button| button.saturating_add(first_free_slot));
            bag.entries.push(BagEntry {
                item,
                count: evaluator.owned(id),
                is_full: evaluator.room_for(id, &scope) == 0,
                is_worn: item.slot.is_some() && self.progress.wears(item),
                hotbar_slot: slot.filter(|&slot| slot < HOTBAR_SLOTS),
            });
        }
        if let Some(PanelContent::Book(book)) = self.panel.as_ref().map(|panel| &panel.content) {
            bag.marked = ids.get(book.marked_item).map(|&id| marked_item(&mut evaluator, id, book));
        }
        bag
    }
}

fn marked_item(evaluator: &mut Evaluator, id: ItemId, book: &Book) -> MarkedItem {
    let item = &evaluator.tables[id];
    let scope = evaluator.item_scope();
    let mut changes = Vec::new();
    for bonus in &item.bonuses {
        let amount = evaluator.exact(&bonus.amount, &scope);
        changes.push(StatChange { stat: bonus.stat, amount, is_share: bonus.is_share });
    }
    MarkedItem {
        place: book.marked_item,
        about: evaluator.message(&item.about, &scope),
        changes,
        options: bag::options_of(evaluator, id),
        marked_option: book.marked_option,
        is_usable: evaluator.can_use(id),
    }
}
