//! What the old quest's ids are in the new one. Each method gives `None` for a thing that is gone.

use crate::stage::{Actor, ActorId, Caster, Entry, Sender, Spot};
use std::collections::BTreeMap;
use wickmoor_chart::StateId;
use wickmoor_quest::tables::{
    AbilityId, DialogueId, DialogueKind, EventId, KindId, MarkerId, PlacementId, Scene, SideId, SpriteId, Tables,
    TextId,
};

/// A translation of ids from a quest to an edit of it.
pub(super) struct IdMap<'a> {
    pub old: &'a Tables,
    pub new: &'a Tables,
    /// By the old kind's index.
    kinds: Vec<Option<KindId>>,
    /// The kind of each placement in the new scene.
    placed_kinds: BTreeMap<PlacementId, KindId>,
    actors: BTreeMap<ActorId, CarriedChart>,
}

/// What has become of the chart of an actor that is still there.
pub(super) struct CarriedChart {
    pub old_kind: KindId,
    pub new_kind: KindId,
    /// In the new chart.
    active_states: Vec<StateId>,
}

impl<'a> IdMap<'a> {
    /// A translation for a world that is in `old_scene`, which the edit has made into `new_scene`.
    pub(super) fn new(old: &'a Tables, new: &'a Tables, old_scene: &Scene, new_scene: &Scene) -> IdMap<'a> {
        let mut kinds: Vec<_> = old.kinds.iter().map(|kind| declared_kind(new, &kind.name)).collect();
        let placed_kinds = new_scene.placed.iter().map(|placed| (placed.value.id, placed.value.kind)).collect();
        kinds[old_scene.director.index()] = Some(new_scene.director);
        IdMap { old, new, kinds, placed_kinds, actors: BTreeMap::new() }
    }

    /// Notes an actor that is still there, so that its states can be translated.
    pub(super) fn note_actor(&mut self, before: &Actor, after: &Actor) {
        let active_states = after.machine.active().to_vec();
        self.actors.insert(before.id, CarriedChart { old_kind: before.kind, new_kind: after.kind, active_states });
    }

    pub(super) fn kind(&self, kind: KindId) -> Option<KindId> {
        self.kinds[kind.index()]
    }

    /// The new kind of an actor. That of a placed one is known by its placement, since lines or settings there give it
    /// a kind of its own.
    pub(super) fn kind_of(&self, actor: &Actor) -> Option<KindId> {
        let placed = actor.placement.and_then(|placement| self.placed_kinds.get(&placement).copied());
        placed.filter(|&kind| self.new[kind].name == self.old[actor.kind].name).or(self.kind(actor.kind))
    }

    /// The new kind of whoever sent a letter, who may be gone.
    pub(super) fn kind_of_sender(&self, sender: Sender) -> Option<KindId> {
        self.actors.get(&sender.actor).map(|carried| carried.new_kind).or(self.kind(sender.kind))
    }

    pub(super) fn event(&self, event: EventId) -> Option<EventId> {
        id_named(&self.new.events, &self.old.events[event.index()])
    }

    pub(super) fn marker(&self, marker: MarkerId) -> Option<MarkerId> {
        self.new.marker_named(&self.old.markers[marker.index()])
    }

    pub(super) fn sprite(&self, sprite: SpriteId) -> Option<SpriteId> {
        self.new.sprite_named(&self.old[sprite].name)
    }

    pub(super) fn side(&self, side: Option<SideId>) -> Option<SideId> {
        id_named(&self.new.sides, &self.old.sides[side?.index()])
    }

    pub(super) fn ability(&self, ability: AbilityId) -> Option<AbilityId> {
        self.new.abilities.iter().position(|other| other.name == self.old[ability].name).map(AbilityId::from)
    }

    pub(super) fn dialogue(&self, dialogue: DialogueId) -> Option<DialogueId> {
        let mut declared = self.new.dialogues.iter().take_while(|other| other.kind == DialogueKind::Declared);
        declared.position(|other| other.name == self.old[dialogue].name).map(DialogueId::from)
    }

    /// What has become of an actor's chart, if the actor is still there.
    pub(super) fn carried_chart(&self, actor: ActorId) -> Option<&CarriedChart> {
        self.actors.get(&actor)
    }

    /// The text with the very same words.
    pub(super) fn text(&self, text: TextId) -> Option<TextId> {
        self.new.text_written(&self.old[text].written)
    }

    pub(super) fn caster(&self, caster: Caster) -> Caster {
        Caster { side: self.side(caster.side), ..caster }
    }

    pub(super) fn entry(&self, entry: Entry) -> Option<Entry> {
        Some(Entry { scene: self.new.scene_named(&self.old[entry.scene].name)?, spot: self.spot(entry.spot) })
    }

    /// A marker that is gone gives way to the scene's start.
    pub(super) fn spot(&self, spot: Spot) -> Spot {
        match spot {
            Spot::Marker(marker) => self.marker(marker).map_or(Spot::Start, Spot::Marker),
            Spot::Start | Spot::AtEdge(_) | Spot::Checkpoint(_) => spot,
        }
    }

    /// One of an actor's states, if the actor is still in it.
    pub(super) fn active_state(&self, actor: ActorId, state: StateId) -> Option<StateId> {
        let carried = self.actors.get(&actor)?;
        let new_state = if state == StateId::ROOT {
            state
        } else {
            self.new[carried.new_kind].chart.find(self.old[carried.old_kind].chart.name(state))?
        };
        carried.active_states.contains(&new_state).then_some(new_state)
    }

    /// As [`IdMap::active_state`], but only if the state still casts what it did.
    pub(super) fn casting_state(&self, actor: ActorId, state: StateId) -> Option<StateId> {
        let carried = self.actors.get(&actor)?;
        let new_state = self.active_state(actor, state)?;
        let old_ability = self.old[carried.old_kind].states[state.index()].ability;
        let new_ability = self.new[carried.new_kind].states[new_state.index()].ability;
        (old_ability.and_then(|ability| self.ability(ability)) == new_ability).then_some(new_state)
    }
}

/// The kind of some name that is declared at the top of a quest.
fn declared_kind(tables: &Tables, name: &str) -> Option<KindId> {
    tables.kinds.iter().position(|kind| kind.scene.is_none() && kind.name == name).map(KindId::from)
}

fn id_named<Id: From<usize>>(names: &[String], name: &str) -> Option<Id> {
    names.iter().position(|other| other == name).map(Id::from)
}
