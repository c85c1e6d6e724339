//! Slots: the parts of a save that matter, each as one number.

use super::Model;
use super::fact::Fact;
use super::scene::SceneModel;
use crate::digest::Digest;
use std::collections::BTreeMap;
use wickmoor_quest::tables::{Expr, GlobalId, ItemId, Medal, Placement, SceneId};
use wickmoor_sim::{Progress, TrialRecord};

/// A part of a save that matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Slot {
    Flag(GlobalId),
    Text(GlobalId),
    Item(ItemId),
    Worn(ItemId),
    Medal(SceneId),
    /// What a scene's things remember, and its tiles that are changed for good.
    Memory(SceneId),
}

impl Slot {
    /// The fact that it holds, unless it holds many.
    pub(crate) fn fact(self) -> Option<Fact> {
        match self {
            Slot::Flag(global) | Slot::Text(global) => Some(Fact::Global(global)),
            Slot::Item(item) => Some(Fact::Item(item)),
            Slot::Worn(item) => Some(Fact::Worn(item)),
            Slot::Medal(scene) => Some(Fact::Medal(scene)),
            Slot::Memory(_) => None,
        }
    }

    /// Whether its value is only a digest, so that writing it takes a save to copy from.
    pub(crate) fn is_digest(self) -> bool {
        matches!(self, Slot::Text(_) | Slot::Memory(_))
    }
}

impl Model<'_> {
    /// The value of the slot at a position, as bits.
    pub(crate) fn read_slot(&self, position: usize, progress: &Progress) -> u64 {
        let tables = self.tables;
        let number = match self.slots[position] {
            Slot::Flag(id) => progress.flags.get(&tables[id].name).copied().unwrap_or(tables[id].start),
            Slot::Item(id) => progress.owned(&tables[id]).into(),
            Slot::Worn(id) => u8::from(progress.wears(&tables[id])).into(),
            Slot::Medal(id) => progress.medal(&tables[id].name).map_or(0, |medal| medal as u8).into(),
            Slot::Text(id) => return Digest::of(&progress.texts.get(&tables[id].name).map(|text| text.to_lowercase())),
            Slot::Memory(id) => return self.digest_of_memory(self.scene(id), progress),
        };
        number.min(self.slot_caps[position]).to_bits()
    }

    fn digest_of_memory(&self, scene: &SceneModel, progress: &Progress) -> u64 {
        let mut digest = Digest::default();
        for &fact in scene.seeds.iter().filter(|&&fact| scene.is_remembered(self.tables, fact)) {
            let role = scene.fact(fact).role().map(|role| scene.role(role));
            let memory = role.and_then(|role| progress.placements.get(&role.spot.as_ref()?.key));
            match scene.fact(fact) {
                Fact::Variable(role, index) => {
                    let variable = &self.tables[scene.role(role).kind].vars[index];
                    let start = if let Expr::Number(start) = variable.start { Some(start) } else { None };
                    let value = memory.and_then(|memory| memory.variables.get(&variable.name).copied()).or(start);
                    digest.add(&value.map(|value| value.min(scene.caps[fact.0]).to_bits()));
                }
                Fact::Gone(_) => digest.add(&memory.is_some_and(|memory| memory.gone)),
                _ => {
                    let tiles = progress.tiles.get(&self.tables[scene.id].name);
                    for saved in tiles.iter().flat_map(|tiles| tiles.as_slice()) {
                        digest.add(&(saved.floor, saved.place.layer, saved.place.cell(), saved.tile));
                    }
                }
            }
        }
        digest.short()
    }

    /// Gives a slot a value. If that is a digest, `example` is a save that has it.
    pub(crate) fn write_slot(&self, position: usize, bits: u64, example: &Progress, progress: &mut Progress) {
        let tables = self.tables;
        let number = f64::from_bits(bits);
        match self.slots[position] {
            Slot::Flag(id) => {
                progress.flags.insert(tables[id].name.clone(), number);
            }
            Slot::Item(id) => {
                progress.items.insert(tables[id].name.clone(), number as u32);
            }
            Slot::Worn(id) if number != 0.0 => {
                self.make_room_to_wear(id, progress);
                progress.worn.insert(tables[id].name.clone());
            }
            Slot::Worn(id) => {
                progress.worn.remove(&tables[id].name);
            }
            Slot::Medal(id) => {
                let medal = Medal::ALL.into_iter().find(|&medal| f64::from(medal as u8) == number);
                progress.trials.insert(tables[id].name.clone(), TrialRecord { medal, ..TrialRecord::default() });
            }
            Slot::Text(id) => copy_entry(&example.texts, &mut progress.texts, &tables[id].name),
            Slot::Memory(id) => {
                let name = &tables[id].name;
                let is_here = |key: &str| Placement::basis_of_key(key, name).is_some();
                progress.placements.retain(|key, _| !is_here(key));
                let memories = example.placements.iter().filter(|(key, _)| is_here(key));
                progress.placements.extend(memories.map(|(key, memory)| (key.clone(), memory.clone())));
                copy_entry(&example.tiles, &mut progress.tiles, name);
            }
        }
    }

    /// Takes off the rivals of an item that do not matter. Those that do are written in their turn.
    fn make_room_to_wear(&self, item: ItemId, progress: &mut Progress) {
        let Some(slot) = &self.tables[item].slot else { return };
        for rival in progress.worn_in(self.tables, slot) {
            if self.tables.slot_size(slot) == 1 || !self.slots.contains(&Slot::Worn(rival)) {
                progress.worn.remove(&self.tables[rival].name);
            }
        }
    }

    /// The values of the slots in a scene's view.
    pub(crate) fn read_view(&self, scene: SceneId, progress: &Progress) -> Vec<u64> {
        self.scene(scene).view.iter().map(|&position| self.read_slot(position, progress)).collect()
    }
}

fn copy_entry<T: Clone>(from: &BTreeMap<String, T>, to: &mut BTreeMap<String, T>, name: &str) {
    match from.get(name) {
        Some(value) => to.insert(name.to_owned(), value.clone()),
        None => to.remove(name),
    };
}
