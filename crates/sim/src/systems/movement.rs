//! Moving actors in real time: by the velocity that `steering` asks for, by a dash, and by knockback.

use super::context::ActionContext;
use super::steering::ActiveMove;
use super::{charts, patrol, steering, surfaces, wayfinding};
use crate::event::{Cue, Event, Events};
use crate::stage::{Actor, ActorIndex, KNOCKBACK_DECAY, Life, Signal, Stage, meets_walls};
use crate::time::SECONDS_PER_TICK;
use crate::world::World;
use glam::Vec2;
use wickmoor_chart::StateId;
use wickmoor_quest::tables::{Body, Faces, Gait, Move, Region, Tables};

/// The frames between the sounds of the hero's footsteps.
const FOOTSTEP_FRAMES: u64 = 17;
/// A knockback whose squared speed, in tiles a tick, is no more than this has ended.
const SPENT_KNOCKBACK: f32 = 1e-6;

/// Moves every body for one tick.
pub(crate) fn move_actors(context: &mut ActionContext) {
    let now = context.world.stage.time_ticks;
    for index in context.world.stage.actors.body_indices() {
        let actor = context.actor_mut(index);
        actor.previous_position = actor.position();
        actor.recover(now, SECONDS_PER_TICK);
        if actor.is_asleep() {
            continue;
        }
        let Some(active) = move_actor(context.world, context.tables, context.events, index) else { continue };
        if active.movement.gait == Gait::Go
            && wayfinding::has_arrived(&context.world.stage, context.tables, index, active.movement)
        {
            arrive(context, index, active.source.state);
        } else if patrol::is_walking(&context.world.stage, index, active.movement)
            && wayfinding::has_arrived(&context.world.stage, context.tables, index, active.movement)
        {
            patrol::reach_stop(&mut context.world.stage, context.tables, index, active.movement);
        }
    }
    context.world.player.controls.has_pointed = false;
}

/// Tells an actor's chart that the `go` in one of its states is `done`, unless it has already been told.
/// A walk that a script sent it on belongs to no state.
pub(super) fn arrive(context: &mut ActionContext, index: ActorIndex, state: StateId) {
    let course = &mut context.actor_mut(index).course;
    let had_arrived = std::mem::replace(&mut course.has_arrived, true);
    if !had_arrived && !context.world.stage.scripts.walks.contains_key(&context.actor(index).id) {
        charts::send_signal(context, index, Signal::Done(state));
    }
}

/// Moves one actor, and returns the `move` that it was making.
#[inline]
fn move_actor<'a>(
    world: &mut World,
    tables: &'a Tables,
    events: &mut Events,
    index: ActorIndex,
) -> Option<ActiveMove<'a>> {
    let now = world.stage.time_ticks;
    let actor = &world.stage.actors[index];
    let is_free = actor.life() == Life::Living && !actor.is_stunned(now);
    let active = if is_free { steering::active_move(world, tables, index) } else { None };
    let mut wish = Vec2::ZERO;
    let mut glide_seconds = 0.0f32;
    if let Some(ActiveMove { movement, .. }) = active {
        if movement.gait == Gait::Pointer {
            jump_to_pointer(world, tables, events, index);
        }
        wish = steering::wished_velocity(world, tables, index, movement) * movement.axes;
        glide_seconds = movement.glide_seconds;
        turn_to_walk(&mut world.stage.actors[index], movement, wish);
    }
    if world.stage.walls.has_surfaces() {
        let surface = surfaces::surface_under(&world.stage, tables, index);
        wish *= surface.speed_share.unwrap_or(1.0);
        glide_seconds = glide_seconds.max(surface.slide_seconds.unwrap_or(0.0));
    }

    let offset = accelerate(&mut world.stage.actors[index], tables, now, wish, glide_seconds);
    if offset != Vec2::ZERO {
        let is_gliding = glide_seconds > 0.0 && world.stage.actors[index].knockback == Vec2::ZERO;
        if is_gliding {
            glide(&mut world.stage, tables, index, offset);
        } else {
            walk(world, tables, events, index, offset);
        }
    }
    if let Some(ActiveMove { movement, .. }) = active
        && let Some(marker) = movement.within
        && let Some(area) = world.stage.marker_area(tables, marker)
    {
        keep_within(world, tables, events, index, area, movement.gait);
    }
    active
}

