//! The velocity that each kind of `move` asks for in real time. `movement` applies it.

use super::spawning;
use crate::cells::{cell_of, middle_of};
use crate::eval;
use crate::eval::{Evaluator, Scope};
use crate::stage::{ActorIndex, Course, LastingLine, Stage, Walls, meets_walls};
use crate::time::{SECONDS_PER_TICK, to_ticks};
use crate::world::World;
use glam::Vec2;
use wickmoor_quest::tables::{Body, Gait, Lasting, Move, Place, Stat, Tables};
use wickmoor_tilemap::Steps;

/// How far beside a wall's end a steered actor is still led round it, in tiles.
const CORNER_HELP_TILES: f32 = 0.4;
/// How far ahead a steered actor looks for that wall.
const CORNER_LOOKAHEAD_TILES: f32 = 0.55;
/// Lets a stick that is held diagonally still give full speed along a single free axis.
const SINGLE_AXIS_GAIN: f32 = 1.5;
/// How often a way round walls is looked for again.
const REPLAN_FRAMES: u64 = 20;
/// A waypoint that is nearer than this has been reached.
const WAYPOINT_REACHED_TILES: f32 = 0.3;
/// How many cells of a path are considered for a straight short cut.
const PATH_LOOKAHEAD_CELLS: usize = 6;
/// A follower that is further off than this is brought back.
const LEFT_BEHIND_TILES: f32 = 13.0;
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
    let pick = |word: &'a Lasting, source| match word {
        Lasting::Move(movement) => Some(ActiveMove { source, movement }),
        _ => None,
    };
    let active = Evaluator::for_rules(world, tables).first_lasting(index, pick)?;
    if world.stage.actors[index].course.source != Some(active.source) {
        world.stage.actors[index].course = new_course(world, tables, index, active);
    }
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
    if movement.gait == Gait::Go
        && let Some(goal) = goal_of(world, tables, index, movement)
    {
        course.goal = spawning::standing_room(&world.stage, tables, world.stage.actors[index].kind, goal);
    }
    if movement.gait == Gait::Drift {
        let aim = movement.to.as_ref().and_then(|place| eval::position(world, tables, place, &scope));
        let towards_aim = aim.and_then(|aim| (aim - position).try_normalize());
        course.drift_direction = towards_aim.unwrap_or_else(|| world.random.direction());
    }
    course
}

/// The position of the place that a move has in mind.
pub(super) fn goal_of(world: &mut World, tables: &Tables, index: ActorIndex, movement: &Move) -> Option<Vec2> {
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
        Gait::Steer => round_corner(&world.stage.walls, actor.position(), actor.intent.walk) * speed,
        Gait::Pointer => actor.intent.walk * speed,
        Gait::Drift => actor.course.drift_direction * speed,
        Gait::Go if has_arrived => Vec2::ZERO,
        Gait::Go => head_for(&mut world.stage, tables, index, goal, movement),
        Gait::Wander => stroll(world, tables, index, movement),
        Gait::Flee => flee(world, tables, index, movement),
        Gait::Chase | Gait::Follow => match goal_of(world, tables, index, movement) {
            Some(goal) => pursue(&mut world.stage, tables, index, goal, movement),
            None => Vec2::ZERO,
        },
    }
}

/// Turns a walk that goes straight at the very end of a wall into a sidestep round it.
fn round_corner(walls: &Walls, position: Vec2, walk: Vec2) -> Vec2 {
    let is_open = |position: Vec2| walls.is_open(cell_of(position));
    let direction = walk.normalize_or_zero();
    let ahead = direction * CORNER_LOOKAHEAD_TILES;
    let is_diagonal = walk.x * walk.y != 0.0;
    if is_diagonal || is_open(position + ahead) {
        return walk;
    }
    for side in [direction.perp(), -direction.perp()] {
        let beside = position + side * CORNER_HELP_TILES;
        if is_open(beside) && is_open(beside + ahead) {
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
fn pursue(stage: &mut Stage, tables: &Tables, index: ActorIndex, goal: Vec2, movement: &Move) -> Vec2 {
    let velocity = head_for(stage, tables, index, goal, movement);
    let actor = &mut stage.actors[index];
    let position = actor.position();
    let distance = position.distance(goal);
    if movement.gait == Gait::Follow && (distance > LEFT_BEHIND_TILES || actor.course.waypoint.is_none()) {
        let kind = actor.kind;
        let beside_goal = stage.walls.furthest_along(goal, goal.move_towards(position, 1.0));
        stage.actors.teleport(index, spawning::standing_room(stage, tables, kind, beside_goal));
        return Vec2::ZERO;
    }
    if distance > movement.keep || !stage.walls.sees(position, goal) {
        return velocity;
    }
    if actor.current_cast.is_none() {
        actor.facing = (goal - position).normalize_or(actor.facing);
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
            goal = world.stage.walls.furthest_along(position, goal);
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
fn head_for(stage: &mut Stage, tables: &Tables, index: ActorIndex, goal: Vec2, movement: &Move) -> Vec2 {
    let actor = &mut stage.actors[index];
    let position = actor.position();
    let radius = actor.radius();
    let can_go_straight = !meets_walls(&tables[actor.kind])
        || cell_of(position) == cell_of(goal)
        || stage.walls.is_clear(position, goal, radius);
    let course = &mut actor.course;
    if can_go_straight {
        course.waypoint = Some(goal);
        course.replan_frame = 0;
    } else if stage.frames >= course.replan_frame
        || course.waypoint.is_some_and(|waypoint| waypoint.distance(position) < WAYPOINT_REACHED_TILES)
    {
        course.waypoint = next_waypoint(&stage.walls, position, radius, goal, steps_of(movement));
        course.replan_frame = stage.frames + REPLAN_FRAMES;
    }
    velocity_towards(position, course.waypoint.unwrap_or(goal), course.speed)
}

/// The furthest of the next few cells on the way to a goal that a body can walk straight to.
fn next_waypoint(walls: &Walls, position: Vec2, radius: f32, goal: Vec2, steps: Steps) -> Option<Vec2> {
    walls.with_path(cell_of(position), cell_of(walls.nearest_open(goal)), steps, |cells| {
        for &cell in cells.iter().take(PATH_LOOKAHEAD_CELLS).skip(1).rev() {
            if walls.is_clear(position, middle_of(cell), radius) {
                return middle_of(cell);
            }
        }
        cells.get(1).map_or(goal, |&cell| middle_of(cell))
    })
}

/// The steps that a move's paths are made of.
pub(super) fn steps_of(movement: &Move) -> Steps {
    if movement.diagonals { Steps::Diagonal } else { Steps::Straight }
}

/// The velocity towards a position, which slows in the last tick so as to land on it.
fn velocity_towards(from: Vec2, to: Vec2, speed: f32) -> Vec2 {
    ((to - from) / SECONDS_PER_TICK).clamp_length_max(speed)
}
