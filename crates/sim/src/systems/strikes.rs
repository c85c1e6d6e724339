//! The blow that a shot or a zone lands on an actor.

use super::context::ActionContext;
use super::mail::Outgoing;
use super::{actions, effects, mail};
use crate::eval::Scope;
use crate::stage::{Actor, ActorIndex};
use wickmoor_quest::tables::{AbilityId, ActorKind, EventId, Stick, Trigger};

/// Strikes an actor with an ability's effects and its `on-hit` hook, unless the blow is shrugged off.
///
/// It returns the hook's `stick`, if it had one.
pub(crate) fn strike(
    context: &mut ActionContext,
    victim: ActorIndex,
    ability: AbilityId,
    scope: Scope,
) -> Option<Stick> {
    let scope = Scope { subject: Some(victim), other: Some(context.actor(victim).id), ability: Some(ability), ..scope };
    if effects::shrugs_off_blow(context.world, context.tables, context.events, victim, &scope) {
        if effects::is_immune_to_blow(context.world, context.tables, victim, &scope) {
            tell_of_blow(context, victim, EventId::SHRUGGED, scope.actor, &scope);
        }
        return None;
    }
    context.actor_mut(victim).last_hurt_frame = Some(context.world.stage.frames);
    tell_of_blow(context, victim, EventId::HIT, scope.actor, &scope);
    // An actor with health reports its harm as it takes damage.
    if context.actor(victim).health <= 0.0 {
        effects::report_harm(context.world, context.events, victim, 0.0, &scope);
    }
    actions::run(context, &context.tables[ability].on_hit, &scope)
}

/// Kills an actor that is out of health, with no blow.
pub(crate) fn fell(context: &mut ActionContext, index: ActorIndex) {
    effects::kill(context, index, &Scope::default());
}

/// Posts an event, with the ability that is striking in `scope`.
pub(super) fn tell_of_blow(
    context: &mut ActionContext,
    recipient: ActorIndex,
    event: EventId,
    sender: Option<ActorIndex>,
    scope: &Scope,
) {
    let outgoing = Outgoing { blow: scope.ability, ..Outgoing::at_once(recipient, event, sender) };
    mail::post(&mut context.world.stage, context.tables, context.events, outgoing);
}

/// Notes whether a thing is now in a state that answers blows. In any other, shots pass it unless it has health.
#[inline]
pub(crate) fn update_awaits_blows(actor: &mut Actor, kind: &ActorKind) {
    actor.awaits_blows = kind.minds_blows
        && actor.machine.has_transition(&kind.chart, |id| {
            matches!(kind.transitions[id.index()].trigger, Trigger::On { event: EventId::HIT | EventId::SHRUGGED, .. })
        });
}
