//! What the view remembers of each actor, so that it can ease from one tick's state to the next.

use crate::units::TICK_SECONDS;
use glam::Vec2;
use rustc_hash::FxHashMap;
use wickmoor_assets::Facing;
use wickmoor_quest::tables::{Body, Pose, Tables};
use wickmoor_sim::{Actor, ActorId, Figure, Mood, World};

/// In turns, an actor glides to its new cell at least this fast.
const MIN_GLIDE_TILES_PER_TICK: f32 = 0.19;
/// An actor that has fallen behind covers this share of the gap each tick.
const GLIDE_CATCH_UP: f32 = 0.2;
/// An actor that has moved this far at once is drawn there at once.
const MAX_GLIDE_TILES: f32 = 4.0;
/// The way that the rules face an actor at first. One that still faces so has not turned, and looks at the player.
const FIRST_HEADING: Vec2 = Vec2::X;
/// An actor that keeps up this speed, in tiles a second, is walking, however slowly.
const MIN_WALKING_SPEED: f32 = 0.01;
/// An actor that loses more of its speed than this share in a tick is only coasting to a stop.
const MAX_STEADY_SPEED_LOSS: f32 = 0.001;
const FLIP_PER_TICK: f32 = 0.5;
const FADE_PER_SECOND: f32 = 2.5;
/// An actor flashes no more than three times a second, for the sake of players who are sensitive to it.
const MIN_SECONDS_BETWEEN_FLASHES: f32 = 1.0 / 3.0;
/// Long enough for whatever an event set going to be over.
pub(crate) const LONG_AGO_SECONDS: f32 = 10.0;
/// How long an actor is taken to have been in the pose that it is first seen in.
const FIRST_POSE_SECONDS: f32 = 1.0;

/// How one actor is being drawn, which trails a little behind what the rules say of it.
#[derive(Clone, Debug)]
pub(crate) struct ActorAnimation {
    previous_position: Vec2,
    current_position: Vec2,
    previous_hoist: f32,
    current_hoist: f32,
    /// Where the rules had it at the last tick.
    true_position: Vec2,
    /// From -1, facing left, to 1, facing right. It is in between while the actor turns round.
    pub flip: f32,
    pub facing: Facing,
    has_turned: bool,
    speed: f32,
    pub opacity: f32,
    pub pose: Pose,
    named_pose: Option<String>,
    pub seconds_in_named_pose: f32,
    pub previous_pose: Pose,
    pub seconds_in_pose: f32,
    pub seconds_since_hurt: f32,
    pub seconds_since_appearing: f32,
    /// How far its head was above its feet when it was last drawn.
    pub drawn_height: f32,
    last_hurt_frame: Option<u64>,
}

/// How time passes for the actors.
#[derive(Clone, Copy, PartialEq)]
enum Pace {
    RealTime,
    /// In real time, but waiting for a panel to close.
    Held,
    Turns,
}

impl Pace {
    fn of(world: &World, tables: &Tables) -> Pace {
        if tables[world.stage().scene].turns {
            Pace::Turns
        } else if world.has_panel() {
            Pace::Held
        } else {
            Pace::RealTime
        }
    }
}

impl ActorAnimation {
    fn new(figure: &Figure, opacity: f32, seconds_since_appearing: f32) -> ActorAnimation {
        let actor = figure.actor;
        // One that faces only a little to the left is on that side from the start.
        let first_heading = if actor.facing.x.is_sign_negative() { Vec2::NEG_X } else { Vec2::ZERO };
        ActorAnimation {
            previous_position: actor.position(),
            current_position: actor.position(),
            previous_hoist: figure.hoist,
            current_hoist: figure.hoist,
            true_position: actor.position(),
            flip: actor.facing.x.signum(),
            facing: Facing::FRONT.turned_towards(first_heading),
            has_turned: false,
            speed: 0.0,
            opacity,
            pose: figure.pose,
            named_pose: figure.named_pose.map(str::to_owned),
            seconds_in_named_pose: seconds_since_appearing,
            previous_pose: figure.pose,
            seconds_in_pose: FIRST_POSE_SECONDS,
            seconds_since_hurt: LONG_AGO_SECONDS,
            seconds_since_appearing,
            drawn_height: 1.0,
            last_hurt_frame: actor.last_hurt_frame,
        }
    }

    /// Where its feet are drawn, `blend` of the way through the last tick.
    pub(crate) fn position(&self, blend: f32) -> Vec2 {
        self.previous_position.lerp(self.current_position, blend)
    }

    /// How far it is off the ground, as a share of the hero's height, `blend` of the way through the last tick.
    pub(crate) fn hoist(&self, blend: f32) -> f32 {
        self.previous_hoist + (self.current_hoist - self.previous_hoist) * blend
    }

