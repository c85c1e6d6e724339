//! The paths of projectiles: how a shot sets out, how it turns, and what is in its way. `shots` flies them.

use crate::eval;
use crate::eval::Scope;
use crate::stage::{
    Actor, ActorId, ActorIndex, Cast, Ellipse, EllipseFlight, Flight, HomingFlight, REMEMBERED_VICTIMS, Shot, Stage,
};
use crate::time::{SECONDS_PER_TICK, to_ticks};
use crate::world::World;
use glam::Vec2;
use std::f32::consts::TAU;
use wickmoor_quest::tables::{Motion, Projectile, Tables};

/// After turning this far after one target, a homing shot darts straight at it, and so cannot orbit.
const MAX_HOMING_RADIANS: f32 = TAU * 0.75;
/// The least speed, in tiles a second.
const MIN_SPEED: f32 = 0.01;
/// The least length and the least half-width of an ellipse, in tiles.
const MIN_ELLIPSE_EXTENT: f32 = 0.2;
/// A shot on an ellipse ends when it is all the way round, whatever its `lasts`, or else after this long.
const MAX_ELLIPSE_SECONDS: f32 = 120.0;

/// Fires a shot. It starts in the middle of its caster, so even from close by it is on the right side of a wall.
pub(super) fn launch(
    world: &mut World,
    tables: &Tables,
    cast: &Cast,
    projectile: &Projectile,
    rotation: Vec2,
    scope: &Scope,
) {
    let Some(position) = eval::position(world, tables, &projectile.from, scope) else { return };
    let heading = rotation.rotate((cast.aim - position).normalize_or(cast.heading));
    let tiles_per_tick = eval::number(world, tables, &projectile.speed, scope).max(MIN_SPEED) * SECONDS_PER_TICK;
    let mut lifetime_ticks = eval::ticks(world, tables, &projectile.lasts, scope);
    let flight = match &projectile.motion {
        Motion::Straight => Flight::Straight,
        Motion::Returning => Flight::Outward,
        Motion::Homing { range, bounces, .. } => {
            let stage = &world.stage;
            let sightlines = stage.sightlines_of(cast.caster.id);
            let suits = |enemy: &Actor| Some(enemy.id) != cast.other && sightlines.reaches(position, enemy);
            let target = stage.actors.nearest_enemy(cast.aim, *range, cast.caster.side, suits);
            let target = target.map(|index| stage.actors[index].id);
            Flight::Homing(HomingFlight { target, turned_radians: 0.0, bounces_left: *bounces })
        }
        Motion::Ellipse { width } => {
            let half_width = eval::number(world, tables, width, scope);
            lifetime_ticks = to_ticks(MAX_ELLIPSE_SECONDS);
            let path = ellipse_from(position, heading, position.distance(cast.aim), half_width);
            Flight::Ellipse(EllipseFlight { path, angle: 0.0, tiles_per_tick })
        }
    };
    world.stage.shots.push(Shot {
        ability: cast.ability,
        caster: cast.caster,
        position,
        velocity: heading * tiles_per_tick,
        delay_ticks: to_ticks(projectile.delay_seconds) as u32,
        age_ticks: 0,
        lifetime_ticks: lifetime_ticks as u32,
        flight,
        pierces_left: projectile.pierce,
        delivery_number: scope.delivery_number as u16,
        // What bursts out of someone does not hit them on its way.
        victims: [cast.other.unwrap_or(ActorId::NOBODY); REMEMBERED_VICTIMS],
        is_over: false,
    });
}

/// The ellipse that begins at `start` and reaches `length` tiles along `heading`.
fn ellipse_from(start: Vec2, heading: Vec2, length: f32, half_width: f32) -> Ellipse {
    let long_axis = -heading * length.max(MIN_ELLIPSE_EXTENT) / 2.0;
    let short_axis = heading.perp() * half_width.abs().max(MIN_ELLIPSE_EXTENT).copysign(half_width);
    Ellipse { centre: start - long_axis, long_axis, short_axis }
}

