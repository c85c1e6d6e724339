//! What the ground does to those who stand on it: it hurts and carries them here, and `pits` and `ledges` do the rest.
//!
//! `movement` asks this module how well a walker grips, and which walls it keeps to.

use super::context::ActionContext;
use super::pushing::Force;
use super::{cast_queue, effects, ledges, pits, pushing};
use crate::cells::offset_to_middle_line;
use crate::eval::Scope;
use crate::stage::{Actor, ActorIndex, Caster, Stage, Tumble, TumbleKind, TurnPhase, Walls, meets_walls};
use crate::time::{SECONDS_PER_TICK, to_ticks};
use glam::Vec2;
use wickmoor_quest::tables::{Belt, Body, Effect, GroundDamage, Lasting, Surface, Tables};

/// Whoever falls reaches the middle of the pit's cell this many times as fast as the fall goes.
const FALL_CENTRING_RATE: f32 = 3.0;
/// The share of a belt's speed with which it draws an idle rider to its middle line, so that corners are turned.
const BELT_CENTRING_SHARE: f32 = 0.5;

/// Applies the rules of the ground to every actor for one tick.
pub(crate) fn apply(context: &mut ActionContext) {
    advance_tumbles(context);
    let stage = &mut context.world.stage;
    if !stage.walls.has_surfaces() {
        return;
    }
    let now = stage.time_ticks;
    stage.underfoot.next_hurt_ticks.retain(|_, &mut tick| tick > now);
    for index in stage.actors.body_indices() {
        let actor = context.actor(index);
        if actor.is_alive() && !actor.is_asleep() && feels_ground(&context.world.stage, context.tables, index) {
            apply_to(context, index);
        }
    }
    let Stage { underfoot, handling, .. } = &mut context.world.stage;
    underfoot.skids.clear();
    for slide in handling.slides.iter().filter(|slide| !slide.is_pulled) {
        underfoot.skids.insert(slide.thing, slide.step);
    }
}

fn apply_to(context: &mut ActionContext, index: ActorIndex) {
    let tables = context.tables;
    let cell = pits::cell_underfoot(&context.world.stage, tables, context.actor(index).position());
    let surface = context.world.stage.surface_at(tables, cell);
    if surface.pit.is_some() && pits::is_over_pit(&context.world.stage, tables, index) {
        pits::begin_fall(context, index);
        return;
    }
    if context.world.is_hero(index) && pits::is_safe(&surface) {
        context.world.stage.underfoot.note_footing(cell);
    }
    let belt = surface.belt.filter(|_| !context.scene().turns);
    if context.kind_of(index).is_pushable && !context.scene().turns {
        slide_by_a_cell(context, index, &surface);
    } else if let Some(belt) = belt {
        carry(&mut context.world.stage, tables, index, belt);
    }
    ledges::hop_if_pressing(context, index, &surface);
    if let Some(damage) = surface.hurts {
        hurt_if_due(context, index, damage);
    }
}

/// Whether an actor is on the ground, and is not part of the scenery.
fn feels_ground(stage: &Stage, tables: &Tables, index: ActorIndex) -> bool {
    let actor = &stage.actors[index];
    let kind = &tables[actor.kind];
    let is_handled = || kind.is_pushable || kind.all_lasting().any(|word| matches!(word, Lasting::Liftable(_)));
    let is_grounded = meets_walls(kind) || (kind.body == Body::Fixed && is_handled());
    is_grounded && !stage.is_off_ground(actor) && !stage.is_tumbling(actor.id)
}

/// The surface that an actor walks on. It is plain for one that does not feel the ground.
pub(super) fn surface_under(stage: &Stage, tables: &Tables, index: ActorIndex) -> Surface {
    if feels_ground(stage, tables, index) {
        stage.surface_at(tables, pits::cell_underfoot(stage, tables, stage.actors[index].position()))
    } else {
        Surface::default()
    }
}

/// The walls that stop an actor in this tick. It keeps off hazards, unless the player steers it or it has no control.
#[inline]
pub(super) fn walls_for<'a>(stage: &'a Stage, tables: &Tables, index: ActorIndex) -> &'a Walls {
    if stage.walls.has_surfaces() && is_wary(stage, tables, index) {
        stage.walls.wary_from(stage.actors[index].position())
    } else {
        &stage.walls
    }
}

fn is_wary(stage: &Stage, tables: &Tables, index: ActorIndex) -> bool {
    let actor = &stage.actors[index];
    let is_dashing = actor.current_cast.is_some_and(|cast| cast.dash_velocity(stage.time_ticks).is_some());
    let is_helpless = is_dashing || actor.knockback != Vec2::ZERO || surface_under(stage, tables, index).is_slippery();
    !actor.is_steerable && !is_helpless
}

