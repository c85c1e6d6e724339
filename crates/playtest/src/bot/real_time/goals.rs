//! Where the bot would like to go: to an enemy, to an objective or, when it is bored, to anything untried.

use super::leaving::Leaver;
use super::route::direction_towards;
use crate::bot::mind::{ARROW_RADIUS_IN_TILES, Glance, Mind};
use glam::Vec2;
use wickmoor_quest::tables::{Ability, Delivery, Expr, Gait, Move, Place, Stat, TICKS_PER_SECOND};
use wickmoor_sim::{Actor, World};

/// How long the bot goes with no arrow and no enemy before it looks for something to do.
const BOREDOM_TICKS: u64 = 8 * TICKS_PER_SECOND as u64;
/// How often a bored bot tries one pickup or one talker.
const MOST_TRIES: u32 = 4;
/// How near it goes to cast an ability that works at a distance.
const RANGED_REACH_IN_TILES: f32 = 5.0;
/// What it assumes of an ability whose radius or speed is worked out in play.
const ASSUMED_RADIUS_IN_TILES: f32 = 1.0;
const ASSUMED_TILES_PER_SECOND: f32 = 8.0;
/// How much closer than it needs to be it goes to an enemy.
const REACH_MARGIN_IN_TILES: f32 = 0.3;
/// How far ahead of a moving enemy it aims, beyond the time that a shot takes.
const LEAD_SECONDS: f32 = 0.08;
/// How hard it pushes the stick for each tile to go, when the hero moves along one axis.
const PUSH_PER_TILE_ALONG_AXIS: f32 = 1.5;
/// How much of a gliding hero's speed the steering works against, and how much harder it then pushes.
const MOMENTUM_WEIGHT: f32 = 0.5;
const MOMENTUM_PUSH: f32 = 2.0;
/// The least speed that is divided by, so that a hero with none gives no infinity.
const LEAST_TILES_PER_SECOND: f32 = 0.1;

/// What the bot would do if nothing were attacking it.
#[derive(Clone, Copy)]
pub(super) enum Wish {
    /// Push the stick this way. Zero is standing still.
    Walk(Vec2),
    /// Stand still and talk.
    Talk,
}

/// The part of the bot that chooses what to make for.
#[derive(Default)]
pub(super) struct GoalChooser {
    /// The scene's time when there was last an arrow to follow or an enemy to fight.
    last_busy_time_ticks: u64,
    /// The world's tick when an optional objective first showed.
    optional_objective_since_tick: Option<u64>,
    leaver: Leaver,
}

/// How an ability gets to an enemy.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    /// How near it must be cast from.
    pub distance_in_tiles: f32,
    /// How fast whatever it sends travels.
    tiles_per_second: f32,
}

impl GoalChooser {
    pub(super) fn wish(&mut self, mind: &mut Mind, glance: &Glance) -> Wish {
        let seen = &glance.seen;
        let Some(movement) = seen.hero_move(mind.tables).filter(|movement| movement.gait == Gait::Steer) else {
            return Wish::Walk(Vec2::ZERO);
        };
        let wish = if let Some(enemy) = mind.choose_enemy(seen, glance.objective)
            && let Some(reach) = heros_reach(mind, seen)
        {
            self.note_busy(seen);
            Wish::Walk(approach(mind, seen, movement, enemy, reach))
        } else if let Some(quarry) = mind.quarry {
            self.note_busy(seen);
            Wish::Walk(direction_towards(mind, seen, Some(quarry.position)))
        } else {
            let goal = self.peaceful_goal(mind, glance);
            let way_out = if goal.is_none() && self.is_bored(seen) { self.leaver.direction(mind, seen) } else { None };
            way_out.map_or_else(|| go_or_talk(mind, seen, goal), Wish::Walk)
        };
        match wish {
            Wish::Walk(direction) => Wish::Walk(allow_for_momentum(direction, seen.hero(), movement)),
            Wish::Talk => Wish::Talk,
        }
    }

    /// The optional objective for a while, then the main one, or else something to try.
    fn peaceful_goal(&mut self, mind: &mut Mind, glance: &Glance) -> Option<Vec2> {
        let seen = &glance.seen;
        if glance.objective.is_some() {
            self.note_busy(seen);
        }
        if glance.optional_objective.is_some() {
            let since_tick = *self.optional_objective_since_tick.get_or_insert(seen.ticks());
            if seen.ticks() < since_tick + mind.aptitude.optional_objective_ticks {
                return glance.optional_objective;
            }
        }
        if self.is_bored(seen) { something_to_try(mind, seen) } else { glance.objective }
    }

    /// Notes that there is an arrow to follow or an enemy to fight.
    pub(super) fn note_busy(&mut self, seen: &World) {
        self.last_busy_time_ticks = seen.stage().time_ticks;
    }

    fn is_bored(&self, seen: &World) -> bool {
        seen.stage().time_ticks > self.last_busy_time_ticks + BOREDOM_TICKS
    }
}