/// Sets a shot's velocity for this tick, and says whether any of its path is left.
#[inline]
pub(super) fn steer(stage: &Stage, shot: &mut Shot, motion: &Motion) -> bool {
    match shot.flight {
        Flight::Straight => true,
        Flight::Ellipse(mut flight) => {
            flight.angle = flight.path.angle_after(flight.angle, flight.tiles_per_tick);
            shot.velocity = (flight.path.point(flight.angle) - shot.position).clamp_length_max(flight.tiles_per_tick);
            shot.flight = Flight::Ellipse(flight);
            flight.angle < TAU
        }
        Flight::Homing(mut flight) => {
            if let Motion::Homing { turn, range, .. } = *motion
                && flight.turned_radians < MAX_HOMING_RADIANS
            {
                home_in(stage, shot, &mut flight, turn.abs() * SECONDS_PER_TICK, range);
                shot.flight = Flight::Homing(flight);
            }
            true
        }
        Flight::Outward => {
            if shot.age_ticks > shot.lifetime_ticks / 2 {
                shot.flight = Flight::Homeward;
                shot.victims = [ActorId::NOBODY; REMEMBERED_VICTIMS];
                shot.lifetime_ticks = shot.lifetime_ticks.saturating_mul(2);
                shot.velocity = -shot.velocity;
            }
            true
        }
        Flight::Homeward => {
            let Some(caster) = stage.actor(shot.caster.id) else { return true };
            let tiles_per_tick = shot.velocity.length();
            shot.velocity = (caster.position() - shot.position).normalize_or(Vec2::X) * tiles_per_tick;
            caster.position().distance(shot.position) > tiles_per_tick
        }
    }
}

/// Turns a homing shot towards its target, after finding a new one if that is dead.
fn home_in(stage: &Stage, shot: &mut Shot, flight: &mut HomingFlight, max_turn_radians: f32, range: f32) {
    let mut target = flight.target.and_then(|id| stage.actor(id)).filter(|actor| actor.is_alive());
    if target.is_none() {
        target = next_target(stage, shot, range);
        flight.target = target.map(|actor| actor.id);
        flight.turned_radians = 0.0;
    }
    let Some(direction) = target.and_then(|actor| (actor.position() - shot.position).try_normalize()) else { return };
    let turn = shot.velocity.angle_to(direction).clamp(-max_turn_radians, max_turn_radians);
    flight.turned_radians += turn.abs();
    shot.velocity = if flight.turned_radians < MAX_HOMING_RADIANS {
        Vec2::from_angle(turn).rotate(shot.velocity)
    } else {
        direction * shot.velocity.length()
    };
}

/// The nearest enemy in a shot's sight, other than the one that it struck last.
pub(super) fn next_target<'a>(stage: &'a Stage, shot: &Shot, range: f32) -> Option<&'a Actor> {
    let sightlines = stage.sightlines_of(shot.caster.id);
    let suits = |enemy: &Actor| enemy.id != shot.latest_victim() && sightlines.reaches(shot.position, enemy);
    let index = stage.actors.nearest_enemy(shot.position, range, shot.caster.side, suits)?;
    Some(&stage.actors[index])
}

/// An actor that a shot meets.
pub(super) struct Impact {
    pub victim: ActorIndex,
    /// Where the shot is as it touches the actor.
    pub position: Vec2,
}

/// The first actor that a shot meets on its way to `end`. Of two that it meets at once, the earlier is struck.
pub(super) fn first_impact(stage: &Stage, shot: &Shot, end: Vec2, projectile: &Projectile) -> Option<Impact> {
    let path = end - shot.position;
    let direction = path.normalize_or(Vec2::X);
    let mut first: Option<ActorIndex> = None;
    let mut first_distance = path.length();
    stage.actors.visit_near(shot.position + path / 2.0, path.length() / 2.0 + projectile.size, |index| {
        let actor = &stage.actors[index];
        let offset = actor.position() - shot.position;
        let reach = projectile.size + actor.radius();
        let across = offset.perp_dot(direction);
        if across.abs() > reach || !shot.can_strike(actor) {
            return;
        }
        let along = offset.dot(direction);
        let half_chord = (reach * reach - across * across).sqrt();
        let distance = (along - half_chord).max(0.0);
        let is_ahead = along + half_chord >= 0.0;
        let wins_tie = distance == first_distance && first.is_none_or(|other| index < other);
        if is_ahead
            && (distance < first_distance || wins_tie)
            && (!projectile.walls
                || stage.sightlines_of(shot.caster.id).reaches(shot.position + direction * distance, actor))
        {
            first = Some(index);
            first_distance = distance;
        }
    });
    Some(Impact { victim: first?, position: shot.position + direction * first_distance })
}

/// The actor whose own tile has stopped a shot that set out from `from` in this tick, if the shot can strike it.
pub(super) fn blocker_struck(stage: &Stage, shot: &Shot, from: Vec2) -> Option<ActorIndex> {
    if stage.walls.blocks().is_empty() {
        return None;
    }
    let cell = stage.sightlines_of(shot.caster.id).first_wall(from, from + shot.velocity)?.cell?;
    stage.blocker_at(cell).filter(|&index| shot.can_strike(&stage.actors[index]))
}
