//! Turns: the same actors, charts and abilities as in real time, but a cell and a second at a time.

use super::context::ActionContext;
use super::hero::Stroke;
use super::mail::Outgoing;
use super::pushing::{self, Force};
use super::{casting, charts, contact, hero, mail, movement, patrol, rooms, steering, stepping, wayfinding};
use crate::cells::{cell_of, middle_of};
use crate::event::{Cue, Event, Events};
use crate::stage::{ActorIndex, BLOW_FRAMES, Caster, Life, STEP_FRAMES, Signal, Stage, TurnPhase};
use crate::world::World;
use glam::IVec2;
use wickmoor_quest::tables::{Body, EventId, Gait, Stat, TICKS_PER_SECOND, Tables};

/// The frames before a held direction first repeats.
const FIRST_REPEAT_FRAMES: u64 = 13;
/// The frames between repeats while an enemy is in sight.
const WARY_REPEAT_FRAMES: u64 = 26;

/// Advances the round. A phase ends once it has been shown, and its shots have landed.
pub(crate) fn take_turns(context: &mut ActionContext) {
    let hero = context.world.hero_index();
    let stage = &mut context.world.stage;
    stage.round.step_keys.watch(stage.actors[hero].intent.walk, stage.frames);
    let has_been_shown =
        stage.frames >= stage.round.phase_end_frame && stage.shots.is_empty() && stage.handling.throws.is_empty();
    match stage.round.phase {
        TurnPhase::Choosing => let_hero_choose(context),
        TurnPhase::HeroActs if has_been_shown => let_others_act(context),
        TurnPhase::OthersAct if has_been_shown => {
            stage.round.phase = TurnPhase::Choosing;
            context.tell(hero, EventId::TURN, None);
        }
        TurnPhase::HeroActs | TurnPhase::OthersAct => {}
    }
}

fn let_hero_choose(context: &mut ActionContext) {
    let stage = &context.world.stage;
    let hero = context.world.hero();
    let load = stage.handling.load();
    if hero.current_cast.is_some() || hero.is_stunned(stage.time_ticks) {
        context.world.stage.end_hero_turn();
    } else if stage.scripts.walks.contains_key(&hero.id) || stage.scripts.has_cinema() {
        take_scripted_turn(context);
    } else if let Some(step) = stage.round.step_keys.due_step(stage.frames) {
        step_hero(context.world, context.tables, context.events, step);
        schedule_repeat(context.world);
    } else if hero::talk(context) {
        // Lifting and throwing take the turn. After talking or using, it goes on until an action ends it.
        if context.world.stage.handling.load() != load {
            context.world.stage.end_hero_turn();
        }
    } else if hero::cast_pressed_slot(context.world, context.tables, context.events) {
        context.world.stage.end_hero_turn();
    }
}

/// While a script walks the hero, or the player only watches one, the hero's turns pass by themselves.
fn take_scripted_turn(context: &mut ActionContext) {
    if context.world.stage.scripts.walks.contains_key(&context.world.player.actor) {
        move_by_a_cell(context, context.world.hero_index());
        contact::send_touches(context.world, context.tables, context.events);
    }
    let stage = &mut context.world.stage;
    stage.round.begin_phase(TurnPhase::HeroActs, stage.frames + STEP_FRAMES);
}

/// A held direction repeats briskly after a first pause, but slowly while an enemy is in sight.
fn schedule_repeat(world: &mut World) {
    let hero = world.hero();
    let is_wary =
        world.stage.nearest_enemy_in_sight(hero.position(), hero.stat(Stat::Range), Caster::of(hero)).is_some();
    let step_keys = &mut world.stage.round.step_keys;
    let pause_frames = if is_wary {
        WARY_REPEAT_FRAMES
    } else if step_keys.has_stepped() {
        0
    } else {
        FIRST_REPEAT_FRAMES
    };
    step_keys.note_step(world.stage.frames + pause_frames);
}

