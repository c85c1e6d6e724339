//! Giving, taking, wearing and using items.

use super::context::ActionContext;
use super::{actions, spawning};
use crate::eval::{Evaluator, HOTBAR_SLOTS, Scope};
use crate::event::{Cue, Event, Gift};
use crate::fault::Fault;
use crate::limits::MAX_HOOK_DEPTH;
use crate::save::progress::Progress;
use wickmoor_quest::tables::{Item, ItemAction, ItemId, ItemUse, Tables};

/// Carries out a `give`, a `take` or a `wear`.
pub(super) fn carry_out(context: &mut ActionContext, action: &ItemAction, scope: &Scope) {
    match action {
        ItemAction::Give { item, count, announce } => {
            let count = context.exact(count, scope) as u32;
            give(context, *item, count, *announce, scope);
        }
        ItemAction::Take { item, count } => {
            let count = context.exact(count, scope) as u32;
            take(context, *item, count);
        }
        ItemAction::Wear(item) => wear(context, *item),
    }
}

/// Brings the progress into line with the quest's items, as a game begins or after an edit.
///
/// It gives each item's `start` once, and frees the slots and buttons of items that can no longer have them.
pub(crate) fn settle(progress: &mut Progress, tables: &Tables) {
    let item_named = |name: &str| tables.item_named(name).map(|id| &tables[id]);
    for name in std::mem::take(&mut progress.worn) {
        if let Some(item) = item_named(&name)
            && progress.owned(item) > 0
            && let Some(slot) = &item.slot
            && !progress.is_slot_full(tables, slot)
        {
            progress.worn.insert(name);
        }
    }
    for (name, button) in std::mem::take(&mut progress.buttons) {
        if item_named(&name).is_some_and(|item| may_keep_button(progress, tables, item)) {
            progress.buttons.insert(name, button);
        }
    }
    for (_, item) in tables.concrete_items() {
        if item.start > 0 && !tables.is_unused_item(item) && !progress.items.contains_key(&item.name) {
            add(progress, tables, item, item.start);
        }
    }
}

fn give(context: &mut ActionContext, id: ItemId, offered: u32, announce: bool, scope: &Scope) {
    let tables = context.tables;
    let count = offered.min(Evaluator::for_rules(context.world, tables).room_for(id, scope));
    let had_button = context.world.progress.buttons.contains_key(&tables[id].name);
    if count > 0 {
        add(&mut context.world.progress, tables, &tables[id], count);
        context.events.push(Event::Save);
    }
    let Some(hero) = context.world.spawned_hero() else {
        if count > 0 {
            context.world.scratch.early_gifts.push(id);
        }
        return;
    };
    let mut hero_scope = Scope::of_actor(&context.world.stage, hero);
    let is_announced = announce && count > 0;
    if is_announced {
        context.cue(Cue::Item);
    }
    if is_announced || count < offered {
        let about = Evaluator::for_observer(context.world, tables).message(&tables[id].about, &hero_scope);
        let has_new_button = !had_button && context.world.progress.buttons.contains_key(&tables[id].name);
        context.events.push(Event::Gift(Gift { item: id, about, count, left_over: offered - count, has_new_button }));
    }
    if count == 0 {
        return;
    }
    if !tables[id].bonuses.is_empty() {
        spawning::refresh(context.world, tables, hero);
    }
    hero_scope.caster.hook_depth = scope.caster.hook_depth;
    hero_scope.has_saved = true;
    run_on_get(context, id, hero_scope);
}

fn run_on_get(context: &mut ActionContext, id: ItemId, mut scope: Scope) {
    let item = &context.tables[id];
    if scope.caster.hook_depth >= MAX_HOOK_DEPTH && !item.on_get.is_empty() {
        context.report(Fault::EndlessGifts(item.name.clone()));
        return;
    }
    scope.caster.hook_depth = scope.caster.hook_depth.saturating_add(1);
    actions::run(context, &item.on_get, &scope);
}

/// Runs `on-get` for what `practice` gave before there was a hero. Call it once the hero has appeared.
pub(super) fn hand_over_early_gifts(context: &mut ActionContext) {
    for item in std::mem::take(&mut context.world.scratch.early_gifts) {
        let scope = Scope::of_actor(&context.world.stage, context.world.hero_index());
        run_on_get(context, item, scope);
    }
}

/// Adds to an item's count. One that is new to the player is put on if its slot has room, and takes a button.
fn add(progress: &mut Progress, tables: &Tables, item: &Item, count: u32) {
    let count_before = progress.owned(item);
    progress.items.insert(item.name.clone(), count_before + count);
    if count_before > 0 {
        return;
    }
    if item.slot.as_deref().is_some_and(|slot| !progress.is_slot_full(tables, slot)) {
        progress.worn.insert(item.name.clone());
    }
    offer_button(progress, item);
}

