//! The velocity that each kind of `move` asks for in real time. `movement` applies it.

use super::{patrol, script_walks, spawning, wayfinding};
use crate::cells::cell_of;
use crate::eval;
use crate::eval::{Evaluator, Scope};
use crate::stage::{Actor, ActorIndex, Course, Grip, LastingLine, Stage, Walls};
use crate::time::{SECONDS_PER_TICK, to_ticks};
use crate::world::World;
use glam::Vec2;
use wickmoor_quest::tables::{Body, Gait, Lasting, Move, Place, Stat, Tables};

/// How far beside a wall's end a steered actor is still led round it, in tiles.
const CORNER_HELP_TILES: f32 = 0.4;
/// How far ahead a steered actor looks for that wall.
const CORNER_LOOKAHEAD_TILES: f32 = 0.55;
/// A body has stopped against a shape if a trial step of this length would take it less than this share of the way.
const PROBE_TILES: f32 = 0.05;
const STOPPED_SHARE: f32 = 0.1;
/// Lets a stick that is held diagonally still give full speed along a single free axis.
const SINGLE_AXIS_GAIN: f32 = 1.5;
/// A follower that is further off than this is brought back.
const LEFT_BEHIND_TILES: f32 = 13.0;
/// One that has no way to its goal is brought back if it is further off than this.
const SHUT_OUT_TILES: f32 = 1.5;
/// How far a wanderer goes from its place, unless it has a `keep`.
const DEFAULT_STROLL_TILES: f32 = 3.0;
/// A wanderer rests for the least time, and for a random share of the extra time.
const LEAST_REST_SECONDS: f32 = 0.5;
const EXTRA_REST_SECONDS: f32 = 2.0;
/// The least speed that a stroll's length is reckoned with, in tiles a second.
const MIN_STROLL_SPEED: f32 = 0.1;

/// The `move` that counts for an actor.
#[derive(Clone, Copy)]
pub(super) struct ActiveMove<'a> {
    pub source: LastingLine,
    pub movement: &'a Move,
}

/// Finds the `move` that counts for an actor, and sets the actor's course afresh if that move is new.
#[inline]
pub(super) fn active_move<'a>(world: &mut World, tables: &'a Tables, index: ActorIndex) -> Option<ActiveMove<'a>> {
    let actor = &world.stage.actors[index];
    if actor.is_move_settled
        && let Some(source) = actor.course.source
        && let Lasting::Move(movement) = &tables[actor.kind].states[source.state.index()].lasting[source.line].value
    {
        return Some(ActiveMove { source, movement });
    }
    look_up_move(world, tables, index)
}

fn look_up_move<'a>(world: &mut World, tables: &'a Tables, index: ActorIndex) -> Option<ActiveMove<'a>> {
    if let Some(walk) = script_walks::active_move(&world.stage, tables, index) {
        return Some(walk);
    }
    let pick = |word: &'a Lasting, source| match word {
        Lasting::Move(movement) => Some(ActiveMove { source, movement }),
        _ => None,
    };
    let active = Evaluator::for_rules(world, tables).first_lasting(index, pick)?;
    if world.stage.actors[index].course.source != Some(active.source) {
        world.stage.actors[index].course = new_course(world, tables, index, active);
    }
    let actor = &mut world.stage.actors[index];
    actor.is_move_settled = !actor.has_guarded_move;
    Some(active)
}

fn new_course(world: &mut World, tables: &Tables, index: ActorIndex, active: ActiveMove) -> Course {
    let movement = active.movement;
    let scope = Scope::of_actor(&world.stage, index);
    let position = world.stage.actors[index].position();
    let speed = match &movement.speed {
        Some(speed) => eval::number(world, tables, speed, &scope).max(0.0),
        None => world.stage.actors[index].stat(Stat::Speed),
    };
    let mut course = Course { source: Some(active.source), speed, goal: position, ..Course::default() };
    if movement.gait == Gait::Go {
        send_off(world, tables, index, movement, &mut course);
    }
    if movement.gait == Gait::Patrol {
        course.goal = patrol::next_stop(&world.stage, tables, index, &movement.patrol);
    }
    if movement.gait == Gait::Drift {
        let aim = movement.to.as_ref().and_then(|place| eval::position(world, tables, place, &scope));
        let towards_aim = aim.and_then(|aim| (aim - position).try_normalize());
        course.drift_direction = towards_aim.unwrap_or_else(|| world.random.direction());
    }
    course
}

