//! Facts: the things about a scene that its rules read and write.

use rustc_hash::FxHashMap;
use std::ops::Index;
use wickmoor_quest::tables::{AbilityId, DialogueId, EventId, GlobalId, ItemId, SceneId, Tables};

/// The position of a role among its scene's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct RoleId(pub usize);

impl RoleId {
    pub(crate) const DIRECTOR: RoleId = RoleId(0);
    pub(crate) const HERO: RoleId = RoleId(1);
}

/// Something that has a value, or something that can happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Fact {
    /// Where the hero is, and where it can go. This always matters.
    Way,
    /// A flag or a scene's variable.
    Global(GlobalId),
    /// The count of an item.
    Item(ItemId),
    Worn(ItemId),
    Medal(SceneId),
    /// The tiles that have been changed.
    Tiles,
    /// How fast the hero walks.
    Pace,
    Variable(RoleId, usize),
    /// The active states.
    Chart(RoleId),
    /// Whether the role's actor is there and alive.
    Presence(RoleId),
    /// As `Presence`, for something to throw. Nothing is said to write it, so it is never destroyed for its own sake.
    Stock(RoleId),
    /// Whether it is gone for good.
    Gone(RoleId),
    Position(RoleId),
    Health(RoleId),
    /// The room that it takes up.
    Block(RoleId),
    Carried(RoleId),
    /// Being in a state, which goes by its index.
    InState(RoleId, usize),
    Entering(RoleId, usize),
    /// Getting an event.
    Signal(RoleId, EventId),
    /// Running a dialogue, a script or some branching actions.
    Talk(RoleId, DialogueId),
    /// A line of a declared dialogue being shown.
    Heard(DialogueId),
    Cast(RoleId, AbilityId),
    /// An ability striking, for the hero or for something with no side.
    Blow(AbilityId),
    Death(RoleId),
    /// Being given an item.
    Gift(ItemId),
}

impl Fact {
    /// The one role that it is about, if it is about one.
    pub(crate) fn role(self) -> Option<RoleId> {
        match self {
            Fact::Variable(role, _)
            | Fact::Chart(role)
            | Fact::Presence(role)
            | Fact::Stock(role)
            | Fact::Gone(role)
            | Fact::Position(role)
            | Fact::Health(role)
            | Fact::Block(role)
            | Fact::Carried(role)
            | Fact::InState(role, _)
            | Fact::Entering(role, _)
            | Fact::Signal(role, _)
            | Fact::Talk(role, _)
            | Fact::Cast(role, _)
            | Fact::Death(role) => Some(role),
            _ => None,
        }
    }

    /// Whether it is something that a world at rest has a value for, and not a happening.
    pub(crate) fn has_value(self) -> bool {
        let is_happening = matches!(
            self,
            Fact::InState(..)
                | Fact::Entering(..)
                | Fact::Signal(..)
                | Fact::Talk(..)
                | Fact::Heard(_)
                | Fact::Cast(..)
                | Fact::Blow(_)
                | Fact::Death(_)
                | Fact::Gift(_)
        );
        !is_happening && !matches!(self, Fact::Way | Fact::Gone(_) | Fact::Carried(_))
    }

    /// Whether a save holds it, and so every scene shares it.
    pub(crate) fn is_shared(self, tables: &Tables) -> bool {
        match self {
            Fact::Global(global) => tables[global].saved,
            Fact::Item(_) | Fact::Worn(_) | Fact::Medal(_) => true,
            _ => false,
        }
    }
}

/// The position of a fact among its scene's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct FactId(pub usize);

/// The facts of one scene, numbered.
#[derive(Default)]
pub(crate) struct Facts {
    list: Vec<Fact>,
    ids: FxHashMap<Fact, FactId>,
}

impl Facts {
    /// The id of a fact, which is added if it is new.
    pub(crate) fn id(&mut self, fact: Fact) -> FactId {
        *self.ids.entry(fact).or_insert_with(|| {
            self.list.push(fact);
            FactId(self.list.len() - 1)
        })
    }

    /// The id of a fact, if any rule speaks of it.
    pub(crate) fn find(&self, fact: Fact) -> Option<FactId> {
        self.ids.get(&fact).copied()
    }

    pub(crate) fn len(&self) -> usize {
        self.list.len()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (FactId, Fact)> {
        self.list.iter().enumerate().map(|(index, &fact)| (FactId(index), fact))
    }
}

impl Index<FactId> for Facts {
    type Output = Fact;

    fn index(&self, id: FactId) -> &Fact {
        &self.list[id.0]
    }
}
