//! A cast from start to finish: waiting, wind-up, pattern and recovery.
//!
//! A hook may add casts or stop them at any point, so a cast is known by its place in the stage's list, and is read
//! from there again after each hook.

use super::context::ActionContext;
use super::{actions, charts, delivery, items};
use crate::eval;
use crate::eval::{Evaluator, Scope};
use crate::event::Event;
use crate::fault::Fault;
use crate::limits::MAX_PATTERN_COUNT;
use crate::stage::{Actor, ActorIndex, Cast, CastPhase, Cooldown, CurrentCast, DashMotion, Signal, Stage};
use crate::time::to_ticks;
use crate::world::World;
use glam::Vec2;
use wickmoor_quest::tables::{Ability, AbilityId, Delivery, EventId, Stat, Tables};

/// With nothing to aim at, a cast is aimed this many tiles ahead.
const BLIND_AIM_TILES: f32 = 4.0;
/// The least that a cooldown is divided by.
const MIN_COOLDOWN_RATE: f32 = 0.01;

/// Begins the casts that can begin, and advances those that are under way.
pub(crate) fn advance_casts(context: &mut ActionContext) {
    // Casts that these add wait for the next tick, so that a chain of instant ones cannot hang the game.
    for place in 0..context.world.stage.casts.len() {
        let cast = &context.world.stage.casts[place];
        let waits_for_turn = cast.state.is_some() && context.scene().turns;
        if cast.phase == CastPhase::Waiting && !waits_for_turn {
            try_to_begin(context, place);
        }
        if context.world.stage.casts[place].is_under_way() {
            release_if_due(context, place);
            make_due_deliveries(context, place);
            finish_if_due(context, place);
        }
    }
    context.world.stage.casts.retain(|cast| cast.phase != CastPhase::Over);
}

/// Begins an actor's waiting casts on its turn, and says whether any began.
pub(super) fn begin_waiting_casts(context: &mut ActionContext, index: ActorIndex) -> bool {
    let id = context.actor(index).id;
    let mut has_begun = false;
    for place in 0..context.world.stage.casts.len() {
        let cast = &context.world.stage.casts[place];
        if cast.caster.id == id && cast.phase == CastPhase::Waiting {
            has_begun |= try_to_begin(context, place);
        }
    }
    has_begun
}

/// The actor whose body a cast uses. There is none for a `cast` action, or if the caster is gone.
fn body_of(stage: &Stage, cast: &Cast) -> Option<ActorIndex> {
    if cast.anchor.is_some() { None } else { stage.actors.index_of(cast.caster.id) }
}

/// Begins a cast if it can, and says whether it did. A state's cast that cannot begin waits, and any other is dropped.
fn try_to_begin(context: &mut ActionContext, place: usize) -> bool {
    let cast = context.world.stage.casts[place];
    let body = body_of(&context.world.stage, &cast);
    let can_begin = match body {
        Some(index) => Evaluator::for_rules(context.world, context.tables).can_cast(index, cast.ability),
        None => cast.anchor.is_some(),
    };
    if can_begin {
        begin(context, place, body);
    } else if cast.state.is_none() || body.is_none() {
        context.world.stage.casts[place].phase = CastPhase::Over;
    }
    can_begin
}

fn begin(context: &mut ActionContext, place: usize, body: Option<ActorIndex>) {
    let mut cast = Cast { deliveries_made: 0, phase: CastPhase::WindingUp, ..context.world.stage.casts[place] };
    let ability = &context.tables[cast.ability];
    take_aim(context.world, context.tables, &mut cast);
    let scope = Scope::of_cast(&context.world.stage, &cast);
    cast.windup_ticks = if body.is_some() { context.ticks(&ability.windup, &scope) } else { 0 };
    let count = context.number(&ability.count, &scope);
    if count > MAX_PATTERN_COUNT {
        context.report(Fault::PatternTooLarge(ability.name.clone()));
    }
    cast.delivery_count = count.min(MAX_PATTERN_COUNT) as u32;
    cast.interval_ticks = context.ticks(&ability.interval, &scope);
    cast.release_tick = context.world.stage.time_ticks + cast.windup_ticks;
    cast.end_tick = cast.release_tick + cast.interval_ticks * u64::from(cast.delivery_count.saturating_sub(1));
    if let Some(index) = body {
        occupy_body(context.world, context.tables, index, &mut cast, &scope);
        pay(context.world, context.tables, index, cast.ability, &scope);
    }
    context.world.stage.casts[place] = Cast { item: None, ..cast };
    if let Some(item) = cast.item {
        items::spend(context, item);
    }
    if cast.caster.id == context.world.player.actor {
        context.events.push(Event::Used(cast.ability));
    }
    actions::run(context, &ability.on_windup, &scope);
}

/// Makes the caster busy with a cast, and lengthens the cast by its dash and its recovery.
fn occupy_body(world: &mut World, tables: &Tables, index: ActorIndex, cast: &mut Cast, scope: &Scope) {
    let ability = &tables[cast.ability];
    let dash = ability.dash.map(|dash| DashMotion {
        velocity: cast.heading * dash.speed,
        end_tick: cast.release_tick + to_ticks(dash.distance / dash.speed),
    });
    if let Some(dash) = dash {
        cast.end_tick = cast.end_tick.max(dash.end_tick);
    }
    cast.end_tick += eval::ticks(world, tables, &ability.recovery, scope);
    let actor = &mut world.stage.actors[index];
    // A dodge or a bump may have faced it between its ways, for as long as it took to aim.
    actor.facing = actor.faces.turned(actor.facing, if ability.aims_ahead() { actor.facing } else { cast.heading });
    actor.current_cast =
        Some(CurrentCast { cast: cast.id, ability: cast.ability, release_tick: cast.release_tick, dash });
}

