//! What the player has, wears and keeps on buttons. It is held only in the progress, so a save always agrees with play.

use super::progress::{Progress, move_entry};
use crate::stage::BookPage;
use wickmoor_quest::tables::{Item, ItemId, Tables};

impl Progress {
    /// How many of an item the player has.
    pub fn owned(&self, item: &Item) -> u32 {
        self.items.get(&item.name).copied().unwrap_or(0)
    }

    /// Whether the player is wearing an item. One with no slot counts as worn while they have it.
    pub fn wears(&self, item: &Item) -> bool {
        self.times_in_force(item) > 0
    }

    /// How many times an item's bonuses count: once if it is worn, or once for each if it has no slot.
    pub(crate) fn times_in_force(&self, item: &Item) -> u32 {
        if item.slot.is_some() { u32::from(self.worn.contains(&item.name)) } else { self.owned(item) }
    }

    /// The items that are worn in a slot, in the order written.
    pub fn worn_in(&self, tables: &Tables, slot: &str) -> Vec<ItemId> {
        let of_slot = tables.concrete_items().filter(|(_, item)| item.slot.as_deref() == Some(slot));
        of_slot.filter(|(_, item)| self.wears(item)).map(|(id, _)| id).collect()
    }

    /// Whether something must come off before anything more can be worn in a slot.
    pub(crate) fn is_slot_full(&self, tables: &Tables, slot: &str) -> bool {
        self.worn_in(tables, slot).len() >= tables.slot_size(slot)
    }

    /// The items that a page of the book lists, in the order written.
    pub(crate) fn listed_on(&self, tables: &Tables, page: BookPage) -> Vec<ItemId> {
        let is_listed = |item: &Item| item.is_listed && self.owned(item) > 0 && BookPage::of_item(tables, item) == page;
        tables.concrete_items().filter(|(_, item)| is_listed(item)).map(|(id, _)| id).collect()
    }

    /// Puts an item on a button, counted from the first that the hotbar leaves free. What was there takes the item's
    /// old button, if it had one.
    pub(crate) fn put_on_button(&mut self, item: &Item, button: u8) {
        let old_button = self.buttons.remove(&item.name);
        let displaced = self.buttons.iter().find(|(_, other)| **other == button).map(|(name, _)| name.clone());
        if let Some(name) = displaced {
            self.buttons.remove(&name);
            if let Some(old_button) = old_button {
                self.buttons.insert(name, old_button);
            }
        }
        self.buttons.insert(item.name.clone(), button);
    }

    /// Follows a change of an item's name.
    pub(super) fn rename_item(&mut self, old_name: &str, new_name: &str) {
        move_entry(&mut self.items, old_name, new_name);
        move_entry(&mut self.buttons, old_name, new_name);
        if self.worn.remove(old_name) {
            self.worn.insert(new_name.to_owned());
        }
    }
}
