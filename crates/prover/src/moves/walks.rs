//! Moves that are only walking: into another area, through a door, over an edge or down a ledge.

use super::{Act, Agenda, Move, Task};
use crate::digest::Digest;
use crate::model::{Cause, Fact, RoleId, cells_of};
use crate::survey::{Area, AreaKind, Border, Mark, Survey};
use glam::Vec2;
use std::sync::Arc;
use wickmoor_quest::tables::{EventId, MarkerId, Rect};
use wickmoor_sim::{WayOut, cell_of};

/// A way out is tried from a node that is at most this many tiles from its place to stand.
const WAY_OUT_REACH: f32 = 1.05;
/// How many of the ways into one door are tried before it is taken to be shut.
const MAX_DOOR_ATTEMPTS: usize = 4;
/// How many nodes of rough ground are looked across for its far side.
const MAX_CROSSING_NODES: usize = 60;

/// Adds a step over each stretch of the region's border.
pub(super) fn add_steps(survey: &Survey, agenda: &mut Agenda) {
    let region = &survey.region;
    for stretch in region.stretches() {
        let mark = region.mark(stretch[0].outer);
        let is_new_door = mark.has(Mark::DOOR) && !region.own_mark().has(Mark::DOOR);
        if is_new_door || (mark.has(Mark::PIT) && !leads_anywhere(survey, stretch[0].outer)) {
            continue;
        }
        let Some(&border) = stretch.iter().min_by_key(|&&border| awkwardness(survey, border)) else { continue };
        let mut points = vec![region.position(border.outer)];
        points.extend(node_beyond(survey, border).map(|node| region.position(node)));
        let subject = area_crossed(survey, border).and_then(|area| area.owner);
        agenda.add_move(Move::at(Act::Step(points), subject, border.inner, Vec2::ZERO));
    }
}

/// The area whose border a step crosses. One that is entered comes before one that is left.
fn area_crossed<'s>(survey: &'s Survey, border: Border) -> Option<&'s Area> {
    let has = |area: &Area, node: u32| area.nodes.binary_search(&node).is_ok();
    let crossed = survey.areas.iter().filter(|area| has(area, border.inner) != has(area, border.outer));
    crossed.min_by_key(|area| (has(area, border.inner), area.kind != AreaKind::Touch))
}

/// Whether falling into the pit at a node could come to anything.
fn leads_anywhere(survey: &Survey, node: u32) -> bool {
    let scope = &survey.scope;
    let around = Rect::around(survey.region.position(node), Vec2::splat(0.5));
    let mut pits = cells_of(around).filter_map(|cell| scope.world.stage().surface_at(scope.tables, cell).pit);
    let is_heard = |role| survey.minds(Fact::Signal(role, EventId::FELL));
    pits.any(|pit| pit.to.is_some()) || is_heard(RoleId::DIRECTOR) || is_heard(RoleId::HERO)
}

/// The next node straight on that is marked alike. Going there leaves no doubt that the border has been crossed.
fn node_beyond(survey: &Survey, border: Border) -> Option<u32> {
    let region = &survey.region;
    let beyond = region.step(border.outer, border.direction).filter(|_| !region.ground.is_in_turns)?;
    (region.mark(beyond) == region.mark(border.outer)).then_some(beyond)
}

/// What makes one place to cross a stretch worse than another. Of equals, the nearest to the hero comes first.
fn awkwardness(survey: &Survey, border: Border) -> (usize, bool, bool) {
    let region = &survey.region;
    let mut crossing = 0;
    if region.mark(border.outer).has(Mark::HARM) && !region.own_mark().has(Mark::HARM) {
        let mut line = std::iter::successors(Some(border.outer), |&node| region.step(node, border.direction));
        let far_side =
            line.by_ref().take(MAX_CROSSING_NODES).enumerate().find(|&(_, node)| !region.mark(node).has(Mark::HARM));
        crossing =
            far_side.filter(|&(_, node)| !region.contains(node)).map_or(MAX_CROSSING_NODES, |(length, _)| length);
    }
    (crossing, border.direction >= 4, node_beyond(survey, border).is_none())
}

/// Adds the doors, the edges and the ledges that the region leads to.
pub(super) fn add_ways_out(survey: &Survey, agenda: &mut Agenda) {
    let ways = ways_out(survey);
    for (_, rule) in survey.rules_of(RoleId::DIRECTOR) {
        let Cause::Door(index) = rule.cause else { continue };
        if survey.areas.iter().any(|area| area.kind == AreaKind::Door(index)) {
            let marker = survey.scope.tables[survey.scope.scene.id].doors[index].value.area;
            agenda.add(door_task(survey, &ways, marker));
        }
    }
    add_edges(survey, &ways, agenda);
    add_hops(survey, agenda);
}

