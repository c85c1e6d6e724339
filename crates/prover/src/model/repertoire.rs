//! Finding all that some actors may come to cast and spawn.

use rustc_hash::FxHashSet;
use wickmoor_quest::tables::{
    AbilityId, Action, Beat, Delivery, DialogueId, Guarded, ItemUse, KindId, Lasting, Place, Tables, Who,
};

/// All that some actors may come to cast and spawn, whatever the conditions.
pub(crate) struct Repertoire<'q> {
    tables: &'q Tables,
    pub abilities: Vec<AbilityId>,
    pub spawned: Vec<KindId>,
    /// Whether any of it teleports or walks anyone but the hero, other than to its home.
    pub moves_others: bool,
    /// The kinds that have been looked into, or are not to be.
    ignored_kinds: FxHashSet<KindId>,
    dialogues: FxHashSet<DialogueId>,
}

impl<'q> Repertoire<'q> {
    pub(crate) fn new(tables: &'q Tables) -> Repertoire<'q> {
        Repertoire {
            tables,
            abilities: Vec::new(),
            spawned: Vec::new(),
            moves_others: false,
            ignored_kinds: FxHashSet::default(),
            dialogues: FxHashSet::default(),
        }
    }

    /// What any hero may do with the quest's items.
    pub(super) fn of_hero(tables: &'q Tables) -> Repertoire<'q> {
        let mut repertoire = Repertoire::new(tables);
        for (_, item) in tables.concrete_items().filter(|(_, item)| !tables.is_unused_item(item)) {
            repertoire.add_actions(&item.on_get);
            match &item.usage {
                Some(ItemUse::Casts(ability) | ItemUse::Replaces { new: ability, .. }) => {
                    repertoire.add_ability(*ability);
                }
                Some(ItemUse::Runs(on_use)) => repertoire.add_actions(&on_use.value),
                None => {}
            }
        }
        repertoire
    }

    /// Leaves a kind's own lines out.
    pub(super) fn ignore_kind(&mut self, kind: KindId) {
        self.ignored_kinds.insert(kind);
    }

    pub(super) fn add_kind(&mut self, id: KindId) {
        if !self.ignored_kinds.insert(id) {
            return;
        }
        let kind = &self.tables[id];
        self.add_actions(kind.actions());
        for ability in kind.states.iter().filter_map(|state| state.ability) {
            self.add_ability(ability);
        }
        for word in kind.all_lasting() {
            match word {
                Lasting::Hotbar { abilities, .. } => {
                    for &ability in abilities {
                        self.add_ability(ability);
                    }
                }
                Lasting::Dodge { ability, .. } => self.add_ability(*ability),
                Lasting::Liftable(liftable) => {
                    if let Some(ability) = liftable.strikes_with {
                        self.add_ability(ability);
                    }
                }
                Lasting::Talk { dialogue, .. } => self.add_dialogue(*dialogue),
                _ => {}
            }
        }
    }

    pub(super) fn add_spawned(&mut self, kind: KindId) {
        if !self.spawned.contains(&kind) {
            self.spawned.push(kind);
            self.add_kind(kind);
        }
    }

    pub(crate) fn add_ability(&mut self, id: AbilityId) {
        if self.abilities.contains(&id) {
            return;
        }
        self.abilities.push(id);
        let ability = &self.tables[id];
        for hook in [&ability.on_windup, &ability.on_cast, &ability.on_hit, &ability.on_expiry] {
            self.add_actions(hook);
        }
        if let Delivery::Summon(summon) = &ability.delivery {
            self.add_spawned(summon.kind);
        }
    }

    fn add_dialogue(&mut self, id: DialogueId) {
        if !self.dialogues.insert(id) {
            return;
        }
        for beat in &self.tables[id].beats {
            match beat {
                Beat::Do(action) => self.add_actions([action]),
                Beat::Walk(walk) => self.moves_others |= walk.who.as_ref().is_none_or(|who| !is_hero(who)),
                _ => {}
            }
        }
    }

    fn add_actions(&mut self, actions: impl IntoIterator<Item = &'q Guarded<Action>>) {
        for action in actions {
            match &action.value {
                Action::Cast(ability) => self.add_ability(*ability),
                Action::Spawn { kind, .. } => self.add_spawned(*kind),
                Action::Dialogue(id) | Action::Branching(id) | Action::Script(id) => self.add_dialogue(*id),
                Action::Teleport { who, to } => {
                    self.moves_others |= !is_hero(who) && *to != Place::Home;
                }
                _ => {}
            }
        }
    }
}

fn is_hero(who: &Who) -> bool {
    *who == Who::One(Place::Hero)
}
