//! What effects do to an actor: damage, healing, knockback and the rest.

use super::context::ActionContext;
use super::{carrying, cast_queue, stepping, strikes, wayfinding};
use crate::cells::step_towards;
use crate::eval::{Evaluator, Scope};
use crate::event::{Cue, Event, Events, Harm};
use crate::stage::{Actor, ActorIndex, HitStop, KNOCKBACK_DECAY, Life, Shield, Stage};
use crate::time::to_ticks;
use crate::world::World;
use glam::Vec2;
use std::cmp::Reverse;
use wickmoor_quest::tables::{Body, Effect, EventId, Lasting, Stat, Tables};

/// The ticks for which the world stops on a blow that the hero gives or takes.
const HIT_STOP_TICKS: u8 = 3;
const HEAVY_HIT_STOP_TICKS: u8 = 6;
/// A blow is heavy if it takes this share of the victim's full health.
const HEAVY_BLOW_SHARE: f32 = 0.2;
/// A frail victim counts as having this much health, so that not every blow on it is heavy.
const HEAVY_BLOW_MIN_HEALTH: f32 = 100.0;
/// The frames between hit-stops, so that a flurry does not stutter.
const HIT_STOP_GAP_FRAMES: u64 = 10;
/// The defence that halves damage.
const HALVING_DEFENCE: f32 = 100.0;
/// Lets an `immune` arc cover a blow that comes exactly along its edge.
const ARC_TOLERANCE_RADIANS: f32 = 1e-3;
const MAX_SHIELDS: usize = 8;

/// What an actor can be immune to.
#[derive(Clone, Copy)]
enum Threat {
    Damage,
    /// Knockback, stun and slow.
    Control,
}

/// Applies an effect to an actor. Its `amount` is in points, tiles or seconds, as the effect has it.
pub(super) fn apply(context: &mut ActionContext, index: ActorIndex, effect: Effect, amount: f32, scope: &Scope) {
    let is_control = matches!(effect, Effect::Knockback | Effect::Stun | Effect::Slow { .. });
    if is_control && is_immune(context.world, context.tables, index, Threat::Control, scope) {
        return;
    }
    let start_tick = context.world.stage.time_ticks;
    let end_tick = start_tick + to_ticks(amount);
    let actor = context.actor_mut(index);
    // Only knockback works on the dead, so that a killing blow still throws its victim.
    if !actor.is_alive() && effect != Effect::Knockback {
        return;
    }
    match effect {
        Effect::Knockback => knock_back(&mut context.world.stage, context.tables, context.events, index, amount, scope),
        Effect::Damage => damage(context, index, amount, scope),
        Effect::Heal => heal(context.world, context.events, index, amount),
        Effect::Kindle => actor.light = (actor.light + amount).min(actor.stat(Stat::MaxLight)),
        Effect::Immunity { sprite, persist } => {
            let state = if !persist && scope.actor == Some(index) { scope.state } else { None };
            add_shield(actor, Shield { start_tick, end_tick, sprite, state });
        }
        Effect::Slow { speed_share } => {
            actor.slow_end_tick = actor.slow_end_tick.max(end_tick);
            actor.slowed_speed_share = speed_share;
        }
        Effect::Stun => {
            actor.stun_end_tick = actor.stun_end_tick.max(end_tick);
            cast_queue::interrupt_casts(&mut context.world.stage, index);
        }
    }
}

fn is_immune(world: &World, tables: &Tables, index: ActorIndex, threat: Threat, scope: &Scope) -> bool {
    let actor = &world.stage.actors[index];
    if actor.shields.iter().any(|shield| shield.end_tick > world.stage.time_ticks) {
        return true;
    }
    has_immune_word(world, tables, index, threat, scope)
}

/// Whether one of an actor's `immune` lines turns a blow away.
pub(super) fn is_immune_to_blow(world: &World, tables: &Tables, index: ActorIndex, scope: &Scope) -> bool {
    has_immune_word(world, tables, index, Threat::Damage, scope)
}

/// Unlike other lasting words, `immune` can ask in its condition which ability is striking.
fn has_immune_word(world: &World, tables: &Tables, index: ActorIndex, threat: Threat, scope: &Scope) -> bool {
    let actor = &world.stage.actors[index];
    let states = &tables[actor.kind].states;
    let words = actor.machine.active().iter().rev().flat_map(|state| &states[state.index()].lasting);
    words.filter(|word| protects_from(&word.value, threat, actor.facing, scope.heading)).any(|word| {
        let own_scope = Scope { answered_blow: scope.ability, ..Scope::of_actor(&world.stage, index) };
        Evaluator::for_rules(world, tables).allows(&word.only_if, &own_scope)
    })
}

/// Whether a lasting word is an `immune` that covers a threat from the direction that it comes.
fn protects_from(word: &Lasting, threat: Threat, facing: Vec2, blow_heading: Option<Vec2>) -> bool {
    let Lasting::Immune { damage, control, arc } = *word else { return false };
    let covers_threat = match threat {
        Threat::Damage => damage,
        Threat::Control => control,
    };
    covers_threat
        && blow_heading.is_none_or(|heading| facing.angle_to(-heading).abs() <= arc / 2.0 + ARC_TOLERANCE_RADIANS)
}

