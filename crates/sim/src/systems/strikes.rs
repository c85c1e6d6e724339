//! The blow that a shot or a zone lands on an actor.

use super::context::ActionContext;
use super::{actions, effects};
use crate::eval::Scope;
use crate::stage::ActorIndex;
use wickmoor_quest::tables::{AbilityId, EventId, Stick};

/// Strikes an actor with an ability's effects and its `on-hit` hook, unless the blow is shrugged off.
///
/// It returns the hook's `stick`, if it had one.
pub(super) fn strike(
    context: &mut ActionContext,
    victim: ActorIndex,
    ability: AbilityId,
    scope: Scope,
) -> Option<Stick> {
    let scope = Scope { subject: Some(victim), other: Some(context.actor(victim).id), ability: Some(ability), ..scope };
    if effects::shrugs_off_blow(context.world, context.tables, context.events, victim, &scope) {
        return None;
    }
    context.actor_mut(victim).last_hurt_frame = Some(context.world.stage.frames);
    context.tell(victim, EventId::HIT, scope.actor);
    // An actor with health reports its harm as it takes damage.
    if context.actor(victim).health <= 0.0 {
        effects::report_harm(context.world, context.events, victim, 0.0, &scope);
    }
    actions::run(context, &context.tables[ability].on_hit, &scope)
}
