//! Pushing and pulling things by whole cells. `clearance` says where they may go.

use super::mail::Outgoing;
use super::{blocking, clearance, mail, steering};
use crate::cells::{cell_of, offset_to_middle_line, straight_step, straight_step_within};
use crate::eval::Evaluator;
use crate::event::{Cue, Event, Events};
use crate::stage::{ActorIndex, Grip, Slide, Stage};
use crate::time::{SECONDS_PER_TICK, to_ticks};
use crate::world::World;
use glam::{IVec2, Vec2};
use wickmoor_quest::tables::{EventId, Gait, Tables};

/// The ticks for which the hero strains before a thing gives way, so that brushing past moves nothing.
const STRAIN_TICKS: u8 = 14;
/// The cosine of the widest angle to a row or a column at which a walk still pushes along it.
const STRAIGHT_COSINE: f32 = 0.85;
/// The tiles a tick by which a hero who follows a thing is brought into line with its cells.
const LINING_UP_TILES: f32 = 0.03;
/// A hero who pulls goes a little further than the thing, so as to end clear of its cell.
const PULLER_TILES: f32 = 1.02;

/// The way that the hero moves a thing.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Force {
    Push,
    Pull,
}

/// In real time, lets the hero lean on or take hold of what is ahead. It comes before anyone moves.
pub(crate) fn strain(world: &mut World, tables: &Tables, events: &mut Events) {
    match world.stage.handling.grip {
        Grip::Carrying(_) => return,
        Grip::Following(_) => return hold_hero_still(world),
        Grip::Free | Grip::Straining { .. } => {}
    }
    let before = std::mem::take(&mut world.stage.handling.grip);
    let hero = world.hero();
    if world.stage.walls.blocks().is_empty() || !hero.has_free_body(world.stage.time_ticks) {
        return;
    }
    let step = straight_step_within(hero.intent.walk, STRAIGHT_COSINE).unwrap_or(IVec2::ZERO);
    let faced = straight_step(hero.facing);
    let mut evaluator = Evaluator::for_rules(world, tables);
    let held = if hero.intent.holds_talk { evaluator.pullable_towards(faced) } else { None };
    let Some(index) = held.or_else(|| evaluator.pushable_towards(step)) else { return };
    if !is_hero_steered(world, tables) {
        return;
    }
    if held.is_some() {
        hold_hero_still(world);
    }
    let thing = world.stage.actors[index].id;
    let ticks = match before {
        Grip::Straining { thing: last, step: last_step, ticks } if last == thing && last_step == step => ticks,
        _ => 0,
    };
    world.stage.handling.grip = Grip::Straining { thing, step, ticks: ticks.saturating_add(1) };
    let force = if held.is_none() || step == faced { Force::Push } else { Force::Pull };
    let is_in_line = force == Force::Push || (step == -faced && can_back_away(world, tables, step));
    if ticks >= STRAIN_TICKS && is_in_line && shove(world, tables, events, index, step, force) {
        world.stage.handling.grip = Grip::Following(thing);
        hold_hero_still(world);
    }
}

fn is_hero_steered(world: &mut World, tables: &Tables) -> bool {
    let hero = world.hero_index();
    steering::active_move(world, tables, hero).is_some_and(|active| active.movement.gait == Gait::Steer)
}

/// Keeps the hero from walking, coasting or being knocked away in this tick.
fn hold_hero_still(world: &mut World) {
    let index = world.hero_index();
    let hero = &mut world.stage.actors[index];
    hero.intent.walk = Vec2::ZERO;
    hero.halt();
}

/// Whether the cell behind the hero is free to back into.
fn can_back_away(world: &World, tables: &Tables, step: IVec2) -> bool {
    let cell = cell_of(world.hero().position());
    world.stage.walls.can_step(cell, step)
        && !clearance::has_body_in(&world.stage, tables, cell + step, &[world.player.actor])
}

