//! Areas. A warning and its blow are one zone, so what is drawn is what hits.

use super::{Cast, Caster};
use crate::actor::ActorId;
use crate::eval::Context;
use crate::world::Tick;
use crate::{Event, ticks};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use wickmoor_quest::tables::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Zone {
    pub ability: AbilityId,
    pub caster: Caster,
    pub shape: Shape,
    pub at: Vec2,
    pub heading: Vec2,
    pub radius: f32,
    /// How far a dash will carry it.
    pub sweep: f32,
    /// In game time: the warning begins, the hitting begins, the hitting ends.
    pub laid: u64,
    pub starts: u64,
    pub ends: u64,
    /// The cast that it goes with, and until when.
    tie: (u32, u64),
    next_blast: Option<u64>,
    struck: Vec<ActorId>,
    hits_left: u32,
    pub(super) over: bool,
}

impl Zone {
    /// Whether a body of this size there would be hit, walls aside.
    pub fn covers(&self, at: Vec2, size: f32) -> bool {
        let offset = at - self.at;
        let (along, across) = (offset.dot(self.heading), offset.perp_dot(self.heading).abs());
        let in_reach = offset.length() <= self.radius + size;
        match self.shape {
            Shape::Circle => in_reach,
            Shape::Cone { arc } => {
                let (edge, local) = (Vec2::from_angle(arc / 2.0), Vec2::new(along, across));
                let on_edge = edge * local.dot(edge).clamp(0.0, self.radius);
                in_reach && along >= edge.x * offset.length() || local.distance(on_edge) <= size
            }
            Shape::Line { width } => {
                Vec2::new(along - along.clamp(0.0, self.radius), (across - width / 2.0).max(0.0)).length() <= size
            }
        }
    }

    pub(crate) fn call_off(&mut self, cast: u32, now: u64) {
        self.over |= self.tie.0 == cast && now <= self.tie.1 && (self.next_blast.is_some() || self.ends > now);
    }
}

impl Tick<'_> {
    pub(super) fn lay_zone(&mut self, cast: &Cast, area: &Area, turn: Vec2, context: &Context) {
        let Some(at) = self.point(&area.at, context) else { return };
        let (now, heading) = (self.w.stage.time, turn.rotate(cast.heading));
        let starts = now + cast.windup + self.ticks(&area.delay, context);
        let ends = starts + self.ticks(&area.lasts, context);
        let dash = self.q[cast.ability].dash.filter(|_| area.follows);
        let zone = Zone {
            ability: cast.ability,
            caster: cast.caster,
            shape: area.shape,
            at,
            heading,
            radius: self.number(&area.radius, context).max(0.0),
            sweep: dash.map_or(0.0, |dash| dash.distance),
            laid: now,
            starts,
            ends,
            tie: (cast.id, if area.follows { ends } else { (now + cast.windup).saturating_sub(1) }),
            next_blast: Some(starts),
            struck: self.w.scratch.spare_lists.pop().unwrap_or_default(),
            hits_left: area.hits.unwrap_or(u32::MAX),
            over: false,
        };
        self.w.stage.zones.push(zone);
    }

    pub(crate) fn work_zones(&mut self) {
        for k in 0..self.w.stage.zones.len() {
            if let Delivery::Area(area) = &self.q[self.w.stage.zones[k].ability].delivery
                && !self.w.stage.zones[k].over
            {
                self.work_zone(k, area);
            }
        }
        for mut zone in self.w.stage.zones.extract_if(.., |zone| zone.over) {
            zone.struck.clear();
            self.w.scratch.spare_lists.push(zone.struck);
        }
    }

    fn work_zone(&mut self, k: usize, area: &Area) {
        let (now, stage) = (self.w.stage.time, &mut self.w.stage);
        let carrier = stage.actor(stage.zones[k].caster.id).filter(|_| area.follows).map(|actor| actor.at);
        let zone = &mut stage.zones[k];
        zone.at = carrier.unwrap_or(zone.at);
        if now < zone.starts {
            return;
        }
        if let Some(due) = zone.next_blast.filter(|&due| now >= due) {
            zone.next_blast = area.pulse.map(|pulse| due + ticks(pulse).max(1)).filter(|&next| next < zone.ends);
            zone.struck.clear();
            self.out.push(Event::Blast(zone.clone()));
        }
        let (ability, caster, at, heading) = (zone.ability, zone.caster, zone.at, zone.heading);
        let mut victims = std::mem::take(&mut self.w.scratch.victims);
        self.find_victims(k, &mut victims);
        for &n in &victims {
            let (victim, zone) = (&self.w.stage.actors[n], &mut self.w.stage.zones[k]);
            if zone.hits_left > 0 && victim.is_alive() {
                zone.hits_left -= 1;
                zone.struck.push(victim.id);
                let (here, away) = (victim.at, (victim.at - at).normalize_or(heading));
                self.strike(n, ability, self.context_at(caster, here, away));
            }
        }
        self.w.scratch.victims = victims;
        let zone = &mut self.w.stage.zones[k];
        if now >= zone.ends || zone.hits_left == 0 {
            zone.over = true;
            self.act(&self.q[ability].on_expiry, &self.context_at(caster, at, heading));
        }
    }

    /// Frontmost first: the order in which they cover each other on the screen.
    fn find_victims(&self, k: usize, victims: &mut Vec<usize>) {
        let (stage, zone) = (&self.w.stage, &self.w.stage.zones[k]);
        let width = if let Shape::Line { width } = zone.shape { width.abs() } else { 0.0 };
        victims.clear();
        self.w.scratch.crowd.near(zone.at, zone.radius + width, |n| {
            let actor = &stage.actors[n];
            if zone.caster.can_hit(actor)
                && zone.covers(actor.at, self.q[actor.kind].size)
                && !zone.struck.contains(&actor.id)
                && stage.reaches(zone.at, actor)
            {
                victims.push(n);
            }
        });
        for &(id, block) in &stage.blocks {
            let mut faces = block.faces(zone.at, zone.radius + width);
            if faces.any(|face| zone.covers(face, 0.0) && stage.sees_face(zone.at, face))
                && let Some(n) = stage.index_of(id)
                && zone.caster.can_hit(&stage.actors[n])
                && !zone.struck.contains(&id)
                && !victims.contains(&n)
            {
                victims.push(n);
            }
        }
        victims.sort_unstable_by(|&a, &b| stage.actors[b].at.y.total_cmp(&stage.actors[a].at.y).then(b.cmp(&a)));
    }
}