/// Gives the course of a `go` its goal, and the actor there if it is sent to one.
fn send_off(world: &mut World, tables: &Tables, index: ActorIndex, movement: &Move, course: &mut Course) {
    let scope = Scope::of_actor(&world.stage, index);
    let place = movement.to.as_ref().unwrap_or(&Place::Target);
    let host = Evaluator::for_rules(world, tables).actor_index(place, &scope);
    let Some(goal) = goal_of(world, tables, index, movement) else { return };
    set_goal(&world.stage, tables, index, goal, host, course);
}

/// Points a course at the nearest room to a goal. The `host` is the actor whose place that is.
pub(super) fn set_goal(
    stage: &Stage,
    tables: &Tables,
    index: ActorIndex,
    goal: Vec2,
    host: Option<ActorIndex>,
    course: &mut Course,
) {
    course.goal = spawning::standing_room(stage, tables, stage.actors[index].kind, goal);
    if let Some(host) = host.filter(|&host| host != index) {
        course.host = stage.actors[host].id;
        // In turns the nearest free cell may lie beyond the host, so it makes for the host's own.
        if tables[stage.scene].turns && stage.occupant(tables, cell_of(goal)) == Some(host) {
            course.goal = goal;
        }
    }
}

/// The position of the place that a move has in mind.
#[inline]
pub(super) fn goal_of(world: &mut World, tables: &Tables, index: ActorIndex, movement: &Move) -> Option<Vec2> {
    if matches!(movement.to, Some(Place::Hero)) {
        return world.stage.actor(world.player.actor).map(Actor::position);
    }
    let usual_place = if movement.gait == Gait::Wander { &Place::Home } else { &Place::Target };
    let scope = Scope::of_actor(&world.stage, index);
    eval::position(world, tables, movement.to.as_ref().unwrap_or(usual_place), &scope)
}

/// The velocity that an actor would like, in tiles a second.
#[inline]
pub(super) fn wished_velocity(world: &mut World, tables: &Tables, index: ActorIndex, movement: &Move) -> Vec2 {
    let actor = &world.stage.actors[index];
    let Course { speed, goal, has_arrived, .. } = actor.course;
    match movement.gait {
        Gait::Still => Vec2::ZERO,
        Gait::Steer if movement.axes != Vec2::ONE => {
            (actor.intent.walk * movement.axes * SINGLE_AXIS_GAIN).clamp_length_max(1.0) * speed
        }
        // A hero who leans on something is not led round it.
        Gait::Steer if matches!(world.stage.handling.grip, Grip::Straining { .. }) => actor.intent.walk * speed,
        Gait::Steer => round_corner(&world.stage.walls, actor) * speed,
        Gait::Pointer => actor.intent.walk * speed,
        Gait::Drift => actor.course.drift_direction * speed,
        Gait::Go if has_arrived => Vec2::ZERO,
        Gait::Patrol if !patrol::is_walking(&world.stage, index, movement) => Vec2::ZERO,
        Gait::Go | Gait::Patrol => head_for(world, tables, index, goal, movement),
        Gait::Wander => stroll(world, tables, index, movement),
        Gait::Flee => flee(world, tables, index, movement),
        Gait::Chase | Gait::Follow => match goal_of(world, tables, index, movement) {
            Some(goal) => pursue(world, tables, index, goal, movement),
            None => Vec2::ZERO,
        },
    }
}