/// Sets a pushable thing sliding to the next cell, and says whether there was room. In turns it is there at once.
pub(super) fn shove(
    world: &mut World,
    tables: &Tables,
    events: &mut Events,
    index: ActorIndex,
    step: IVec2,
    force: Force,
) -> bool {
    let Some(pushable) = Evaluator::for_rules(world, tables).pushable(index) else { return false };
    let is_pulled = force == Force::Pull;
    if step.length_squared() != 1 || !clearance::can_slide(world, tables, index, step, force) {
        return false;
    }
    let actor = &world.stage.actors[index];
    let total_ticks = to_ticks(1.0 / pushable.speed).max(1);
    let slide = Slide { thing: actor.id, from: actor.position(), step, is_pulled, elapsed_ticks: 0, total_ticks };
    if tables[world.stage.scene].turns {
        finish(&mut world.stage, tables, events, index, &slide);
    } else {
        world.stage.handling.slides.push(slide);
    }
    blocking::update_blocks(world, tables);
    events.push(Event::Cue(Cue::Push));
    true
}

/// Whether a pushable thing has room to be pushed by a step.
pub(crate) fn has_room_for_push(world: &World, tables: &Tables, index: ActorIndex, step: IVec2) -> bool {
    step.length_squared() == 1 && clearance::can_slide(world, tables, index, step, Force::Push)
}

/// In turns, brings along the thing that the hero was holding, after a step straight away from it.
pub(super) fn pull_after_step(world: &mut World, tables: &Tables, events: &mut Events, step: IVec2) {
    let hero = world.hero();
    if !hero.intent.holds_talk || world.stage.handling.has_hands_full() {
        return;
    }
    let Some(index) = world.stage.blocker_at(cell_of(hero.position()) - step * 2) else { return };
    if Evaluator::for_rules(world, tables).pushable(index).is_some_and(|pushable| pushable.can_be_pulled) {
        shove(world, tables, events, index, step, Force::Pull);
    }
}

/// Moves each sliding thing for a tick, and the hero with the one that it follows.
pub(crate) fn advance_slides(world: &mut World, tables: &Tables, events: &mut Events) {
    let Stage { actors, handling, .. } = &mut world.stage;
    // A thing that is gone, or has been put somewhere else, slides no further.
    handling.slides.retain(|slide| actors.get(slide.thing).is_some_and(|thing| slide.is_on_course(thing.position())));
    for place in 0..world.stage.handling.slides.len() {
        let slide = &mut world.stage.handling.slides[place];
        slide.elapsed_ticks += 1;
        let slide = *slide;
        let Some(index) = world.stage.actors.index_of(slide.thing) else { continue };
        if world.stage.handling.grip == Grip::Following(slide.thing) {
            follow(world, &slide);
        }
        if slide.elapsed_ticks < slide.total_ticks {
            world.stage.actors.move_to(index, slide.position());
        } else {
            finish(&mut world.stage, tables, events, index, &slide);
        }
    }
    let handling = &mut world.stage.handling;
    handling.slides.retain(|slide| slide.elapsed_ticks < slide.total_ticks);
    if let Grip::Following(thing) = handling.grip
        && handling.slide_of(thing).is_none()
    {
        handling.grip = Grip::Straining { thing, step: IVec2::ZERO, ticks: 0 };
    }
}

/// Moves the hero as far as the thing moves in a tick.
fn follow(world: &mut World, slide: &Slide) {
    let index = world.hero_index();
    let stage = &mut world.stage;
    let from = stage.actors[index].position();
    let tiles = if slide.is_pulled { PULLER_TILES } else { 1.0 };
    let along = slide.step.as_vec2() * tiles / slide.total_ticks as f32;
    let to_middle = offset_to_middle_line(from, slide.step);
    let offset = along + to_middle.clamp_length_max(LINING_UP_TILES);
    let position = stage.walls.slide(from, offset, stage.actors[index].radius());
    stage.actors.move_to(index, position);
    let is_last_tick = slide.elapsed_ticks >= slide.total_ticks;
    stage.actors[index].velocity = if is_last_tick { Vec2::ZERO } else { along / SECONDS_PER_TICK };
}

fn finish(stage: &mut Stage, tables: &Tables, events: &mut Events, index: ActorIndex, slide: &Slide) {
    stage.actors.move_to(index, slide.end());
    stage.wayfinding.next_survey_frame = 0;
    mail::post(stage, tables, events, Outgoing::at_once(index, EventId::MOVED, Some(index)));
}
