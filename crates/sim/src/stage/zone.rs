//! The record of an ability's area. A warning and its blow are one zone, so what is drawn is what hits.

use super::actors::{Actor, ActorId};
use super::cast::{CastId, Caster};
use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};
use wickmoor_quest::tables::{AbilityId, Delivery, Shape, Spared, Tables};

/// An area on the ground that warns, and then strikes whoever is in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Zone {
    /// The ability that laid it.
    pub ability: AbilityId,
    /// Whoever laid it.
    pub caster: Caster,
    /// Its shape.
    pub shape: Shape,
    /// Its centre or, for a cone or a line, its start.
    pub position: Vec2,
    /// The direction in which a cone or a line points.
    pub heading: Vec2,
    /// Its radius or its length, in tiles.
    pub radius: f32,
    /// The tiles that a dash will carry it.
    pub sweep: f32,
    /// The game time at which its warning began.
    pub warning_tick: u64,
    /// The game time at which it begins to strike.
    pub start_tick: u64,
    /// The game time at which it stops.
    pub end_tick: u64,
    /// The cast that laid it.
    pub(crate) cast: CastId,
    /// The last tick on which stopping that cast also stops the zone.
    pub(crate) last_cancellable_tick: u64,
    pub(crate) next_blast_tick: Option<u64>,
    /// The actors that it has struck since its last blast, in order of their ids.
    pub(crate) victims: Vec<ActorId>,
    pub(crate) hits_left: u32,
    /// Whether it has struck an actor with no side since its last blast.
    pub(crate) has_struck_thing: bool,
    /// Which delivery of its pattern it is, from 1.
    pub(crate) delivery_number: u16,
    pub(crate) is_over: bool,
}

impl Zone {
    /// Whether it is aimed against an actor, or does not spare it.
    pub fn threatens(&self, actor: &Actor, tables: &Tables) -> bool {
        let is_unspared =
            matches!(&tables[self.ability].delivery, Delivery::Area(area) if self.can_hit(actor, area.spares));
        self.caster.side != actor.side || is_unspared
    }

    /// Whether it would strike an actor that it covered.
    #[inline]
    pub(crate) fn can_hit(&self, actor: &Actor, spares: Spared) -> bool {
        let blow = match spares {
            Spared::Side => self.caster,
            Spared::Caster => Caster { side: None, ..self.caster },
            Spared::None => Caster { id: ActorId::NOBODY, side: None, ..self.caster },
        };
        blow.can_hit(actor)
    }

    /// Whether a body of some radius at a position would be hit, if no wall were in the way.
    pub fn covers(&self, position: Vec2, body_radius: f32) -> bool {
        let offset = position - self.position;
        let along = offset.dot(self.heading);
        let across = offset.perp_dot(self.heading).abs();
        let is_in_reach = offset.length() <= self.radius + body_radius;
        match self.shape {
            Shape::Circle => is_in_reach,
            Shape::Cone { arc } => {
                let edge = Vec2::from_angle(arc / 2.0);
                let local = vec2(along, across);
                let nearest_on_edge = edge * local.dot(edge).clamp(0.0, self.radius);
                (is_in_reach && along >= edge.x * offset.length()) || local.distance(nearest_on_edge) <= body_radius
            }
            Shape::Line { width } => {
                let past_end = along - along.clamp(0.0, self.radius);
                let past_side = (across - width / 2.0).max(0.0);
                vec2(past_end, past_side).length() <= body_radius
            }
        }
    }

    /// Ends the zone if it belongs to a cast that has been stopped, and has not yet got free of it.
    pub(crate) fn cancel_with(&mut self, cast: CastId, now_tick: u64) {
        let has_more_to_do = self.next_blast_tick.is_some() || self.end_tick > now_tick;
        if self.cast == cast && now_tick <= self.last_cancellable_tick && has_more_to_do {
            self.is_over = true;
        }
    }
}
