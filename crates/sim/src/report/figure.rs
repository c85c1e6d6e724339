//! How each actor looks.

use super::tumble::TumbleLook;
use crate::eval::{Evaluator, Scope, first_lasting};
use crate::stage::{Actor, ActorIndex, Life};
use crate::time::seconds_until;
use crate::world::World;
use wickmoor_quest::tables::{self, Lasting, Look, Pose, SpriteId, Tables};

/// The frames for which these poses are held after the moment itself.
const HURT_POSE_FRAMES: u64 = 12;
const ATTACK_POSE_FRAMES: u64 = 14;
/// An actor that is slower than this, in tiles a second, is drawn standing.
const MIN_MOVING_SPEED: f32 = 0.2;

/// An actor that has a picture, as it is to be drawn.
pub struct Figure<'a> {
    /// The actor.
    pub actor: &'a Actor,
    /// Its `sprite` line.
    pub look: &'a Look,
    /// Its opacity, from 0 to 1.
    pub opacity: f32,
    /// The built-in pose for what it is doing.
    pub pose: Pose,
    /// The pose that a `pose` line names, or else `push` or `carry` for a hero who does that.
    pub named_pose: Option<&'a str>,
    /// Whether that pose is a way of walking, and so stays on its first frame while the actor stands.
    pub is_named_pose_a_walk: bool,
    /// How far off the ground it is carried or thrown, as a share of the hero's height.
    pub hoist: f32,
    /// The picture of its `immunity`.
    pub shield: Option<ShieldLook>,
    /// How a hop or a fall changes the way that it is drawn.
    pub tumble: TumbleLook,
    /// Whether it is stunned.
    pub is_stunned: bool,
    /// Whether it shows a `bar` of its own on the HUD.
    pub has_bar: bool,
}

/// The picture that is drawn round an actor while it is immune.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShieldLook {
    /// The picture.
    pub sprite: SpriteId,
    /// How long it has been up.
    pub age_seconds: f32,
    /// How much longer it lasts.
    pub seconds_left: f32,
}

impl World {
    /// Every actor that has a picture, in order.
    pub fn figures<'a>(&'a self, tables: &'a Tables) -> impl Iterator<Item = Figure<'a>> {
        let mut evaluator = Evaluator::for_observer(self, tables);
        self.stage.actors.indices().filter_map(move |index| figure_of(&mut evaluator, index))
    }
}

fn figure_of<'a>(evaluator: &mut Evaluator<'a, 'a>, index: ActorIndex) -> Option<Figure<'a>> {
    let look = first_lasting!(evaluator, index, Lasting::Look(look) => look)?;
    let world = evaluator.world;
    let actor = &world.stage.actors[index];
    if actor.life() == Life::Removed {
        return None;
    }
    let handling = &world.stage.handling;
    let written_pose = first_lasting!(evaluator, index, Lasting::Pose(name) => name.as_str());
    let handling_pose = handling.hero_pose().filter(|_| world.is_hero(index));
    Some(Figure {
        actor,
        look,
        opacity: evaluator.number(&look.opacity, &Scope::of_actor(&world.stage, index)).clamp(0.0, 1.0),
        pose: pose_of(world, actor),
        named_pose: written_pose.or(handling_pose),
        is_named_pose_a_walk: written_pose.is_none() && handling_pose.is_some(),
        hoist: if actor.is_aloft() { handling.hoist_of(actor.id, world.stage.frames) } else { 0.0 },
        shield: shield_of(actor, world.stage.time_ticks),
        tumble: TumbleLook::of(&world.stage, actor.id),
        is_stunned: actor.is_stunned(world.stage.time_ticks) && !world.stage.is_tumbling(actor.id),
        has_bar: first_lasting!(evaluator, index, Lasting::Widget(tables::Widget::Bar(_)) => ()).is_some(),
    })
}

fn pose_of(world: &World, actor: &Actor) -> Pose {
    let now = world.stage.time_ticks;
    let is_recent = |frame: Option<u64>, frames| frame.is_some_and(|frame| world.stage.frames < frame + frames);
    let is_dashing = actor.current_cast.is_some_and(|cast| cast.dash_velocity(now).is_some());
    if actor.death_frame.is_some() {
        Pose::Dead
    } else if actor.current_cast.is_some_and(|cast| now < cast.release_tick) {
        Pose::Windup
    } else if is_dashing || is_recent(actor.last_cast_frame, ATTACK_POSE_FRAMES) {
        Pose::Attack
    } else if is_recent(actor.last_hurt_frame, HURT_POSE_FRAMES) {
        Pose::Hurt
    } else if actor.velocity.length() > MIN_MOVING_SPEED && !world.has_panel() {
        Pose::Move
    } else {
        Pose::Idle
    }
}

fn shield_of(actor: &Actor, now_tick: u64) -> Option<ShieldLook> {
    let shield = actor.shields.iter().find(|shield| shield.sprite.is_some())?;
    Some(ShieldLook {
        sprite: shield.sprite?,
        age_seconds: seconds_until(shield.start_tick, now_tick),
        seconds_left: seconds_until(now_tick, shield.end_tick),
    })
}
