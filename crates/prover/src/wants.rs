//! What stands in the hero's way in a situation, and what it would take to get past. A dead end is explained by these.

use crate::model::{Cause, Condition, Effect, Fact, FactId, RoleId, RuleId, TermId, Trend};
use crate::survey::{Scope, Standpoint, Survey};
use glam::Vec2;
use wickmoor_quest::tables::{Expr, Rect, SceneId};
use wickmoor_sim::Actor;

/// Something is at hand if the hero's region comes within this many tiles of it.
const AT_HAND_TILES: f32 = 1.1;

/// Something that is in the way, or that does not happen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Want {
    pub scene: SceneId,
    pub barrier: Barrier,
    pub lack: Option<Lack>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Barrier {
    /// A thing that blocks.
    Gate(RoleId),
    /// The door that has this position among the scene's.
    Door(usize),
    /// A role that would lead on, or end the game, or give something.
    Giver(RoleId),
}

/// A term that would have to be otherwise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lack {
    pub term: TermId,
    /// The value that it would need.
    pub must_hold: bool,
    /// The count that it compares, as that stands.
    pub count: Option<f64>,
}

pub(crate) fn find_wants(survey: &Survey) -> Vec<Want> {
    let scope = &survey.scope;
    let is_at_hand = |area: Rect| survey.region.nodes_around(area.grown(AT_HAND_TILES)).next().is_some();
    let mut wants = Vec::new();
    let mut add = |barrier, lack| wants.push(Want { scene: scope.scene.id, barrier, lack });
    for member in scope.members.iter().filter(|member| member.actor.is_alive() && member.role != RoleId::HERO) {
        let rules = &scope.scene.rules_of_roles[member.role.0];
        let body = member.actor.blocked_area().unwrap_or(Rect::around(member.actor.position(), Vec2::ZERO));
        if rules.is_empty() || (member.role != RoleId::DIRECTOR && !is_at_hand(body)) {
            continue;
        }
        let first_lack = |is_wanted: &dyn Fn(RuleId) -> bool| {
            rules.iter().filter(|&&rule| is_wanted(rule)).find_map(|&rule| lack_of(scope, rule, member.actor))
        };
        let lack = first_lack(&|rule| !matches!(scope.scene.rule(rule).cause, Cause::Door(_)));
        let role = scope.scene.role(member.role);
        let gives =
            |&rule: &RuleId| scope.scene.rule(rule).writes.iter().any(|&fact| !scope.scene.is_own(member.role, fact));
        if member.actor.blocked_area().is_some()
            && survey.minds(Fact::Block(member.role))
            && !role.is_crate
            && opens(scope, member.role)
        {
            add(Barrier::Gate(member.role), lack);
        } else if lack.is_some() && rules.iter().any(gives) {
            add(Barrier::Giver(member.role), lack);
        }
        for &rule in rules {
            if let Cause::Door(index) = scope.scene.rule(rule).cause
                && let Some(lack) = lack_of(scope, rule, member.actor)
                && scope.tables[scope.scene.id]
                    .markers
                    .get(&scope.tables[scope.scene.id].doors[index].value.area)
                    .is_some_and(|&area| is_at_hand(area))
            {
                add(Barrier::Door(index), Some(lack));
            }
        }
    }
    wants
}

/// Whether a role is one that may stop blocking, and not one that only happens to be solid.
fn opens(scope: &Scope, role: RoleId) -> bool {
    let kind = &scope.tables[scope.scene.role(role).kind];
    let mut rules = scope.scene.rules_of_roles[role.0].iter().map(|&rule| scope.scene.rule(rule));
    let is_clutter = scope.scene.role(role).is_liftable;
    let gives = rules.any(|rule| matches!(rule.effect, Effect::Count(Trend::Up)));
    kind.is_doorway || !(is_clutter || gives)
}

/// The first thing that a rule lacks, of those that the player could be expected to bring.
fn lack_of(scope: &Scope, id: RuleId, actor: &Actor) -> Option<Lack> {
    let rule = scope.scene.rule(id);
    // A wall is wanted gone, so it is the other way round.
    let must_hold = !matches!(scope.scene.fact(rule.writes[0]), Fact::Block(_));
    let mut lacks = Vec::new();
    for guard in rule.guards.iter().filter(|_| actor.machine.is_in(rule.state)) {
        add_lacks(scope, guard, must_hold, actor, &mut lacks);
    }
    let is_something_to_bring = |lack: &&Lack| {
        let term = scope.scene.term(lack.term);
        let is_outside = term.reading.facts.iter().any(|&fact| !scope.scene.is_own(rule.role, fact));
        let is_set_by_it = |&fact: &FactId| {
            scope.scene.writers[fact.0].iter().any(|&other| {
                let other = scope.scene.rule(other);
                other.role == rule.role && other.trend() == Some(Trend::Afresh)
            })
        };
        matches!(term.expr, Expr::By(_)) || (is_outside && !term.reading.facts.iter().any(is_set_by_it))
    };
    // A rule that is over and done with lacks nothing.
    let is_spent = lacks.iter().any(|lack| !is_something_to_bring(&lack) && !lack.must_hold && must_hold);
    lacks.iter().find(is_something_to_bring).copied().filter(|lack| !is_spent && (lack.must_hold || !must_hold))
}

/// Adds the terms that keep a condition from having a value.
fn add_lacks(scope: &Scope, condition: &Condition, must_hold: bool, actor: &Actor, lacks: &mut Vec<Lack>) {
    let mut judge = |id: TermId| match scope.scene.term(id).expr {
        Expr::By(_) => Some(false),
        _ => scope.judge(id, actor, Standpoint::ANYWHERE),
    };
    if condition.holds(&mut judge) != Some(!must_hold) {
        return;
    }
    match condition {
        Condition::Constant(_) => {}
        Condition::Term(term) => {
            let compared = scope.scene.term(*term).comparison.map(|comparison| scope.scene.fact(comparison.count));
            lacks.push(Lack { term: *term, must_hold, count: compared.map(|count| scope.number(count, actor)) });
        }
        Condition::Not(inner) => add_lacks(scope, inner, !must_hold, actor, lacks),
        Condition::All(parts) | Condition::Any(parts) => {
            for part in parts {
                add_lacks(scope, part, must_hold, actor, lacks);
            }
        }
    }
}
