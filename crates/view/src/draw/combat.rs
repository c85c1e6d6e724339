//! Warnings, blasts and shots. All are unlit, so that they read in the dark.

use super::Painter;
use super::sprite::Stamp;
use crate::DT;
use crate::effects::{BLAST_SECONDS, DANGER, Effects, zone_colour};
use crate::frame::{Finish, Paint, Quad};
use crate::memory::Memories;
use glam::{Vec2, Vec4, vec2};
use std::f32::consts::TAU;
use wickmoor_quest::tables::*;
use wickmoor_sim::state::{Shot, Zone};

/// Tiles between the dots that show a shot's path.
const DOT_GAP: f32 = 0.38;

/// The zone's real shape, stretched by `sweep` for a dash.
fn outline(zone: &Zone, sweep: f32, paint: Paint) -> Quad {
    let lane = |length: f32, half: Vec2, round| {
        Quad::lane(zone.at + zone.heading * length / 2.0, zone.heading, half, round, paint)
    };
    match zone.shape {
        Shape::Line { width } => lane(zone.radius + sweep, vec2(zone.radius + sweep, width) / 2.0, 0.0),
        _ if sweep > 0.0 => lane(sweep, vec2(sweep / 2.0, 0.0) + zone.radius, zone.radius),
        Shape::Circle => Quad::sector(zone.at, zone.heading, zone.radius, TAU, paint),
        Shape::Cone { arc } => Quad::sector(zone.at, zone.heading, zone.radius, arc, paint),
    }
}

impl Painter<'_> {
    pub(super) fn zones(&mut self, effects: &Effects) {
        let stage = self.world.stage();
        for (zone, colour, age) in &effects.blasts {
            let left = 1.0 - age / BLAST_SECONDS;
            let bright = colour.lerp(Colour::ONE, 0.45 * left * self.flashes).extend(left);
            let paint = Paint {
                colour: bright,
                wash: 0.15 * left,
                fill: (0.3 + 0.3 * self.flashes) * left,
                progress: (0.4 + age * 9.0).min(1.0),
                striped: false,
            };
            self.frame.marks.push(outline(zone, 0.0, paint));
            let middle = zone.at + zone.heading * if zone.shape == Shape::Circle { 0.0 } else { zone.radius / 2.0 };
            self.shine(middle, *colour * left * 0.7 * self.flashes, zone.radius * 1.5 + 1.0, zone.radius * 0.6);
        }
        // Warnings go over blasts, so that a hero's own blow never hides one.
        for zone in &stage.zones {
            if !self.in_view(zone.at, Vec2::splat(zone.radius + zone.sweep + 1.0)) {
                continue;
            }
            let (colour, warning) = (zone_colour(zone, self.world, self.q).extend(1.0), stage.time < zone.starts);
            let waited =
                if self.q[stage.scene].turns { 0.5 * TICKS as f32 } else { 0.0 } + (stage.time - zone.laid) as f32;
            let progress = if warning { waited / (zone.starts - zone.laid) as f32 } else { 1.0 };
            let paint =
                Paint { colour, wash: 0.16, fill: 0.36, progress, striped: zone.caster.side != stage.hero().side };
            self.frame.marks.push(outline(zone, if warning { zone.sweep } else { 0.0 }, paint));
            if let (Delivery::Area(Area { sprite: Some(sprite), .. }), false) =
                (&self.q[zone.ability].delivery, warning)
            {
                self.stamp(Stamp::new(*sprite, zone.at, Layer::Standing));
            }
        }
    }

    pub(super) fn shots(&mut self, memories: &Memories) {
        let stage = self.world.stage();
        let behind = if stage.still { 0.0 } else { 1.0 - self.blend };
        for shot in &stage.shots {
            self.path(shot);
            if shot.wait == 0 {
                let at = shot.at - shot.velocity * behind;
                if self.in_view(at, Vec2::ONE) {
                    self.frame.marks.push(Quad::disc(at, vec2(0.2, 0.09), Vec4::W * 0.25, 0.5));
                }
                self.missile(shot.ability, at, shot.velocity, shot.age as f32 - behind, None);
            }
        }
        for remnant in &stage.remnants {
            let carrier = remnant.carrier.map(|id| memories.get(id).map(|memory| memory.at(self.blend)));
            if let Some(origin) = carrier.unwrap_or(Some(Vec2::ZERO)) {
                let opacity = (remnant.until.saturating_sub(stage.frames) as f32 * DT / 0.6).min(1.0);
                let at = origin + remnant.at;
                self.missile(
                    remnant.ability,
                    at,
                    remnant.heading,
                    remnant.age as f32,
                    Some((at.y.max(origin.y) + 0.01, opacity)),
                );
            }
        }
    }

    /// `stuck` gives the feet to sort by, and the opacity.
    fn missile(&mut self, ability: AbilityId, at: Vec2, heading: Vec2, age: f32, stuck: Option<(f32, f32)>) {
        let Delivery::Projectile(projectile) = &self.q[ability].delivery else { return };
        let drawn = at - Vec2::Y * projectile.height;
        let Some(sprite) = projectile.sprite else {
            if self.in_view(drawn, Vec2::ONE) {
                let colour = projectile.trail.unwrap_or(DANGER).extend(1.0);
                self.frame.glows.push(Quad::disc(drawn, Vec2::splat(projectile.size.max(0.08)), colour, 0.3));
            }
            return;
        };
        let spins = projectile.spin != 0.0;
        let (feet, opacity) = stuck.unwrap_or((at.y, 1.0));
        self.stamp(Stamp {
            feet,
            opacity,
            angle: if spins { projectile.spin * age * DT * TAU } else { heading.to_angle() },
            stretch: vec2(1.0, if spins || heading.x >= 0.0 { 1.0 } else { -1.0 }),
            finish: Finish { unlit: 1.0, ..Finish::default() },
            ..Stamp::new(sprite, drawn, stuck.map_or(Layer::Sky, |_| Layer::Standing))
        });
    }

    /// Dots along what is still to be flown: of an ellipse always, and of any shot while it waits.
    fn path(&mut self, shot: &Shot) {
        let dot = |painter: &mut Self, at: Vec2, strength: f32| {
            if painter.in_view(at, Vec2::ONE) {
                // Pale on dark, so that it shows on any ground and to any eye.
                let (radius, opacity) = (Vec2::splat(0.055 + 0.05 * strength), 0.45 + 0.55 * strength);
                painter.frame.marks.push(Quad::disc(at, radius + 0.04, Vec4::new(0.14, 0.1, 0.21, opacity * 0.6), 0.3));
                painter.frame.marks.push(Quad::disc(at, radius, DANGER.lerp(Colour::ONE, 0.25).extend(opacity), 0.3));
            }
        };
        if let Some((ellipse, flown)) = shot.ellipse() {
            let (mut last, mut ahead) = (ellipse.point(0.0), 0.0);
            for angle in (0..1000).map(|n| n as f32 * TAU / 1000.0) {
                let at = ellipse.point(angle);
                if at.distance(last) >= DOT_GAP {
                    last = at;
                    if angle > flown {
                        // Boldest just ahead of the shot, which also shows the way it will come.
                        ahead += DOT_GAP;
                        dot(self, at, (1.0 - ahead / 16.0).max(if shot.wait > 0 { 0.6 } else { 0.3 }));
                    }
                }
            }
        } else if shot.wait > 0 {
            (1..16).for_each(|n| dot(self, shot.at + shot.velocity.normalize_or_zero() * DOT_GAP * n as f32, 0.6));
        }
    }
}