/// Takes the hero a step. It touches whoever is in the way, and changes places with, pushes or attacks them.
fn step_hero(world: &mut World, tables: &Tables, events: &mut Events, step: IVec2) {
    let hero = world.hero_index();
    let stage = &mut world.stage;
    let from = cell_of(stage.actors[hero].position());
    stage.actors[hero].turn_towards(step.as_vec2());
    stage.refused_step = Some(step).filter(|&step| !stage.walls.can_step(from, step));
    let in_the_way = stage.occupant(tables, from + step).or_else(|| stage.blocker_at(from + step));
    if let Some(bumped) = in_the_way
        && stage.has_room_to_step(from, step)
    {
        mail::post(stage, tables, events, Outgoing::at_once(bumped, EventId::TOUCH, Some(hero)));
        let is_hostile = stage.actors[bumped].can_be_hit_by(stage.actors[hero].side);
        let has_made_way = make_way(stage, tables, events, hero, bumped, step)
            || (!stage.handling.has_hands_full() && pushing::shove(world, tables, events, bumped, step, Force::Push));
        if is_hostile && !has_made_way {
            // A blow that is aimed `ahead` must find the cell even if the hero cannot otherwise face that way.
            world.stage.actors[hero].facing = step.as_vec2().normalize();
            attack_cell(world, tables, events, from + step);
            return;
        }
    }
    if stepping::try_step(&mut world.stage, tables, events, hero, step) {
        pushing::pull_after_step(world, tables, events, step);
        events.push(Event::Cue(Cue::Step));
        contact::send_touches(world, tables, events);
        world.stage.round.begin_phase(TurnPhase::HeroActs, world.stage.frames + STEP_FRAMES);
    }
}

/// Moves whoever the hero has bumped into, if it can: the hero's own summon changes places with it, and something
/// movable is pushed. Says whether it has moved.
fn make_way(
    stage: &mut Stage,
    tables: &Tables,
    events: &mut Events,
    hero: ActorIndex,
    bumped: ActorIndex,
    step: IVec2,
) -> bool {
    if stage.actors[bumped].owner == Some(stage.actors[hero].id) {
        let heros_cell = cell_of(stage.actors[hero].position());
        stage.actors.move_to(bumped, middle_of(heros_cell));
        return true;
    }
    if tables[stage.actors[bumped].kind].body != Body::Movable {
        return false;
    }
    let is_pushed = stepping::try_step(stage, tables, events, bumped, step);
    if is_pushed {
        events.push(Event::Cue(Cue::Push));
    }
    is_pushed
}

/// Casts the hero's first ability at a cell.
fn attack_cell(world: &mut World, tables: &Tables, events: &mut Events, cell: IVec2) {
    let hero = world.hero_index();
    let aim = Some(middle_of(cell));
    world.stage.actors[hero].intent.aim = aim;
    world.player.controls.last_aim = aim;
    if hero::cast_slot(world, tables, events, 0, Stroke::Pressed) {
        world.stage.end_hero_turn();
    }
}

/// A second passes, and each of the others thinks, hears `turn`, and then casts or moves.
fn let_others_act(context: &mut ActionContext) {
    context.world.stage.time_ticks += u64::from(TICKS_PER_SECOND);
    rooms::delay_sleeping_timers(&mut context.world.stage, TICKS_PER_SECOND.into());
    let now = context.world.stage.time_ticks;
    let mut pause_frames = STEP_FRAMES;
    wayfinding::survey_posts(context.world, context.tables);
    for index in context.world.stage.actors.indices() {
        context.actor_mut(index).recover(now, 1.0);
        let actor = context.actor(index);
        if context.world.is_hero(index) || actor.life() != Life::Living || actor.is_asleep() {
            continue;
        }
        let was_casting = context.actor(index).current_cast.is_some();
        charts::think_for(context, index);
        charts::send_signal(context, index, Signal::Event { event: EventId::TURN, sender: None });
        if was_casting || casting::begin_waiting_casts(context, index) {
            pause_frames = BLOW_FRAMES;
        } else if context.actor(index).is_alive() && context.actor(index).stun_end_tick < now {
            move_by_a_cell(context, index);
        }
    }
    let stage = &mut context.world.stage;
    stage.round.begin_phase(TurnPhase::OthersAct, stage.frames + pause_frames);
}

/// Takes the step that an actor's `move` asks for. A `go` is done when it arrives, or can get no further.
fn move_by_a_cell(context: &mut ActionContext, index: ActorIndex) {
    let tables = context.tables;
    let Some(active) = steering::active_move(context.world, tables, index) else { return };
    let from = cell_of(context.actor(index).position());
    let has_moved = match stepping::wished_step(context.world, tables, index, active.movement) {
        None | Some(IVec2::ZERO) => false,
        Some(step) if stepping::leads_to_hazard(&context.world.stage, from, step) => false,
        Some(step) => stepping::try_step(&mut context.world.stage, tables, context.events, index, step),
    };
    let stage = &mut context.world.stage;
    let is_patrolling = patrol::is_walking(stage, index, active.movement);
    let has_ended = (active.movement.gait == Gait::Go || is_patrolling)
        && (stepping::has_arrived(stage, tables, index) || !(has_moved || stepping::keeps_waiting(stage, index)));
    if has_ended && is_patrolling {
        patrol::reach_stop(stage, tables, index, active.movement);
    } else if has_ended {
        movement::arrive(context, index, active.source.state);
    }
}
