//! Finding what a search cannot follow in a situation, or has to take for granted there.

use crate::model::{Cause, Fact, GroundHarm, Holding, RoleId};
use crate::notes::{Doubt, Note};
use crate::survey::Survey;
use glam::Vec2;
use wickmoor_quest::tables::{EventId, Expr, Gait, Layout};

pub(crate) fn add_doubts(survey: &Survey, notes: &mut Vec<Note>) {
    let scope = &survey.scope;
    let id = scope.scene.id;
    if !scope.scene.is_searched {
        return;
    }
    let scene = &scope.tables[id];
    if matches!(scene.layout, Layout::Maze { .. }) || !scene.spread.is_empty() {
        notes.push(Note::RandomLayout(id));
    }
    let has_foes = scope.others().any(|member| scope.scene.role(member.role).is_foe);
    if has_foes || scope.scene.book.ground_harm == GroundHarm::Mild {
        notes.push(Note::Harm);
    }
    if scope.scene.goes_by_records {
        notes.push(Note::Beyond(id, Doubt::Records));
    }
    let walks_oddly = scope.world.hero_move(scope.tables).is_some_and(|walk| {
        walk.gait == Gait::Pointer || (walk.gait == Gait::Steer && (walk.axes != Vec2::ONE || walk.within.is_some()))
    });
    if walks_oddly {
        notes.push(Note::Beyond(id, Doubt::OddSteering));
    }
    for &rule in scope.scene.sentries.iter().filter(|&&rule| survey.focus.has_rule(rule)) {
        for term in scope.scene.terms_of_rules[rule.0].iter().map(|&term| scope.scene.term(term)) {
            if !term.reading.senses_hero || scope.scene.holdings[term.role.0] != Holding::Free {
                continue;
            }
            if term.reading.senses_facing {
                notes.push(Note::Beyond(id, Doubt::Facing));
            } else if !term.is_test() && !matches!(term.expr, Expr::InRoom(_)) {
                notes.push(Note::Beyond(id, Doubt::Measuring));
            }
        }
    }
    for member in scope.others() {
        let role = scope.scene.role(member.role);
        if role.roams && is_watched(survey, member.role) {
            notes.push(Note::Beyond(id, Doubt::Roamer(role.kind)));
        }
        if (role.is_foe || role.is_liftable) && !role.is_crate && is_fall_noticed(survey, member.role) {
            notes.push(Note::Beyond(id, Doubt::Falling(role.kind)));
        }
        if role.is_foe && is_wound_noticed(survey, member.role) {
            notes.push(Note::Beyond(id, Doubt::Wounding(role.kind)));
        }
    }
}

fn is_fall_noticed(survey: &Survey, role: RoleId) -> bool {
    let scene = survey.scope.scene;
    let mut rules = survey.rules_of(role).chain(survey.rules_of(RoleId::DIRECTOR));
    rules.any(|(_, rule)| {
        rule.cause == Cause::Event(EventId::FELL)
            && rule.reads.iter().any(|&fact| scene.fact(fact) == Fact::Position(role))
    })
}

/// Whether the answer to a touch or a word goes by how much health a role's actor has.
fn is_wound_noticed(survey: &Survey, role: RoleId) -> bool {
    let scene = survey.scope.scene;
    survey.rules_of(role).any(|(_, rule)| {
        let is_peaceful =
            rule.is_set_off_by_hand() && !matches!(rule.cause, Cause::Event(EventId::HIT | EventId::SHRUGGED));
        is_peaceful && rule.reads.iter().any(|&fact| scene.fact(fact) == Fact::Health(role))
    })
}

/// Whether something goes by where a role's actor is, other than by how near it is to the hero.
fn is_watched(survey: &Survey, role: RoleId) -> bool {
    let scene = survey.scope.scene;
    survey.terms_about(role).any(|(_, term)| {
        let reads_position = term.reading.facts.iter().any(|&fact| scene.fact(fact) == Fact::Position(role));
        let is_its_own_business = term.role == role && scene.role(role).is_foe;
        reads_position && !term.reading.senses_hero && !is_its_own_business
    })
}
