//! Gathering loot. What a kind of thing may drop is found by breaking one, with chance falling each way.

use super::stands::stands_beside;
use super::{Act, Agenda, Move, clearing_task};
use crate::digest::Digest;
use crate::driver::Driver;
use crate::model::nature::is_free;
use crate::model::{Effect, Fact, RoleId, RuleId, Spot};
use crate::notes::Note;
use crate::survey::{Scope, Survey};
use glam::Vec2;
use std::sync::Arc;
use wickmoor_quest::tables::Rect;
use wickmoor_sim::{Luck, World};

/// A source is within reach if the region comes this near to where it was placed, in tiles.
const SOURCE_REACH: f32 = 1.6;

/// Something that a source may add to a count.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Yield {
    pub count: Fact,
    pub amount: f64,
}

/// Adds a gathering for each count that is short, from the first source within reach that may drop it.
pub(super) fn add_gatherings(survey: &Survey, agenda: &mut Agenda) {
    let scope = &survey.scope;
    let model = scope.context.model;
    let mut gathered = Vec::new();
    for &id in scope.scene.loot.gatherings.iter().filter(|&&id| survey.focus.has_rule(id)) {
        let rule = scope.scene.rule(id);
        let count = scope.scene.fact(rule.writes[0]);
        let limit = model.supply(count).map_or_else(|| model.gathering_limit(count), |supply| supply.enough);
        let is_short = scope.number(count, scope.world.hero()) < limit;
        let is_supply = model.supply(count).is_some();
        if gathered.contains(&count) || !(is_short || is_supply) {
            continue;
        }
        let Some(stand) = stand_by_source(survey, rule.role) else { continue };
        agenda.notes.push(Note::Loot(count));
        if yields_of(survey, id, stand).iter().any(|dropped| dropped.count == count) {
            agenda.supplies_at_hand.extend(is_supply.then_some(count));
            if !is_short {
                gathered.push(count);
                continue;
            }
            let is_within_reach = |actor: &&_| !stands_beside(survey, actor, SOURCE_REACH).is_empty();
            let subject = scope.living(rule.role).find(is_within_reach).map(|actor| actor.id);
            // One that has been broken is back after quitting, so it serves only if no other does.
            agenda.tasks.retain(|task| !is_gathering_of(survey, &task.attempts[0].act, count));
            agenda.add_move(Move::at(Act::Gather(id), subject, stand, Vec2::ZERO));
            gathered.extend(subject.map(|_| count));
        }
    }
}

fn is_gathering_of(survey: &Survey, act: &Act, count: Fact) -> bool {
    let scene = survey.scope.scene;
    matches!(act, Act::Gather(id) if scene.first_write(*id) == count)
}

fn stand_by_source(survey: &Survey, role: RoleId) -> Option<u32> {
    let scope = &survey.scope;
    let is_sure_to_be_placed =
        |spot: &&Spot| spot.only_if.is_none() && spot.floor.is_none_or(|floor| floor == scope.world.stage().floor);
    let spot = scope.scene.role(role).spot.as_ref().filter(is_sure_to_be_placed);
    let position = spot.map(|spot| spot.position).or_else(|| Some(scope.living(role).next()?.position()))?;
    let walls = &scope.world.stage().walls;
    let near = survey.region.nodes_around(Rect::around(position, Vec2::splat(2.0 * SOURCE_REACH)));
    let in_sight = near.filter(|&node| walls.sees(survey.region.position(node), position));
    in_sight.min_by_key(|&node| {
        let gap = survey.region.position(node).distance(position);
        (gap < 1.0, gap.to_bits())
    })
}

/// All that the source of a gathering may drop, if it comes back afterwards.
pub(crate) fn yields_of(survey: &Survey, id: RuleId, stand: u32) -> Arc<Vec<Yield>> {
    let scope = &survey.scope;
    let rule = scope.scene.rule(id);
    let mut digest = Digest::default();
    digest.add(&(scope.scene.id, scope.scene.role(rule.role).kind, rule.writes[0]));
    for &fact in &rule.reads {
        digest.add(&scope.number(scope.scene.fact(fact), scope.world.hero()).to_bits());
    }
    for deed in scope.world.deeds(scope.tables) {
        if is_free(scope.tables, deed) {
            digest.add(&deed.ability);
        }
    }
    scope.context.cache.yields.get(digest.long(), || {
        let Effect::Gather(way_count) = rule.effect else { return Vec::new() };
        let mut world = world_with_source(survey, rule.role, survey.region.position(stand));
        // What takes ammunition to break is no source of anything, once that has run out.
        for spends in scope.tables.concrete_items().filter_map(|(_, item)| item.spends.as_ref()) {
            world.set_owned(scope.tables, spends.item, 0);
        }
        let mut yields = Vec::new();
        for way in 0..way_count {
            let dropped = try_breaking(survey, &world, id, Luck { way, way_count });
            yields.extend(dropped.filter(|dropped| !yields.contains(dropped)));
        }
        yields
    })
}

/// This world if a source is spawned or is on a lower floor, and otherwise its scene as it would be if entered afresh.
fn world_with_source(survey: &Survey, role: RoleId, stand: Vec2) -> World {
    let scope = &survey.scope;
    let stage = scope.world.stage();
    let mut world = scope.world.clone();
    if scope.living(role).next().is_none() && stage.floor == 0 {
        let luck = Luck { way: 0, way_count: 1 };
        world = World::arriving(scope.context.model.quest, world.progress().clone(), stage.entry(), luck);
    }
    let mut driver = Driver::searching(scope.context, world);
    driver.settle();
    driver.world.put_hero(scope.tables, stand);
    driver.settle();
    driver.world
}

fn try_breaking(survey: &Survey, world: &World, id: RuleId, luck: Luck) -> Option<Yield> {
    let scope = &survey.scope;
    let rule = scope.scene.rule(id);
    let count = scope.scene.fact(rule.writes[0]);
    let before = Survey::new(scope.context, world);
    let source = before.scope.others().find(|member| member.role == rule.role)?;
    for attempt in clearing_task(&before, source).attempts {
        let mut driver = Driver::searching(scope.context, world.clone());
        driver.world.set_luck(luck);
        if driver.perform(&before, &attempt).is_err() {
            continue;
        }
        driver.pick_up_drops(world);
        let memory = source.actor.placement.and_then(|placement| driver.world.memory_of(placement));
        let after = Scope::new(scope.context, &driver.world);
        let amount = after.number(count, driver.world.hero()) - before.scope.number(count, world.hero());
        return (amount > 0.0 && !memory.is_some_and(|memory| memory.gone)).then_some(Yield { count, amount });
    }
    None
}
