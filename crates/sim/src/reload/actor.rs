//! Carrying over one actor, which has already been given its new kind and its new active states.

use super::id_map::IdMap;
use crate::eval;
use crate::eval::Scope;
use crate::stage::{Actor, ActorIndex, Cast, Cooldown, CurrentCast, Gauge, LastingLine, Life, Shield, Timer};
use crate::systems::context::ActionContext;
use crate::systems::{cast_queue, charts, spawning, strikes};
use crate::time::to_ticks;
use crate::world::World;
use std::collections::BTreeMap;
use wickmoor_chart::{StateId, TransitionId};
use wickmoor_quest::tables::{ActorKind, Expr, Stat, Trigger};

/// A state that an actor was in before the edit and is still in, by its id in each chart.
#[derive(Clone, Copy)]
struct KeptState {
    old: StateId,
    new: StateId,
}

/// What a timer is known by across an edit.
#[derive(PartialEq)]
struct TimerKey<'a> {
    /// The name of the state that it leads to.
    target: Option<&'a str>,
    /// How many of its state's earlier timers lead there too.
    ordinal: usize,
}

/// Translates all that an actor holds, and starts what the edit has added to the states that it is in.
pub(super) fn carry_actor(context: &mut ActionContext, index: ActorIndex, before: &Actor, ids: &IdMap) {
    let mut kept_states = Vec::new();
    for &old in before.machine.active() {
        if let Some(new) = ids.active_state(before.id, old) {
            kept_states.push(KeptState { old, new });
        }
    }
    let stage = &mut context.world.stage;
    // A summon has its owner's side, and not its kind's.
    let has_side_of_kind = before.side == ids.old[before.kind].side;
    let side = if has_side_of_kind { ids.new[stage.actors[index].kind].side } else { ids.side(before.side) };
    stage.actors.set_side(index, side);
    let actor = &mut stage.actors[index];
    carry_body(actor, before, ids);
    carry_abilities(actor, before, &stage.casts, ids);
    let added_timers = carry_timers(actor, before, &kept_states, ids, stage.time_ticks);
    carry_numbers(context.world, index, before, ids);
    if before.life() != Life::Living {
        return;
    }
    for timer in added_timers {
        charts::set_timer(context.world, ids.new, index, timer);
    }
    for state in kept_states {
        if ids.casting_state(before.id, state.old).is_none()
            && let Some(ability) = context.kind_of(index).states[state.new.index()].ability
        {
            cast_queue::queue_own_cast(
                &mut context.world.stage,
                ids.new,
                context.events,
                index,
                ability,
                Some(state.new),
            );
        }
    }
}

/// Carries over an actor's move and its block.
fn carry_body(actor: &mut Actor, before: &Actor, ids: &IdMap) {
    let new_kind = &ids.new[actor.kind];
    strikes::update_awaits_blows(actor, new_kind);
    actor.course.source = unchanged_move(before, new_kind, ids);
    actor.is_move_settled =
        before.is_move_settled && actor.machine == before.machine && new_kind.states == ids.old[before.kind].states;
    if !new_kind.can_block {
        actor.block = None;
    }
}

/// The line of the `move` that an actor was making, if neither that line nor the actor's speed has been edited.
fn unchanged_move(before: &Actor, new_kind: &ActorKind, ids: &IdMap) -> Option<LastingLine> {
    let old_kind = &ids.old[before.kind];
    let LastingLine { state: old_state, line } = before.course.source?;
    let state = ids.active_state(before.id, old_state)?;
    let has_same_line =
        new_kind.states[state.index()].lasting.get(line) == old_kind.states[old_state.index()].lasting.get(line);
    (has_same_line && old_kind.stats[Stat::Speed] == new_kind.stats[Stat::Speed]).then_some(LastingLine { state, line })
}

/// Carries over an actor's current cast, its cooldowns and its shields. The `casts` have been carried already.
fn carry_abilities(actor: &mut Actor, before: &Actor, casts: &[Cast], ids: &IdMap) {
    actor.current_cast = None;
    if let Some(current) = before.current_cast
        && let Some(cast) = casts.iter().find(|cast| cast.id == current.cast)
    {
        actor.current_cast = Some(CurrentCast { ability: cast.ability, ..current });
    }
    actor.cooldowns.clear();
    for &cooldown in &before.cooldowns {
        if let Some(ability) = ids.ability(cooldown.ability) {
            actor.cooldowns.push(Cooldown { ability, ..cooldown });
        }
    }
    actor.shields.clear();
    for &shield in &before.shields {
        let state = shield.state.and_then(|state| ids.active_state(before.id, state));
        let has_lost_its_state = shield.state.is_some() && state.is_none();
        if !has_lost_its_state {
            actor.shields.push(Shield { state, sprite: shield.sprite.and_then(|sprite| ids.sprite(sprite)), ..shield });
        }
    }
}

