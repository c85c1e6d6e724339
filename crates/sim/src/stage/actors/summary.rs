//! The little of an actor that its neighbours need to know.

use super::actor::{Actor, ActorId};
use glam::Vec2;
use wickmoor_quest::tables::{KindId, SideId};

/// A copy of a few of an actor's fields. Ten thousand of these fit in a processor's cache, as the actors do not.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ActorSummary {
    pub position: Vec2,
    pub radius: f32,
    pub id: ActorId,
    pub kind: KindId,
    pub side: Option<SideId>,
    /// Its owner if it is a summon, or else nobody.
    pub summoner: ActorId,
    pub is_alive: bool,
    pub is_aloft: bool,
}

impl ActorSummary {
    pub(super) fn of(actor: &Actor) -> ActorSummary {
        ActorSummary {
            position: actor.position,
            radius: actor.radius,
            id: actor.id,
            kind: actor.kind,
            side: actor.side,
            summoner: actor.owner.filter(|_| actor.is_summon).unwrap_or(ActorId::NOBODY),
            is_alive: actor.is_alive(),
            is_aloft: actor.is_aloft,
        }
    }
}
