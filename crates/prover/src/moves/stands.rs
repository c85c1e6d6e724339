//! Where the hero could stand to reach something.

use crate::survey::Survey;
use glam::Vec2;
use std::f32::consts::FRAC_PI_4;
use wickmoor_quest::tables::{Faces, Rect, RoomId, Rooms};
use wickmoor_sim::Actor;

/// A blow along a row or a column may pass this many tiles to one side of a thing's middle, and still hit.
const SIDEWAYS_SLACK: f32 = 0.3;
/// Further off than this, in tiles, only the middles of cells are tried.
const NEAR_TILES: f32 = 2.0;

/// A place to stand, and the way to face there.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Stand {
    pub node: u32,
    pub facing: Vec2,
}

/// How the hero is to reach something.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    /// The widest gap that it works across, in tiles.
    pub tiles: f32,
    /// The gap that it works best across.
    pub best_tiles: f32,
    /// Whether it goes the way that the hero faces, which may be only one of four or eight.
    pub is_ahead: bool,
    pub needs_sight: bool,
    /// Whether it is a blow, which falls only in the hero's room.
    pub is_blow: bool,
}

/// The ground that an actor can be reached at.
fn body_of(actor: &Actor) -> Rect {
    actor.blocked_area().unwrap_or(Rect { min: actor.position(), max: actor.position() })
}

/// The tiles between a position and an actor.
fn gap_to(actor: &Actor, from: Vec2) -> f32 {
    let to_body = actor.position().distance(from) - actor.radius();
    actor.blocked_area().map_or(to_body, |area| to_body.min(area.distance(from)))
}

/// The places from which the hero could lay hands on an actor, with the nearest to the hero first.
pub(crate) fn stands_beside(survey: &Survey, actor: &Actor, tiles: f32) -> Vec<Stand> {
    let reach = Reach { tiles, best_tiles: 0.0, is_ahead: false, needs_sight: true, is_blow: false };
    stands_for(survey, actor, reach)
}

/// From each of eight directions, the place that is best for reaching an actor. Then come the furthest that would do.
pub(super) fn stands_for(survey: &Survey, actor: &Actor, reach: Reach) -> Vec<Stand> {
    let scope = &survey.scope;
    let region = &survey.region;
    let body = body_of(actor);
    let mut by_direction: [Vec<(f32, Stand)>; 8] = Default::default();
    for node in region.nodes_around(body.grown(reach.tiles + actor.radius())) {
        let position = region.position(node);
        let gap = gap_to(actor, position);
        let is_tried =
            gap <= NEAR_TILES || region.ground.is_in_turns || (region.ground.coordinates(node) % 2).element_sum() == 2;
        if gap > reach.tiles || !(is_tried || reach.is_ahead) || (reach.is_blow && !is_in_room(survey, actor, position))
        {
            continue;
        }
        if let Some(facing) = facing_from(survey, body, position, reach.is_ahead) {
            let direction = (facing.to_angle() / FRAC_PI_4).round().rem_euclid(8.0) as usize;
            by_direction[direction % 8].push((gap, Stand { node, facing }));
        }
    }
    let walls = &scope.world.stage().walls;
    let is_clear = |(_, stand): &&(f32, Stand)| !reach.needs_sight || walls.reaches(region.position(stand.node), actor);
    let mut best = Vec::new();
    let mut furthest = Vec::new();
    for stands in &mut by_direction {
        stands.sort_by_key(|&(gap, stand)| {
            ((gap - reach.best_tiles).abs().to_bits(), miss(survey, body, stand).to_bits())
        });
        let Some(&(_, first)) = stands.iter().find(is_clear) else { continue };
        best.push(first);
        let last = stands.iter().rfind(is_clear).filter(|(gap, _)| reach.is_blow && *gap > NEAR_TILES);
        furthest.extend(last.map(|&(_, stand)| stand).filter(|&last| last != first));
    }
    let hero = scope.world.hero().position();
    let awkwardness = |stand: &Stand| {
        let position = region.position(stand.node);
        let is_slanting = stand.facing.abs().min_element() > 0.3;
        let is_far = (gap_to(actor, position) - reach.best_tiles).abs() > 1.0;
        (is_far, is_slanting, position.distance(hero).to_bits())
    };
    best.sort_by_key(awkwardness);
    best.extend(furthest);
    best
}

/// How far to one side of a body's middle a blow from a stand would pass, if it went along a row or a column.
fn miss(survey: &Survey, body: Rect, stand: Stand) -> f32 {
    (body.middle() - survey.region.position(stand.node)).abs().min_element()
}

/// The way to face a body from a position, if the hero can face near enough to it.
fn facing_from(survey: &Survey, body: Rect, position: Vec2, is_ahead: bool) -> Option<Vec2> {
    let scope = &survey.scope;
    let offset = body.grown(-body.size().min_element().min(1.0) / 2.0).nearest(position) - position;
    let direction = offset.normalize_or(scope.world.hero().facing);
    let way_count = match scope.tables[scope.world.hero().kind].faces {
        _ if !is_ahead => return Some(direction),
        Faces::FourWays => 4.0,
        Faces::Freely if !survey.region.ground.is_in_turns => return Some(direction),
        Faces::Freely | Faces::EightWays => 8.0,
    };
    let angle_step = FRAC_PI_4 * 8.0 / way_count;
    let facing = Vec2::from_angle((direction.to_angle() / angle_step).round() * angle_step).round().normalize();
    (offset.perp_dot(facing).abs() <= SIDEWAYS_SLACK).then_some(facing)
}

/// Whether a blow from a position could fall on an actor, as far as rooms go.
fn is_in_room(survey: &Survey, actor: &Actor, position: Vec2) -> bool {
    let rooms = &survey.scope.tables[survey.scope.scene.id].rooms;
    if rooms.is_empty() {
        return true;
    }
    let room = rooms.room_at(position);
    let is_on_border =
        || rooms.area(room).is_none_or(|area| area.grown(Rooms::BORDER_TILES).contains(actor.position()));
    room == actor.room || (actor.side.is_none() && is_on_border()) || actor.room == RoomId::OUTSIDE
}
