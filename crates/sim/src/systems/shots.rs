//! Flying projectiles. Each tick's whole path is tested, so no speed passes through an actor or a wall.

use super::context::ActionContext;
use super::strikes::strike;
use super::{actions, shot_paths};
use crate::eval::Scope;
use crate::stage::{
    ActorIndex, Actors, Flight, HomingFlight, OccupancyMap, Outlook, REMEMBERED_VICTIMS, Remnant, Shot, Stage,
};
use crate::time::to_ticks;
use glam::Vec2;
use wickmoor_quest::tables::{Delivery, Motion, Projectile, Rect, Stick, Tables};

/// With fewer shots than this, it is not worth marking where everyone is.
const MANY_SHOTS: usize = 16;
/// The tiles added to a shot's reach, to cover rounding.
const ROUNDING_SLACK: f32 = 0.01;
const MAX_REMNANTS: usize = 256;
/// The tiles past the screen's edge at which a shot is surely out of sight.
const OFF_SCREEN_MARGIN: f32 = 1.0;
/// The tiles short of a wall at which a shot stops.
const WALL_GAP: f32 = 0.01;

/// Flies every shot for a tick. The list is closed up in the same pass, since with thousands that is most of the work.
pub(crate) fn fly_shots(context: &mut ActionContext) {
    let mut occupancy = std::mem::take(&mut *context.world.scratch.occupancy);
    // In turns, a blow can move someone at once, which would put the map out of date.
    let uses_occupancy = context.world.stage.shots.len() >= MANY_SHOTS && !context.scene().turns;
    if uses_occupancy {
        occupancy.clear(context.world.stage.walls.size());
    }
    let mut pass = Pass { next: 0, kept: 0 };
    loop {
        if uses_occupancy {
            occupancy.mark_newcomers(&context.world.stage.actors);
            pass = coast(&mut context.world.stage, context.tables, &occupancy, pass);
        }
        let Some(shot) = context.world.stage.shots.get(pass.next) else { break };
        if let Delivery::Projectile(projectile) = &context.tables[shot.ability].delivery {
            let shot = shot_after_tick(context, pass.next, projectile);
            context.world.stage.shots[pass.kept] = shot;
            pass.kept += usize::from(!shot.is_over);
        }
        pass.next += 1;
    }
    let world = &mut *context.world;
    world.stage.shots.truncate(pass.kept);
    if world.scratch.has_dispelled_shots {
        world.scratch.has_dispelled_shots = false;
        world.stage.shots.retain(|shot| !shot.is_over);
    }
    *world.scratch.occupancy = occupancy;
}

/// How far a pass over the shots has got.
#[derive(Clone, Copy)]
struct Pass {
    /// The place of the next shot to fly.
    next: usize,
    /// The number of those before it that fly on.
    kept: usize,
}

/// Flies the shots that surely do nothing in this tick but go straight on, up to the first that may do more.
#[inline(never)]
fn coast(stage: &mut Stage, tables: &Tables, occupancy: &OccupancyMap, mut pass: Pass) -> Pass {
    let shots = &mut stage.shots[..];
    while let Some(shot) = shots.get(pass.next) {
        let Delivery::Projectile(projectile) = &tables[shot.ability].delivery else { break };
        let is_plain = matches!(shot.flight, Flight::Straight) && shot.delay_ticks == 0 && !shot.is_over;
        if !is_plain || shot.age_ticks + 1 >= shot.lifetime_ticks || !projectile.off_screen {
            break;
        }
        let end = shot.position + shot.velocity;
        let radius = projectile.size.abs();
        match occupancy.outlook(&stage.walls, shot.position, end, radius, shot.caster.side) {
            Outlook::Clear => {}
            Outlook::NoWalls if passes_everyone(&stage.actors, shot, radius) => {}
            Outlook::NoWalls | Outlook::Unknown => break,
        }
        let age_ticks = shot.age_ticks + 1;
        shots[pass.kept] = *shot;
        shots[pass.kept].position = end;
        shots[pass.kept].age_ticks = age_ticks;
        pass.kept += 1;
        pass.next += 1;
    }
    pass
}

/// Whether a shot that goes straight on surely comes near nobody that it could strike.
#[inline(never)]
fn passes_everyone(actors: &Actors, shot: &Shot, radius: f32) -> bool {
    let middle = shot.position + shot.velocity / 2.0;
    let reach = shot.velocity.length() / 2.0 + radius + ROUNDING_SLACK;
    let mut is_near = false;
    actors.visit_near(middle, reach, |index| {
        let body = actors.summary(index);
        let gap = reach + body.radius;
        let is_ally = body.side.is_some() & (body.side == shot.caster.side);
        is_near |= (body.position.distance_squared(middle) < gap * gap) & body.is_alive & !is_ally;
    });
    !is_near
}

/// What a shot becomes in this tick. If it ends, its `on-expiry` hook runs.
fn shot_after_tick(context: &mut ActionContext, place: usize, projectile: &Projectile) -> Shot {
    let mut shot = context.world.stage.shots[place];
    if shot.delay_ticks > 0 {
        shot.delay_ticks -= 1;
    } else if !shot.is_over && !fly(context, &mut shot, projectile) {
        shot.is_over = true;
        let on_expiry = &context.tables[shot.ability].on_expiry;
        if !on_expiry.is_empty() {
            let scope = Scope::of_impact(&context.world.stage, shot.caster, shot.position, shot.heading())
                .numbered(shot.delivery_number);
            actions::run(context, on_expiry, &Scope { other: Some(shot.latest_victim()), ..scope });
        }
    }
    // A hook may have dispelled it meanwhile.
    shot.is_over |= context.world.stage.shots[place].is_over;
    shot
}

