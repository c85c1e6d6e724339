//! Playing in turns.

use super::Bot;
use super::fight::Tally;
use super::flood::Flood;
use super::memory::{Thing, cell};
use super::steer::DETOUR;
use glam::IVec2;
use wickmoor_quest::tables::Stat;
use wickmoor_sim::{Button, Input, Outcome, World};
use wickmoor_tilemap::WAYS;

/// What things are worth, in points of damage dealt.
const WOUND: f32 = 1.5;
const WARNED: f32 = 0.6;
const PROGRESS: f32 = 1.0;
/// Anything from the menu may use up an item.
const MENU: f32 = 1.2;
/// Healing is worth having only below this share of health.
const WEAK: f32 = 0.55;
const MENU_DEPTH: usize = 4;
/// Ticks to let an imagined turn play out.
const TURN_TICKS: u32 = 120;

fn step(way: IVec2) -> Vec<Input> {
    vec![Input::default().walking(way.as_vec2()), Input::default()]
}

impl Bot<'_> {
    pub(super) fn take_turn(&mut self, world: &World) -> Input {
        if !world.stage().awaits_hero() || world.stage().fade() > 0.0 {
            self.place.absent_until = world.ticks() + self.hands.delay;
        }
        if world.ticks() < self.place.absent_until {
            return Input::default();
        }
        let before = self.place.memory.tiles_seen;
        let glance = self.glance(world);
        let (seen, hero) = (&glance.seen, glance.seen.stage().hero());
        self.place.memory.look_at_actors(seen, self.q, &self.natures);
        self.place.memory.leave_underfoot(cell(hero.at), seen.ticks());
        self.place.impatience = if self.place.memory.tiles_seen > before { 0 } else { self.place.impatience + 1 };
        let onward = self.onward(cell(hero.at), glance.objective.map(cell), seen.ticks());
        let calm = self.quarry(seen, glance.objective).is_none() && hero.health >= WEAK * hero.stat(Stat::MaxHealth);
        let plan = match onward {
            _ if self.chance.unit() < self.hands.blunder => step(WAYS[self.chance.below(WAYS.len())]),
            // What takes no turn, such as trying a door, costs nothing.
            Some(way) if calm || self.try_plan(seen, &step(way)).is_none() => step(way),
            _ => self.best_plan(seen, onward),
        };
        // Whatever it walks into has now been tried.
        if let Some(way) = onward.filter(|&way| plan == step(way)) {
            self.place
                .memory
                .things
                .values_mut()
                .for_each(|thing| thing.tried |= cell(thing.at) == cell(hero.at) + way);
        }
        self.place.absent_until = world.ticks() + self.hands.delay;
        self.place.queued = plan.into();
        Input::default()
    }

    /// A step towards a pickup near by, the objective, the exit, or the unknown.
    fn onward(&self, from: IVec2, objective: Option<IVec2>, now: u64) -> Option<IVec2> {
        let memory = &self.place.memory;
        let inviting = |thing: &&Thing| {
            let nature = self.natures[thing.kind];
            // What stands in the way may open once something else is found; what lies on the floor is left for a while.
            let is_hopeful = if memory.is_open(cell(thing.at)) { now >= thing.left_until } else { !thing.tried };
            nature.is_pickup && !nature.is_suspect && is_hopeful
        };
        let yields =
            |at| memory.things.values().any(|thing| cell(thing.at) == at && (thing.breakable || inviting(&thing)));
        let open = |at| memory.is_open(at);
        let flood = Flood::new(memory.tiles.size(), [from], open, |at, _| open(at) || yields(at));
        let pickups = memory.things.values().filter(inviting).map(|thing| cell(thing.at));
        let pickup = flood.nearest(pickups.filter(|&at| at != from && open(at)));
        let unknown =
            || flood.nearest(flood.reached().map(|(at, _)| at).filter(|&at| at != from && memory.is_frontier(at)));
        let near = pickup.filter(|&at| flood.steps(at) <= Some(DETOUR));
        let goal = near.or(flood.nearest(objective.or(memory.exit))).or_else(unknown).or(pickup)?;
        Some(*flood.way_back(goal).last()? - from)
    }

    /// The inputs for each thing that the hero's menu can do.
    fn menu_plans(&self, world: &World, so_far: Vec<Input>, asked: &[String], plans: &mut Vec<Vec<Input>>) {
        let mut world = world.clone();
        world.step(self.quest, so_far[so_far.len() - 1], &mut Vec::new());
        let Some(panel) = world.panel(self.q) else {
            return plans.extend((!world.stage().awaits_hero()).then_some(so_far));
        };
        let question = panel.choices.join("\n");
        for choice in (0..panel.choices.len().max(1)).filter(|_| asked.len() < MENU_DEPTH && !asked.contains(&question))
        {
            let next = [&so_far[..], &[Input::default().choosing(choice as u8).pressing(Button::Talk)]].concat();
            self.menu_plans(&world, next, &[asked, std::slice::from_ref(&question)].concat(), plans);
        }
    }

    /// The world after a plan, and what that is worth. `None` if the plan takes no turn.
    fn try_plan(&self, before: &World, plan: &[Input]) -> Option<(World, f32)> {
        let (mut world, mut events, mut tally) = (before.clone(), Vec::new(), Tally::default());
        plan.iter().for_each(|&input| world.step(self.quest, input, &mut events));
        for _ in 0..TURN_TICKS {
            if world.stage().awaits_hero() || world.outcome() != Outcome::Playing || world.stage().fade() > 0.0 {
                break;
            }
            world.step(self.quest, Input::default(), &mut events);
        }
        tally.add(&mut events, &world, 1.0);
        let (stage, hero, was) = (world.stage(), world.stage().hero(), before.stage().hero());
        let warned = stage
            .zones
            .iter()
            .any(|zone| zone.caster.side != hero.side && zone.covers(hero.at, self.q[hero.kind].size));
        let healed = (hero.health - was.health).max(0.0)
            * if was.health < WEAK * was.stat(Stat::MaxHealth) { 1.0 } else { -1.0 };
        // A warning can still be walked out of, so it counts for little.
        let worth = tally.dealt + healed - WOUND * tally.suffered - if warned { WARNED } else { 0.0 };
        (stage.time > before.stage().time || !stage.awaits_hero()).then_some((world, worth))
    }

    fn best_plan(&self, seen: &World, onward: Option<IVec2>) -> Vec<Input> {
        let mut plans: Vec<Vec<Input>> = WAYS.map(step).into();
        self.menu_plans(seen, vec![Input::default().pressing(Button::Talk)], &[], &mut plans);
        let urge = PROGRESS * (1.0 + (self.place.impatience as f32 - 12.0).max(0.0) * 0.5);
        let judge = |(n, plan): (usize, Vec<Input>)| {
            let (after, worth) = self.try_plan(seen, &plan)?;
            let bonus = if onward.is_some_and(|way| plan == step(way)) { urge } else { 0.0 };
            Some((worth + bonus - if n < WAYS.len() { 0.0 } else { MENU }, plan, after))
        };
        let mut ranked: Vec<_> = plans.into_iter().enumerate().filter_map(judge).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        ranked.truncate(if self.hands.turns_ahead > 1 { 3 } else { 1 });
        let weighs_more = ranked.len() > 1;
        for (worth, _, after) in ranked.iter_mut().filter(|it| weighs_more && it.2.stage().awaits_hero()) {
            let replies = WAYS.iter().filter_map(|&way| self.try_plan(after, &step(way)));
            *worth += 0.5 * replies.map(|(_, worth)| worth).reduce(f32::max).unwrap_or(0.0);
        }
        let best = ranked.into_iter().rev().max_by(|a, b| a.0.total_cmp(&b.0));
        best.map_or_else(|| step(onward.unwrap_or(IVec2::X)), |(_, plan, _)| plan)
    }
}
