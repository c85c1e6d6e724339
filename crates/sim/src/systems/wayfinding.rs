//! Keeping a walker on its way in real time: when to plan again, when to give up, and when it has arrived.
//!
//! A walker plans a few times a second, and in between only heads for the point that it chose.

use crate::cells::{cell_of, middle_of};
use crate::navigation::{Errand, Ground, Post, coarsest_grain, next_waypoint};
use crate::stage::{Actor, ActorId, ActorIndex, Leg, Stage, Way, meets_walls, wall_radius};
use crate::time::SECONDS_PER_TICK;
use crate::world::World;
use glam::Vec2;
use wickmoor_quest::tables::{ActorKind, Body, Gait, Lasting, Move, Tables};
use wickmoor_tilemap::Steps;

/// How often the posts are looked for, while anyone is finding a way.
const SURVEY_FRAMES: u64 = 20;
/// A way is reviewed when the walker should have gone this far, but within the limits that follow.
const REVIEW_TILES: f32 = 1.5;
const MIN_REVIEW_FRAMES: u8 = 12;
const MAX_REVIEW_FRAMES: u8 = 45;
/// How long one who can get no nearer stands, before it tries again.
const WAITING_FRAMES: u8 = 90;
/// Each walker adds its own share of these frames, so that a horde does not all plan at once.
const STAGGER_FRAMES: u32 = 8;
/// However a goal leaps about, it is planned for no more often than this.
const MIN_REPLAN_FRAMES: u64 = 4;
/// A plan is out of date when the goal has moved by this share of its distance, or by the least leeway if that is more.
const LEEWAY_SHARE: f32 = 1.0 / 6.0;
const MIN_LEEWAY_TILES: f32 = 0.5;
/// A goal that has moved this far between two plans is on the move.
const MOVING_GOAL_TILES: f32 = 0.9;
/// A walker looks further ahead when half of a leg is left, but within these limits.
const MIN_TURNING_TILES: f32 = 0.05;
const MAX_TURNING_TILES: f32 = 1.5;
/// A waypoint that is further off than this, and still in line, is kept at a review.
const FAR_WAYPOINT_TILES: f32 = 3.0;
/// A walker has stalled if it has made less than this share of the headway that it tried for.
const STALLED_SHARE: f32 = 0.3;
/// A `go` that is held off by other bodies is done if its own is within this many tiles of the goal.
const CROWDED_GOAL_TILES: f32 = 0.75;
/// The least distance within which a `go` has arrived.
const MIN_ARRIVAL_TILES: f32 = 0.01;
/// The gap, in tiles, across which a `go` has reached what it was sent to.
const REACHED_GAP: f32 = 0.05;

/// The point that a walker should head for, which is where it stands if it is waiting.
#[inline]
pub(super) fn heading(world: &mut World, tables: &Tables, index: ActorIndex, goal: Vec2, movement: &Move) -> Vec2 {
    let stage = &mut world.stage;
    let actor = &mut stage.actors[index];
    if !meets_walls(&tables[actor.kind]) {
        return goal;
    }
    let position = actor.position();
    let way = &mut actor.course.way;
    way.intended_offset += actor.velocity * SECONDS_PER_TICK;
    let frames_since = stage.frames.wrapping_sub(way.reviewed_frame);
    let has_goal_moved = goal.distance_squared(way.planned_goal) > way.leeway_tiles * way.leeway_tiles;
    let is_at_turn = matches!(way.leg, Leg::Via { waypoint, turning_tiles }
        if waypoint.distance_squared(position) < turning_tiles * turning_tiles);
    let must_follow_goal = has_goal_moved && frames_since >= MIN_REPLAN_FRAMES;
    let is_due = must_follow_goal || is_at_turn || frames_since >= way.review_frames.into();
    // Walkers take turns to notice a change in the ground, so that one gate does not make a whole horde plan at once.
    let is_watching = (stage.frames as u32).wrapping_add(actor.id.0).is_multiple_of(STAGGER_FRAMES);
    if is_due || (is_watching && has_ground_changed(world, tables, index)) {
        review(world, tables, index, goal, movement, must_follow_goal);
    }
    match world.stage.actors[index].course.way.leg {
        Leg::Straight | Leg::Round { .. } => goal,
        Leg::Via { waypoint, .. } => waypoint,
        Leg::Waiting => position,
    }
}

/// Whether what a walker's plan depends on has changed since it was made.
#[inline]
fn has_ground_changed(world: &mut World, tables: &Tables, index: ActorIndex) -> bool {
    if world.stage.frames >= world.stage.wayfinding.next_survey_frame {
        survey_posts(world, tables);
    }
    let way = &world.stage.actors[index].course.way;
    way.ground_version != ground_version(&world.stage, way)
}

