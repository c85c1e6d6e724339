//! The moves that need no particular place.

use super::{Act, Agenda, Move, Task};
use crate::model::nature::is_harmful;
use crate::model::{Cause, Effect, Fact, Repertoire, RoleId, Rule, RuleId, TermId, Trend};
use crate::notes::{Doubt, Note};
use crate::survey::{Border, LONGEST_RACE_TICKS, Mark, Standpoint, Survey};
use glam::{IVec2, Vec2};
use wickmoor_quest::tables::{EventId, Stat};
use wickmoor_sim::{ButtonDeed, cell_of};
use wickmoor_tilemap::DIRECTIONS;

/// How many cells away an ability that moves the hero, or changes the map, is aimed at.
const MAX_GAP_CELLS: i32 = 12;
/// At how many places such an ability is tried.
const MAX_GAPS: usize = 32;

pub(super) fn add_moves(survey: &Survey, agenda: &mut Agenda) {
    let scope = &survey.scope;
    let hero = scope.world.hero();
    if !survey.pending.is_empty() {
        agenda.add_move(Move::new(Act::Wait));
    }
    if survey.pending.iter().any(|pending| pending.ticks > LONGEST_RACE_TICKS) {
        agenda.notes.push(Note::LongRace(scope.scene.id));
    }
    if scope.world.stage().carried().is_none() {
        for deed in scope.world.deeds(scope.tables) {
            add_deed(survey, deed, agenda);
        }
        add_menu(survey, agenda);
    }
    for (id, item) in scope.tables.concrete_items().filter(|(_, item)| item.slot.is_some() && item.is_listed) {
        if scope.world.progress().owned(item) > 0 && is_read(survey, Fact::Worn(id)) {
            agenda.add_move(Move::new(Act::Wear(id)));
        }
    }
    let can_be_hurt = hero.health > 0.0 && has_anything_harmful(survey);
    if can_be_hurt && survey.minds(Fact::Health(RoleId::HERO)) && hero.health >= hero.stat(Stat::MaxHealth) {
        agenda.add_move(Move::new(Act::Suffer));
    }
    if can_be_hurt && survey.minds(Fact::Death(RoleId::HERO)) {
        agenda.add_move(Move::new(Act::Die));
    }
    for &supply in &scope.context.model.supplies {
        if is_wanted(survey, supply.count) && scope.number(supply.count, hero) > 0.0 {
            agenda.notes.push(Note::Supply(supply.count));
            agenda.add_move(Move::new(Act::RunOut(supply)));
        }
    }
    if scope.world.is_at_rest() {
        agenda.add_move(Move::new(Act::Quit));
    }
}

/// Whether a fact is part of this situation: in its scene's view if a save holds it, and otherwise in focus.
fn is_read(survey: &Survey, fact: Fact) -> bool {
    let scope = &survey.scope;
    if fact.is_shared(scope.tables) {
        scope.scene.view.iter().any(|&slot| scope.context.model.slots[slot].fact() == Some(fact))
    } else {
        survey.minds(fact)
    }
}

/// Whether anything here goes by a supply, other than to add to it. Running out anywhere else comes to the same as
/// running out on arrival.
fn is_wanted(survey: &Survey, count: Fact) -> bool {
    let scene = survey.scope.scene;
    let Some(id) = scene.book.facts.find(count) else { return false };
    let adds_to_it = |&rule: &RuleId| scene.first_write(rule) == count && scene.rule(rule).trend() == Some(Trend::Up);
    let compares_it = |&term: &TermId| scene.term(term).comparison.is_some_and(|compared| compared.count == id);
    for &rule_id in &scene.matter.rules {
        let rule = scene.rule(rule_id);
        if scene.terms_of_rules[rule_id.0].iter().any(compares_it) {
            return true;
        }
        // Whatever gives it reads it too, to see whether there is room for more.
        let is_giver = if rule.role == RoleId::HERO {
            !matches!(rule.cause, Cause::ItemUse(_) | Cause::Player)
        } else {
            matches!(rule.effect, Effect::Gather(_)) || scene.rules_of_roles[rule.role.0].iter().any(adds_to_it)
        };
        if rule.reads.contains(&id) && !is_giver {
            return true;
        }
    }
    false
}

/// Whether the scene has a foe, a trap or a hazard that the hero could walk into.
fn has_anything_harmful(survey: &Survey) -> bool {
    let scope = &survey.scope;
    let is_hazard = |border: &Border| survey.region.mark(border.outer).has(Mark::HARM | Mark::PIT);
    scope.others().any(|member| is_harmful(scope.tables, member.actor.kind))
        || survey.region.borders.iter().any(is_hazard)
}