    fn advance(&mut self, figure: &Figure, opacity: f32, pace: Pace) {
        let actor = figure.actor;
        let mut pose = figure.pose;
        if pace == Pace::Turns {
            let was_teleported = actor.position() != self.true_position && actor.position() == actor.previous_position;
            if was_teleported {
                self.current_position = actor.position();
            }
            self.true_position = actor.position();
            // The rules move an actor a whole cell at once, so it is the view that makes it walk.
            if pose == Pose::Idle && self.current_position.distance(actor.position()) > 0.0 {
                pose = Pose::Move;
            }
            self.glide_towards(actor.position());
        } else {
            self.previous_position = actor.previous_position;
            self.current_position = actor.position();
            let speed = actor.velocity.length();
            let keeps_going = speed > MIN_WALKING_SPEED && speed > self.speed * (1.0 - MAX_STEADY_SPEED_LOSS);
            if pose == Pose::Idle && keeps_going && pace == Pace::RealTime {
                pose = Pose::Move;
            }
            self.speed = speed;
        }
        self.has_turned |= actor.is_posed || actor.facing != FIRST_HEADING;
        self.has_turned |= matches!(pose, Pose::Move | Pose::Windup | Pose::Attack);
        if self.has_turned {
            self.turn_towards(actor.facing);
        }
        self.previous_hoist = self.current_hoist;
        self.current_hoist = figure.hoist;
        self.fade_towards(opacity);
        self.take_pose(pose);
        self.take_named_pose(figure.named_pose);
        if figure.is_named_pose_a_walk && pose == Pose::Idle {
            self.seconds_in_named_pose = 0.0;
        }
        self.notice_hurt(actor);

        self.seconds_in_pose += TICK_SECONDS;
        self.seconds_in_named_pose += TICK_SECONDS;
        self.seconds_since_hurt += TICK_SECONDS;
        self.seconds_since_appearing += TICK_SECONDS;
    }

    fn glide_towards(&mut self, target: Vec2) {
        self.previous_position = self.current_position;
        let gap = self.current_position.distance(target);
        if gap < MAX_GLIDE_TILES {
            let step = MIN_GLIDE_TILES_PER_TICK.max(gap * GLIDE_CATCH_UP);
            self.current_position = self.current_position.move_towards(target, step);
        } else {
            self.current_position = target;
        }
    }

    fn turn_towards(&mut self, heading: Vec2) {
        self.facing = self.facing.turned_towards(heading);
        let side = if self.facing.is_left() { -1.0 } else { 1.0 };
        self.flip = (self.flip + side * FLIP_PER_TICK).clamp(-1.0, 1.0);
    }

    fn fade_towards(&mut self, opacity: f32) {
        let max_step = FADE_PER_SECOND * TICK_SECONDS;
        self.opacity += (opacity - self.opacity).clamp(-max_step, max_step);
    }

    fn take_pose(&mut self, pose: Pose) {
        if pose != self.pose {
            self.previous_pose = self.pose;
            self.pose = pose;
            self.seconds_in_pose = 0.0;
        }
    }

    fn take_named_pose(&mut self, name: Option<&str>) {
        if name != self.named_pose.as_deref() {
            self.named_pose = name.map(str::to_owned);
            self.seconds_in_named_pose = 0.0;
        }
    }

    fn notice_hurt(&mut self, actor: &Actor) {
        let was_just_hurt = actor.last_hurt_frame != self.last_hurt_frame;
        self.last_hurt_frame = actor.last_hurt_frame;
        if was_just_hurt && self.seconds_since_hurt > MIN_SECONDS_BETWEEN_FLASHES {
            self.seconds_since_hurt = 0.0;
        }
    }
}

/// The animation of every actor that is drawn.
#[derive(Default)]
pub(crate) struct ActorAnimations {
    by_actor: FxHashMap<ActorId, ActorAnimation>,
}

impl ActorAnimations {
    pub(crate) fn get(&self, actor: ActorId) -> Option<&ActorAnimation> {
        self.by_actor.get(&actor)
    }

    pub(crate) fn get_mut(&mut self, actor: ActorId) -> Option<&mut ActorAnimation> {
        self.by_actor.get_mut(&actor)
    }

    /// Advances every animation by one tick, starts those of new actors, and drops those of actors that are gone.
    pub(crate) fn observe(&mut self, world: &World, tables: &Tables, mood: &Mood) {
        let stage = world.stage();
        let pace = Pace::of(world, tables);
        // Those who are there when a scene opens do not grow into place.
        let age_of_newcomers = if self.by_actor.is_empty() { LONG_AGO_SECONDS } else { 0.0 };
        self.by_actor.retain(|&actor, _| stage.actor(actor).is_some());
        for figure in world.figures(tables) {
            let opacity = if is_hidden_by_fog(figure.actor, world, tables, mood) { 0.0 } else { figure.opacity };
            let entry = self.by_actor.entry(figure.actor.id);
            let animation = entry.or_insert_with(|| ActorAnimation::new(&figure, opacity, age_of_newcomers));
            animation.advance(&figure, opacity, pace);
        }
    }
}

/// What stays put is remembered under fog, but what walks is seen only while it is in sight.
fn is_hidden_by_fog(actor: &Actor, world: &World, tables: &Tables, mood: &Mood) -> bool {
    let Some(eyes) = &mood.eyes else {
        return false;
    };
    if tables[actor.kind].body != Body::Walks {
        return false;
    }
    let stage = world.stage();
    for eye in eyes {
        if let Some(watcher) = stage.actor(eye.actor)
            && watcher.position().distance(actor.position()) < eye.radius
            && stage.walls.seen_by(watcher).sees(watcher.position(), actor.position())
        {
            return false;
        }
    }
    true
}
