//! Dodging and casting, by trying things on an imagined world.

use super::Bot;
use glam::Vec2;
use wickmoor_quest::tables::*;
use wickmoor_sim::{Button, Event, Input, Outcome, World};
use wickmoor_tilemap::WAYS;

/// What things are worth, in points of damage dealt.
const WOUND: f32 = 2.5;
const DEATH: f32 = 300.0;
const PLAIN_HIT: f32 = 5.0;
const NEAR_MISS: f32 = 1.0;
const ALLY: f32 = 75.0;
/// Light is cheap above this share, and dear below it, which keeps some in hand for the strong abilities.
const PLENTY: f32 = 0.6;
const LIGHT: (f32, f32) = (0.3, 1.5);
/// Ticks: to be clear before a blow lands, for a short sidestep, and long enough for most casts to land.
const GRACE: u64 = 3;
const SIDESTEP: u32 = 16;
const FOLLOW_THROUGH: u32 = 60;

/// How a stretch of imagined play went.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub dealt: f32,
    /// Sooner counts for more.
    pub suffered: f32,
}

impl Tally {
    pub(super) fn add(&mut self, events: &mut Vec<Event>, world: &World, weight: f32) {
        for event in events.drain(..) {
            match event {
                Event::Harm(harm) if harm.on_hero => {
                    self.suffered += weight * (harm.amount + if world.stage().hero().is_alive() { 0.0 } else { DEATH });
                }
                Event::Harm(harm) => self.dealt += if harm.amount == 0.0 { PLAIN_HIT } else { harm.amount },
                _ => {}
            }
        }
    }
}

impl Bot<'_> {
    fn picture(&self, seen: &World, ticks: u32, input: impl Fn(u32) -> Input) -> (World, Tally) {
        let (mut world, mut events, mut tally) = (seen.clone(), Vec::new(), Tally::default());
        for tick in 0..ticks {
            world.step(self.quest, input(tick), &mut events);
            tally.add(&mut events, &world, 1.0 - 0.5 * tick as f32 / ticks as f32);
            tally.suffered += self.closeness(&world);
            if world.outcome() != Outcome::Playing {
                break;
            }
        }
        (world, tally)
    }

    /// A near miss counts for a little, since the bot is never sure just where things are.
    fn closeness(&self, world: &World) -> f32 {
        let (stage, hero) = (world.stage(), world.stage().hero());
        let room = self.q[hero.kind].size + self.hands.margin;
        let size = |id: AbilityId| if let Delivery::Projectile(shot) = &self.q[id].delivery { shot.size } else { 0.0 };
        let shots = stage.shots.iter().filter(|shot| shot.caster.side != hero.side && shot.wait == 0);
        let prowlers = stage.actors[1..].iter().filter(|it| it.side.is_none() && self.natures[it.kind].prowls);
        let bodies = shots
            .map(|shot| (shot.at, size(shot.ability)))
            .chain(prowlers.map(|it| (it.at, self.q[it.kind].size + 1.0)));
        let due = stage.zones.iter().filter(|zone| zone.caster.side != hero.side && zone.starts <= stage.time + GRACE);
        let overlaps = bodies.map(|(at, size)| (room + size - at.distance(hero.at)).max(0.0)).sum::<f32>();
        NEAR_MISS * (overlaps + due.filter(|zone| zone.covers(hero.at, room)).count() as f32 * 0.3)
    }

    /// `wish`, unless some other way would be hurt less.
    pub(super) fn safest(&self, seen: &World, wish: Vec2) -> Vec2 {
        let (stage, side) = (seen.stage(), seen.stage().hero().side);
        let in_danger = stage.shots.iter().any(|shot| shot.caster.side != side)
            || stage.zones.iter().any(|zone| zone.caster.side != side)
            || stage.actors[1..].iter().any(|actor| self.natures[actor.kind].is_dangerous && actor.side != side);
        let harm = |way: Vec2, lasts: u32| {
            let input = |tick| Input::default().walking(if tick < lasts { way } else { Vec2::ZERO });
            self.picture(seen, self.hands.horizon, input).1.suffered
        };
        if !in_danger || self.points(seen) {
            return wish;
        }
        let mut ways: Vec<Vec2> = WAYS.iter().map(|way| way.as_vec2().normalize()).chain([Vec2::ZERO]).collect();
        // Nearest to the wish first; and to the way it is going, so that it does not dither.
        let leaning = wish + stage.hero().velocity.normalize_or_zero() * 0.5;
        ways.sort_by(|a, b| a.distance(leaning).total_cmp(&b.distance(leaning)));
        let mut best = (f32::MAX, wish);
        let runs = [wish].into_iter().chain(ways.iter().copied()).map(|way| (way, u32::MAX));
        for (way, lasts) in runs.chain(ways.iter().map(|&way| (way, SIDESTEP))) {
            let harm = harm(way, lasts);
            if harm == 0.0 {
                return way;
            } else if harm < best.0 {
                best = (harm, way);
            }
        }
        best.1
    }

    /// Adds to `input` whichever ready ability does most more than casting nothing would.
    pub(super) fn with_best_cast(&mut self, seen: &World, objective: Option<Vec2>, input: Input) -> Input {
        let (hero, now) = (seen.stage().hero(), seen.ticks());
        let Some(enemy) = self.quarry(seen, objective) else {
            return input;
        };
        if now >= self.place.aiming_until && self.chance.unit() < self.hands.blunder {
            self.place.aiming_until = now + self.hands.aiming;
            return input.aiming(enemy.at).pressing(Button::Action);
        }
        let price = if hero.light > PLENTY * hero.stat(Stat::MaxLight) { LIGHT.0 } else { LIGHT.1 };
        let ticks = if self.points(seen) { 2 } else { FOLLOW_THROUGH };
        let worth = |first: Input| {
            let rest = |tick| if tick < SIDESTEP { input } else { Input::default() };
            let (after, tally) = self.picture(seen, ticks, |tick| if tick == 0 { first } else { rest(tick) });
            let (stage, then) = (after.stage(), after.stage().hero());
            let allies = stage.actors.iter().filter(|it| it.side == hero.side && it.is_alive()).count();
            tally.dealt + WOUND * then.health + ALLY * allies as f32 + price * then.light
        };
        let aimed =
            |id: AbilityId| self.points(seen) || self.q[id].aim.is_none() && self.q[id].cost != Expr::Number(0.0);
        let ready = seen
            .abilities(self.q)
            .into_iter()
            .filter(|&(_, id, ready)| ready && (now >= self.place.aiming_until || !aimed(id)));
        let (mut nothing, mut best) = (None, (0.5, input, false));
        for (slot, id, _) in ready {
            let cast = input.aiming(enemy.at).pressing(Button::Slot(slot));
            let gain = worth(cast) - *nothing.get_or_insert_with(|| worth(input));
            if gain > best.0 {
                best = (gain, cast, aimed(id));
            }
        }
        if best.2 {
            self.place.aiming_until = now + self.hands.aiming;
        }
        best.1
    }
}
