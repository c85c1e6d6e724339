//! What the bot takes each kind of actor for.
//!
//! It cannot read pictures, so what the quest declares stands in for what the art would tell a player. A trap is
//! therefore taken for what it looks like, until it has hurt the hero.

use std::collections::BTreeSet;
use std::ops::Index;
use wickmoor_quest::tables::{
    AbilityId, Action, ActorKind, Effect, EventId, Gait, Item, ItemUse, KindId, Lasting, Place, SpriteId, Tables,
    Trigger, Who,
};

/// What the bot believes about one kind of actor.
#[derive(Clone, Copy, Debug)]
pub(super) struct Nature {
    /// It is known to cast abilities, or to hurt the hero outright.
    pub is_dangerous: bool,
    /// It is dangerous, moves about, and has no side, so it can only be avoided.
    pub prowls: bool,
    /// It looks like something that vanishes when it is touched.
    pub is_pickup: bool,
    /// Something with its picture has hurt the hero.
    pub is_suspect: bool,
    /// What it does could not be foreseen from the look of it.
    pub is_unpredictable: bool,
    /// It can be talked to.
    pub talks: bool,
    /// It moves only when it is moved.
    pub stays_put: bool,
}

/// The nature of each kind of actor, as far as the bot has learned.
pub(super) struct Natures {
    kinds: Vec<Nature>,
    /// The abilities that use up an item, as a bow's does arrows.
    spending_abilities: BTreeSet<AbilityId>,
}

impl Index<KindId> for Natures {
    type Output = Nature;

    fn index(&self, kind: KindId) -> &Nature {
        &self.kinds[kind.index()]
    }
}

impl Natures {
    /// The natures as they seem before anything has been tried.
    pub(super) fn at_first_sight(tables: &Tables) -> Natures {
        let pickup_sprites =
            tables.kinds.iter().filter(|kind| is_collectable(tables, kind)).filter_map(sprite_of).collect();
        let kinds = tables.kinds.iter().map(|kind| first_impression(tables, kind, &pickup_sprites)).collect();
        Natures { kinds, spending_abilities: tables.items.iter().filter_map(spending_ability).collect() }
    }

    /// Whether casting an ability uses up an item.
    pub(super) fn spends_items(&self, ability: AbilityId) -> bool {
        self.spending_abilities.contains(&ability)
    }

    /// Learns that an actor of this kind has hurt the hero.
    ///
    /// Everything with its picture becomes suspect. If none of those is harmless, they are also known to be traps.
    pub(super) fn blame(&mut self, tables: &Tables, culprit: KindId) {
        if !self[culprit].is_unpredictable {
            return;
        }
        let sprite = sprite_of(&tables[culprit]);
        let mut lookalikes = tables.kinds.iter().filter(|kind| sprite_of(kind) == sprite && !kind.is_template);
        let are_all_traps = lookalikes.all(|kind| does_harm(tables, kind));
        for (nature, kind) in self.kinds.iter_mut().zip(&tables.kinds) {
            if sprite_of(kind) != sprite {
                continue;
            }
            nature.is_suspect = true;
            if are_all_traps {
                nature.is_dangerous = true;
                nature.is_pickup = false;
                nature.is_unpredictable = false;
            }
        }
    }
}

/// Whether any objective of a quest has an arrow.
pub(super) fn has_arrows(tables: &Tables) -> bool {
    tables.kinds.iter().flat_map(lasting_words).any(|word| matches!(word, Lasting::Objective { at: Some(_), .. }))
}

fn spending_ability(item: &Item) -> Option<AbilityId> {
    match item.usage {
        Some(ItemUse::Casts(ability)) if item.spends.is_some() => Some(ability),
        _ => None,
    }
}

fn first_impression(tables: &Tables, kind: &ActorKind, pickup_sprites: &BTreeSet<SpriteId>) -> Nature {
    let has_no_side = kind.side.is_none();
    let looks_like_pickup = sprite_of(kind).is_some_and(|sprite| pickup_sprites.contains(&sprite));
    let is_pickup = looks_like_pickup && (has_no_side || vanishes_on_touch(tables, kind));
    let is_trap = does_harm(tables, kind) && (is_pickup || has_no_side && never_moves(kind));
    let is_dangerous = does_harm(tables, kind) && !is_trap;
    Nature {
        is_dangerous,
        prowls: is_dangerous && has_no_side,
        is_pickup,
        is_suspect: false,
        is_unpredictable: is_pickup || is_trap,
        talks: lasting_words(kind).any(|word| matches!(word, Lasting::Talk { .. })),
        stays_put: never_moves(kind),
    }
}

/// Whether a kind vanishes when it is touched, and is no missile that comes after the hero.
fn is_collectable(tables: &Tables, kind: &ActorKind) -> bool {
    vanishes_on_touch(tables, kind) && (!does_harm(tables, kind) || never_moves(kind))
}

fn sprite_of(kind: &ActorKind) -> Option<SpriteId> {
    kind.look().map(|look| look.sprite)
}

/// The lasting words of all of a kind's states, whatever their conditions.
fn lasting_words(kind: &ActorKind) -> impl Iterator<Item = &Lasting> {
    kind.states.iter().flat_map(|state| &state.lasting).map(|word| &word.value)
}

fn never_moves(kind: &ActorKind) -> bool {
    !lasting_words(kind).any(|word| matches!(word, Lasting::Move(movement) if movement.gait != Gait::Still))
}

/// Whether a kind ever casts an ability or damages somebody else.
fn does_harm(tables: &Tables, kind: &ActorKind) -> bool {
    if kind.states.iter().any(|state| state.ability.is_some()) {
        return true;
    }
    tables.actions_within(kind.actions()).into_iter().any(is_harmful)
}

fn is_harmful(action: &Action) -> bool {
    matches!(action, Action::Cast(_) | Action::Effect { effect: Effect::Damage, who: Some(_), .. })
}

fn vanishes_on_touch(tables: &Tables, kind: &ActorKind) -> bool {
    let transitions = kind.transitions.iter();
    let on_touch =
        transitions.filter(|transition| matches!(transition.trigger, Trigger::On { event: EventId::TOUCH, .. }));
    let actions = tables.actions_within(on_touch.flat_map(|transition| &transition.actions));
    actions.into_iter().any(|action| {
        matches!(action, Action::Remove(Who::One(Place::Me)) | Action::RemoveForever(Who::One(Place::Me)))
    })
}
