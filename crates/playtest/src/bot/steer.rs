//! Where the bot would like to go, in real time.

use super::flood::Flood;
use super::memory::{Memory, Thing, cell, middle};
use super::{Bot, Glance, roles};
use glam::{IVec2, Vec2};
use wickmoor_quest::tables::*;
use wickmoor_sim::World;
use wickmoor_sim::state::Actor;
use wickmoor_tilemap::{Grid, WAYS};

/// A pickup within this many steps is worth the detour.
pub(super) const DETOUR: u32 = 7;
/// An arrow means whoever is within this many tiles of its point.
const POINTED_AT: f32 = 2.5;
/// Ticks with no arrow and no enemy before it looks for something to do.
const BORED: u64 = 8 * TICKS as u64;
const MOST_TRIES: u32 = 4;
/// With nothing to do, it stays within this many tiles of where it came in.
const LOITER: f32 = 4.0;
/// With a danger this few steps away, getting clear comes first.
const HUNTED: u32 = 9;

/// Ticks of walking on the spot before it tries another way.
const SNAGGED: u64 = 90;

#[derive(Default)]
pub(super) struct Snag {
    at: Vec2,
    since: u64,
    /// The way it is trying instead, and until when.
    way: Vec2,
    until: u64,
}

impl Bot<'_> {
    /// The enemy to deal with first: a dangerous one before a harmless, then the nearest or, with a pointer, the
    /// one that has been there longest. The harmless are left alone while the objective points elsewhere.
    pub(super) fn quarry<'w>(&self, seen: &'w World, objective: Option<Vec2>) -> Option<&'w Actor> {
        let (hero, points) = (seen.stage().hero(), self.points(seen));
        let harmless = |actor: &Actor| !self.natures[actor.kind].is_dangerous;
        let enemies = seen.stage().actors.iter().filter(|it| {
            it.is_enemy_of(hero.side) && (!harmless(it) || objective.is_none_or(|at| at.distance(it.at) < POINTED_AT))
        });
        enemies.min_by_key(|it| (harmless(it), if points { 0 } else { (it.at.distance(hero.at) * 8.0) as u32 }))
    }

    pub(super) fn points(&self, seen: &World) -> bool {
        seen.gait(self.q).is_some_and(|gait| gait.how == Gait::Pointer)
    }

    /// The way to walk, and whether to talk.
    pub(super) fn wish(&mut self, glance: &Glance) -> (Vec2, bool) {
        let (seen, hero) = (&glance.seen, glance.seen.stage().hero());
        let Some(gait) = seen.gait(self.q).filter(|gait| gait.how == Gait::Steer) else { return (Vec2::ZERO, false) };
        let reach = seen.abilities(self.q).iter().find_map(|&(_, id, _)| roles::reach(&self.q[id]));
        let way = if let Some(((reach, speed), enemy)) = reach.zip(self.quarry(seen, glance.objective)) {
            self.place.busy_at = seen.stage().time;
            let ahead = enemy.at + enemy.velocity * (enemy.at.distance(hero.at) / speed + 0.08);
            let near =
                hero.at.distance(ahead) < reach + self.q[enemy.kind].size - 0.3 && seen.stage().sees(hero.at, ahead);
            match gait.axes {
                Vec2::ONE if near => Vec2::ZERO,
                Vec2::ONE => self.way_to(seen, Some(ahead)),
                axes => ((ahead - hero.at) * axes * 1.5).clamp_length_max(1.0),
            }
        } else {
            let now = seen.ticks();
            let tempted = glance.extra.filter(|_| now < *self.place.tempted_at.get_or_insert(now) + self.hands.greed);
            if glance.objective.is_some() {
                self.place.busy_at = seen.stage().time;
            }
            let goal = tempted.or(glance.objective).or_else(|| self.something_to_try(seen));
            let talker = goal.and_then(|goal| self.talker_at(seen, goal));
            if let Some(listener) = talker.filter(|talker| seen.hud(self.q).listener == Some(talker.id)) {
                self.place.memory.talkers.entry(listener.id).and_modify(|(_, talks)| *talks += 1);
                return (Vec2::ZERO, true);
            }
            self.way_to(seen, talker.map(|talker| talker.at).or(goal))
        };
        // With momentum, steering also has to undo the way it is already going.
        let drift = if gait.glide > 0.0 { hero.velocity / hero.stat(Stat::Speed).max(0.1) * 0.5 } else { Vec2::ZERO };
        (((way - drift) * if drift == Vec2::ZERO { 1.0 } else { 2.0 }).clamp_length_max(1.0), false)
    }

    /// `wish`, or for a moment any other way if it has been getting the hero nowhere.
    pub(super) fn unstuck(&mut self, wish: Vec2, at: Vec2, now: u64) -> Vec2 {
        let snag = &mut self.place.snag;
        if now < snag.until {
            return snag.way;
        } else if wish.length() < 0.7 || at.distance(snag.at) > 0.4 {
            (snag.at, snag.since) = (at, now);
        } else if now > snag.since + SNAGGED {
            *snag = Snag { at, since: now + SNAGGED / 2, until: now + SNAGGED / 2, way: self.chance.direction() };
        }
        wish
    }

    /// Whom an arrow is taken to mean: the nearest to it who talks or, if that was no use, the next.
    fn talker_at<'w>(&self, seen: &'w World, goal: Vec2) -> Option<&'w Actor> {
        let talks = |it: &Actor| self.place.memory.talkers.get(&it.id).map(|&(_, talks)| talks);
        let near = seen.stage().actors.iter().filter(|it| talks(it).is_some() && it.at.distance(goal) < POINTED_AT);
        near.min_by_key(|it| (talks(it), (it.at.distance(goal) * 100.0) as u32))
    }

    /// When no arrow has pointed anywhere for a while: anything to pick up, anyone to talk to, or a way out.
    fn something_to_try(&mut self, seen: &World) -> Option<Vec2> {
        if seen.stage().time <= self.place.busy_at + BORED {
            return None;
        }
        let (memory, scene) = (&mut self.place.memory, &self.q[seen.stage().scene]);
        let talker = memory.talkers.values().filter(|(_, talks)| *talks < MOST_TRIES).min_by_key(|(_, talks)| *talks);
        // Whatever has been tried least comes first.
        let most_failures = talker.map_or(MOST_TRIES - 1, |&(_, talks)| talks);
        let pickups = memory.things.values_mut().filter(|it| self.natures[it.kind].is_pickup);
        let hopeful = pickups.filter(|it| it.failures <= most_failures && seen.ticks() >= it.left_until);
        if let Some(pickup) = hopeful.min_by_key(|it| it.failures) {
            pickup.pursue(seen.ticks());
            return Some(pickup.at);
        }
        let mut doors = scene.doors.iter().filter_map(|door| scene.markers.get(&door.it.0)).map(|area| area.middle());
        let last_cell = seen.stage().walls.size() - 1;
        let door = || doors.rfind(|&at| memory.knows(cell(at).min(last_cell)) && scene.trial.is_none());
        talker.map(|&(at, _)| at).or_else(door)
    }

    /// By way of any pickup near by, and clear of dangers. With no goal it explores, then loiters.
    fn way_to(&self, seen: &World, goal: Option<Vec2>) -> Vec2 {
        let (memory, stage, at) = (&self.place.memory, seen.stage(), seen.stage().hero().at);
        let (size, open) = (stage.walls.size(), |cell| stage.is_open(cell));
        let mut free = Grid::from_fn(size, open);
        for post in memory.things.values().filter(|it| self.q[it.kind].body == Body::Fixed) {
            let radius = self.q[post.kind].size + self.q[stage.hero().kind].size;
            let around =
                WAYS.iter().map(|&way| cell(post.at) + way).filter(|&near| middle(near).distance(post.at) < radius);
            if goal.is_none_or(|goal| goal.distance(post.at) > radius) {
                around.chain([cell(post.at)]).for_each(|covered| free.set(covered, false));
            }
        }
        let free = |cell| free.get(cell) == Some(true);
        let theirs = Flood::new(size, memory.dangers.values().map(|&(at, _)| cell(at)), open, |cell, _| open(cell));
        let hunted = theirs.steps(cell(at)).is_some_and(|steps| steps < HUNTED);
        // A cell is safe if the hero gets there first; but the unknown, which may be a wall, is no way out.
        let safe = |cell, mine: u32| {
            theirs.steps(cell).is_none_or(|steps| steps > mine.min(HUNTED) * 3 / 4)
                && (!hunted || mine > 2 || memory.knows(cell))
        };
        let mine = Flood::new(size, [cell(at)], free, |cell, steps| free(cell) && safe(cell, steps));

        let is_inviting = |thing: &&Thing| {
            let nature = self.natures[thing.kind];
            nature.is_pickup && !nature.is_suspect && seen.ticks() >= thing.left_until
        };
        let pickups = memory.things.values().filter(is_inviting).map(|it| it.at);
        let near = pickups.filter(|&at| mine.steps(cell(at)).is_some_and(|steps| steps <= DETOUR));
        let frontier = || mine.nearest(mine.reached().map(|(cell, _)| cell).filter(|&cell| !memory.knows(cell)));
        let goal =
            near.min_by_key(|&at| mine.steps(cell(at))).or(goal).or_else(|| memory.exit.or_else(frontier).map(middle));
        let goal = goal.unwrap_or(memory.entrance.move_towards(at, LOITER));
        let nearest =
            || mine.reached().map(|(cell, _)| cell).min_by_key(|&cell| (middle(cell).distance(goal) * 8.0) as u32);
        let walk = if hunted {
            escape(&mine, &theirs, memory, stage.hero(), goal)
        } else {
            mine.way_back(mine.nearest([cell(goal)]).or_else(nearest).unwrap_or(cell(at)))
        };
        let next = match walk[..] {
            [] if cell(goal) != cell(at) => middle(cell(at)),
            [] => goal,
            [last] if last == cell(goal) => goal,
            [.., first] => {
                let mut ahead = walk[walk.len().saturating_sub(3)..].iter().map(|&cell| middle(cell));
                ahead
                    .find(|&point| stage.is_clear(at, point, 0.45) && free(cell(at.midpoint(point))))
                    .unwrap_or(middle(first))
            }
        };
        ((next - at) * 2.0).clamp_length_max(1.0)
    }
}

/// The walk that ends furthest ahead of the dangers, without turning round if it can help it.
fn escape(mine: &Flood, theirs: &Flood, memory: &Memory, hero: &Actor, goal: Vec2) -> Vec<IVec2> {
    let ends = mine.reached().filter(|&(_, steps)| (1..=HUNTED).contains(&steps));
    let worth = |walk: &Vec<IVec2>| {
        let (end, soon) = (walk[0], middle(walk[walk.len().saturating_sub(2)]));
        let unknown = walk.iter().filter(|&&cell| !memory.knows(cell)).count() as f32;
        let lead = theirs.steps(end).unwrap_or(0) as f32 - 0.5 * walk.len() as f32;
        lead - 0.35 * unknown + 0.5 * hero.velocity.dot((soon - hero.at).normalize_or_zero())
            - 0.1 * middle(end).distance(goal)
    };
    ends.map(|(end, _)| mine.way_back(end))
        .map(|walk| (worth(&walk), walk))
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map_or(Vec::new(), |it| it.1)
}
