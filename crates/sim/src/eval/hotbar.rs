//! What is on the hero's buttons: the abilities of its `hotbar`, and after them the player's items.

use super::evaluator::Evaluator;
use super::lasting::first_lasting;
use crate::world::World;
use wickmoor_quest::tables::{AbilityId, ItemId, ItemUse, Lasting, Tables};

/// The slots on the hotbar.
pub(crate) const HOTBAR_SLOTS: u8 = 6;

/// What is in each slot of the hotbar.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hotbar {
    slots: [Option<Deed>; HOTBAR_SLOTS as usize],
    /// The first slot that the hero's `hotbar` leaves free for items.
    pub first_free_slot: u8,
    pub is_shown: bool,
}

/// What a press of one slot does.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Deed {
    /// The hero casts an ability. If it comes from an item, it spends whatever that item does.
    Cast { ability: AbilityId, item: Option<ItemId> },
    /// The hero carries out an item's `on-use`.
    Use(ItemId),
}

impl Deed {
    pub(crate) fn ability(self) -> Option<AbilityId> {
        match self {
            Deed::Cast { ability, .. } => Some(ability),
            Deed::Use(_) => None,
        }
    }

    pub(crate) fn item(self) -> Option<ItemId> {
        match self {
            Deed::Cast { item, .. } => item,
            Deed::Use(item) => Some(item),
        }
    }
}

impl Hotbar {
    pub(crate) fn deed_in(&self, slot: u8) -> Option<Deed> {
        *self.slots.get(usize::from(slot))?
    }

    /// Each slot that holds something, with what it holds.
    pub(crate) fn filled_slots(self) -> impl Iterator<Item = (u8, Deed)> {
        (0..HOTBAR_SLOTS).filter_map(move |slot| Some((slot, self.deed_in(slot)?)))
    }
}

impl World {
    /// The slot that an item is in, counted from 0, if it has a button and the hero's `hotbar` leaves room for that.
    pub fn slot_of(&self, tables: &Tables, item: ItemId) -> Option<u8> {
        let button = *self.progress.buttons.get(&tables[item].name)?;
        let first_free_slot = Evaluator::for_observer(self, tables).hotbar().first_free_slot;
        first_free_slot.checked_add(button).filter(|&slot| slot < HOTBAR_SLOTS)
    }
}

impl Evaluator<'_, '_> {
    /// The hero's hotbar. With no `hotbar` line and no items, it is empty and not shown.
    pub(crate) fn hotbar(&mut self) -> Hotbar {
        let hero = self.world.hero_index();
        let buttons = &self.world.progress.buttons;
        let line = first_lasting!(self, hero, Lasting::Hotbar { abilities, shown } => (abilities.as_slice(), *shown));
        let (abilities, is_shown) = line.unwrap_or((&[], !buttons.is_empty()));
        let mut slots = [None; HOTBAR_SLOTS as usize];
        for (slot, &ability) in slots.iter_mut().zip(abilities) {
            *slot = Some(self.cast_of(ability, None));
        }
        for (name, &button) in buttons {
            if let Some(slot) = slots.get_mut(abilities.len() + usize::from(button)) {
                *slot = self.tables.item_named(name).and_then(|item| self.deed_of(item));
            }
        }
        Hotbar { slots, first_free_slot: abilities.len() as u8, is_shown }
    }

    fn deed_of(&self, item: ItemId) -> Option<Deed> {
        match self.tables[item].usage.as_ref()? {
            ItemUse::Casts(ability) => Some(self.cast_of(*ability, Some(item))),
            ItemUse::Runs(_) => Some(Deed::Use(item)),
            ItemUse::Replaces { .. } => None,
        }
    }

    /// The cast that the player makes for an ability, which something that they wear may have replaced.
    ///
    /// Of several that replace it, the last written wins. One that spends nothing leaves the ammunition as it was.
    pub(crate) fn cast_of(&self, original: AbilityId, mut item: Option<ItemId>) -> Deed {
        let mut ability = original;
        for (id, replacer) in self.tables.concrete_items() {
            if let Some(ItemUse::Replaces { old, new }) = replacer.usage
                && (old == original || old == ability)
                && self.world.progress.wears(replacer)
            {
                ability = new;
                if replacer.spends.is_some() || item.is_none_or(|item| self.tables[item].spends.is_none()) {
                    item = Some(id);
                }
            }
        }
        Deed::Cast { ability, item }
    }

    /// The slot that the second button casts: the one last used, or else the first after slot 0 that the hero knows.
    pub(crate) fn second_slot(&mut self) -> Option<u8> {
        let hotbar = self.hotbar();
        if let Some(last_used) = self.world.player.controls.second_slot
            && hotbar.deed_in(last_used).is_some_and(|deed| self.knows(deed))
        {
            return Some(last_used);
        }
        // An item that is used up is never used by a stray click, unless the player has just used it.
        let mut casts = hotbar.filled_slots().filter(|(slot, deed)| *slot > 0 && deed.ability().is_some());
        casts.find(|&(_, deed)| self.knows(deed)).map(|(slot, _)| slot)
    }

    /// Whether a deed is unlocked.
    pub(crate) fn knows(&mut self, deed: Deed) -> bool {
        deed.ability().is_none_or(|ability| self.has_learned(self.world.hero_index(), ability))
    }

    /// Whether the hero could do a deed now.
    pub(crate) fn can_do(&mut self, deed: Deed) -> bool {
        match deed {
            Deed::Cast { ability, item } => {
                self.world.hero().current_cast.is_none()
                    && !self.world.stage.handling.has_hands_full()
                    && self.can_cast(self.world.hero_index(), ability)
                    && item.is_none_or(|item| self.has_ammunition(item))
            }
            Deed::Use(item) => self.can_use(item),
        }
    }
}