/// The version of the walls and, for one who is shut out, of the posts. Others meet new posts at their next review.
#[inline]
fn ground_version(stage: &Stage, way: &Way) -> u32 {
    let is_shut_out = way.is_cut_off || way.leg == Leg::Waiting;
    let posts_version = if is_shut_out { stage.wayfinding.posts.version() } else { 0 };
    (stage.walls.wary().version() ^ posts_version) as u32
}

/// Looks again at a walker's way, and plans it afresh unless it is still good.
#[inline(never)]
fn review(world: &mut World, tables: &Tables, index: ActorIndex, goal: Vec2, movement: &Move, has_goal_moved: bool) {
    let is_outdated = has_ground_changed(world, tables, index) || has_goal_moved;
    let stage = &mut world.stage;
    let actor = &stage.actors[index];
    let position = actor.position();
    let posts = heeds_posts(&tables[actor.kind]).then_some(&stage.wayfinding.posts);
    let ground = Ground::in_real_time(stage.walls.wary_from(position), posts, actor.radius(), steps_of(movement));
    let is_going = movement.gait.keeps_its_goal();
    let mut way = actor.course.way;
    let errand = errand_for(&way, position, goal);
    let mut is_at_end = false;
    if ground.is_clear(position, goal) {
        is_at_end = position.distance(goal) < actor.radius() + CROWDED_GOAL_TILES;
        way = planned(errand, None, false);
    } else {
        let via = way.leg.waypoint().filter(|&waypoint| !is_outdated && ground.is_clear(position, waypoint));
        if via.is_none_or(|waypoint| waypoint.distance(position) < FAR_WAYPOINT_TILES) {
            let stretch = next_waypoint(&ground, &mut stage.wayfinding.demand, errand, via);
            is_at_end = stretch.waypoint.is_none();
            way = planned(errand, stretch.waypoint, stretch.is_cut_off);
        }
    }
    if (way.is_cut_off || (is_going && is_at_end)) && has_stalled(actor) {
        way.leg = Leg::Waiting;
    }
    way.review_frames = frames_to_review(actor, way.leg, is_at_end);
    way.reviewed_frame = stage.frames;
    way.reviewed_position = position;
    way.intended_offset = Vec2::ZERO;
    way.ground_version = ground_version(stage, &way);
    stage.actors[index].course.way = way;
    if is_going && let Some(host) = fixed_actor_on(stage, tables, goal) {
        stage.actors[index].course.host = host;
    }
}

/// The errand for a walker's next plan.
///
/// While the goal stays put, it is only ever placed more finely. A walker so cannot turn back and forth between the
/// ways to two rough goals.
pub(super) fn errand_for(way: &Way, from: Vec2, goal: Vec2) -> Errand {
    let mut grain = coarsest_grain(from.distance(goal));
    if goal.distance(way.planned_goal) < MOVING_GOAL_TILES {
        grain = grain.min(way.grain);
    }
    Errand { from, goal, grain }
}

/// A way that has just been planned.
fn planned(errand: Errand, waypoint: Option<Vec2>, is_cut_off: bool) -> Way {
    let leg = waypoint.map_or(Leg::Straight, |waypoint| {
        let turning_tiles = (waypoint.distance(errand.from) / 2.0).clamp(MIN_TURNING_TILES, MAX_TURNING_TILES);
        Leg::Via { waypoint, turning_tiles }
    });
    let leeway_tiles = (errand.from.distance(errand.goal) * LEEWAY_SHARE).max(MIN_LEEWAY_TILES);
    Way { leg, is_cut_off, planned_goal: errand.goal, leeway_tiles, grain: errand.grain, ..Way::default() }
}

/// Whether an actor has got hardly anywhere since its last review, for all its trying.
fn has_stalled(actor: &Actor) -> bool {
    let way = &actor.course.way;
    let headway = (actor.position() - way.reviewed_position).dot(way.intended_offset);
    let has_been_reviewed = way.review_frames > 0;
    has_been_reviewed && actor.knockback == Vec2::ZERO && headway < STALLED_SHARE * way.intended_offset.length_squared()
}

fn frames_to_review(actor: &Actor, leg: Leg, is_at_end: bool) -> u8 {
    let frames = if leg == Leg::Waiting {
        WAITING_FRAMES
    } else if is_at_end || actor.course.way.leg == Leg::Waiting {
        MIN_REVIEW_FRAMES
    } else {
        ((REVIEW_TILES / (actor.course.speed * SECONDS_PER_TICK)) as u8).clamp(MIN_REVIEW_FRAMES, MAX_REVIEW_FRAMES)
    };
    frames + (actor.id.0 % STAGGER_FRAMES) as u8
}

