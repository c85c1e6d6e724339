//! Dodging and casting, by trying things on an imagined world.

use crate::bot::forecast::HarmTally;
use crate::bot::mind::{Glance, Mind, has_left};
use glam::Vec2;
use wickmoor_quest::tables::{Ability, Delivery, Expr, Stat};
use wickmoor_sim::{Button, Input, Outcome, World};

// Worths and costs are in points of damage dealt.

/// The worth of each point of the hero's health.
const HEALTH_WORTH: f32 = 2.5;
/// The worth of each living ally.
const ALLY_WORTH: f32 = 75.0;
/// Light is cheap above this share and dear below it, which keeps some in hand for the strong abilities.
const PLENTY_OF_LIGHT_SHARE: f32 = 0.6;
const CHEAP_LIGHT_WORTH: f32 = 0.3;
const DEAR_LIGHT_WORTH: f32 = 1.5;
/// A cast must gain more than this to be made.
const LEAST_GAIN: f32 = 0.5;
/// The cost of each tick spent in or beside an area that is about to strike.
const NEAR_ZONE_COST: f32 = 0.3;
/// How much less a blow counts at the end of a forecast than at its start.
const LATE_HARM_DISCOUNT: f32 = 0.5;

/// The extra room that a prowler is given.
const PROWLER_MARGIN_IN_TILES: f32 = 1.0;
/// How long before an area strikes the hero should be clear of it.
const GRACE_TICKS: u64 = 3;
/// How long a short sidestep lasts.
pub(super) const SIDESTEP_TICKS: u32 = 16;
/// How far ahead a cast is pictured, which is long enough for most to land.
const CAST_FORESIGHT_TICKS: u32 = 60;
/// How far ahead a pointer's cast is pictured, since a click lands at once.
const CLICK_FORESIGHT_TICKS: u32 = 2;

/// How a stretch of imagined play went.
pub(super) struct Forecast {
    pub after: World,
    pub harm: HarmTally,
    /// Whether the hero left its room or its scene at any point.
    pub has_left: bool,
}

/// Plays on a copy of the world, with the input that `input_at` gives for each tick from 0.
pub(super) fn forecast(
    mind: &Mind,
    seen: &World,
    ticks: u32,
    mut input_at: impl FnMut(u32, &World) -> Input,
) -> Forecast {
    let mut after = seen.clone();
    let mut events = Vec::new();
    let mut harm = HarmTally::default();
    let mut has_ever_left = false;
    for tick in 0..ticks {
        events.clear();
        let input = input_at(tick, &after);
        after.step(mind.quest, input, &mut events);
        has_ever_left |= has_left(seen, &after);
        harm.add(&events, &after, 1.0 - LATE_HARM_DISCOUNT * tick as f32 / ticks as f32);
        harm.suffered += near_miss_cost(mind, &after);
        if after.outcome() != Outcome::Playing {
            break;
        }
    }
    Forecast { after, harm, has_left: has_ever_left }
}

/// The cost of one tick spent close to harm. It counts a little, since the bot is never sure just where things are.
fn near_miss_cost(mind: &Mind, world: &World) -> f32 {
    let stage = world.stage();
    let hero = world.hero();
    let director_id = stage.director().id;
    let room = mind.tables[hero.kind].radius + mind.aptitude.margin_in_tiles;
    let overlap = |position: Vec2, radius: f32| (room + radius - position.distance(hero.position())).max(0.0);
    let mut overlap_in_tiles = 0.0;
    for shot in &stage.shots {
        if shot.caster.side != hero.side && shot.delay_ticks == 0 {
            overlap_in_tiles += overlap(shot.position, shot_radius(&mind.tables[shot.ability]));
        }
    }
    for actor in &stage.actors {
        if actor.side.is_none() && mind.natures[actor.kind].prowls && actor.id != director_id {
            overlap_in_tiles += overlap(actor.position(), mind.tables[actor.kind].radius + PROWLER_MARGIN_IN_TILES);
        }
    }
    let hostile_zones = stage.zones.iter().filter(|zone| zone.threatens(hero, mind.tables));
    let due_zones = hostile_zones.filter(|zone| zone.start_tick <= stage.time_ticks + GRACE_TICKS);
    let near_zone_count = due_zones.filter(|zone| zone.covers(hero.position(), room)).count();
    overlap_in_tiles + near_zone_count as f32 * NEAR_ZONE_COST
}

