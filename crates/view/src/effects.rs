//! Short-lived things that follow from events: sparks, blasts, rising figures and shaking.

use crate::{DT, noise};
use glam::{Vec2, vec2};
use std::f32::consts::TAU;
use wickmoor_quest::tables::{Colour, Delivery, Shape, Tables};
use wickmoor_sim::state::Zone;
use wickmoor_sim::{Event, World};

pub(crate) const DANGER: Colour = Colour::new(1.0, 0.33, 0.44);
pub(crate) const WARM: Colour = Colour::new(1.0, 0.78, 0.34);
const HEALING: Colour = Colour::new(0.62, 0.95, 0.55);
const STEEL: Colour = Colour::new(0.7, 0.82, 1.0);
const SOOT: Colour = Colour::new(0.62, 0.5, 0.9);
const MAX_SPARKS: usize = 3000;
/// Blows land about this far above the feet.
const CHEST: Vec2 = vec2(0.0, -0.6);
pub(crate) const BLAST_SECONDS: f32 = 0.35;
pub(crate) const RIPPLE_SECONDS: f32 = 0.8;

pub(crate) struct Spark {
    pub at: Vec2,
    velocity: Vec2,
    pub colour: Colour,
    pub radius: f32,
    /// From 1 down to 0, by `decay` a second.
    pub life: f32,
    decay: f32,
}

pub struct Floater {
    pub at: Vec2,
    pub amount: f32,
    pub colour: Colour,
    /// From 1 down to 0.
    pub life: f32,
}

#[derive(Default)]
pub(crate) struct Effects {
    pub sparks: Vec<Spark>,
    /// Each with its age in seconds.
    pub blasts: Vec<(Zone, Colour, f32)>,
    pub ripples: Vec<(Vec2, f32, Colour, f32)>,
    pub floaters: Vec<Floater>,
    trauma: f32,
    seed: i32,
    draws: i32,
}

pub(crate) fn zone_colour(zone: &Zone, world: &World, q: &Tables) -> Colour {
    let own = if let Delivery::Area(area) = &q[zone.ability].delivery { area.colour } else { None };
    own.unwrap_or(if zone.caster.side == world.stage().hero().side { WARM } else { DANGER })
}

impl Effects {
    pub(crate) fn new(seed: u64) -> Effects {
        Effects { seed: seed as i32, ..Effects::default() }
    }

    pub(crate) fn clear(&mut self) {
        *self = Effects { seed: self.seed, ..Effects::default() };
    }

    pub(crate) fn shake(&self, time: f32) -> Vec2 {
        vec2((time * 53.0).sin(), (time * 67.0).cos()) * self.trauma * self.trauma * 0.35
    }

    fn random(&mut self) -> f32 {
        self.draws = self.draws.wrapping_add(1);
        noise([self.seed, self.draws, 0])
    }

    fn spray(&mut self, at: Vec2, colour: Colour, count: usize, speed: f32) {
        for _ in 0..count.min(MAX_SPARKS.saturating_sub(self.sparks.len())) {
            let velocity = Vec2::from_angle(self.random() * TAU) * speed * (0.3 + 0.7 * self.random());
            let (radius, decay) = (0.05 + 0.06 * self.random(), 1.3 + 1.5 * self.random());
            self.sparks.push(Spark { at, velocity, colour, radius, life: 1.0, decay });
        }
    }

    pub(crate) fn observe(&mut self, world: &World, q: &Tables, events: &[Event]) {
        self.age();
        events.iter().for_each(|event| self.answer(event, world, q));
        for shot in world.stage().shots.iter().filter(|shot| shot.wait == 0 && !world.stage().still) {
            if let Delivery::Projectile(projectile) = &q[shot.ability].delivery
                && let Some(colour) = projectile.trail
            {
                self.spray(shot.at - Vec2::Y * projectile.height, colour, 1, 0.5);
            }
        }
    }

    fn age(&mut self) {
        self.trauma = (self.trauma - 1.6 * DT).max(0.0);
        for spark in &mut self.sparks {
            spark.at += spark.velocity * DT;
            spark.velocity = spark.velocity * 0.93 - Vec2::Y * 0.03;
            spark.life -= spark.decay * DT;
        }
        self.floaters.iter_mut().for_each(|floater| floater.life -= 1.2 * DT);
        self.blasts.iter_mut().for_each(|blast| blast.2 += DT);
        self.ripples.iter_mut().for_each(|ripple| ripple.3 += DT);
        self.sparks.retain(|spark| spark.life > 0.0);
        self.floaters.retain(|floater| floater.life > 0.0);
        self.blasts.retain(|blast| blast.2 < BLAST_SECONDS);
        self.ripples.retain(|ripple| ripple.3 < RIPPLE_SECONDS);
    }

    /// Figures that would overlap are added up.
    fn float(&mut self, at: Vec2, amount: f32, colour: Colour) {
        let is_near = |it: &Floater| it.life > 0.55 && it.at.distance(at) < 0.9;
        let same = self.floaters.extract_if(.., |it| is_near(it) && it.colour == colour).map(|it| it.amount);
        let amount = amount + same.sum::<f32>();
        let at = at + Vec2::X * f32::from(self.floaters.iter().any(is_near)) * 0.9;
        self.floaters.extend((self.floaters.len() < 40).then_some(Floater { at, amount, colour, life: 1.0 }));
    }

    fn answer(&mut self, event: &Event, world: &World, q: &Tables) {
        match *event {
            Event::Health { at, change: 0.0, .. } => self.spray(at + CHEST, STEEL, 8, 5.0),
            Event::Health { at, change, hero } => {
                let colour = match (change > 0.0, hero) {
                    (true, _) => HEALING,
                    (false, true) => DANGER,
                    (false, false) => Colour::new(1.0, 0.95, 0.75),
                };
                self.spray(at + CHEST, colour, 10, 6.0);
                self.float(at + CHEST * 3.2, change, colour);
                self.trauma = self.trauma.max(if hero && change < 0.0 { 0.6 } else { 0.0 });
            }
            Event::Died(at) => self.spray(at + CHEST, SOOT, 10, 7.0),
            Event::Burst { at, colour, size, ripple: true } => self.ripples.push((at, size, colour, 0.0)),
            Event::Burst { at, colour, size, .. } => self.spray(at + CHEST, colour, (size * 16.0) as usize, size * 4.5),
            Event::Shake(strength) => self.trauma = self.trauma.max(strength.min(1.0)),
            Event::Blast(ref zone) => {
                let colour = zone_colour(zone, world, q);
                for _ in 0..((zone.radius * 9.0) as usize).min(60) {
                    let (along, across) = (self.random().sqrt() * zone.radius, self.random() - 0.5);
                    let offset = match zone.shape {
                        Shape::Circle => Vec2::from_angle(across * TAU) * along,
                        Shape::Cone { arc } => Vec2::from_angle(across * arc) * along,
                        Shape::Line { width } => vec2(along, across * width),
                    };
                    self.spray(zone.at + zone.heading.rotate(offset), colour, 1, 2.5);
                }
                self.blasts.push((zone.clone(), colour, 0.0));
            }
            _ => {}
        }
    }
}
