//! What being hit does.

use crate::actor::{ActorId, Life};
use crate::eval::Context;
use crate::event::{Cue, Harm};
use crate::motion::{SHOVE_DECAY, step_towards};
use crate::stage::{DIRECTOR, HERO};
use crate::world::Tick;
use crate::{Event, ticks};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use wickmoor_chart::StateId;
use wickmoor_quest::tables::*;

/// Ticks that the world stops for a blow that the hero gives or takes.
const HIT_STOP: u8 = 3;
const HEAVY_HIT_STOP: u8 = 6;
/// A blow is heavy if it takes this share of the victim's health.
const HEAVY: f32 = 0.2;
/// Frames between stops, so that a flurry does not stutter.
const HIT_STOP_GAP: u64 = 10;
const MAX_SHIELDS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shield {
    pub until: u64,
    pub sprite: Option<SpriteId>,
    /// Leaving this state ends it.
    pub state: Option<StateId>,
}

impl Tick<'_> {
    /// A blow that is shrugged off has no effects and no hook.
    pub(super) fn strike(&mut self, n: usize, ability: AbilityId, context: Context) -> Option<Stick> {
        let victim: ActorId = self.w.stage.actors[n].id;
        let context = Context { subject: Some(n), other: Some(victim), ability: Some(ability), ..context };
        if self.blocks_blow(n, &context) {
            return None;
        }
        self.w.stage.actors[n].hurt_at = Some(self.w.stage.frames);
        self.tell(n, EventId::HIT, context.me);
        if self.w.stage.actors[n].health <= 0.0 {
            self.count_harm(n, 0.0, &context);
        }
        self.act(&self.q[ability].on_hit, &context)
    }

    fn count_harm(&mut self, n: usize, amount: f32, context: &Context) {
        let stage = &self.w.stage;
        if n == HERO || stage.actors[n].is_enemy_of(stage.hero().side) {
            let by = context.me.map(|me| stage.actors[me].kind);
            self.out.push(Event::Harm(Harm { on_hero: n == HERO, amount, ability: context.ability, by }));
        }
    }

    fn is_immune(&self, n: usize, to_control: bool, context: &Context) -> bool {
        let actor = &self.w.stage.actors[n];
        let faces = |arc: f32| context.heading.is_none_or(|way| actor.facing.angle_to(-way).abs() <= arc / 2.0 + 1e-3);
        let covers = |it: &Lasting, _| match *it {
            Lasting::Immune { damage, control, arc } => {
                (if to_control { control } else { damage } && faces(arc)).then_some(())
            }
            _ => None,
        };
        actor.shields.iter().any(|shield| shield.until > self.w.stage.time)
            || self.reader().lasting(n, covers).next().is_some()
    }

    fn blocks_blow(&mut self, n: usize, context: &Context) -> bool {
        // The player cannot dodge while only watching.
        if n == HERO && self.w.cinema(self.q).is_some() {
            return true;
        }
        let blocked = self.is_immune(n, false, context);
        let actor = &self.w.stage.actors[n];
        // An unseen moment of mercy after a hit passes without fuss.
        if blocked && (actor.shields.is_empty() || actor.shields.iter().any(|shield| shield.sprite.is_some())) {
            self.out.push(Event::Health { at: actor.at, change: 0.0, hero: n == HERO });
            self.cue(Cue::Block);
        }
        blocked
    }

    pub(crate) fn affect(&mut self, n: usize, effect: Effect, amount: f32, context: &Context) {
        let controls = matches!(effect, Effect::Knockback | Effect::Stun | Effect::Slow { .. });
        if controls && self.is_immune(n, true, context) {
            return;
        }
        let until = self.w.stage.time + ticks(amount);
        let actor = &mut self.w.stage.actors[n];
        match effect {
            Effect::Knockback => self.knock_back(n, amount, context),
            _ if !actor.is_alive() => {}
            Effect::Damage => self.hurt(n, amount, context),
            Effect::Heal => {
                let change = amount.min(actor.stat(Stat::MaxHealth) - actor.health);
                actor.health += change;
                self.out.extend((change > 0.0).then_some(Event::Health { at: actor.at, change, hero: n == HERO }));
            }
            Effect::Kindle => actor.light = (actor.light + amount).min(actor.stat(Stat::MaxLight)),
            Effect::Immunity { sprite, persist } => {
                if actor.shields.len() >= MAX_SHIELDS {
                    actor.shields.sort_by_key(|shield| std::cmp::Reverse(shield.until));
                    actor.shields.pop();
                }
                actor.shields.push(Shield {
                    until,
                    sprite,
                    state: context.state.filter(|_| !persist && context.me == Some(n)),
                });
            }
            Effect::Slow { to } => (actor.slowed_until, actor.slowed_to) = (until.max(actor.slowed_until), to),
            Effect::Stun => {
                actor.stunned_until = actor.stunned_until.max(until);
                self.interrupt_casts(n);
            }
        }
    }

    fn knock_back(&mut self, n: usize, tiles: f32, context: &Context) {
        let actor = &self.w.stage.actors[n];
        let from_caster = || context.me.map(|me| (actor.at - self.w.stage.actors[me].at).normalize_or(-actor.facing));
        let way = context.heading.or_else(from_caster).unwrap_or(Vec2::ZERO);
        if self.q[actor.kind].body == Body::Fixed {
            return;
        }
        if !self.scene().turns {
            self.w.stage.actors[n].shove = way * tiles * (1.0 - SHOVE_DECAY);
        } else if way != Vec2::ZERO && actor.is_alive() {
            (0..tiles as u32).all(|_| self.step_cell(n, step_towards(way)));
        }
    }

    fn hurt(&mut self, n: usize, amount: f32, context: &Context) {
        let amount = if n == HERO { amount * (1.0 - f32::from(self.w.controls.assists.spared) / 4.0) } else { amount };
        if self.w.stage.actors[n].health <= 0.0 || amount <= 0.0 || self.blocks_blow(n, context) {
            return;
        }
        let (stage, hero) = (&mut self.w.stage, n == HERO);
        let actor = &mut stage.actors[n];
        let damage = amount * context.caster.power * 100.0 / (100.0 + actor.stat(Stat::Defence));
        let lost = damage.min(actor.health);
        (actor.health, actor.hurt_at) = ((actor.health - damage).max(0.0), Some(stage.frames));
        if (hero || context.me == Some(HERO)) && stage.frames >= stage.next_freeze {
            stage.freeze =
                if damage >= HEAVY * actor.stat(Stat::MaxHealth).max(100.0) { HEAVY_HIT_STOP } else { HIT_STOP };
            stage.next_freeze = stage.frames + HIT_STOP_GAP;
        }
        let (at, dead) = (actor.at, actor.health <= 0.0);
        self.out.push(Event::Health { at, change: -damage, hero });
        self.count_harm(n, lost, context);
        self.cue(if hero { Cue::Hurt } else { Cue::Hit });
        if dead {
            self.die(n);
        }
    }

    /// From this moment it cannot cast, move, be hit or be aimed at.
    fn die(&mut self, n: usize) {
        self.cancel_casts(n, None);
        let actor = &mut self.w.stage.actors[n];
        (actor.life, actor.died_at, actor.velocity) = (Life::Dying, Some(self.w.stage.frames), Vec2::ZERO);
        self.out.push(Event::Died(actor.at));
        self.cue(Cue::Perish);
        self.tell(n, EventId::DIED, Some(n));
        self.tell(DIRECTOR, EventId::DIED, Some(n));
    }

    /// Light returns, and spent shields are dropped.
    pub(crate) fn recover(&mut self, n: usize, seconds: f32) {
        let (now, actor) = (self.w.stage.time, &mut self.w.stage.actors[n]);
        actor.light = (actor.light + actor.stat(Stat::LightRate) * seconds).min(actor.stat(Stat::MaxLight));
        actor.shields.retain(|shield| shield.until > now);
    }
}