/// The reach of the first ability that the hero knows and that reaches anybody.
fn heros_reach(mind: &Mind, seen: &World) -> Option<Reach> {
    seen.known_abilities(mind.tables).iter().find_map(|known| reach_of(&mind.tables[known.ability]))
}

pub(super) fn reach_of(ability: &Ability) -> Option<Reach> {
    match &ability.delivery {
        Delivery::Area(area) if area.at == Place::Here => Some(Reach {
            distance_in_tiles: constant_or(&area.radius, ASSUMED_RADIUS_IN_TILES),
            tiles_per_second: f32::INFINITY,
        }),
        Delivery::Area(_) => Some(Reach { distance_in_tiles: RANGED_REACH_IN_TILES, tiles_per_second: f32::INFINITY }),
        Delivery::Projectile(projectile) => Some(Reach {
            distance_in_tiles: RANGED_REACH_IN_TILES,
            tiles_per_second: constant_or(&projectile.speed, ASSUMED_TILES_PER_SECOND),
        }),
        _ => None,
    }
}

fn constant_or(expression: &Expr, assumed: f32) -> f32 {
    match expression {
        Expr::Number(number) => *number as f32,
        _ => assumed,
    }
}

/// The direction that brings the hero within reach of where an enemy is about to be.
fn approach(mind: &Mind, seen: &World, movement: &Move, enemy: &Actor, reach: Reach) -> Vec2 {
    let hero_position = seen.hero().position();
    let seconds_ahead = enemy.position().distance(hero_position) / reach.tiles_per_second + LEAD_SECONDS;
    let target = enemy.position() + enemy.velocity * seconds_ahead;
    if movement.axes != Vec2::ONE {
        return ((target - hero_position) * movement.axes * PUSH_PER_TILE_ALONG_AXIS).clamp_length_max(1.0);
    }
    let striking_distance = reach.distance_in_tiles + mind.tables[enemy.kind].radius - REACH_MARGIN_IN_TILES;
    if hero_position.distance(target) < striking_distance && seen.stage().walls.sees(hero_position, target) {
        return Vec2::ZERO;
    }
    direction_towards(mind, seen, Some(target))
}

/// Walks to a goal or, if the goal is somebody who can already hear the hero, talks.
fn go_or_talk(mind: &mut Mind, seen: &World, goal: Option<Vec2>) -> Wish {
    let Some(actor) = goal.and_then(|goal| talker_meant(mind, seen, goal)) else {
        return Wish::Walk(direction_towards(mind, seen, goal));
    };
    if seen.hud(mind.tables).listener != Some(actor.id) {
        return Wish::Walk(direction_towards(mind, seen, Some(actor.position())));
    }
    if let Some(talker) = mind.memory.talkers.get_mut(&actor.id) {
        talker.talk_count += 1;
    }
    Wish::Talk
}

/// Whom an arrow is taken to mean: the nearest to it who talks or, if that was no use, the next.
fn talker_meant<'w>(mind: &Mind, seen: &'w World, goal: Vec2) -> Option<&'w Actor> {
    let talk_count = |actor: &Actor| {
        mind.memory.talkers.get(&actor.id).filter(|talker| !talker.is_silent).map(|talker| talker.talk_count)
    };
    let talkers = seen.stage().actors.iter().filter(|actor| talk_count(actor).is_some());
    let pointed_at = talkers.filter(|actor| actor.position().distance(goal) < ARROW_RADIUS_IN_TILES);
    pointed_at.min_by_key(|actor| {
        let hundredths_of_tile = (actor.position().distance(goal) * 100.0) as u32;
        (talk_count(actor), hundredths_of_tile)
    })
}

/// Whichever pickup or talker has been tried least.
fn something_to_try(mind: &mut Mind, seen: &World) -> Option<Vec2> {
    let now = seen.ticks();
    let talkers = mind.memory.talkers.values().filter(|talker| !talker.is_silent && talker.talk_count < MOST_TRIES);
    let talker = talkers.min_by_key(|talker| talker.talk_count).copied();
    let most_failures = talker.map_or(MOST_TRIES - 1, |talker| talker.talk_count);
    let pickups = mind.memory.things.values_mut().filter(|thing| mind.natures[thing.kind].is_pickup);
    let worth_trying = pickups.filter(|pickup| pickup.failures <= most_failures && !pickup.is_left_alone(now));
    if let Some(pickup) = worth_trying.min_by_key(|pickup| pickup.failures) {
        pickup.pursue(now);
        return Some(pickup.position);
    }
    talker.map(|talker| talker.position)
}

/// The push of the stick for a direction. For a hero who glides, it also has to undo the present motion.
fn allow_for_momentum(direction: Vec2, hero: &Actor, movement: &Move) -> Vec2 {
    let drift = hero.velocity / hero.stat(Stat::Speed).max(LEAST_TILES_PER_SECOND) * MOMENTUM_WEIGHT;
    if movement.glide_seconds > 0.0 && drift != Vec2::ZERO {
        ((direction - drift) * MOMENTUM_PUSH).clamp_length_max(1.0)
    } else {
        direction.clamp_length_max(1.0)
    }
}