/// Moves a shot along this tick's path, striking whoever is on it, and says whether it flies on.
fn fly(context: &mut ActionContext, shot: &mut Shot, projectile: &Projectile) -> bool {
    shot.age_ticks += 1;
    if !shot_paths::steer(&context.world.stage, shot, &projectile.motion) {
        return false;
    }
    let from = shot.position;
    let stop_at_wall = if projectile.walls { stop_before_wall(&context.world.stage, shot) } else { None };
    let end = stop_at_wall.unwrap_or(from + shot.velocity);
    for _ in 0..REMEMBERED_VICTIMS {
        let Some(impact) = shot_paths::first_impact(&context.world.stage, shot, end, projectile) else { break };
        shot.position = impact.position;
        let may_bounce = matches!(shot.flight, Flight::Homing(flight) if flight.bounces_left > 0);
        let goes_on = land(context, shot, impact.victim, &projectile.motion);
        // A bounce gives it a new path, which it starts on in the next tick.
        if !goes_on || may_bounce {
            return goes_on;
        }
    }
    shot.position = end;
    if stop_at_wall.is_some() {
        return meet_wall(context, shot, from, &projectile.motion);
    }
    let is_lost = !projectile.off_screen
        && is_out_of_sight(&context.world.stage, context.tables, end - Vec2::Y * projectile.height);
    !is_lost && shot.age_ticks < shot.lifetime_ticks
}

/// Where a wall stops a shot in this tick, if one does.
fn stop_before_wall(stage: &Stage, shot: &Shot) -> Option<Vec2> {
    let end = shot.position + shot.velocity;
    let share = stage.sightlines_of(shot.caster.id).first_wall(shot.position, end)?.share_of_line;
    Some(shot.position.move_towards(end, (shot.velocity.length() * share - WALL_GAP).max(0.0)))
}

fn is_out_of_sight(stage: &Stage, tables: &Tables, drawn_position: Vec2) -> bool {
    let screen = stage.screen(tables);
    !Rect { min: screen.min - OFF_SCREEN_MARGIN, max: screen.max + OFF_SCREEN_MARGIN }.contains(drawn_position)
}

/// Strikes the wall's actor if it has one, and says whether the shot flies on, as a returning shot turns back to do.
fn meet_wall(context: &mut ActionContext, shot: &mut Shot, from: Vec2, motion: &Motion) -> bool {
    if let Some(blocker) = shot_paths::blocker_struck(&context.world.stage, shot, from)
        && !land(context, shot, blocker, motion)
    {
        return false;
    }
    if shot.flight != Flight::Outward {
        return false;
    }
    shot.age_ticks = shot.lifetime_ticks / 2;
    true
}

/// Strikes an actor, and says whether the shot goes on by bouncing or piercing.
fn land(context: &mut ActionContext, shot: &mut Shot, victim: ActorIndex, motion: &Motion) -> bool {
    shot.victims.rotate_right(1);
    shot.victims[0] = context.actor(victim).id;
    let scope = Scope::of_impact(&context.world.stage, shot.caster, shot.position, shot.heading())
        .numbered(shot.delivery_number);
    if let Some(stick) = strike(context, victim, shot.ability, scope) {
        leave_remnant(&mut context.world.stage, shot, victim, stick);
        return false;
    }
    match (shot.flight, motion) {
        (Flight::Homing(flight), Motion::Homing { range, .. }) if flight.bounces_left > 0 => {
            bounce(&context.world.stage, shot, flight.bounces_left - 1, *range)
        }
        _ => pierce(shot),
    }
}

/// Sends a shot after another enemy, and says whether there was one.
fn bounce(stage: &Stage, shot: &mut Shot, bounces_left: u32, range: f32) -> bool {
    let Some(next) = shot_paths::next_target(stage, shot, range) else { return false };
    shot.velocity = (next.position() - shot.position).normalize_or(shot.heading()) * shot.velocity.length();
    shot.flight = Flight::Homing(HomingFlight { target: Some(next.id), turned_radians: 0.0, bounces_left });
    shot.victims = [shot.latest_victim(); REMEMBERED_VICTIMS];
    shot.age_ticks = 0;
    true
}

/// Takes a shot through its victim, and says whether it could.
fn pierce(shot: &mut Shot) -> bool {
    if shot.pierces_left == 0 {
        return false;
    }
    shot.pierces_left -= 1;
    if let Flight::Homing(flight) = &mut shot.flight {
        flight.target = None;
    }
    true
}

fn leave_remnant(stage: &mut Stage, shot: &Shot, victim: ActorIndex, stick: Stick) {
    let victim = &stage.actors[victim];
    let mut remnant = Remnant {
        ability: shot.ability,
        position: shot.position.move_towards(victim.position(), stick.sink),
        carrier: None,
        heading: shot.heading(),
        age_ticks: shot.age_ticks,
        end_frame: stage.frames + to_ticks(stick.seconds),
    };
    if stick.rides {
        remnant.carrier = Some(victim.id);
        remnant.position -= victim.position();
    }
    if stage.remnants.len() >= MAX_REMNANTS {
        stage.remnants.remove(0);
    }
    stage.remnants.push(remnant);
}
