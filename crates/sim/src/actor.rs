//! Actors: coming, going, and what their states say of them.

use crate::combat::{Casting, Shield};
use crate::eval::{Context, Reader};
use crate::motion::{Block, Course};
use crate::stage::HERO;
use crate::ticks;
use crate::world::Tick;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use wickmoor_chart::{Machine, StateId, TransitionId};
use wickmoor_quest::tables::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ActorId(pub u32);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Actor {
    pub id: ActorId,
    pub kind: KindId,
    /// Its feet, in tiles; and where they were a tick ago.
    pub at: Vec2,
    pub was: Vec2,
    pub facing: Vec2,
    /// Tiles a second, of its own will.
    pub velocity: Vec2,
    pub side: Option<SideId>,
    pub health: f32,
    pub light: f32,
    pub machine: Machine,
    /// The frames at which these last happened.
    pub hurt_at: Option<u64>,
    pub acted_at: Option<u64>,
    pub died_at: Option<u64>,
    pub(crate) life: Life,
    pub(crate) home: Vec2,
    pub(crate) owner: Option<ActorId>,
    pub(crate) summoned: bool,
    pub(crate) expires: Option<u64>,
    pub(crate) stats: [f32; 8],
    pub(crate) vars: Vec<f64>,
    pub(crate) timers: Vec<(u64, TransitionId)>,
    pub(crate) course: Course,
    /// Tiles a tick, from knockback.
    pub(crate) shove: Vec2,
    pub(crate) casting: Option<Casting>,
    /// When each ability was cast, and when it is ready again.
    pub(crate) cooldowns: Vec<(AbilityId, u64, u64)>,
    pub(crate) shields: Vec<Shield>,
    pub(crate) stunned_until: u64,
    pub(crate) slowed_until: u64,
    pub(crate) slowed_to: f32,
    pub(crate) block: Option<Block>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Life {
    /// Its chart has not started yet.
    #[default]
    New,
    Living,
    /// Out of health, but still to hear `died`.
    Dying,
    Dead,
    /// Leaves the list at the end of the tick, so that indexes hold until then.
    Gone,
}

impl Actor {
    pub fn is_alive(&self) -> bool {
        self.life <= Life::Living
    }

    pub fn stat(&self, stat: Stat) -> f32 {
        self.stats[stat as usize]
    }

    pub fn is_a(&self, q: &Tables, kind: KindId) -> bool {
        q[self.kind].lineage.contains(&kind)
    }

    /// Whether something cast by `side` aims for this actor.
    pub fn is_enemy_of(&self, side: Option<SideId>) -> bool {
        self.is_alive() && self.side.is_some() && self.side != side
    }

    /// Enemies, and also things with health but no side, such as a wall that can be broken.
    pub(crate) fn can_be_hit_by(&self, side: Option<SideId>) -> bool {
        self.is_enemy_of(side) || self.is_alive() && self.side.is_none() && self.health > 0.0
    }

    pub(crate) fn put_at(&mut self, at: Vec2) {
        (self.at, self.was, self.shove) = (at, at, Vec2::ZERO);
    }
}

/// Health or light once its most has changed: it gains what the most has gained, and is never above it.
fn gauge_after(had: f32, old_most: f32, new_most: f32) -> f32 {
    (had + (new_most - old_most).max(0.0)).min(new_most)
}

impl<'a> Reader<'a> {
    /// The lasting words of an actor's active states that `pick` takes and whose conditions hold, innermost
    /// state first.
    pub(crate) fn lasting<T>(
        &mut self,
        n: usize,
        pick: impl Fn(&'a Lasting, (StateId, usize)) -> Option<T>,
    ) -> impl Iterator<Item = T> {
        let actor = &self.w.stage.actors[n];
        let states = &self.q[actor.kind].states;
        let lines =
            move |&state: &StateId| states[state.index()].lasting.iter().enumerate().map(move |(k, l)| ((state, k), l));
        actor.machine.active().iter().rev().flat_map(lines).filter_map(move |(key, line)| {
            let picked = pick(&line.it, key)?;
            line.only_if.as_ref().is_none_or(|test| self.holds(test, &Context::of(actor, n))).then_some(picked)
        })
    }
}

/// The first lasting word of actor `$n` that matches the pattern, read by a `Reader`.
macro_rules! first_lasting {
    ($reader:expr, $n:expr, $pattern:pat => $result:expr) => {{ $reader.lasting($n, |it, _| if let $pattern = it { Some($result) } else { None }).next() }};
}
pub(crate) use first_lasting;

impl Tick<'_> {
    /// Its chart starts with the next delivery of mail.
    pub(crate) fn spawn(&mut self, id: KindId, at: Vec2, owner: Option<ActorId>) -> Option<usize> {
        let (kind, n) = (&self.q[id], self.w.stage.actors.len());
        if n >= MAX_ACTORS {
            self.fault(format!("there are {MAX_ACTORS} actors, so no more `{}` can appear", kind.name));
            return None;
        }
        let at = self.standing_room(kind, at);
        let vars = vec![0.0; kind.vars.len()];
        let mut actor = Actor { kind: id, home: at, facing: Vec2::X, side: kind.side, owner, vars, ..Actor::default() };
        actor.id = ActorId(self.w.stage.next_id());
        actor.put_at(at);
        self.w.stage.actors.push(actor);
        let context = self.context(n);
        for (k, (_, start)) in kind.vars.iter().enumerate() {
            self.w.stage.actors[n].vars[k] = self.exact(start, &context);
        }
        self.work_out_stats(n);
        self.restore(n);
        self.w.scratch.crowd.add(n, at, kind.size);
        Some(n)
    }

    fn work_out_stats(&mut self, n: usize) {
        let context = self.context(n);
        for (k, stat) in self.q[self.w.stage.actors[n].kind].stats.iter().enumerate() {
            self.w.stage.actors[n].stats[k] = self.number(stat, &context).max(0.0);
        }
    }

    /// Its move begins again, at its new speed.
    pub(crate) fn refresh(&mut self, n: usize) {
        let before = self.w.stage.actors[n].stats;
        self.work_out_stats(n);
        let actor = &mut self.w.stage.actors[n];
        let follow = |had: f32, most: Stat| gauge_after(had, before[most as usize], actor.stat(most));
        if actor.is_alive() {
            (actor.health, actor.light) = (follow(actor.health, Stat::MaxHealth), follow(actor.light, Stat::MaxLight));
        }
        actor.course.line = None;
    }

    pub(crate) fn restore(&mut self, n: usize) {
        let actor = &mut self.w.stage.actors[n];
        (actor.health, actor.light) = (actor.stat(Stat::MaxHealth), actor.stat(Stat::MaxLight));
    }

    /// The hero arrives with the health and light of `before`, and gains whatever their most has gained.
    pub(crate) fn carry_over(&mut self, before: &Actor) {
        let hero = &mut self.w.stage.actors[HERO];
        if hero.kind != before.kind || !before.is_alive() {
            return;
        }
        hero.health = gauge_after(before.health, before.stat(Stat::MaxHealth), hero.stat(Stat::MaxHealth));
        hero.light = gauge_after(before.light, before.stat(Stat::MaxLight), hero.stat(Stat::MaxLight));
    }

    /// The hero and the director cannot be removed.
    pub(crate) fn remove(&mut self, n: usize) {
        if n > HERO {
            self.cancel_casts(n, None);
            self.w.stage.actors[n].life = Life::Gone;
        }
    }

    pub(crate) fn clear_away(&mut self) {
        let (time, frames) = (self.w.stage.time, self.w.stage.frames);
        for n in HERO + 1..self.w.stage.actors.len() {
            let actor = &self.w.stage.actors[n];
            let faded = actor.died_at.is_some_and(|at| frames >= at + ticks(self.q[actor.kind].lingers));
            if faded || actor.expires.is_some_and(|at| time >= at) {
                self.remove(n);
            }
        }
        let stage = &mut self.w.stage;
        stage.remnants.retain(|remnant| frames < remnant.until);
        if stage.actors.iter().any(|actor| actor.life == Life::Gone) {
            let blocked = stage.actors.iter().any(|actor| actor.life == Life::Gone && actor.block.is_some());
            stage.actors.retain(|actor| actor.life != Life::Gone);
            self.gather_crowd();
            if blocked {
                self.rebuild_walls();
            }
        }
    }
}
