//! Adding casts to the stage, and stopping them. `casting` advances them.

use crate::eval::Scope;
use crate::event::{Events, report_fault};
use crate::fault::Fault;
use crate::limits::{MAX_CASTS, MAX_HOOK_DEPTH};
use crate::stage::{Actor, ActorIndex, Cast, CastId, CastPhase, Caster, Culprit, Stage};
use glam::Vec2;
use std::ops::Range;
use wickmoor_chart::StateId;
use wickmoor_quest::tables::{AbilityId, ItemId, Tables};

/// Queues a cast that uses an actor's body, for one of its states or else for the player. It begins when it can.
pub(crate) fn queue_own_cast(
    stage: &mut Stage,
    tables: &Tables,
    events: &mut Events,
    index: ActorIndex,
    ability: AbilityId,
    state: Option<StateId>,
) {
    let actor = &stage.actors[index];
    if !actor.is_alive() {
        return;
    }
    let earlier_casts = &stage.casts[places_of_own_casts(&stage.casts, actor)];
    let oldest = earlier_casts.iter().find(|cast| cast.occupies(actor.id)).map(|cast| cast.id);
    let cast = Cast { ability, caster: Caster::of(actor), state, ..Cast::default() };
    if let Some(id) = queue(stage, tables, events, cast) {
        stage.actors[index].own_casts = Some((oldest.unwrap_or(id), id));
        stage.actors[index].has_cast = true;
    }
}

/// Makes the cast that an actor has just queued spend an item's ammunition as it begins.
pub(super) fn charge_to_item(stage: &mut Stage, index: ActorIndex, item: ItemId) {
    let id = stage.actors[index].id;
    if let Some(cast) = stage.casts.last_mut().filter(|cast| cast.occupies(id) && cast.phase == CastPhase::Waiting) {
        cast.item = Some(item);
    }
}

/// Queues the cast of a `cast` action, which goes off from `here` without wind-up, cost or cooldown.
pub(super) fn queue_free_cast(
    stage: &mut Stage,
    tables: &Tables,
    events: &mut Events,
    ability: AbilityId,
    scope: &Scope,
) {
    let is_from_chart = scope.state.is_some();
    let is_dead = scope.own_actor(stage).is_some_and(|actor| !actor.is_alive());
    if is_from_chart && is_dead && !scope.is_answering_death {
        return;
    }
    let Some(anchor) = scope.here(stage) else { return };
    let cast = Cast {
        ability,
        caster: Caster { hook_depth: scope.caster.hook_depth + 1, ..scope.caster },
        anchor: Some(anchor),
        // A shot's hook passes on whom it struck, but a chart's `other` is only the sender of an event.
        other: if is_from_chart { None } else { scope.other },
        heading: scope.heading.unwrap_or(Vec2::ZERO),
        ..Cast::default()
    };
    if scope.caster.hook_depth > 0 && stage.runaways.is_switched_off(Culprit::Hook(ability)) {
        return;
    }
    if cast.caster.hook_depth > MAX_HOOK_DEPTH {
        stage.runaways.switch_off(Culprit::Hook(ability));
        report_fault(stage, events, Fault::EndlessCasts(tables[ability].name.clone()));
        return;
    }
    queue(stage, tables, events, cast);
    if let Some(index) = stage.actors.index_of(cast.caster.id) {
        stage.actors[index].has_cast = true;
    }
}

/// Adds a cast, and returns the id that it is given. With too many under way, the scene stops instead.
fn queue(stage: &mut Stage, tables: &Tables, events: &mut Events, cast: Cast) -> Option<CastId> {
    if stage.casts.len() >= MAX_CASTS {
        let fault = Fault::EndlessCasts(tables[cast.ability].name.clone());
        stage.runaways.stop_scene(&fault);
        report_fault(stage, events, fault);
        return None;
    }
    let id = CastId(stage.next_id());
    stage.casts.push(Cast { id, ..cast });
    Some(id)
}

/// A stretch of the casts, which are in the order of their ids, that holds all those that use an actor's body.
fn places_of_own_casts(casts: &[Cast], actor: &Actor) -> Range<usize> {
    let Some((first, last)) = actor.own_casts else { return 0..0 };
    casts.partition_point(|cast| cast.id < first)..casts.partition_point(|cast| cast.id <= last)
}

/// Calls off all the casts that use an actor's body.
pub(super) fn cancel_casts(stage: &mut Stage, index: ActorIndex) {
    stop_casts(stage, index, |_| Some(CastPhase::Over));
}

/// Calls off the cast that one of an actor's states holds.
pub(super) fn cancel_casts_of_state(stage: &mut Stage, index: ActorIndex, state: StateId) {
    stop_casts(stage, index, |cast| (cast.state == Some(state)).then_some(CastPhase::Over));
}

/// Breaks off an actor's wind-ups. A state's cast starts again afterwards, so that its `done` still comes.
pub(crate) fn interrupt_casts(stage: &mut Stage, index: ActorIndex) {
    stop_casts(stage, index, |cast| match cast.phase {
        CastPhase::WindingUp if cast.state.is_some() => Some(CastPhase::Waiting),
        CastPhase::WindingUp => Some(CastPhase::Over),
        _ => None,
    });
}

/// Puts each of an actor's casts in the phase that `next_phase` gives, if it gives one, and ends that cast's warnings.
fn stop_casts(stage: &mut Stage, index: ActorIndex, next_phase: impl Fn(&Cast) -> Option<CastPhase>) {
    let actor = &mut stage.actors[index];
    let places = places_of_own_casts(&stage.casts, actor);
    for cast in &mut stage.casts[places] {
        if !cast.occupies(actor.id) {
            continue;
        }
        let Some(phase) = next_phase(cast) else { continue };
        cast.phase = phase;
        actor.end_cast(cast.id);
        for zone in &mut stage.zones {
            zone.cancel_with(cast.id, stage.time_ticks);
        }
    }
}