/// Sends a pushable thing on to the next cell, if it is on a belt or has just been pushed onto ice.
fn slide_by_a_cell(context: &mut ActionContext, index: ActorIndex, surface: &Surface) {
    let skid = context.world.stage.underfoot.skids.get(&context.actor(index).id).copied();
    let skid_on_ice = skid.filter(|_| surface.slide_seconds.is_some());
    if let Some(step) = surface.belt.map(|belt| belt.step).or(skid_on_ice) {
        pushing::shove(context.world, context.tables, context.events, index, step, Force::Push);
    }
}

fn carry(stage: &mut Stage, tables: &Tables, index: ActorIndex, belt: Belt) {
    let actor = &stage.actors[index];
    if !meets_walls(&tables[actor.kind]) {
        return;
    }
    let tiles = belt.speed * SECONDS_PER_TICK;
    let offset =
        belt.step.as_vec2() * tiles + drift_to_middle(actor, belt).clamp_length_max(tiles * BELT_CENTRING_SHARE);
    let position = stage.walls.slide(actor.position(), offset, actor.radius());
    stage.actors.move_to(index, position);
}

/// The offset to a belt's middle line, for a rider who is not walking.
fn drift_to_middle(actor: &Actor, belt: Belt) -> Vec2 {
    if actor.velocity != Vec2::ZERO {
        return Vec2::ZERO;
    }
    offset_to_middle_line(actor.position(), belt.step)
}

/// Hurts an actor, unless the ground has lately done so. In turns, that happens as the turn passes.
fn hurt_if_due(context: &mut ActionContext, index: ActorIndex, damage: GroundDamage) {
    let id = context.actor(index).id;
    let is_mid_turn = context.scene().turns && context.world.stage.round.phase != TurnPhase::OthersAct;
    let stage = &mut context.world.stage;
    if is_mid_turn || stage.underfoot.next_hurt_ticks.contains_key(&id) || stage.actors[index].health <= 0.0 {
        return;
    }
    stage.underfoot.next_hurt_ticks.insert(id, stage.time_ticks + to_ticks(damage.interval_seconds).max(1));
    hurt(context, index, damage.points);
}

/// Deals damage that comes from nobody.
pub(super) fn hurt(context: &mut ActionContext, index: ActorIndex, points: f32) {
    let scope = Scope { caster: Caster { power: 1.0, ..Caster::default() }, ..Scope::default() };
    effects::apply(context, index, Effect::Damage, points, &scope);
}

/// Takes an actor off its feet. It neither walks nor casts until the tumble is over.
pub(super) fn begin_tumble(stage: &mut Stage, tables: &Tables, index: ActorIndex, kind: TumbleKind, to: Vec2) {
    cast_queue::interrupt_casts(stage, index);
    let actor = &mut stage.actors[index];
    let tumble = Tumble { kind, from: actor.position(), to, start_frame: stage.frames };
    actor.halt();
    // In turns, the round itself waits.
    if !tables[stage.scene].turns {
        actor.stun_end_tick = actor.stun_end_tick.max(stage.time_ticks + tumble.length_in_frames());
    }
    stage.underfoot.tumbles.insert(actor.id, tumble);
}

/// Puts an actor back on its feet at once, if it was tumbling.
pub(super) fn cancel_tumble(stage: &mut Stage, index: ActorIndex) {
    let actor = &mut stage.actors[index];
    if stage.underfoot.tumbles.remove(&actor.id).is_some() {
        actor.stun_end_tick = actor.stun_end_tick.min(stage.time_ticks);
    }
}

fn advance_tumbles(context: &mut ActionContext) {
    for (id, tumble) in context.world.stage.underfoot.tumbles.clone() {
        match context.world.stage.actors.index_of(id) {
            Some(index) => advance_tumble(context, index, tumble),
            None => {
                context.world.stage.underfoot.tumbles.remove(&id);
            }
        }
    }
}

fn advance_tumble(context: &mut ActionContext, index: ActorIndex, tumble: Tumble) {
    let stage = &mut context.world.stage;
    let progress = tumble.progress(stage.frames);
    let share = if tumble.kind == TumbleKind::Hop { progress } else { (progress * FALL_CENTRING_RATE).min(1.0) };
    stage.actors.move_to(index, tumble.from.lerp(tumble.to, share));
    if progress < 1.0 {
        return;
    }
    let id = stage.actors[index].id;
    match tumble.kind {
        TumbleKind::Hop => ledges::land(context, index, tumble),
        TumbleKind::Fall => pits::end_fall(context, index, tumble),
        TumbleKind::Return => {
            stage.underfoot.tumbles.remove(&id);
        }
        // Play goes on, so the journey that the pit began has been called off, as an edit can do.
        TumbleKind::Gone if id == context.world.player.actor => pits::bring_back(context, index, tumble),
        TumbleKind::Gone => {}
    }
}
