//! What the hero can be made to do just now, for a screen that shows a button for each such thing.

use super::hud::HotbarSlot;
use crate::eval::{Evaluator, first_lasting};
use crate::stage::{Actor, Grip};
use crate::world::World;
use wickmoor_quest::tables::{Lasting, Tables};

/// The hero's buttons that would do something, whether or not the HUD draws them.
#[derive(Debug)]
pub struct UsableButtons<'a> {
    /// The slots of the hotbar whose abilities are learned.
    pub slots: Vec<HotbarSlot<'a>>,
    /// The hero's `dodge`, if that is learned.
    pub dodge: Option<HotbarSlot<'a>>,
    /// Whether the button for talking would talk, use, lift, hold, throw or open the hero's own menu.
    pub can_talk: bool,
}

impl World {
    /// The hero's buttons that would do something.
    pub fn usable_buttons<'a>(&self, tables: &'a Tables) -> UsableButtons<'a> {
        let mut evaluator = Evaluator::for_observer(self, tables);
        let mut slots = Vec::new();
        for (number, deed) in evaluator.hotbar().filled_slots() {
            slots.push(HotbarSlot { number, ..HotbarSlot::of(deed, &mut evaluator) });
        }
        slots.retain(|slot| slot.is_learned);
        let dodge = evaluator.dodge().map(|dodge| evaluator.cast_of(dodge.ability, None));
        let dodge = dodge.map(|deed| HotbarSlot::of(deed, &mut evaluator)).filter(|slot| slot.is_learned);
        let has_menu = first_lasting!(evaluator, self.hero_index(), Lasting::Talk { .. } => ()).is_some();
        let can_talk = has_menu || self.stage.handling.grip != Grip::Free || evaluator.nearest_listener().is_some();
        UsableButtons { slots, dodge, can_talk }
    }

    /// The actors that the hero could talk to, use or lift, if it went up to them.
    pub fn possible_listeners<'a>(&'a self, tables: &'a Tables) -> impl Iterator<Item = &'a Actor> {
        let mut evaluator = Evaluator::for_observer(self, tables);
        let listeners = self.other_actors().filter(move |&index| evaluator.would_listen_at_hand(index));
        listeners.map(|index| &self.stage.actors[index])
    }
}
