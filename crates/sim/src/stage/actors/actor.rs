//! One actor. `recipe` makes one, and `records` has the small things that it keeps.

use super::records::{Cooldown, CurrentCast, Gauge, Intent, Shield, Timer};
use crate::stage::block::Block;
use crate::stage::cast::CastId;
use crate::stage::course::Course;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use wickmoor_chart::Machine;
use wickmoor_quest::tables::{AbilityId, Faces, KindId, PerStat, PlacementId, RoomId, SideId, Stat, Tables};

/// The share of a knockback's speed that is left after a tick.
pub(crate) const KNOCKBACK_DECAY: f32 = 0.8;

/// An actor's identity within one visit to a scene. The default is nobody's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ActorId(pub u32);

impl ActorId {
    /// The id that no actor has.
    pub(crate) const NOBODY: ActorId = ActorId(0);
}

/// Anything that acts in a scene: the hero, a villager, a door, a summon, or the scene's own director.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Actor {
    /// Its identity in this visit to the scene.
    pub id: ActorId,
    /// Its kind, which holds its chart.
    pub kind: KindId,
    /// Its lasting identity, if the scene or its map placed it.
    pub placement: Option<PlacementId>,
    pub(super) position: Vec2,
    pub(super) radius: f32,
    /// Where its feet were a tick ago.
    pub previous_position: Vec2,
    /// The direction that it faces, of length 1.
    pub facing: Vec2,
    /// Whether the quest has chosen its facing, which is then shown even before it has moved.
    pub is_posed: bool,
    pub(crate) faces: Faces,
    /// Whether it has no side and is in a state that answers blows, so that it can be struck even without health.
    pub(crate) awaits_blows: bool,
    /// The number of stops that it has come to on its patrol.
    pub(crate) patrol_stops_made: u16,
    /// The tiles a second at which it moves of its own will.
    pub velocity: Vec2,
    /// What the player wants of it in this tick.
    pub intent: Intent,
    /// The side that it fights on.
    pub side: Option<SideId>,
    /// The health that it has left.
    pub health: f32,
    /// The light that it has left to cast with.
    pub light: f32,
    /// The active states of its chart.
    pub machine: Machine,
    /// The frame on which it was last struck or hurt.
    pub last_hurt_frame: Option<u64>,
    /// The frame on which its last cast went off.
    pub last_cast_frame: Option<u64>,
    /// The frame on which it died.
    pub death_frame: Option<u64>,
    pub(super) life: Life,
    /// Whether any of its states has a move that obeys the player.
    pub(crate) is_steerable: bool,
    /// Whether any of its states has a condition or a timer.
    pub(super) thinks: bool,
    pub(super) can_block: bool,
    pub(super) is_aloft: bool,
    /// Whether any of its moves has an `if=`.
    pub(crate) has_guarded_move: bool,
    /// Whether the move that its course was set for surely still counts, as no state has come or gone since.
    pub(crate) is_move_settled: bool,
    /// The room that it is in. The director is in the hero's.
    pub room: RoomId,
    pub(crate) wakefulness: Wakefulness,
    /// Whether it is a thing of another room, such as a door, that can be used and struck from the hero's.
    pub(crate) is_on_border: bool,
    /// Where it appeared.
    pub(crate) home: Vec2,
    /// Whoever spawned or summoned it.
    pub(crate) owner: Option<ActorId>,
    pub(crate) is_summon: bool,
    /// When a summon is removed, if it does not last for good.
    pub(crate) expiry_tick: Option<u64>,
    pub(crate) stats: PerStat<f32>,
    /// In the order that its kind declares them.
    pub(crate) variables: Vec<f64>,
    /// The soonest is first.
    pub(crate) timers: Vec<Timer>,
    pub(crate) course: Course,
    /// The tiles a tick at which it is being thrown. It dies away by `KNOCKBACK_DECAY`.
    pub(crate) knockback: Vec2,
    pub(crate) current_cast: Option<CurrentCast>,
    /// Whether it has ever queued a cast, and so may have shots or zones.
    pub(crate) has_cast: bool,
    /// The first and the last of the casts that use its body, and that may not be over.
    pub(crate) own_casts: Option<(CastId, CastId)>,
    /// When the last letter is due that one of its states could call off.
    pub(crate) last_owned_letter_tick: Option<u64>,
    pub(crate) cooldowns: Vec<Cooldown>,
    pub(crate) shields: Vec<Shield>,
    pub(crate) stun_end_tick: u64,
    pub(crate) slow_end_tick: u64,
    /// The share of its speed that is left while it is slowed.
    pub(crate) slowed_speed_share: f32,
    /// The tiles that it makes solid.
    pub(crate) block: Option<Block>,
}

/// How far an actor is through its life.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Life {
    /// Its chart has not started yet.
    #[default]
    New,
    Living,
    /// It is out of health, but has still to hear `died`.
    Dying,
    Dead,
    /// It leaves the list at the end of the tick.
    Removed,
}

/// How an actor stands to the hero's room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Wakefulness {
    /// It is in the hero's room or on its border, and stays in its own.
    #[default]
    Awake,
    /// It never sleeps, and may go from room to room.
    Roaming,
    Asleep,
    /// It sleeps wherever the hero is, since a prover has taken it out of play.
    Held,
}

