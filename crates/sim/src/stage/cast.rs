//! The record of an ability that is being cast.

use super::actors::{Actor, ActorId};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use wickmoor_chart::StateId;
use wickmoor_quest::tables::{AbilityId, ItemId, RoomId, SideId, Stat};

/// A cast's identity within one visit to a scene.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct CastId(pub u32);

/// What a cast, a shot or a zone keeps of whoever cast it, so that it still works when that actor is gone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Caster {
    /// The actor.
    pub id: ActorId,
    /// The side that the actor was on.
    pub side: Option<SideId>,
    /// The room that the actor was in. Its blows fall only there.
    pub(crate) room: RoomId,
    pub(crate) power: f32,
    /// How many hooks, each casting the next, led to this.
    pub(crate) hook_depth: u8,
}

impl Caster {
    #[inline]
    pub(crate) fn of(actor: &Actor) -> Caster {
        Caster { id: actor.id, side: actor.side, room: actor.room, power: actor.stat(Stat::Power), hook_depth: 0 }
    }

    #[inline]
    pub(crate) fn can_hit(&self, actor: &Actor) -> bool {
        actor.id != self.id && actor.can_be_hit_by(self.side) && actor.is_reached_from(self.room)
    }
}

/// One use of an ability, from the wait before it until the end of its recovery.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Cast {
    pub id: CastId,
    pub ability: AbilityId,
    pub caster: Caster,
    /// The item whose ammunition it spends as it begins, which is in the tick that it was queued in.
    pub item: Option<ItemId>,
    /// The state that holds it, which is `done` when it ends.
    pub state: Option<StateId>,
    /// Where a `cast` action goes off from. Such a cast does not keep its caster's body busy.
    pub anchor: Option<Vec2>,
    /// Whom the hook that cast it had struck.
    pub other: Option<ActorId>,
    /// The position that it is aimed at.
    pub aim: Vec2,
    /// The direction of that position.
    pub heading: Vec2,
    pub phase: CastPhase,
    pub windup_ticks: u64,
    /// When the wind-up ends.
    pub release_tick: u64,
    /// The time between the deliveries of its pattern.
    pub interval_ticks: u64,
    /// When the recovery ends.
    pub end_tick: u64,
    /// The deliveries in its pattern.
    pub delivery_count: u32,
    pub deliveries_made: u32,
}

/// How far a cast has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum CastPhase {
    /// It waits for its cost, its cooldown or its caster's turn.
    #[default]
    Waiting,
    WindingUp,
    /// It has gone off, and is delivering or recovering.
    Released,
    Over,
}

impl Cast {
    /// Whether it uses an actor's body, and is not over.
    pub(crate) fn occupies(&self, actor: ActorId) -> bool {
        self.caster.id == actor && self.anchor.is_none() && self.phase != CastPhase::Over
    }

    pub(crate) fn is_under_way(&self) -> bool {
        matches!(self.phase, CastPhase::WindingUp | CastPhase::Released)
    }
}
