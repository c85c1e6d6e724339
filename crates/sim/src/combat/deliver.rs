//! One delivery of a pattern: a zone, a shot, a summon or the caster itself.

use super::Cast;
use crate::eval::Context;
use crate::world::Tick;
use glam::Vec2;
use std::f32::consts::TAU;
use wickmoor_quest::tables::*;

/// Shots and zones in a scene, and deliveries in a tick.
const MAX_DELIVERIES: usize = 200_000;

impl Tick<'_> {
    pub(super) fn deliver(&mut self, cast: &Cast, context: Context) {
        let ability = &self.q[cast.ability];
        self.w.scratch.deliveries += 1;
        if self.w.scratch.deliveries.max(self.w.stage.shots.len() + self.w.stage.zones.len()) >= MAX_DELIVERIES {
            self.w.stage.casts.iter_mut().for_each(|cast| cast.count = 0);
            return self.fault(format!("`{}` has made too many shots or areas, and was cut off", ability.name));
        }
        let turn = Vec2::from_angle(fan_angle(ability.fan, context.shot - 1, cast.count));
        match &ability.delivery {
            Delivery::Caster => {
                self.act(&ability.on_hit, &Context { other: Some(cast.caster.id), ..context });
            }
            Delivery::Area(area) => self.lay_zone(cast, area, turn, &context),
            Delivery::Projectile(projectile) => self.launch(cast, projectile, turn, &context),
            Delivery::Summon(summon) => self.summon(summon, &context),
        }
    }

    fn summon(&mut self, summon: &Summon, context: &Context) {
        let Some((from, wanted)) = self.point(&Place::Here, context).zip(self.point(&summon.at, context)) else {
            return;
        };
        // No further than the caster could walk straight, so never in or beyond a wall.
        let Some(n) = self.spawn(summon.kind, self.w.stage.reach(from, wanted), Some(context.caster.id)) else {
            return;
        };
        let expires = summon.lasts.as_ref().map(|lasts| self.w.stage.time + self.ticks(lasts, context));
        let actor = &mut self.w.stage.actors[n];
        (actor.side, actor.summoned, actor.expires) = (context.caster.side, true, expires);
        let mut room = summon.most.unwrap_or(u32::MAX);
        for k in (0..=n).rev() {
            let other = &self.w.stage.actors[k];
            if other.summoned && other.is_alive() && other.kind == summon.kind && other.owner == Some(context.caster.id)
            {
                match room.checked_sub(1) {
                    Some(left) => room = left,
                    None => self.remove(k),
                }
            }
        }
    }
}

/// A ring does not put its last on top of its first.
fn fan_angle(fan: f32, index: u32, count: u32) -> f32 {
    match count {
        0 | 1 => 0.0,
        _ if fan.abs() > TAU - 0.01 => fan * index as f32 / count as f32,
        _ => fan * (index as f32 / (count - 1) as f32 - 0.5),
    }
}
