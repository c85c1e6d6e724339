//! What the hero has hold of, and the things that are sliding or flying because of it.
//!
//! Nothing here holds an id of the quest's, so an edit to the quest leaves it as it is.

use super::actors::ActorId;
use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

/// The frames that it takes to raise something overhead.
const LIFT_FRAMES: u64 = 8;
/// How far a thrown thing rises above the straight line of its fall, as a share of the hero's height.
const ARC_HEIGHT: f32 = 0.45;
/// A sliding thing that is further than this from where it should be has been moved by something else.
const MAX_STRAY_TILES: f32 = 0.01;

/// All the pushing, carrying and throwing that is under way. It is part of the stage, so none of it leaves a scene.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Handling {
    pub grip: Grip,
    pub slides: Vec<Slide>,
    pub throws: Vec<Throw>,
}

/// What the hero's hands are doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Grip {
    #[default]
    Free,
    /// The hero is against something pushable, and has strained to move it by `step` for some ticks.
    Straining {
        thing: ActorId,
        step: IVec2,
        ticks: u8,
    },
    /// The hero goes along with something that is sliding.
    Following(ActorId),
    Carrying(Load),
}

/// What the hero carries.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Load {
    pub thing: ActorId,
    pub lifted_from: Vec2,
    pub lift_frame: u64,
}

/// A pushable thing on its way to the next cell.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Slide {
    pub thing: ActorId,
    /// Where its feet were.
    pub from: Vec2,
    pub step: IVec2,
    /// Whether the hero is backing out of the cell that it goes to, which is then not solid until it is there.
    pub is_pulled: bool,
    pub elapsed_ticks: u64,
    pub total_ticks: u64,
}

/// A thing in the air, or one that has come down in this tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Throw {
    pub thing: ActorId,
    pub from: Vec2,
    pub direction: Vec2,
    /// How far it goes if nothing stops it, in tiles.
    pub distance: f32,
    pub flown: f32,
    pub has_landed: bool,
}

impl Handling {
    pub(crate) fn load(&self) -> Option<Load> {
        if let Grip::Carrying(load) = self.grip { Some(load) } else { None }
    }

    /// Whether the hero is too busy to cast.
    pub(crate) fn has_hands_full(&self) -> bool {
        matches!(self.grip, Grip::Following(_) | Grip::Carrying(_))
    }

    pub(crate) fn slide_of(&self, thing: ActorId) -> Option<&Slide> {
        self.slides.iter().find(|slide| slide.thing == thing)
    }

    /// The pose that the hero takes.
    pub(crate) fn hero_pose(&self) -> Option<&'static str> {
        match self.grip {
            Grip::Free => None,
            Grip::Straining { .. } | Grip::Following(_) => Some("push"),
            Grip::Carrying(_) => Some("carry"),
        }
    }

    /// How far above the ground a thing is, as a share of the hero's height.
    pub(crate) fn hoist_of(&self, thing: ActorId, frame: u64) -> f32 {
        if let Some(load) = self.load().filter(|load| load.thing == thing) {
            return load.share_raised(frame);
        }
        let throw = self.throws.iter().find(|throw| throw.thing == thing && !throw.has_landed);
        throw.map_or(0.0, Throw::hoist)
    }
}

impl Load {
    /// How far it has been raised, from 0 to 1.
    pub(crate) fn share_raised(self, frame: u64) -> f32 {
        (frame.saturating_sub(self.lift_frame) as f32 / LIFT_FRAMES as f32).min(1.0)
    }
}

impl Slide {
    pub(crate) fn end(&self) -> Vec2 {
        self.from + self.step.as_vec2()
    }

    pub(crate) fn position(&self) -> Vec2 {
        self.from.lerp(self.end(), self.elapsed_ticks as f32 / self.total_ticks as f32)
    }

    /// Whether a thing is about where this slide has brought it.
    pub(crate) fn is_on_course(&self, position: Vec2) -> bool {
        position.distance(self.position()) < MAX_STRAY_TILES
    }

    /// The feet above which its cells are solid meanwhile.
    pub(crate) fn blocking_feet(&self) -> Vec2 {
        if self.is_pulled { self.from } else { self.end() }
    }
}

impl Throw {
    pub(crate) fn position(&self) -> Vec2 {
        self.from + self.direction * self.flown
    }

    fn hoist(&self) -> f32 {
        let share = if self.distance > 0.0 { self.flown / self.distance } else { 1.0 };
        (1.0 - share) * (1.0 + 4.0 * ARC_HEIGHT * share)
    }
}
