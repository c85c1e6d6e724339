//! Getting out of harm's way: on foot if that will do, and otherwise with the hero's `dodge`.

use super::combat::{SIDESTEP_TICKS, forecast};
use crate::bot::mind::Mind;
use glam::Vec2;
use wickmoor_sim::{Button, Input, World};
use wickmoor_tilemap::DIRECTIONS;

/// How much an escape leans towards the way that the hero is already going, so that it does not dither.
const MOMENTUM_LEANING: f32 = 0.5;
/// A dodge must do this much better than walking, in points of damage, since it may be needed a moment later.
const LEAST_GAIN_OF_A_DODGE: f32 = 3.0;
/// The worth of each point of light that a dodge brings.
const LIGHT_WORTH: f32 = 0.3;
/// How long the bot goes on remembering its dodge, or forgetting it.
const DODGE_MEMORY_TICKS: u64 = 120;

/// A way of getting clear: going in one direction for a while, and then standing still.
#[derive(Clone, Copy)]
struct Escape {
    direction: Vec2,
    ticks: u32,
    /// Whether it begins with the hero's `dodge`.
    is_dodge: bool,
}

/// How an escape went in the bot's imagination.
#[derive(Clone, Copy)]
struct Rehearsal {
    escape: Escape,
    harm: f32,
    light: f32,
}

/// What to press now, and the way to go on walking.
pub(super) struct Evasion {
    pub direction: Vec2,
    pub is_dodge: bool,
}

/// Whether the bot has its dodge in mind. That is drawn afresh for each spell, so one threat gets one chance.
#[derive(Default)]
pub(super) struct Wits {
    remembers_dodge: bool,
    until_tick: u64,
}

impl Wits {
    pub(super) fn remembers_dodge(&mut self, mind: &mut Mind, seen: &World) -> bool {
        if seen.ticks() >= self.until_tick && seen.hud(mind.tables).dodge.is_some() {
            self.remembers_dodge = mind.random.unit() < mind.aptitude.dodging_share;
            self.until_tick = seen.ticks() + DODGE_MEMORY_TICKS;
        }
        self.remembers_dodge
    }
}

/// The wished direction, unless the hero would be hurt less by going some other way.
pub(super) fn evade(mind: &Mind, seen: &World, wish: Vec2, may_dodge: bool) -> Evasion {
    let mut best = None;
    if is_in_danger(mind, seen) && !mind.hero_is_pointer(seen) {
        let directions = directions_by_preference(seen, wish);
        best = best_walk(mind, seen, wish, &directions);
        if let Some(walk) = best
            && (walk.harm > 0.0 || walk.escape.direction != wish)
            && may_dodge
            && can_dodge(mind, seen)
        {
            best = better_dodge(mind, seen, &directions, walk).or(best);
        }
    }
    match best {
        Some(Rehearsal { escape, .. }) => Evasion { direction: escape.direction, is_dodge: escape.is_dodge },
        None => Evasion { direction: wish, is_dodge: false },
    }
}

/// The first harmless walk, or else the least harmful. It tries the wish, then a run each way, then a sidestep.
fn best_walk(mind: &Mind, seen: &World, wish: Vec2, directions: &[Vec2]) -> Option<Rehearsal> {
    let run_ticks = mind.aptitude.foresight_ticks;
    let mut escapes = vec![Escape { direction: wish, ticks: run_ticks, is_dodge: false }];
    for ticks in [run_ticks, SIDESTEP_TICKS] {
        escapes.extend(directions.iter().map(|&direction| Escape { direction, ticks, is_dodge: false }));
    }
    let mut best: Option<Rehearsal> = None;
    for escape in escapes {
        let Some(rehearsal) = rehearse(mind, seen, escape) else { continue };
        if rehearsal.harm == 0.0 {
            return Some(rehearsal);
        }
        if best.is_none_or(|best| rehearsal.harm < best.harm) {
            best = Some(rehearsal);
        }
    }
    best
}

/// The dodge that gains most over a walk, in harm that is escaped and light that is won, if any gains enough.
fn better_dodge(mind: &Mind, seen: &World, directions: &[Vec2], walk: Rehearsal) -> Option<Rehearsal> {
    let mut best_gain = LEAST_GAIN_OF_A_DODGE;
    let mut best = None;
    for &direction in directions.iter().filter(|&&direction| direction != Vec2::ZERO) {
        let escape = Escape { direction, ticks: mind.aptitude.foresight_ticks, is_dodge: true };
        let Some(rehearsal) = rehearse(mind, seen, escape) else { continue };
        let gain = walk.harm - rehearsal.harm + LIGHT_WORTH * (rehearsal.light - walk.light);
        if gain > best_gain {
            best_gain = gain;
            best = Some(rehearsal);
        }
    }
    best
}

/// Pictures an escape. One that leaves a room which the hero must stay in is of no use.
fn rehearse(mind: &Mind, seen: &World, escape: Escape) -> Option<Rehearsal> {
    let outcome = forecast(mind, seen, mind.aptitude.foresight_ticks, |tick, _| {
        let input = Input::default().walking(if tick < escape.ticks { escape.direction } else { Vec2::ZERO });
        if escape.is_dodge && tick == 0 { input.pressing(Button::Dodge) } else { input }
    });
    let is_allowed = !outcome.has_left || !mind.must_stay(seen);
    is_allowed.then(|| Rehearsal { escape, harm: outcome.harm.suffered, light: outcome.after.hero().light })
}

fn can_dodge(mind: &Mind, seen: &World) -> bool {
    seen.hud(mind.tables)
        .dodge
        .is_some_and(|dodge| dodge.is_learned && dodge.is_affordable && dodge.cooldown_left == 0.0)
}

/// Whether anything in sight could hurt the hero.
fn is_in_danger(mind: &Mind, seen: &World) -> bool {
    let stage = seen.stage();
    let side = seen.hero().side;
    let director_id = stage.director().id;
    let mut others = stage.actors.iter().filter(|actor| actor.side != side && actor.id != director_id);
    stage.shots.iter().any(|shot| shot.caster.side != side)
        || stage.zones.iter().any(|zone| zone.threatens(seen.hero(), mind.tables))
        || others.any(|actor| mind.natures[actor.kind].is_dangerous)
}

/// The eight directions and standing still, with those that are nearer the wish first.
fn directions_by_preference(seen: &World, wish: Vec2) -> Vec<Vec2> {
    let mut directions: Vec<Vec2> = DIRECTIONS.iter().map(|direction| direction.as_vec2().normalize()).collect();
    directions.push(Vec2::ZERO);
    let leaning = wish + seen.hero().velocity.normalize_or_zero() * MOMENTUM_LEANING;
    directions.sort_by(|a, b| a.distance(leaning).total_cmp(&b.distance(leaning)));
    directions
}