/// Whether an actor is proof against a blow. If the player is meant to notice, the block is reported.
pub(super) fn shrugs_off_blow(
    world: &World,
    tables: &Tables,
    events: &mut Events,
    index: ActorIndex,
    scope: &Scope,
) -> bool {
    let is_hero = world.is_hero(index);
    // The player cannot dodge while only watching.
    if is_hero && Evaluator::for_observer(world, tables).cinema_zoom().is_some() {
        return true;
    }
    if !is_immune(world, tables, index, Threat::Damage, scope) {
        return false;
    }
    let actor = &world.stage.actors[index];
    // A shield with no picture is a moment of mercy after a hit, and passes unremarked.
    if actor.shields.is_empty() || actor.shields.iter().any(|shield| shield.sprite.is_some()) {
        events.push(Event::Health { actor: actor.id, position: actor.position(), change: 0.0, is_hero });
        events.push(Event::Cue(Cue::Block));
    }
    true
}

/// Reports a blow, if it fell on the hero or on an enemy of the hero's.
pub(super) fn report_harm(world: &World, events: &mut Events, victim: ActorIndex, amount: f32, scope: &Scope) {
    let on_hero = world.is_hero(victim);
    if on_hero || world.stage.actors[victim].is_enemy_of(world.hero().side) {
        let by = scope.own_actor(&world.stage).map(|actor| actor.kind);
        events.push(Event::Harm(Harm { on_hero, amount, ability: scope.ability, by }));
    }
}

fn heal(world: &mut World, events: &mut Events, index: ActorIndex, points: f32) {
    let is_hero = world.is_hero(index);
    let actor = &mut world.stage.actors[index];
    let change = points.min(actor.stat(Stat::MaxHealth) - actor.health);
    actor.health += change;
    if change > 0.0 {
        events.push(Event::Health { actor: actor.id, position: actor.position(), change, is_hero });
    }
}

/// An actor that has all the shields that it can hold loses the one that would end first.
fn add_shield(actor: &mut Actor, shield: Shield) {
    if actor.shields.len() >= MAX_SHIELDS {
        actor.shields.sort_by_key(|shield| Reverse(shield.end_tick));
        actor.shields.pop();
    }
    actor.shields.push(shield);
}

fn knock_back(stage: &mut Stage, tables: &Tables, events: &mut Events, index: ActorIndex, tiles: f32, scope: &Scope) {
    let actor = &stage.actors[index];
    if tables[actor.kind].body == Body::Fixed {
        return;
    }
    let direction = match (scope.heading, scope.own_actor(stage)) {
        (Some(heading), _) => heading,
        (None, Some(attacker)) => (actor.position() - attacker.position()).normalize_or(-actor.facing),
        (None, None) => Vec2::ZERO,
    };
    if !tables[stage.scene].turns {
        stage.actors[index].knockback = direction * tiles * (1.0 - KNOCKBACK_DECAY);
    } else if direction != Vec2::ZERO && actor.is_alive() {
        for _ in 0..tiles as u32 {
            if !stepping::try_step(stage, tables, events, index, step_towards(direction)) {
                break;
            }
        }
    }
}

fn damage(context: &mut ActionContext, index: ActorIndex, points: f32, scope: &Scope) {
    let world = &mut *context.world;
    let is_hero = world.is_hero(index);
    let points = if is_hero { points * world.player.controls.assists.damage_share() } else { points };
    if world.stage.actors[index].health <= 0.0 || points <= 0.0 {
        return;
    }
    if shrugs_off_blow(world, context.tables, context.events, index, scope) {
        return;
    }
    let actor = &mut world.stage.actors[index];
    let damage = points * scope.caster.power * HALVING_DEFENCE / (HALVING_DEFENCE + actor.stat(Stat::Defence));
    let health_lost = damage.min(actor.health);
    actor.health = (actor.health - damage).max(0.0);
    actor.last_hurt_frame = Some(world.stage.frames);
    context.events.push(Event::Health { actor: actor.id, position: actor.position(), change: -damage, is_hero });

    let is_heavy = damage >= HEAVY_BLOW_SHARE * actor.stat(Stat::MaxHealth).max(HEAVY_BLOW_MIN_HEALTH);
    if is_hero || scope.actor.is_some_and(|attacker| world.is_hero(attacker)) {
        begin_hit_stop(&mut world.stage, if is_heavy { HEAVY_HIT_STOP_TICKS } else { HIT_STOP_TICKS });
    }
    report_harm(world, context.events, index, health_lost, scope);
    context.cue(if is_hero { Cue::Hurt } else { Cue::Hit });
    if context.actor(index).health <= 0.0 {
        kill(context, index, scope);
    }
}

fn begin_hit_stop(stage: &mut Stage, ticks: u8) {
    if stage.frames >= stage.hit_stop.next_allowed_frame {
        stage.hit_stop = HitStop { ticks_left: ticks, next_allowed_frame: stage.frames + HIT_STOP_GAP_FRAMES };
    }
}

/// From this moment the actor cannot cast, move, be hit or be aimed at.
pub(super) fn kill(context: &mut ActionContext, index: ActorIndex, scope: &Scope) {
    if context.world.is_hero(index) {
        carrying::let_go(context.world);
    }
    let stage = &mut context.world.stage;
    cast_queue::cancel_casts(stage, index);
    stage.actors.set_life(index, Life::Dying);
    wayfinding::note_loss(stage, context.tables, index);
    let actor = &mut stage.actors[index];
    actor.death_frame = Some(stage.frames);
    actor.velocity = Vec2::ZERO;
    context.events.push(Event::Died(actor.position()));
    context.cue(Cue::Perish);
    strikes::tell_of_blow(context, index, EventId::DIED, Some(index), scope);
    strikes::tell_of_blow(context, ActorIndex::DIRECTOR, EventId::DIED, Some(index), scope);
}