/// Turns an actor the way that it walks, unless it is casting. One that has `faces` does not turn for a sidestep.
#[inline]
fn turn_to_walk(actor: &mut Actor, movement: &Move, wish: Vec2) {
    if actor.current_cast.is_none() {
        let obeys_keys = movement.gait == Gait::Steer && actor.faces != Faces::Freely;
        actor.turn_towards(if obeys_keys { actor.intent.walk * movement.axes } else { wish });
    }
}

fn jump_to_pointer(world: &mut World, tables: &Tables, events: &mut Events, index: ActorIndex) {
    let actor = &world.stage.actors[index];
    if let Some(pointer) = actor.intent.pointer {
        let offset = pointer - actor.position();
        walk(world, tables, events, index, offset);
    }
}

/// Brings an actor's velocity round to its wish, and returns how far it tries to go in this tick.
#[inline]
fn accelerate(actor: &mut Actor, tables: &Tables, now_tick: u64, wish: Vec2, glide_seconds: f32) -> Vec2 {
    let is_at_rest = actor.velocity == Vec2::ZERO && actor.knockback == Vec2::ZERO && actor.current_cast.is_none();
    if is_at_rest && wish == Vec2::ZERO {
        return Vec2::ZERO;
    }
    let slowed_share = if actor.slow_end_tick > now_tick { actor.slowed_speed_share } else { 1.0 };
    let casting_share = actor.current_cast.map_or(1.0, |cast| tables[cast.ability].pace);
    let wished_velocity = wish * slowed_share * casting_share;
    actor.velocity = if glide_seconds > SECONDS_PER_TICK {
        actor.velocity.lerp(wished_velocity, SECONDS_PER_TICK / glide_seconds)
    } else {
        wished_velocity
    };
    let dash_velocity = actor.current_cast.and_then(|cast| cast.dash_velocity(now_tick));
    let offset = dash_velocity.unwrap_or(actor.velocity) * SECONDS_PER_TICK + actor.knockback;
    if actor.knockback.length_squared() > SPENT_KNOCKBACK {
        actor.knockback *= KNOCKBACK_DECAY;
    } else {
        actor.knockback = Vec2::ZERO;
    }
    offset
}

/// Moves an actor by as much of an offset as the walls, or else the map's edges, allow.
#[inline]
fn displace(stage: &mut Stage, tables: &Tables, index: ActorIndex, offset: Vec2) {
    let actor = &stage.actors[index];
    let position = if meets_walls(&tables[actor.kind]) {
        surfaces::walls_for(stage, tables, index).slide(actor.position(), offset, actor.radius())
    } else {
        (actor.position() + offset).clamp(Vec2::ZERO, stage.walls.size().as_vec2())
    };
    stage.actors.move_to(index, position);
}

/// Moves an actor that has momentum, which it loses against a wall.
fn glide(stage: &mut Stage, tables: &Tables, index: ActorIndex, offset: Vec2) {
    let from = stage.actors[index].position();
    displace(stage, tables, index, offset);
    let actor = &mut stage.actors[index];
    actor.velocity = ((actor.position() - from) / SECONDS_PER_TICK).clamp_length_max(actor.velocity.length());
}

/// Moves an actor, with the sound of footsteps if it is a hero who walks.
#[inline]
fn walk(world: &mut World, tables: &Tables, events: &mut Events, index: ActorIndex, offset: Vec2) {
    let from = world.stage.actors[index].position();
    displace(&mut world.stage, tables, index, offset);
    let actor = &world.stage.actors[index];
    if world.is_hero(index)
        && tables[actor.kind].body == Body::Walks
        && actor.position() != from
        && world.stage.frames.is_multiple_of(FOOTSTEP_FRAMES)
    {
        events.push(Event::Cue(Cue::Step));
    }
}

/// Brings an actor back into an area. One that drifts rebounds from the edge.
fn keep_within(world: &mut World, tables: &Tables, events: &mut Events, index: ActorIndex, area: Region, gait: Gait) {
    let actor = &mut world.stage.actors[index];
    let inside = area.nearest(actor.position());
    let offset = inside - actor.position();
    if gait == Gait::Drift {
        // It is turned inwards, and not merely reversed, so that it cannot dither on the edge.
        let direction = actor.course.drift_direction;
        let inwards = direction.copysign(offset);
        actor.course.drift_direction = Vec2::select(inside.cmpeq(actor.position()), direction, inwards);
    }
    if offset != Vec2::ZERO {
        walk(world, tables, events, index, offset);
    }
}