/// Carries over an actor's running timers, and returns those that the edit has added to the states that it is in.
fn carry_timers(
    actor: &mut Actor,
    before: &Actor,
    kept_states: &[KeptState],
    ids: &IdMap,
    now_tick: u64,
) -> Vec<TransitionId> {
    let old_kind = &ids.old[before.kind];
    let new_kind = &ids.new[actor.kind];
    let mut new_by_old = BTreeMap::new();
    let mut added = Vec::new();
    for state in kept_states {
        let old_timers = keyed_timers(old_kind, state.old);
        for (key, new_timer) in keyed_timers(new_kind, state.new) {
            if let Some((_, old_timer)) = old_timers.iter().find(|(old_key, _)| *old_key == key) {
                new_by_old.insert(old_timer.index(), new_timer);
            } else {
                added.push(new_timer);
            }
        }
    }
    actor.timers.clear();
    for timer in &before.timers {
        let Some(&transition) = new_by_old.get(&timer.transition.index()) else { continue };
        let mut due_tick = timer.due_tick;
        // A timer has run for as long as it had, whatever it is now set to.
        if let Some(old_ticks) = fixed_ticks(old_kind, timer.transition)
            && let Some(new_ticks) = fixed_ticks(new_kind, transition)
        {
            due_tick = (due_tick + new_ticks).saturating_sub(old_ticks).max(now_tick.min(due_tick));
        }
        actor.timers.push(Timer { due_tick, transition });
    }
    actor.timers.sort_by_key(|timer| timer.due_tick);
    added
}

/// A state's timers, each with its key.
fn keyed_timers(kind: &ActorKind, state: StateId) -> Vec<(TimerKey<'_>, TransitionId)> {
    let mut timers: Vec<(TimerKey, TransitionId)> = Vec::new();
    for &timer in &kind.states[state.index()].timers {
        let target = kind.chart.targets(timer).first().map(|&state| kind.chart.name(state));
        let ordinal = timers.iter().filter(|(key, _)| key.target == target).count();
        timers.push((TimerKey { target, ordinal }, timer));
    }
    timers
}

/// The length of a timer, if that is a plain number.
fn fixed_ticks(kind: &ActorKind, timer: TransitionId) -> Option<u64> {
    match kind.transitions[timer.index()].trigger {
        Trigger::Timer { time: Expr::Number(seconds), .. } => Some(to_ticks(seconds)),
        _ => None,
    }
}

/// Carries over an actor's variables, stats, health and light. Only what is new or edited is worked out again.
fn carry_numbers(world: &mut World, index: ActorIndex, before: &Actor, ids: &IdMap) {
    let old_kind = &ids.old[before.kind];
    let new_kind = &ids.new[world.stage.actors[index].kind];
    let scope = Scope::of_actor(&world.stage, index);
    for (place, variable) in new_kind.vars.iter().enumerate() {
        world.stage.actors[index].variables[place] =
            match old_kind.vars.iter().position(|old| old.name == variable.name) {
                Some(old_place) => before.variables[old_place],
                None => eval::exact(world, ids.new, &variable.start, &scope),
            };
    }
    let has_edited_items = world.is_hero(index) && ids.old.items != ids.new.items;
    let bonuses = ids.old.items.iter().chain(&ids.new.items).flat_map(|item| &item.bonuses);
    let has_bonus = |stat| bonuses.clone().any(|bonus| bonus.stat == stat);
    for stat in Stat::ALL {
        if old_kind.stats[stat] != new_kind.stats[stat] || (has_edited_items && has_bonus(stat)) {
            spawning::work_out_stat(world, ids.new, index, stat, &scope);
        }
    }
    let actor = &mut world.stage.actors[index];
    actor.health = carried_value(before.health_gauge(), actor.stat(Stat::MaxHealth));
    actor.light = carried_value(before.light_gauge(), actor.stat(Stat::MaxLight));
}

/// A gauge that was full stays full, and any other keeps what it had.
fn carried_value(gauge: Gauge, new_maximum: f32) -> f32 {
    if gauge.value == gauge.maximum { new_maximum } else { gauge.value.min(new_maximum) }
}