pub(super) fn ways_out(survey: &Survey) -> Arc<Vec<WayOut>> {
    let scope = &survey.scope;
    let mut digest = Digest::default();
    digest.add(&survey.region.ground.key);
    let scene = &scope.tables[scope.scene.id];
    if !scene.doors.is_empty() || !scene.edges.is_empty() {
        digest.add(&scope.world.stage().walls.version());
    }
    scope.context.cache.ways_out.get(digest.long(), || scope.world.ways_out(scope.tables))
}

/// The move that takes a way out, if the region comes near enough to it.
fn press(survey: &Survey, way: &WayOut) -> Option<Move> {
    let region = &survey.region;
    let walls = &survey.scope.world.stage().walls;
    let gap = |node: &u32| region.position(*node).distance(way.stand);
    let can_step = |node: &u32| {
        let cell = cell_of(region.position(*node));
        let step = cell_of(way.stand) - cell;
        if region.ground.is_in_turns {
            step.length_squared() == 0 || (step.length_squared() == 1 && walls.can_step(cell, step))
        } else {
            gap(node) <= WAY_OUT_REACH
                && (!region.ground.has_walls || walls.is_line_open(region.position(*node), way.stand))
        }
    };
    let near = region.nodes_around(Rect::around(way.stand, Vec2::splat(2.0 * WAY_OUT_REACH)));
    let node = near.filter(can_step).min_by(|a, b| gap(a).total_cmp(&gap(b)))?;
    Some(Move::at(Act::Press(way.stand), None, node, way.push))
}

fn door_task(survey: &Survey, ways: &[WayOut], door: MarkerId) -> Task {
    let hero = survey.scope.world.hero().position();
    let mut attempts: Vec<Move> =
        ways.iter().filter(|way| way.door == Some(door)).filter_map(|way| press(survey, way)).collect();
    let remoteness = |attempt: &Move| {
        let stand = attempt.stand.map_or(hero, |node| survey.region.position(node));
        let is_far = matches!(attempt.act, Act::Press(place) if place.distance(stand) > 0.75);
        (attempt.facing != Vec2::ZERO, is_far, stand.distance(hero).to_bits())
    };
    attempts.sort_by_key(remoteness);
    let mut ways_taken = Vec::new();
    attempts.retain(|attempt| {
        let way = (attempt.stand, attempt.facing);
        let is_new = !ways_taken.contains(&way);
        ways_taken.push(way);
        is_new
    });
    attempts.truncate(MAX_DOOR_ATTEMPTS);
    Task::of(attempts)
}

/// Adds a crossing in the middle of each unbroken stretch of edge, or one for each cell if gates may stand beyond.
fn add_edges(survey: &Survey, ways: &[WayOut], agenda: &mut Agenda) {
    let model = survey.scope.context.model;
    let crossings: Vec<(&WayOut, Move)> =
        ways.iter().filter(|way| way.door.is_none()).filter_map(|way| Some((way, press(survey, way)?))).collect();
    let is_same_stretch = |(one, _): &(&WayOut, Move), (next, _): &(&WayOut, Move)| {
        let is_beside = (cell_of(one.stand) - cell_of(next.stand)).length_squared() == 1;
        is_beside && one.to == next.to && one.push == next.push && !model.scene(one.to).has_gates()
    };
    for stretch in crossings.chunk_by(is_same_stretch) {
        let (before, after) = stretch.split_at(stretch.len() / 2);
        agenda.add(Task::of(after.iter().chain(before).map(|(_, crossing)| crossing.clone())));
    }
}

fn add_hops(survey: &Survey, agenda: &mut Agenda) {
    let region = &survey.region;
    let ground = &region.ground;
    let mut landings: Vec<u32> = Vec::new();
    for hop in ground.hops.iter().filter(|hop| region.contains(hop.from) && !region.contains(hop.landing)) {
        let cell = cell_of(ground.position(hop.landing));
        let is_alike = |&other: &u32| {
            (cell_of(ground.position(other)) - cell).length_squared() == 1
                && region.mark(other) == region.mark(hop.landing)
        };
        if region.mark(hop.landing).has(Mark::CLOSED) {
            continue;
        }
        if !landings.iter().any(is_alike) {
            agenda.add_move(Move::at(Act::Press(ground.position(hop.from)), None, hop.from, hop.step.as_vec2()));
        }
        landings.push(hop.landing);
    }
}