/// Turns a walk that goes straight at the very end of a wall into a sidestep round it.
fn round_corner(walls: &Walls, actor: &Actor) -> Vec2 {
    let position = actor.position();
    let walk = actor.intent.walk;
    let direction = walk.normalize_or_zero();
    let ahead = direction * CORNER_LOOKAHEAD_TILES;
    let is_straight = (walk.x == 0.0) != (walk.y == 0.0);
    // A shape may be a slope, which needs no help. So there the help waits until the body has stopped.
    let has_stopped_at_shape = || {
        let slid = || walls.slide(position, direction * PROBE_TILES, actor.radius());
        walls.has_shape_near(cell_of(position)) && slid().distance(position) < PROBE_TILES * STOPPED_SHARE
    };
    if !is_straight || (walls.is_open(cell_of(position + ahead)) && !has_stopped_at_shape()) {
        return walk;
    }
    for side in [direction.perp(), -direction.perp()] {
        let beside = position + side * CORNER_HELP_TILES;
        if walls.is_line_open(position, beside) && walls.is_line_open(beside, beside + ahead) {
            return side * walk.length();
        }
    }
    walk
}

fn flee(world: &mut World, tables: &Tables, index: ActorIndex, movement: &Move) -> Vec2 {
    let Some(threat) = goal_of(world, tables, index, movement) else { return Vec2::ZERO };
    let actor = &world.stage.actors[index];
    if movement.keep == 0.0 || threat.distance(actor.position()) < movement.keep {
        (actor.position() - threat).normalize_or(Vec2::X) * actor.course.speed
    } else {
        Vec2::ZERO
    }
}

/// Chases or follows until the goal is near enough and in sight. A follower that has lost its way is put beside it.
#[inline]
fn pursue(world: &mut World, tables: &Tables, index: ActorIndex, goal: Vec2, movement: &Move) -> Vec2 {
    let velocity = head_for(world, tables, index, goal, movement);
    let stage = &mut world.stage;
    let actor = &mut stage.actors[index];
    let position = actor.position();
    let is_beyond = |tiles: f32| position.distance_squared(goal) > tiles * tiles;
    let furthest_tiles = if actor.course.way.is_cut_off { SHUT_OUT_TILES } else { LEFT_BEHIND_TILES };
    if movement.gait == Gait::Follow && is_beyond(furthest_tiles) {
        let kind = actor.kind;
        let beside_goal = stage.walls.wary_from(goal).furthest_along(goal, goal.move_towards(position, 1.0));
        stage.actors.teleport(index, spawning::standing_room(stage, tables, kind, beside_goal));
        return Vec2::ZERO;
    }
    if is_beyond(movement.keep) || !stage.walls.sees(position, goal) {
        return velocity;
    }
    if actor.current_cast.is_none() {
        actor.turn_towards(goal - position);
    }
    Vec2::ZERO
}

/// Walks to a random point near the move's place, rests there, and then picks another.
fn stroll(world: &mut World, tables: &Tables, index: ActorIndex, movement: &Move) -> Vec2 {
    let position = world.stage.actors[index].position();
    let frame = world.stage.frames;
    if frame >= world.stage.actors[index].course.next_stroll_frame {
        let radius = if movement.keep > 0.0 { movement.keep } else { DEFAULT_STROLL_TILES };
        let centre = goal_of(world, tables, index, movement).unwrap_or(position);
        let mut goal = centre + world.random.direction() * radius * world.random.unit().sqrt();
        let actor = &mut world.stage.actors[index];
        if tables[actor.kind].body != Body::Floats {
            goal = world.stage.walls.wary_from(position).furthest_along(position, goal);
        }
        let walk_seconds = position.distance(goal) / actor.course.speed.max(MIN_STROLL_SPEED);
        let seconds = walk_seconds + LEAST_REST_SECONDS + EXTRA_REST_SECONDS * world.random.unit();
        actor.course.goal = goal;
        actor.course.next_stroll_frame = frame + to_ticks(seconds);
    }
    let course = &world.stage.actors[index].course;
    velocity_towards(position, course.goal, course.speed)
}

/// Goes straight to a goal if nothing is in the way, or else by the shortest walk.
#[inline]
fn head_for(world: &mut World, tables: &Tables, index: ActorIndex, goal: Vec2, movement: &Move) -> Vec2 {
    let heading = wayfinding::heading(world, tables, index, goal, movement);
    let actor = &world.stage.actors[index];
    velocity_towards(actor.position(), heading, actor.course.speed)
}

/// The velocity towards a position, which slows in the last tick so as to land on it.
fn velocity_towards(from: Vec2, to: Vec2, speed: f32) -> Vec2 {
    ((to - from) / SECONDS_PER_TICK).clamp_length_max(speed)
}