impl Actor {
    #[inline]
    pub(crate) fn life(&self) -> Life {
        self.life
    }

    /// Where its feet are, in tiles.
    #[inline]
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// The radius of its body, in tiles.
    #[inline]
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// Whether it has neither died nor been removed.
    #[inline]
    pub fn is_alive(&self) -> bool {
        matches!(self.life, Life::New | Life::Living)
    }

    /// Whether it is being carried, or has been thrown and is still in the air.
    #[inline]
    pub fn is_aloft(&self) -> bool {
        self.is_aloft
    }

    /// Whether it is alive, and neither stunned nor casting.
    pub(crate) fn has_free_body(&self, now_tick: u64) -> bool {
        self.is_alive() && !self.is_stunned(now_tick) && self.current_cast.is_none()
    }

    #[inline]
    pub(crate) fn is_stunned(&self, now_tick: u64) -> bool {
        self.stun_end_tick > now_tick
    }

    /// Whether it is alive, awake and on the ground, so that the hero can touch it or talk to it.
    #[inline]
    pub(crate) fn is_approachable(&self) -> bool {
        self.is_alive() && !self.is_aloft && !self.is_asleep()
    }

    /// Whether it sleeps, because the hero is in another room.
    #[inline]
    pub fn is_asleep(&self) -> bool {
        matches!(self.wakefulness, Wakefulness::Asleep | Wakefulness::Held)
    }

    /// Whether a prover has taken it out of play.
    #[inline]
    pub fn is_held(&self) -> bool {
        self.wakefulness == Wakefulness::Held
    }

    /// Whether a blow that was cast in a room can reach it.
    #[inline]
    pub(crate) fn is_reached_from(&self, room: RoomId) -> bool {
        self.room == room || self.is_on_border
    }

    /// The value of a stat, as it was last worked out.
    #[inline]
    pub fn stat(&self, stat: Stat) -> f32 {
        self.stats[stat]
    }

    /// Whether it is of a kind, or of one that extends that kind.
    pub fn is_a(&self, tables: &Tables, kind: KindId) -> bool {
        tables[self.kind].lineage.contains(&kind)
    }

    /// Whether something cast by `side` aims for this actor.
    #[inline]
    pub fn is_enemy_of(&self, side: Option<SideId>) -> bool {
        self.is_alive() && self.side.is_some() && self.side != side && !self.is_asleep()
    }

    /// Whether it is an enemy of `side`, or a thing with no side that has health or answers blows, such as a bush.
    #[inline]
    pub(crate) fn can_be_hit_by(&self, side: Option<SideId>) -> bool {
        let is_breakable = self.side.is_none() && (self.health > 0.0 || self.awaits_blows);
        !self.is_aloft && (self.is_enemy_of(side) || (self.is_alive() && is_breakable))
    }

    /// Turns it as nearly in a direction as it can face. With no direction, it stays as it is.
    #[inline]
    pub(crate) fn turn_towards(&mut self, direction: Vec2) {
        if let Some(heading) = direction.try_normalize() {
            self.facing = self.faces.turned(self.facing, heading);
        }
    }

    /// Stops its own movement, and any knockback.
    pub(crate) fn halt(&mut self) {
        self.velocity = Vec2::ZERO;
        self.knockback = Vec2::ZERO;
    }

    pub(crate) fn is_summon_of(&self, owner: ActorId) -> bool {
        self.is_summon && self.owner == Some(owner)
    }

    /// The cooldown of an ability, unless it is ready.
    pub(crate) fn cooldown_of(&self, ability: AbilityId, now_tick: u64) -> Option<&Cooldown> {
        self.cooldowns.iter().find(|cooldown| cooldown.ability == ability && cooldown.ready_tick > now_tick)
    }

    /// Frees its body from a cast, if that is the one that it is busy with.
    pub(crate) fn end_cast(&mut self, cast: CastId) {
        self.current_cast.take_if(|current| current.cast == cast);
    }

    pub(crate) fn health_gauge(&self) -> Gauge {
        Gauge { value: self.health, maximum: self.stat(Stat::MaxHealth) }
    }

    pub(crate) fn light_gauge(&self) -> Gauge {
        Gauge { value: self.light, maximum: self.stat(Stat::MaxLight) }
    }

    /// Fills its health and its light.
    pub(crate) fn refill(&mut self) {
        self.health = self.stat(Stat::MaxHealth);
        self.light = self.stat(Stat::MaxLight);
    }

    /// Gives it the health and light that it had before its stats changed, and whatever their maximums have gained.
    pub(crate) fn resume_gauges(&mut self, health: Gauge, light: Gauge) {
        self.health = health.value_under(self.stat(Stat::MaxHealth));
        self.light = light.value_under(self.stat(Stat::MaxLight));
    }

    /// Lets its light return for some seconds, and drops the shields that have run out.
    #[inline]
    pub(crate) fn recover(&mut self, now_tick: u64, seconds: f32) {
        if self.light != self.stat(Stat::MaxLight) {
            self.light = (self.light + self.stat(Stat::LightRate) * seconds).min(self.stat(Stat::MaxLight));
        }
        if !self.shields.is_empty() {
            self.shields.retain(|shield| shield.end_tick > now_tick);
        }
    }
}
