//! Things that are alike, and need not be tried in every order.

use super::{Act, Agenda, Mark, Task};
use crate::model::{Effect, Fact};
use crate::survey::{Member, Survey};
use wickmoor_sim::ActorId;

/// Placed things of one kind are taken in one order only if there are at least this many.
const LEAST_TWINS: usize = 4;

/// Marks the tasks for twins, and folds into one those that only clear a way, win a fight or add to a supply.
pub(super) fn sort_out_twins(survey: &Survey, agenda: &mut Agenda) {
    let scope = &survey.scope;
    let mut kept: Vec<Task> = Vec::new();
    let mut folded: Vec<ActorId> = Vec::new();
    for mut task in std::mem::take(&mut agenda.tasks) {
        let Some(member) = task.subject().and_then(|id| scope.member(id)).filter(|_| is_for_twins(&task)) else {
            kept.push(task);
            continue;
        };
        if folded.contains(&member.actor.id) {
            continue;
        }
        let group = group_of(survey, member, &task.attempts[0].act);
        folded.extend(&group);
        for attempt in &mut task.attempts {
            attempt.group.clone_from(&group);
        }
        let placed_count = scope.scene.book.roles.iter().filter(|role| role.kind == member.actor.kind).count();
        if group.is_empty() && (placed_count >= LEAST_TWINS || scope.scene.role(member.role).is_spawned) {
            task.twins = Some(member.actor.kind);
        }
        kept.push(task);
    }
    agenda.tasks = kept;
}

fn is_for_twins(task: &Task) -> bool {
    let is_dealing = |act: &Act| matches!(act, Act::Step(_) | Act::Touch | Act::Use | Act::Strike(_) | Act::Beat(_));
    task.attempts
        .first()
        .is_some_and(|first| is_dealing(&first.act) || matches!(first.act, Act::Throw(_, Mark::Nothing)))
}

/// The other actors that may as well be dealt with along with one.
fn group_of(survey: &Survey, member: Member, act: &Act) -> Vec<ActorId> {
    let scope = &survey.scope;
    let scene = scope.scene;
    let is_kin = |other: &Member| match act {
        Act::Beat(_) => {
            let is_only_counted = |role| !survey.minds(Fact::Death(role)) && !survey.minds(Fact::Gone(role));
            let is_foe = scene.role(other.role).is_foe && survey.minds(Fact::Presence(other.role));
            is_foe
                && other.actor.room == member.actor.room
                && is_only_counted(member.role)
                && is_only_counted(other.role)
        }
        _ if other.actor.kind != member.actor.kind => false,
        _ => match outward_effect(survey, member) {
            Outward::Nothing => {
                scene.clusters[member.role.0].is_some() && scene.clusters[member.role.0] == scene.clusters[other.role.0]
            }
            Outward::Supplies => true,
            Outward::More => false,
        },
    };
    scope
        .others()
        .filter(|other| other.actor.id != member.actor.id && is_kin(other))
        .map(|other| other.actor.id)
        .collect()
}

/// Whether a thing is one that only stands in the way, and can be lifted out of it.
pub(super) fn is_mere_clutter(survey: &Survey, member: Member) -> bool {
    survey.scope.scene.role(member.role).is_liftable && !matches!(outward_effect(survey, member), Outward::More)
}

/// What a thing can do to anything but itself.
enum Outward {
    Nothing,
    /// It only adds to supplies.
    Supplies,
    More,
}

fn outward_effect(survey: &Survey, member: Member) -> Outward {
    let scene = survey.scope.scene;
    let mut outward = Outward::Nothing;
    for (_, rule) in survey.rules_of(member.role).filter(|(_, rule)| !matches!(rule.effect, Effect::Gather(_))) {
        let fact = scene.fact(rule.writes[0]);
        if survey.scope.context.model.supply(fact).is_some() {
            outward = Outward::Supplies;
        } else if fact.role() != Some(member.role) && !matches!(fact, Fact::Blow(_)) {
            return Outward::More;
        }
    }
    let is_noticed = survey
        .terms_about(member.role)
        .any(|(_, term)| term.role != member.role && !term.reading.counted_roles.is_empty());
    let is_named = scene.role(member.role).spot.as_ref().is_some_and(|spot| spot.name.is_some());
    if is_noticed || is_named { Outward::More } else { outward }
}
