//! What the view remembers of each actor, to ease it from one tick's state to the next.

use crate::DT;
use glam::Vec2;
use std::collections::HashMap;
use wickmoor_quest::tables::{Body, Tables};
use wickmoor_sim::World;
use wickmoor_sim::state::{ActorId, Figure, Mood, Pose};

/// Tiles a tick that an actor glides between cells, in turns.
const GLIDE: f32 = 0.19;

#[derive(Clone, Debug)]
pub(crate) struct Memory {
    was: Vec2,
    at: Vec2,
    /// From -1, facing left, to 1.
    pub side: f32,
    pub opacity: f32,
    pub pose: Pose,
    pub last_pose: Pose,
    /// Seconds since the pose changed, since it was hurt, and since it appeared.
    pub posed: f32,
    pub hurt: f32,
    pub age: f32,
    /// Tiles, as last drawn.
    pub height: f32,
    hurt_at: Option<u64>,
}

impl Memory {
    pub(crate) fn at(&self, blend: f32) -> Vec2 {
        self.was.lerp(self.at, blend)
    }

    fn follow(&mut self, figure: &Figure, turns: bool, opacity: f32) {
        let actor = figure.actor;
        self.was = if turns { self.at } else { actor.was };
        let gap = self.at.distance(actor.at);
        self.at = if turns && gap < 4.0 { self.at.move_towards(actor.at, GLIDE.max(gap * 0.2)) } else { actor.at };
        if actor.facing.x.abs() > 0.2 {
            self.side = (self.side + actor.facing.x.signum() * 0.5).clamp(-1.0, 1.0);
        } else {
            self.side = (self.side + self.side.signum() * 0.5).clamp(-1.0, 1.0);
        }
        self.opacity += (opacity - self.opacity).clamp(-2.5 * DT, 2.5 * DT);
        let pose = if turns && figure.pose == Pose::Idle && gap > 0.0 { Pose::Move } else { figure.pose };
        if pose != self.pose {
            (self.last_pose, self.pose, self.posed) = (self.pose, pose, 0.0);
        }
        // No more than three flashes a second.
        if std::mem::replace(&mut self.hurt_at, actor.hurt_at) != actor.hurt_at && self.hurt > 1.0 / 3.0 {
            self.hurt = 0.0;
        }
        (self.posed, self.hurt, self.age) = (self.posed + DT, self.hurt + DT, self.age + DT);
    }
}

#[derive(Default)]
pub(crate) struct Memories(HashMap<ActorId, Memory>);

impl Memories {
    pub(crate) fn get(&self, id: ActorId) -> Option<&Memory> {
        self.0.get(&id)
    }

    pub(crate) fn get_mut(&mut self, id: ActorId) -> Option<&mut Memory> {
        self.0.get_mut(&id)
    }

    pub(crate) fn observe(&mut self, world: &World, q: &Tables, mood: &Mood) {
        let (stage, opening) = (world.stage(), self.0.is_empty());
        self.0.retain(|&id, _| stage.actor(id).is_some());
        for figure in world.figures(q) {
            let actor = figure.actor;
            // What stays put is remembered under fog; what moves is seen only while in sight.
            let sees = |&(eye, radius): &(ActorId, f32)| {
                stage.actor(eye).is_some_and(|eye| eye.at.distance(actor.at) < radius && stage.sees(eye.at, actor.at))
            };
            let hidden =
                q[actor.kind].body == Body::Walks && mood.eyes.as_ref().is_some_and(|eyes| !eyes.iter().any(sees));
            let opacity = if hidden { 0.0 } else { figure.opacity };
            let memory = self.0.entry(actor.id).or_insert_with(|| Memory {
                was: actor.at,
                at: actor.at,
                side: actor.facing.x.signum(),
                opacity,
                pose: figure.pose,
                last_pose: figure.pose,
                posed: 1.0,
                hurt: 10.0,
                age: if opening { 10.0 } else { 0.0 },
                height: 1.0,
                hurt_at: actor.hurt_at,
            });
            memory.follow(&figure, q[stage.scene].turns, opacity);
        }
    }
}