/// Takes an ability's cost, and starts its cooldown.
fn pay(world: &mut World, tables: &Tables, index: ActorIndex, ability: AbilityId, scope: &Scope) {
    let cost = eval::number(world, tables, &tables[ability].cost, scope);
    let cooldown_seconds = eval::number(world, tables, &tables[ability].cooldown, scope);
    let now = world.stage.time_ticks;
    let actor = &mut world.stage.actors[index];
    let ready_tick = now + to_ticks(cooldown_seconds / actor.stat(Stat::CooldownRate).max(MIN_COOLDOWN_RATE));
    actor.light = (actor.light - cost).clamp(0.0, actor.stat(Stat::MaxLight));
    actor.cooldowns.retain(|cooldown| cooldown.ready_tick > now);
    if ready_tick > now {
        actor.cooldowns.push(Cooldown { ability, start_tick: now, ready_tick });
    }
}

/// Sets a cast's aim and heading, by the ability's `aim` if it has one.
fn take_aim(world: &mut World, tables: &Tables, cast: &mut Cast) {
    let mut scope = Scope::of_cast(&world.stage, cast);
    let caster = scope.own_actor(&world.stage);
    let from = scope.here(&world.stage).unwrap_or(Vec2::ZERO);
    let facing = cast.heading.try_normalize().or(caster.map(|caster| caster.facing)).unwrap_or(Vec2::X);
    let usual_aim = caster.and_then(|caster| chosen_aim(&world.stage, cast, caster, from));
    cast.aim = usual_aim.unwrap_or(from + facing * BLIND_AIM_TILES);
    scope.aim = Some(cast.aim);
    if let Some(place) = &tables[cast.ability].aim
        && let Some(aim) = eval::position(world, tables, place, &scope)
    {
        cast.aim = aim;
    }
    cast.heading = (cast.aim - from).normalize_or(facing);
}

/// Where the caster would aim of its own accord: as it intends, or else at the nearest enemy in sight.
fn chosen_aim(stage: &Stage, cast: &Cast, caster: &Actor, from: Vec2) -> Option<Vec2> {
    match cast.anchor {
        // A cast that goes off away from its caster, as from a shot, carries on in the same direction.
        Some(anchor) if anchor != caster.position() => None,
        None if caster.intent.aim.is_some() => caster.intent.aim,
        _ => stage.nearest_enemy_in_sight(from, caster.stat(Stat::Range), cast.caster).map(Actor::position),
    }
}

/// Ends the wind-up if its time has come: the `on-cast` hook runs, and the caster hears `cast`.
fn release_if_due(context: &mut ActionContext, place: usize) {
    let cast = context.world.stage.casts[place];
    if cast.phase != CastPhase::WindingUp || context.world.stage.time_ticks < cast.release_tick {
        return;
    }
    context.world.stage.casts[place].phase = CastPhase::Released;
    let scope = Scope::of_cast(&context.world.stage, &cast);
    actions::run(context, &context.tables[cast.ability].on_cast, &scope);
    if let Some(index) = scope.actor
        && cast.anchor.is_none_or(|anchor| anchor == context.actor(index).position())
    {
        context.actor_mut(index).last_cast_frame = Some(context.world.stage.frames);
        context.tell(index, EventId::CAST, Some(index));
    }
}

fn make_due_deliveries(context: &mut ActionContext, place: usize) {
    let now = context.world.stage.time_ticks;
    loop {
        let mut cast = context.world.stage.casts[place];
        let ability = &context.tables[cast.ability];
        let has_more = cast.is_under_way() && cast.deliveries_made < cast.delivery_count;
        if !has_more || now < next_delivery_tick(&cast, ability) {
            return;
        }
        if should_aim_again(&cast, ability, now) {
            take_aim(context.world, context.tables, &mut cast);
        }
        context.world.stage.casts[place] = Cast { deliveries_made: cast.deliveries_made + 1, ..cast };
        delivery::deliver(context, &cast);
    }
}

fn next_delivery_tick(cast: &Cast, ability: &Ability) -> u64 {
    // Each area is put down a whole wind-up early, as its own warning.
    let lead_ticks = if matches!(ability.delivery, Delivery::Area(_)) { cast.windup_ticks } else { 0 };
    cast.release_tick - lead_ticks + cast.interval_ticks * u64::from(cast.deliveries_made)
}

/// A dash keeps its line, and a volley that goes all at once keeps its middle unless the ability has its own `aim`.
fn should_aim_again(cast: &Cast, ability: &Ability, now_tick: u64) -> bool {
    let is_first = cast.deliveries_made == 0;
    let has_time_passed = now_tick > cast.release_tick - cast.windup_ticks && (is_first || cast.interval_ticks > 0);
    ability.dash.is_none() && (has_time_passed || (!is_first && ability.aim.is_some()))
}

/// Ends the recovery if its time has come: the caster is free, and the state that holds the cast is `done`.
fn finish_if_due(context: &mut ActionContext, place: usize) {
    let cast = context.world.stage.casts[place];
    if cast.phase != CastPhase::Released || context.world.stage.time_ticks < cast.end_tick {
        return;
    }
    context.world.stage.casts[place].phase = CastPhase::Over;
    let Some(index) = body_of(&context.world.stage, &cast) else { return };
    context.actor_mut(index).end_cast(cast.id);
    if let Some(state) = cast.state {
        charts::send_signal(context, index, Signal::Done(state));
    }
}
