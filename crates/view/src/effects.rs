//! Short-lived things that follow from the world's events: sparks, blasts, ripples, rising numbers and shaking.
//!
//! They are made and aged here, once a tick, and drawn by `draw`.

use crate::floating_numbers::FloatingNumbers;
use crate::noise::noise;
use crate::palette::{BLOCKED, DAMAGE, DANGER, DEATH, HEALING, zone_colour};
use crate::units::TICK_SECONDS;
use glam::{Vec2, vec2};
use std::f32::consts::TAU;
use wickmoor_quest::tables::{Colour, Delivery, Shape, Tables};
use wickmoor_sim::{ActorId, Event, World, Zone};

pub(crate) const BLAST_SECONDS: f32 = 0.35;
pub(crate) const SWING_SECONDS: f32 = 0.18;
pub(crate) const RIPPLE_SECONDS: f32 = 0.8;
/// Where blows land, from an actor's feet.
const CHEST_OFFSET: Vec2 = vec2(0.0, -0.6);

const MAX_SPARKS: usize = 3000;
/// The share of its speed that a spark keeps each tick.
const SPARK_DRAG: f32 = 0.93;
/// The upward speed that a spark gains each tick, in tiles a second.
const SPARK_LIFT: f32 = 0.03;

/// How many sparks are thrown from one point, and how hard.
#[derive(Clone, Copy)]
struct Spray {
    count: usize,
    /// The speed of the fastest, in tiles a second.
    speed: f32,
}

const BLOCKED_SPRAY: Spray = Spray { count: 8, speed: 5.0 };
const HEALTH_SPRAY: Spray = Spray { count: 10, speed: 6.0 };
const DEATH_SPRAY: Spray = Spray { count: 10, speed: 7.0 };
const TRAIL_SPRAY: Spray = Spray { count: 1, speed: 0.5 };
const BLAST_SPRAY: Spray = Spray { count: 1, speed: 2.5 };
const BURST_SPARKS_PER_TILE: f32 = 16.0;
const BURST_SPEED_PER_TILE: f32 = 4.5;
const BLAST_SPARKS_PER_TILE: f32 = 9.0;
const MAX_BLAST_SPARKS: usize = 60;

const SHAKE_LOST_PER_SECOND: f32 = 1.6;
const SHAKE_WHEN_HERO_IS_HURT: f32 = 0.6;
const MAX_SHAKE_TILES: f32 = 0.35;
/// The two axes swing at unrelated rates, so that the shaking does not trace a line.
const SHAKE_RADIANS_PER_SECOND: Vec2 = vec2(53.0, 67.0);

/// A speck of light that flies, slows and fades.
pub(crate) struct Spark {
    pub position: Vec2,
    velocity: Vec2,
    pub colour: Colour,
    pub radius: f32,
    /// From 1 when it is new, down to 0.
    pub life: f32,
    life_lost_per_second: f32,
}

/// The flash that a zone leaves when it strikes.
pub(crate) struct Blast {
    pub zone: Zone,
    pub colour: Colour,
    pub age_seconds: f32,
}

/// The turned picture of a zone that has struck, which is seen for a moment.
pub(crate) struct Swing {
    pub zone: Zone,
    pub age_seconds: f32,
}

/// A ring that spreads and fades.
pub(crate) struct Ripple {
    pub position: Vec2,
    pub final_radius: f32,
    pub colour: Colour,
    pub age_seconds: f32,
}

/// All the effects that are under way.
#[derive(Default)]
pub(crate) struct Effects {
    pub sparks: Vec<Spark>,
    pub blasts: Vec<Blast>,
    pub swings: Vec<Swing>,
    pub ripples: Vec<Ripple>,
    pub floating_numbers: FloatingNumbers,
    /// From 0 to 1.
    shake_strength: f32,
    seed: i32,
    random_numbers_drawn: i32,
}

impl Effects {
    pub(crate) fn new(seed: u64) -> Effects {
        Effects { seed: seed as i32, ..Effects::default() }
    }

    /// Ends every effect at once.
    pub(crate) fn clear(&mut self) {
        *self = Effects { seed: self.seed, ..Effects::default() };
    }

    /// How far the camera is thrown from its place at a moment.
    pub(crate) fn shake_offset(&self, clock_seconds: f32) -> Vec2 {
        let angles = SHAKE_RADIANS_PER_SECOND * clock_seconds;
        vec2(angles.x.sin(), angles.y.cos()) * self.shake_strength * self.shake_strength * MAX_SHAKE_TILES
    }

    /// Ages every effect by one tick, and starts those that follow from the tick.
    pub(crate) fn observe(&mut self, world: &World, tables: &Tables, events: &[Event]) {
        self.age_by_a_tick();
        for event in events {
            self.respond_to(event, world, tables);
        }
        if !tables.style.damage_numbers {
            self.floating_numbers = FloatingNumbers::default();
        }
        if !world.stage().is_still {
            self.leave_trails(world, tables);
        }
    }

