//! What each scene holds and leads to, whatever the conditions: the quest as a map of scenes.

use super::reach::{Reach, Reachable};
use crate::tables::{DialogueId, ItemId, SceneId, Tables};
use std::collections::BTreeSet;

/// What can come about in one scene.
#[derive(Clone, Debug, Default)]
pub struct Outlook {
    /// The other scenes that it leads to, by a door, an edge, a pit or a `go`.
    pub scenes: BTreeSet<SceneId>,
    /// The items that are given in it.
    pub items: BTreeSet<ItemId>,
    /// The dialogues that are opened in it.
    pub dialogues: BTreeSet<DialogueId>,
}

/// The outlook of every scene.
#[derive(Clone, Debug, Default)]
pub struct Outlooks(Vec<Outlook>);

impl Outlooks {
    /// Works them out. A template has an empty one.
    pub fn of(tables: &Tables) -> Outlooks {
        let reach = Reach::of_everything(tables);
        let mut outlooks = Vec::new();
        for (index, scene) in tables.scenes.iter().enumerate() {
            outlooks.push(if scene.is_template { Outlook::default() } else { outlook_of(&reach, index.into()) });
        }
        Outlooks(outlooks)
    }

    /// The outlook of one scene.
    pub fn from(&self, scene: SceneId) -> &Outlook {
        &self.0[scene.index()]
    }

    /// Whether any other scene leads to each scene, by its index.
    pub(super) fn have_way_in(&self) -> Vec<bool> {
        let mut has_way_in = vec![false; self.0.len()];
        for scene in self.0.iter().flat_map(|outlook| &outlook.scenes) {
            has_way_in[scene.index()] = true;
        }
        has_way_in
    }

    /// Of the scenes that are out of reach, those that do not merely lie beyond another of them.
    pub fn first_out_of_reach(&self, unreached: &BTreeSet<SceneId>) -> BTreeSet<SceneId> {
        let mut bordering = BTreeSet::new();
        for (index, outlook) in self.0.iter().enumerate() {
            if !unreached.contains(&index.into()) {
                bordering.extend(outlook.scenes.iter().filter(|scene| unreached.contains(scene)));
            }
        }
        let mut in_order: Vec<SceneId> = unreached.iter().copied().collect();
        // The first pass may keep a scene that a later one leads to, and the second, which goes backwards, drops it.
        for _ in 0..2 {
            let mut remaining = unreached.clone();
            for &scene in &bordering {
                self.take_all_beyond(scene, &mut remaining);
            }
            in_order.retain(|&scene| self.take_all_beyond(scene, &mut remaining));
            in_order.reverse();
        }
        bordering.extend(in_order);
        bordering
    }

    /// Takes a scene and all that it leads to out of `remaining`, and returns whether it was there.
    fn take_all_beyond(&self, start: SceneId, remaining: &mut BTreeSet<SceneId>) -> bool {
        let was_there = remaining.contains(&start);
        let mut pending = vec![start];
        while let Some(scene) = pending.pop() {
            if remaining.remove(&scene) {
                pending.extend(&self.from(scene).scenes);
            }
        }
        was_there
    }
}

fn outlook_of(reach: &Reach, scene: SceneId) -> Outlook {
    let mut outlook = Outlook::default();
    let mut found = reach.leads_to(Reachable::Scene(scene));
    for thing in reach.within_scene(found.clone()) {
        found.extend(reach.leads_to(thing));
    }
    for thing in found {
        match thing {
            Reachable::Scene(other) if other != scene => outlook.scenes.insert(other),
            Reachable::Item(item) => outlook.items.insert(item),
            Reachable::Dialogue(dialogue) => outlook.dialogues.insert(dialogue),
            _ => continue,
        };
    }
    outlook
}