fn add_menu(survey: &Survey, agenda: &mut Agenda) {
    let scope = &survey.scope;
    let mut menus =
        survey.rules_of(RoleId::HERO).filter(|(_, rule)| rule.is_set_off_by_hand() && rule.cause == Cause::Player);
    if menus.any(|(id, _)| scope.may_act(&survey.focus, id, scope.world.hero(), Standpoint::ANYWHERE)) {
        let elsewhere = survey.region.nodes.iter().step_by(survey.region.nodes.len().div_ceil(8).max(1));
        agenda.add(Task::of(elsewhere.map(|&node| Move::at(Act::Menu, None, node, Vec2::ZERO))));
    }
}

/// Adds the use of an item, or a cast that does something with nothing to strike.
fn add_deed(survey: &Survey, deed: ButtonDeed, agenda: &mut Agenda) {
    let scope = &survey.scope;
    let mut repertoire = Repertoire::new(scope.tables);
    if let Some(ability) = deed.ability {
        repertoire.add_ability(ability);
    }
    let mut does_something = false;
    let mut is_aimed_at_ground = false;
    for (id, rule) in survey.rules_of(RoleId::HERO) {
        let fact = scope.scene.fact(rule.writes[0]);
        let is_its = match rule.cause {
            Cause::Casting(ability) => repertoire.abilities.contains(&ability),
            Cause::ItemUse(item) => {
                Some(item) == deed.item && (deed.ability.is_none() || rule.trend() == Some(Trend::Down))
            }
            _ => false,
        };
        let is_part_of_a_blow = match rule.effect {
            Effect::Spawn(role) => {
                survey.terms_about(role).all(|(_, term)| term.role == role) && !changes_ground(survey, role)
            }
            _ => matches!(fact, Fact::Blow(_) | Fact::Cast(..) | Fact::Worn(_)),
        };
        if is_its && !is_part_of_a_blow && scope.may_act(&survey.focus, id, scope.world.hero(), Standpoint::HERE) {
            does_something = true;
            let is_bound_for_a_place = matches!(rule.effect, Effect::Leave(_) | Effect::End | Effect::Checkpoint);
            is_aimed_at_ground |=
                deed.ability.is_some() && (fact == Fact::Tiles || (fact == Fact::Way && !is_bound_for_a_place));
            if let Effect::Spawn(role) = rule.effect
                && !is_only_counted(survey, role)
            {
                agenda.notes.push(Note::Beyond(scope.scene.id, Doubt::Made(scope.scene.role(role).kind)));
            }
        }
    }
    if does_something || (deed.ability.is_some() && survey.minds(Fact::Signal(RoleId::HERO, EventId::CAST))) {
        agenda.add_move(Move::new(Act::Cast(deed)));
    }
    if is_aimed_at_ground {
        agenda.notes.push(Note::Beyond(scope.scene.id, Doubt::Reshaping));
        for (node, step) in gaps(survey) {
            agenda.add_move(Move::at(Act::Cast(deed), None, node, step.as_vec2()));
        }
    }
}

/// Whether all that matters of a role's actors is how many there are, as it may be with a summon.
fn is_only_counted(survey: &Survey, role: RoleId) -> bool {
    let writes_only_itself = |(_, rule): (RuleId, &Rule)| survey.scope.scene.is_own(role, rule.writes[0]);
    !survey.minds(Fact::Position(role))
        && !changes_ground(survey, role)
        && survey.rules_of(role).all(writes_only_itself)
}

fn changes_ground(survey: &Survey, role: RoleId) -> bool {
    let writes_ground = |fact| matches!(survey.scope.scene.fact(fact), Fact::Tiles | Fact::Block(_) | Fact::Way);
    survey.rules_of(role).any(|(_, rule)| writes_ground(rule.writes[0]))
}

/// The places on the region's rim that face open ground outside it, one for each width of gap along a stretch.
fn gaps(survey: &Survey) -> Vec<(u32, IVec2)> {
    let region = &survey.region;
    let is_beyond = |cell| {
        let node = region.ground.node_of_cell(cell);
        node.is_some_and(|node| !region.contains(node) && !region.mark(node).has(Mark::CLOSED | Mark::PIT))
    };
    let mut nodes = region.nodes.clone();
    nodes.sort_unstable();
    let mut found: Vec<(IVec2, IVec2, i32)> = Vec::new();
    let mut gaps = Vec::new();
    for node in nodes {
        let cell = cell_of(region.position(node));
        for &step in DIRECTIONS[..4].iter().filter(|_| region.node_of_cell(cell) == Some(node)) {
            let mut outside =
                (1..=MAX_GAP_CELLS).take_while(|&length| region.node_of_cell(cell + step * length).is_none());
            let Some(width) = outside.find(|&length| is_beyond(cell + step * length)) else { continue };
            let is_alike = |&(other, way, length): &(IVec2, IVec2, i32)| {
                way == step && length == width && (other - cell).length_squared() == 1
            };
            if !found.iter().any(is_alike) {
                gaps.push((node, step));
            }
            found.push((cell, step, width));
        }
    }
    gaps.truncate(MAX_GAPS);
    gaps
}