    fn age_by_a_tick(&mut self) {
        self.shake_strength = (self.shake_strength - SHAKE_LOST_PER_SECOND * TICK_SECONDS).max(0.0);

        for spark in &mut self.sparks {
            spark.position += spark.velocity * TICK_SECONDS;
            spark.velocity = spark.velocity * SPARK_DRAG - Vec2::Y * SPARK_LIFT;
            spark.life -= spark.life_lost_per_second * TICK_SECONDS;
        }
        self.sparks.retain(|spark| spark.life > 0.0);

        self.floating_numbers.age_by_a_tick();

        for blast in &mut self.blasts {
            blast.age_seconds += TICK_SECONDS;
        }
        self.blasts.retain(|blast| blast.age_seconds < BLAST_SECONDS);

        for swing in &mut self.swings {
            swing.age_seconds += TICK_SECONDS;
        }
        self.swings.retain(|swing| swing.age_seconds < SWING_SECONDS);

        for ripple in &mut self.ripples {
            ripple.age_seconds += TICK_SECONDS;
        }
        self.ripples.retain(|ripple| ripple.age_seconds < RIPPLE_SECONDS);
    }

    fn respond_to(&mut self, event: &Event, world: &World, tables: &Tables) {
        match *event {
            Event::Health { actor, position, change, is_hero } => {
                self.show_health_change(actor, position, change, is_hero);
            }
            Event::Died(position) => self.spray(position + CHEST_OFFSET, DEATH, DEATH_SPRAY),
            Event::Burst { position, colour, size, ripple: true } => {
                self.ripples.push(Ripple { position, final_radius: size, colour, age_seconds: 0.0 });
            }
            Event::Burst { position, colour, size, ripple: false } => {
                let count = (size * BURST_SPARKS_PER_TILE) as usize;
                self.spray(position + CHEST_OFFSET, colour, Spray { count, speed: size * BURST_SPEED_PER_TILE });
            }
            Event::Shake(strength) => self.shake(strength),
            Event::Blast(ref zone) => self.show_strike(zone, world, tables),
            _ => {}
        }
    }

    fn leave_trails(&mut self, world: &World, tables: &Tables) {
        for shot in world.stage().shots.iter().filter(|shot| shot.delay_ticks == 0) {
            if let Delivery::Projectile(projectile) = &tables[shot.ability].delivery
                && let Some(colour) = projectile.trail
            {
                self.spray(shot.position - Vec2::Y * projectile.height, colour, TRAIL_SPRAY);
            }
        }
    }

    fn show_health_change(&mut self, actor: ActorId, feet: Vec2, change: f32, is_hero: bool) {
        if change == 0.0 {
            self.spray(feet + CHEST_OFFSET, BLOCKED, BLOCKED_SPRAY);
            return;
        }
        let colour = if change > 0.0 {
            HEALING
        } else if is_hero {
            DANGER
        } else {
            DAMAGE
        };
        self.spray(feet + CHEST_OFFSET, colour, HEALTH_SPRAY);
        self.floating_numbers.add(actor, feet, change, colour);
        if is_hero && change < 0.0 {
            self.shake(SHAKE_WHEN_HERO_IS_HURT);
        }
    }

    fn shake(&mut self, strength: f32) {
        self.shake_strength = self.shake_strength.max(strength.min(1.0));
    }

    fn show_strike(&mut self, zone: &Zone, world: &World, tables: &Tables) {
        let Delivery::Area(area) = &tables[zone.ability].delivery else { return };
        if area.glows && tables.style.area_glow {
            self.blast(zone, zone_colour(zone, world, tables));
        }
        // One that lasts is drawn with its zone.
        if area.turns_sprite && zone.end_tick == zone.start_tick {
            self.swings.push(Swing { zone: zone.clone(), age_seconds: 0.0 });
        }
    }

    /// Flashes a zone, and scatters sparks over its shape.
    fn blast(&mut self, zone: &Zone, colour: Colour) {
        let spark_count = ((zone.radius * BLAST_SPARKS_PER_TILE) as usize).min(MAX_BLAST_SPARKS);
        for _ in 0..spark_count {
            // The root spreads the sparks evenly over a circle's area.
            let distance = self.random().sqrt() * zone.radius;
            let sideways = self.random() - 0.5;
            let offset = match zone.shape {
                Shape::Circle => Vec2::from_angle(sideways * TAU) * distance,
                Shape::Cone { arc } => Vec2::from_angle(sideways * arc) * distance,
                Shape::Line { width } => vec2(distance, sideways * width),
            };
            self.spray(zone.position + zone.heading.rotate(offset), colour, BLAST_SPRAY);
        }
        self.blasts.push(Blast { zone: zone.clone(), colour, age_seconds: 0.0 });
    }

    fn spray(&mut self, position: Vec2, colour: Colour, spray: Spray) {
        let room = MAX_SPARKS.saturating_sub(self.sparks.len());
        for _ in 0..spray.count.min(room) {
            let direction = Vec2::from_angle(self.random() * TAU);
            let velocity = direction * spray.speed * (0.3 + 0.7 * self.random());
            let radius = 0.05 + 0.06 * self.random();
            let life_lost_per_second = 1.3 + 1.5 * self.random();
            self.sparks.push(Spark { position, velocity, colour, radius, life: 1.0, life_lost_per_second });
        }
    }

    /// The next random number, from 0 up to 1.
    fn random(&mut self) -> f32 {
        self.random_numbers_drawn = self.random_numbers_drawn.wrapping_add(1);
        noise([self.seed, self.random_numbers_drawn, 0])
    }
}