/// Sets an item's count, with none of the actions that go with getting or losing it.
pub(crate) fn set_count(progress: &mut Progress, tables: &Tables, item: &Item, count: u32) {
    progress.items.insert(item.name.clone(), 0);
    if count > 0 {
        add(progress, tables, item, count);
    }
}

/// Gives an item the first free button, if it could do with one.
fn offer_button(progress: &mut Progress, item: &Item) {
    if !item.takes_a_button() || !progress.wears(item) || progress.buttons.contains_key(&item.name) {
        return;
    }
    if let Some(free) = (0..HOTBAR_SLOTS).find(|button| !progress.buttons.values().any(|taken| taken == button)) {
        progress.put_on_button(item, free);
    }
}

/// An item that is its own ammunition, as bombs are, keeps its button when it runs out.
fn may_keep_button(progress: &Progress, tables: &Tables, item: &Item) -> bool {
    let spends_itself = item.spends.as_ref().is_some_and(|spends| tables[spends.item].name == item.name);
    let is_kept_for_more = spends_itself && item.is_counted() && item.slot.is_none();
    item.takes_a_button() && (progress.wears(item) || is_kept_for_more)
}

fn take(context: &mut ActionContext, id: ItemId, count: u32) {
    let item = &context.tables[id];
    let progress = &mut context.world.progress;
    let count_before = progress.owned(item);
    let count_after = count_before.saturating_sub(count);
    if count_after == count_before {
        return;
    }
    // A count of 0 stays in the save, so that the item's `start` is not given again.
    progress.items.insert(item.name.clone(), count_after);
    if count_after == 0 {
        progress.worn.remove(&item.name);
    }
    follow_change(context, item);
}

/// Puts on an item that the player has. If its slot is full, the first of the items there comes off.
pub(super) fn wear(context: &mut ActionContext, id: ItemId) {
    let item = &context.tables[id];
    let progress = &context.world.progress;
    let Some(slot) = &item.slot else { return };
    if progress.owned(item) == 0 || progress.wears(item) {
        return;
    }
    let worn = progress.worn_in(context.tables, slot);
    let old = worn.first().copied().filter(|_| progress.is_slot_full(context.tables, slot));
    wear_in_place_of(context, id, old);
}

pub(super) fn wear_in_place_of(context: &mut ActionContext, id: ItemId, old: Option<ItemId>) {
    let item = &context.tables[id];
    let progress = &mut context.world.progress;
    // The new one goes on before stats are worked out, so that no health is lost between the two.
    progress.worn.insert(item.name.clone());
    let old_button = old.and_then(|old| progress.buttons.get(&context.tables[old].name).copied());
    if let Some(old) = old {
        take_off(context, old);
    }
    match old_button {
        Some(button) if item.takes_a_button() => context.world.progress.put_on_button(item, button),
        _ => offer_button(&mut context.world.progress, item),
    }
    follow_change(context, item);
}

pub(super) fn take_off(context: &mut ActionContext, id: ItemId) {
    let item = &context.tables[id];
    context.world.progress.worn.remove(&item.name);
    follow_change(context, item);
}

/// Saves a change to an item, and brings its button and the hero's stats up to date.
///
/// The hero gains no health or light by it, or putting a charm on and off would heal.
fn follow_change(context: &mut ActionContext, item: &Item) {
    let world = &mut *context.world;
    context.events.push(Event::Save);
    if !may_keep_button(&world.progress, context.tables, item) {
        world.progress.buttons.remove(&item.name);
    }
    let Some(index) = world.spawned_hero().filter(|_| !item.bonuses.is_empty()) else { return };
    let health_before = world.stage.actors[index].health;
    let light_before = world.stage.actors[index].light;
    spawning::refresh(world, context.tables, index);
    let hero = &mut world.stage.actors[index];
    hero.health = hero.health.min(health_before);
    hero.light = hero.light.min(light_before);
}

/// Takes what one use of an item spends.
pub(super) fn spend(context: &mut ActionContext, id: ItemId) {
    let Some(spends) = &context.tables[id].spends else { return };
    let scope = Scope::of_actor(&context.world.stage, context.world.hero_index());
    let count = context.exact(&spends.count, &scope) as u32;
    take(context, spends.item, count);
}

/// Spends what an item does, and carries out its `on-use`. Ask `can_use` first.
pub(super) fn use_item(context: &mut ActionContext, id: ItemId) {
    let Some(ItemUse::Runs(on_use)) = &context.tables[id].usage else { return };
    spend(context, id);
    let has_saved = context.tables[id].spends.is_some();
    let scope = Scope { has_saved, ..Scope::of_actor(&context.world.stage, context.world.hero_index()) };
    actions::run(context, &on_use.value, &scope);
}
