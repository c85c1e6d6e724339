//! What the hero can do to one actor.

use super::blows::{self, Armoury};
use super::stands::stands_beside;
use super::{Act, Agenda, Move, Task, throws};
use crate::model::{Cause, Effect, Holding, Rule};
use crate::notes::Note;
use crate::survey::{AreaKind, Member, Standpoint, Survey};
use wickmoor_quest::tables::EventId;

/// The gap, in tiles, across which the hero can use or lift something.
pub(super) const HAND_REACH: f32 = 1.05;
/// The gap, in tiles, from which the hero can walk into something.
const TOUCH_REACH: f32 = 0.95;
/// How near the hero goes to something that goes about by itself, in tiles.
const MEETING_TILES: f32 = 3.0;

pub(super) fn add_dealings(survey: &Survey, armoury: &Armoury, member: Member, agenda: &mut Agenda) {
    let scope = &survey.scope;
    if scope.world.stage().carried().is_some_and(|load| load.id == member.actor.id) {
        return;
    }
    blows::add_blows(survey, armoury, member, agenda);
    if survey.rules_of(member.role).next().is_none() {
        return;
    }
    let acts_on = |is_cause: &dyn Fn(&Rule) -> bool| {
        let mut rules = survey.rules_of(member.role).filter(|(_, rule)| is_cause(rule));
        rules.any(|(id, _)| scope.may_act(&survey.focus, id, member.actor, Standpoint::ANYWHERE))
    };
    let is_held = scope.scene.holdings[member.role.0] != Holding::Free;
    let is_touched = acts_on(&|rule| rule.cause == Cause::Event(EventId::TOUCH));
    if is_held && (is_touched || acts_on(&is_its_own_doing)) {
        agenda.notes.push(Note::Evaded(scope.scene.id, member.actor.kind));
        agenda.add(task_beside(survey, member, Act::Meet, MEETING_TILES));
    } else if is_touched && !is_touched_by_a_step(survey, member) {
        agenda.add(task_beside(survey, member, Act::Touch, TOUCH_REACH));
    }
    if scope.world.stage().carried().is_some() {
        return;
    }
    if scope.world.liftable(scope.tables, member.actor.id).is_some() {
        if throws::is_worth_carrying(survey, member) {
            agenda.add(task_beside(survey, member, Act::Lift, HAND_REACH));
        }
    } else if acts_on(&|rule| rule.cause == Cause::Event(EventId::USE)) {
        agenda.add(task_beside(survey, member, Act::Use, HAND_REACH));
    } else if acts_on(&|rule| rule.cause == Cause::Player && matches!(rule.effect, Effect::Open))
        && let Some((_, reach)) = scope.world.talk_of(scope.tables, member.actor.id)
    {
        agenda.add(task_beside(survey, member, Act::Use, reach.max(TOUCH_REACH)));
    }
}

/// Whether a rule goes off by itself, once its actor is awake.
fn is_its_own_doing(rule: &Rule) -> bool {
    matches!(rule.cause, Cause::When | Cause::Timer { .. } | Cause::Done | Cause::Event(EventId::TURN))
}

/// Whether the area in which an actor is touched has any place to step to.
fn is_touched_by_a_step(survey: &Survey, member: Member) -> bool {
    let is_its = |kind, owner| kind == AreaKind::Touch && owner == Some(member.actor.id);
    let is_in_way = survey.region.ground.is_in_turns && survey.scope.tables[member.actor.kind].body.takes_room();
    !is_in_way && survey.areas.iter().any(|area| is_its(area.kind, area.owner) && !area.nodes.is_empty())
}

pub(super) fn task_beside(survey: &Survey, member: Member, act: Act, tiles: f32) -> Task {
    let stands = stands_beside(survey, member.actor, tiles);
    Task::of(stands.into_iter().map(|stand| Move::at(act.clone(), Some(member.actor.id), stand.node, stand.facing)))
}