/// The steps that a move's paths are made of.
pub(super) fn steps_of(movement: &Move) -> Steps {
    if movement.diagonals { Steps::Diagonal } else { Steps::Straight }
}

/// Whether actors of a kind are pushed aside by fixed ones.
fn heeds_posts(kind: &ActorKind) -> bool {
    matches!(kind.body, Body::Walks | Body::Movable)
}

/// Has the posts looked for again at the next chance, if an actor that has died or gone may have been one.
pub(super) fn note_loss(stage: &mut Stage, tables: &Tables, index: ActorIndex) {
    if tables[stage.actors[index].kind].body == Body::Fixed {
        stage.wayfinding.next_survey_frame = 0;
    }
}

/// Brings the stage's posts up to date.
pub(super) fn survey_posts(world: &mut World, tables: &Tables) {
    let stage = &mut world.stage;
    stage.wayfinding.next_survey_frame = stage.frames + SURVEY_FRAMES;
    let is_in_turns = tables[stage.scene].turns;
    let others = stage.actors.iter().filter(|actor| actor.id != world.player.actor);
    stage.wayfinding.posts.replace(others.filter_map(|actor| post_of(actor, &tables[actor.kind], is_in_turns)));
}

/// An actor as a post, if it stays where it is and walkers cannot push it aside. In turns that holds of crates too.
#[inline]
fn post_of(actor: &Actor, kind: &ActorKind, is_in_turns: bool) -> Option<Post> {
    if !matches!(kind.body, Body::Fixed | Body::Movable) || !actor.is_alive() || actor.is_aloft() {
        return None;
    }
    if is_in_turns {
        let mut words = kind.states.iter().flat_map(|state| &state.lasting);
        let can_move = words.any(|word| matches!(&word.value, Lasting::Move(movement) if movement.gait != Gait::Still));
        return (!can_move).then(|| Post::new(middle_of(cell_of(actor.position())), 0.5));
    }
    let is_post = kind.body == Body::Fixed && actor.radius() > 0.0 && actor.velocity == Vec2::ZERO;
    is_post.then(|| Post::new(actor.position(), actor.radius()))
}

/// The first living, fixed actor whose body covers a position.
fn fixed_actor_on(stage: &Stage, tables: &Tables, position: Vec2) -> Option<ActorId> {
    let mut first: Option<ActorId> = None;
    stage.actors.visit_near(position, 0.0, |index| {
        let actor = &stage.actors[index];
        let is_fixed = tables[actor.kind].body == Body::Fixed && actor.is_alive() && !actor.is_aloft();
        if is_fixed && actor.position().distance(position) < actor.radius() && first.is_none_or(|id| actor.id < id) {
            first = Some(actor.id);
        }
    });
    first
}

/// Whether a `go` is near enough to its goal to stop, has come up against what it was sent to, or can get no nearer.
pub(super) fn has_arrived(stage: &Stage, tables: &Tables, index: ActorIndex, movement: &Move) -> bool {
    let actor = &stage.actors[index];
    let course = &actor.course;
    let near_enough = (movement.keep + movement.glide_seconds * course.speed).max(MIN_ARRIVAL_TILES);
    if ((course.goal - actor.position()) * movement.axes).length() <= near_enough || course.way.leg == Leg::Waiting {
        return true;
    }
    course.host != ActorId::NOBODY && stage.actor(course.host).is_some_and(|host| meets(stage, tables, actor, host))
}

/// Whether a walker has come up against a host that is still on its goal.
fn meets(stage: &Stage, tables: &Tables, walker: &Actor, host: &Actor) -> bool {
    let kind = &tables[walker.kind];
    let position = walker.position();
    if let Some(block) = host.block
        && meets_walls(kind)
    {
        return block.distance(position) < wall_radius(walker.radius()) + REACHED_GAP;
    }
    let are_companions = walker.is_summon_of(host.id) || host.is_summon_of(walker.id);
    let is_in_the_way = heeds_posts(kind) && tables[host.kind].body.takes_room() && host.is_alive() && !are_companions;
    let reach = walker.radius() + host.radius() + REACHED_GAP;
    let is_on_goal = host.position().distance(walker.course.goal) < reach;
    is_in_the_way && is_on_goal && host.position().distance(position) < reach && stage.walls.reaches(position, host)
}