fn shot_radius(ability: &Ability) -> f32 {
    match &ability.delivery {
        Delivery::Projectile(projectile) => projectile.size,
        _ => 0.0,
    }
}

/// The part of the bot that chooses abilities.
#[derive(Default)]
pub(super) struct Caster {
    /// It makes no aimed cast before this tick, as a player needs time to aim again.
    aiming_until_tick: u64,
}

impl Caster {
    /// Adds to an input whichever ready ability gains most over casting nothing.
    pub(super) fn add_best_cast(&mut self, mind: &mut Mind, glance: &Glance, walking: Input) -> Input {
        let seen = &glance.seen;
        let Some(enemy) = mind.choose_enemy(seen, glance.objective) else {
            return walking;
        };
        let aiming = walking.aiming(enemy.position());
        let can_aim = seen.ticks() >= self.aiming_until_tick;
        let after_aiming = seen.ticks() + mind.aptitude.aiming_ticks;
        if can_aim && mind.blunders() {
            self.aiming_until_tick = after_aiming;
            return aiming.pressing(Button::Action);
        }

        let mut usable = seen.known_abilities(mind.tables);
        usable.retain(|known| known.is_ready && (can_aim || !needs_aiming(mind, seen, &mind.tables[known.ability])));
        if mind.quarry.is_some() && mind.saves_items(seen) {
            usable.retain(|known| !mind.natures.spends_items(known.ability));
        }
        if usable.is_empty() {
            return walking;
        }
        let worth_of_no_cast = worth_of_input(mind, seen, walking, walking);
        let mut best_gain = LEAST_GAIN;
        let mut best = None;
        for known in usable {
            let gain =
                worth_of_input(mind, seen, aiming.pressing(Button::Slot(known.slot)), walking) - worth_of_no_cast;
            if gain > best_gain {
                best_gain = gain;
                best = Some(known);
            }
        }
        let Some(best) = best else {
            return walking;
        };
        if needs_aiming(mind, seen, &mind.tables[best.ability]) {
            self.aiming_until_tick = after_aiming;
        }
        aiming.pressing(Button::Slot(best.slot))
    }
}

/// Whether a player would take care over aiming an ability: it is a click, or it costs light and does not aim itself.
fn needs_aiming(mind: &Mind, seen: &World, ability: &Ability) -> bool {
    mind.hero_is_pointer(seen) || ability.aim.is_none() && ability.cost != Expr::Number(0.0)
}

/// How well the hero stands a little while after one input, having walked on for a moment and then stood still.
fn worth_of_input(mind: &Mind, seen: &World, first: Input, walking: Input) -> f32 {
    let ticks = if mind.hero_is_pointer(seen) { CLICK_FORESIGHT_TICKS } else { CAST_FORESIGHT_TICKS };
    let Forecast { after, harm, .. } = forecast(mind, seen, ticks, |tick, _| match tick {
        0 => first,
        1..SIDESTEP_TICKS => walking,
        _ => Input::default(),
    });
    let hero_before = seen.hero();
    let has_plenty_of_light = hero_before.light > PLENTY_OF_LIGHT_SHARE * hero_before.stat(Stat::MaxLight);
    let light_worth = if has_plenty_of_light { CHEAP_LIGHT_WORTH } else { DEAR_LIGHT_WORTH };
    let allies = after.stage().actors.iter().filter(|actor| actor.side == hero_before.side && actor.is_alive());
    let hero = after.hero();
    harm.dealt + HEALTH_WORTH * hero.health + ALLY_WORTH * allies.count() as f32 + light_worth * hero.light
}
