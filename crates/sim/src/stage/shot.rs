//! The records of projectiles, in flight and after they have stuck.

use super::actors::{Actor, ActorId};
use super::cast::Caster;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use wickmoor_quest::tables::AbilityId;

/// How many of its latest victims a shot remembers, and so does not strike again.
pub(crate) const REMEMBERED_VICTIMS: usize = 6;

/// A projectile in flight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    /// The ability that fired it.
    pub ability: AbilityId,
    /// Whoever fired it.
    pub caster: Caster,
    /// Where it is, in tiles.
    pub position: Vec2,
    /// Its velocity, in tiles a tick.
    pub velocity: Vec2,
    /// The ticks left until it sets off.
    pub delay_ticks: u32,
    /// The ticks since it set off, or since it last bounced.
    pub age_ticks: u32,
    pub(crate) lifetime_ticks: u32,
    pub(crate) flight: Flight,
    pub(crate) pierces_left: u32,
    /// Which delivery of its pattern it is, from 1.
    pub(crate) delivery_number: u16,
    /// The actors that it has struck, with the latest first.
    pub(crate) victims: [ActorId; REMEMBERED_VICTIMS],
    pub(crate) is_over: bool,
}

/// How a shot is flying.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Flight {
    Straight,
    Homing(HomingFlight),
    Ellipse(EllipseFlight),
    /// The first half of a returning shot's flight.
    Outward,
    /// The second half.
    Homeward,
}

/// The flight of a shot that turns towards an enemy.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct HomingFlight {
    pub target: Option<ActorId>,
    /// How far it has turned after this target.
    pub turned_radians: f32,
    pub bounces_left: u32,
}

/// The flight of a shot that goes out and back round an ellipse.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct EllipseFlight {
    /// The ellipse.
    pub path: Ellipse,
    /// How far round it the shot is, in radians.
    pub angle: f32,
    pub(crate) tiles_per_tick: f32,
}

/// An ellipse on the ground.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ellipse {
    pub(crate) centre: Vec2,
    /// From the centre to the start.
    pub(crate) long_axis: Vec2,
    /// From the centre to the point a quarter of the way round.
    pub(crate) short_axis: Vec2,
}

impl Ellipse {
    /// The point at an angle round it. It starts at 0, passes the aim at half a turn, and is complete at a whole one.
    pub fn point(&self, angle: f32) -> Vec2 {
        let on_circle = Vec2::from_angle(angle);
        self.centre + self.long_axis * on_circle.x + self.short_axis * on_circle.y
    }

    /// The angle that lies `tiles` further on, or slightly less.
    pub(crate) fn angle_after(&self, angle: f32, tiles: f32) -> f32 {
        const FIRST_GUESS_RADIANS: f32 = 0.01;
        const REFINEMENTS: usize = 3;
        const LEAST_GAP_TILES: f32 = 1e-6;
        /// Keeps the step short of `tiles`, so that the shot can always keep up with its angle.
        const UNDERSHOOT: f32 = 0.99;

        let mut step = FIRST_GUESS_RADIANS;
        for _ in 0..REFINEMENTS {
            let gap = self.point(angle + step).distance(self.point(angle)).max(LEAST_GAP_TILES);
            step = (step * tiles / gap).min(1.0);
        }
        angle + step * UNDERSHOOT
    }
}

impl Shot {
    /// Its ellipse and how far round that it is, if it flies one.
    pub fn ellipse(&self) -> Option<EllipseFlight> {
        match self.flight {
            Flight::Ellipse(flight) => Some(flight),
            _ => None,
        }
    }

    pub(crate) fn heading(&self) -> Vec2 {
        self.velocity.normalize_or(Vec2::X)
    }

    pub(crate) fn latest_victim(&self) -> ActorId {
        self.victims[0]
    }

    /// Whether it would strike an actor that it met.
    #[inline]
    pub(crate) fn can_strike(&self, actor: &Actor) -> bool {
        self.caster.can_hit(actor) && !self.victims.contains(&actor.id)
    }

    /// Moves it, and its path with it.
    pub(crate) fn shift(&mut self, offset: Vec2) {
        self.position += offset;
        if let Flight::Ellipse(flight) = &mut self.flight {
            flight.path.centre += offset;
        }
    }
}

/// A shot that has stuck where it struck. It is only a picture, which fades.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remnant {
    /// The ability that fired it.
    pub ability: AbilityId,
    /// Where it is, measured from its carrier if it has one.
    pub position: Vec2,
    /// The actor that it moves with.
    pub carrier: Option<ActorId>,
    /// The direction that it was flying in.
    pub heading: Vec2,
    /// The shot's age when it stuck.
    pub age_ticks: u32,
    /// The frame by which it has faded away.
    pub end_frame: u64,
}
