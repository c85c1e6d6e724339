//! Adding casts to the stage, and stopping them. `casting` advances them.

use crate::eval::Scope;
use crate::event::{Events, report_fault};
use crate::fault::Fault;
use crate::limits::{MAX_CASTS, MAX_HOOK_DEPTH};
use crate::stage::{ActorIndex, Cast, CastId, CastPhase, Caster, Stage};
use glam::Vec2;
use wickmoor_chart::StateId;
use wickmoor_quest::tables::{AbilityId, Tables};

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
    if actor.is_alive() {
        let cast = Cast { ability, caster: Caster::of(actor), state, ..Cast::default() };
        queue(stage, tables, events, cast);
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
    queue(stage, tables, events, cast);
}

fn queue(stage: &mut Stage, tables: &Tables, events: &mut Events, cast: Cast) {
    if stage.casts.len() >= MAX_CASTS || cast.caster.hook_depth > MAX_HOOK_DEPTH {
        report_fault(stage, events, Fault::EndlessCasts(tables[cast.ability].name.clone()));
        return;
    }
    let id = CastId(stage.next_id());
    stage.casts.push(Cast { id, ..cast });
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
pub(super) fn interrupt_casts(stage: &mut Stage, index: ActorIndex) {
    stop_casts(stage, index, |cast| match cast.phase {
        CastPhase::WindingUp if cast.state.is_some() => Some(CastPhase::Waiting),
        CastPhase::WindingUp => Some(CastPhase::Over),
        _ => None,
    });
}

/// Puts each of an actor's casts in the phase that `next_phase` gives, if it gives one, and ends that cast's warnings.
fn stop_casts(stage: &mut Stage, index: ActorIndex, next_phase: impl Fn(&Cast) -> Option<CastPhase>) {
    let actor = &mut stage.actors[index];
    for cast in &mut stage.casts {
        if cast.caster.id != actor.id || cast.anchor.is_some() || cast.phase == CastPhase::Over {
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
