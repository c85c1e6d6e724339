//! Numbering saves and places, so that a state takes a few bytes.

use crate::model::Model;
use glam::IVec2;
use rustc_hash::FxHashMap;
use std::sync::Arc;
use wickmoor_quest::tables::{MarkerId, SceneId};
use wickmoor_sim::{Entry, Progress, Spot, cell_of};

/// The position of a value among those that its slot has had. The value in a new game is 0.
pub(super) type ValueId = u32;

/// The number of a list of the values of all slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SaveId(u32);

/// The number of a place where the hero comes into a scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct EntryId(u32);

/// The saves and the places that a search has met.
pub(crate) struct Saves {
    new_game: Progress,
    values: Vec<Values>,
    saves: Vec<Arc<[ValueId]>>,
    save_ids: FxHashMap<Arc<[ValueId]>, SaveId>,
    entries: Vec<Entry>,
    entry_ids: FxHashMap<(SceneId, Whereabouts), EntryId>,
}

/// The values that one slot has had.
#[derive(Default)]
struct Values {
    /// The bits of each, with a save that has it if they are a digest.
    list: Vec<(u64, Option<Arc<Progress>>)>,
    ids: FxHashMap<u64, ValueId>,
}

/// A spot, to the nearest cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Whereabouts {
    Start,
    Marker(MarkerId),
    Cell(IVec2),
}

impl Saves {
    pub(super) const NEW_GAME: SaveId = SaveId(0);

    pub(super) fn new(model: &Model, new_game: &Progress) -> Saves {
        let mut saves = Saves {
            new_game: new_game.clone(),
            values: model.slots.iter().map(|_| Values::default()).collect(),
            saves: Vec::new(),
            save_ids: FxHashMap::default(),
            entries: Vec::new(),
            entry_ids: FxHashMap::default(),
        };
        for slot in 0..model.slots.len() {
            saves.add_value(slot, model.read_slot(slot, new_game), None);
        }
        saves.add_save(&vec![0; model.slots.len()]);
        saves
    }

    pub(super) fn byte_count(&self) -> usize {
        const OVERHEAD: usize = 80;
        self.saves.len() * (self.values.len() * size_of::<ValueId>() + OVERHEAD)
    }

    pub(super) fn value_count(&self, slot: usize) -> usize {
        self.values[slot].list.len()
    }

    fn add_value(&mut self, slot: usize, bits: u64, example: Option<&Arc<Progress>>) -> ValueId {
        let values = &mut self.values[slot];
        *values.ids.entry(bits).or_insert_with(|| {
            values.list.push((bits, example.cloned()));
            values.list.len() as ValueId - 1
        })
    }

    /// Numbers the values of a scene's view. `example` is a save that has any digests that are new.
    pub(super) fn add_view(
        &mut self,
        model: &Model,
        scene: SceneId,
        view: &[u64],
        example: Option<&Arc<Progress>>,
    ) -> Box<[ValueId]> {
        let slots = model.scene(scene).view.iter().zip(view);
        slots
            .map(|(&slot, &bits)| self.add_value(slot, bits, example.filter(|_| model.slots[slot].is_digest())))
            .collect()
    }

    fn add_save(&mut self, values: &[ValueId]) -> SaveId {
        if let Some(&id) = self.save_ids.get(values) {
            return id;
        }
        let id = SaveId(self.saves.len() as u32);
        self.saves.push(values.into());
        self.save_ids.insert(Arc::clone(&self.saves[id.0 as usize]), id);
        id
    }

    /// The save that comes of giving some slots new values.
    pub(super) fn changed(&mut self, save: SaveId, changes: &[(usize, ValueId)]) -> SaveId {
        if changes.is_empty() {
            return save;
        }
        let mut values = self.saves[save.0 as usize].to_vec();
        for &(slot, value) in changes {
            values[slot] = value;
        }
        self.add_save(&values)
    }

    /// The save whose slots have these bits, if it has been met.
    pub(crate) fn find_save(&self, bits: &[u64]) -> Option<SaveId> {
        let ids = self.values.iter().zip(bits).map(|(values, bits)| values.ids.get(bits).copied());
        self.save_ids.get(ids.collect::<Option<Vec<ValueId>>>()?.as_slice()).copied()
    }

    /// How many of a save's slots are not as in a new game.
    pub(crate) fn change_count(&self, save: SaveId) -> u32 {
        self.saves[save.0 as usize].iter().filter(|&&value| value != 0).count() as u32
    }

    /// The part of a save that is in a scene's view.
    pub(super) fn view_of<'a>(
        &'a self,
        model: &'a Model,
        scene: SceneId,
        save: SaveId,
    ) -> impl Iterator<Item = ValueId> + 'a {
        let values = &self.saves[save.0 as usize];
        model.scene(scene).view.iter().map(|&slot| values[slot])
    }

    /// A new game's save, with these values for a scene's view.
    pub(super) fn progress_with(&self, model: &Model, scene: SceneId, view: &[ValueId]) -> Progress {
        let mut progress = self.new_game.clone();
        for (&slot, &value) in model.scene(scene).view.iter().zip(view).filter(|&(_, &value)| value != 0) {
            let (bits, example) = &self.values[slot].list[value as usize];
            model.write_slot(slot, *bits, example.as_deref().unwrap_or(&self.new_game), &mut progress);
        }
        progress
    }

    pub(super) fn add_entry(&mut self, entry: Entry) -> EntryId {
        *self.entry_ids.entry((entry.scene, whereabouts(entry))).or_insert_with(|| {
            self.entries.push(entry);
            EntryId(self.entries.len() as u32 - 1)
        })
    }

    pub(crate) fn find_entry(&self, entry: Entry) -> Option<EntryId> {
        self.entry_ids.get(&(entry.scene, whereabouts(entry))).copied()
    }

    /// All the places in one scene that have been met.
    pub(crate) fn entries_of(&self, scene: SceneId) -> impl Iterator<Item = (EntryId, Entry)> {
        let all = self.entries.iter().enumerate().map(|(index, &entry)| (EntryId(index as u32), entry));
        all.filter(move |(_, entry)| entry.scene == scene)
    }

    pub(super) fn entry(&self, id: EntryId) -> Entry {
        self.entries[id.0 as usize]
    }
}

fn whereabouts(entry: Entry) -> Whereabouts {
    match entry.spot {
        Spot::Start => Whereabouts::Start,
        Spot::Marker(marker) => Whereabouts::Marker(marker),
        Spot::AtEdge(position) | Spot::Checkpoint(position) => Whereabouts::Cell(cell_of(position)),
    }
}
