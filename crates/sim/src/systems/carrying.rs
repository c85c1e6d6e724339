//! Lifting things, carrying them and throwing them.
//!
//! A thing is aloft from when it is lifted until it has landed and heard of that. Meanwhile it blocks nothing, meets
//! nobody and cannot be hit, and only this module moves it.

use super::context::ActionContext;
use super::{blocking, clearance, spawning, strikes, wayfinding};
use crate::cells::middle_of;
use crate::eval::{Evaluator, Scope};
use crate::event::Cue;
use crate::stage::{ActorId, ActorIndex, Caster, Grip, Load, Stage, Throw};
use crate::time::SECONDS_PER_TICK;
use crate::world::World;
use glam::Vec2;
use wickmoor_quest::tables::{Body, EventId, Lasting, Liftable, Tables};

/// In tiles a second.
const THROW_SPEED: f32 = 10.0;
/// The tiles short of a wall at which a thrown thing comes down.
const WALL_GAP: f32 = 0.3;
/// A thrown thing strikes as if its radius were at least this many tiles.
const MIN_STRIKING_RADIUS: f32 = 0.3;

/// Has the hero lift an actor, and says whether it could.
pub(super) fn lift(context: &mut ActionContext, index: ActorIndex) -> bool {
    let hero = context.world.hero_index();
    let stage = &mut context.world.stage;
    let thing = stage.actors[index].id;
    if !stage.actors[hero].has_free_body(stage.time_ticks)
        || stage.handling.slide_of(thing).is_some()
        || stage.is_tumbling(thing)
    {
        return false;
    }
    let lifted_from = stage.actors[index].position();
    stage.handling.grip = Grip::Carrying(Load { thing, lifted_from, lift_frame: stage.frames });
    stage.actors.set_aloft(index, true);
    wayfinding::note_loss(stage, context.tables, index);
    blocking::update_blocks(context.world, context.tables);
    context.cue(Cue::Lift);
    context.tell(index, EventId::LIFTED, Some(hero));
    true
}

/// Throws what the hero carries if the talk or the action button was pressed, and says whether it did.
pub(super) fn throw_if_asked(context: &mut ActionContext) -> bool {
    let world = &mut *context.world;
    let Some(load) = world.stage.handling.load() else { return false };
    let hero = world.hero();
    let is_asked = hero.intent.talks || hero.intent.pressed_slot == Some(0);
    if !is_asked || !hero.has_free_body(world.stage.time_ticks) {
        return false;
    }
    let Some(index) = world.stage.actors.index_of(load.thing) else { return false };
    let distance = liftable_of(world, context.tables, index).map_or(0.0, |liftable| liftable.distance);
    release(world, load.thing, distance);
    // The button that threw must not go on to cast, until it has been let go.
    world.player.controls.buffered_press = None;
    world.player.controls.muted_buttons = u32::MAX;
    context.cue(Cue::Throw);
    true
}

/// Makes the hero let go of whatever it pushes or pulls, and drop what it carries where it stands.
pub(crate) fn let_go(world: &mut World) {
    if let Some(load) = world.stage.handling.load() {
        release(world, load.thing, 0.0);
    }
    world.stage.handling.grip = Grip::Free;
}

fn release(world: &mut World, thing: ActorId, distance: f32) {
    let hero = world.hero();
    let throw = Throw { thing, from: hero.position(), direction: hero.facing, distance, flown: 0.0, has_landed: false };
    world.stage.handling.throws.push(throw);
    world.stage.handling.grip = Grip::Free;
}

/// The `liftable` line that holds or, since a thing may well change state on being lifted, else its first.
fn liftable_of(world: &World, tables: &Tables, index: ActorIndex) -> Option<Liftable> {
    let mut words = tables[world.stage.actors[index].kind].all_lasting();
    let first = words.find_map(|word| if let Lasting::Liftable(liftable) = word { Some(*liftable) } else { None });
    Evaluator::for_rules(world, tables).liftable(index).or(first)
}

/// Keeps what is carried over the hero, and flies what has been thrown. It comes after everyone has moved.
pub(crate) fn move_aloft(context: &mut ActionContext) {
    carry(context.world);
    for place in 0..context.world.stage.handling.throws.len() {
        let throw = context.world.stage.handling.throws[place];
        if let Some(index) = context.world.stage.actors.index_of(throw.thing)
            && !throw.has_landed
        {
            context.world.stage.handling.throws[place] = fly(context, index, throw);
        }
    }
}

fn carry(world: &mut World) {
    let Some(load) = world.stage.handling.load() else { return };
    let Some(index) = world.stage.actors.index_of(load.thing) else { return };
    let position = load.lifted_from.lerp(world.hero().position(), load.share_raised(world.stage.frames));
    world.stage.actors.move_to(index, position);
    world.stage.actors[index].knockback = Vec2::ZERO;
}

/// What a throw becomes in this tick. It comes down at a wall, on whoever it strikes, or at the end of its flight.
fn fly(context: &mut ActionContext, index: ActorIndex, mut throw: Throw) -> Throw {
    let stage = &context.world.stage;
    let from = throw.position();
    let stride = (throw.distance - throw.flown).min(THROW_SPEED * SECONDS_PER_TICK);
    let mut blocker = None;
    if stride > 0.0
        && let Some(wall) = stage.walls.sightlines().first_wall(from, from + throw.direction * (stride + WALL_GAP))
    {
        throw.flown += ((stride + WALL_GAP) * wall.share_of_line - WALL_GAP).max(0.0);
        throw.has_landed = true;
        blocker = wall.cell.and_then(|cell| stage.blocker_at(cell));
    } else {
        throw.has_landed = throw.distance - throw.flown <= stride;
        throw.flown += stride;
    }
    context.world.stage.actors.move_to(index, throw.position());
    if stride > 0.0 {
        throw.has_landed |= strike_first_met(context, index, &throw, blocker);
    }
    if throw.has_landed {
        context.tell(index, EventId::LANDED, Some(context.world.hero_index()));
    }
    throw
}

/// Strikes whoever a thrown thing has met, or else the actor whose tile has stopped it. Says whether it struck.
fn strike_first_met(
    context: &mut ActionContext,
    index: ActorIndex,
    throw: &Throw,
    blocker: Option<ActorIndex>,
) -> bool {
    let world = &*context.world;
    let Some(ability) = liftable_of(world, context.tables, index).and_then(|liftable| liftable.strikes_with) else {
        return false;
    };
    let stage = &world.stage;
    let caster = Caster::of(world.hero());
    let blocker = blocker.filter(|&blocker| caster.can_hit(&stage.actors[blocker]));
    let Some(victim) = body_met(stage, caster, index, throw.direction).or(blocker) else { return false };
    let scope = Scope::of_impact(stage, caster, throw.position(), throw.direction);
    strikes::strike(context, victim, ability, scope);
    true
}

/// The first actor that a thrown thing overlaps and can hit. It has passed over those that are behind it.
fn body_met(stage: &Stage, caster: Caster, index: ActorIndex, direction: Vec2) -> Option<ActorIndex> {
    let position = stage.actors[index].position();
    let radius = stage.actors[index].radius().max(MIN_STRIKING_RADIUS);
    let mut first: Option<ActorIndex> = None;
    stage.actors.visit_near(position, radius, |other| {
        let actor = &stage.actors[other];
        let offset = actor.position() - position;
        let is_met = offset.length() < radius + actor.radius() && offset.dot(direction) > -radius;
        if is_met && caster.can_hit(actor) && stage.walls.reaches(position, actor) {
            first = Some(first.map_or(other, |first| first.min(other)));
        }
    });
    first
}

/// After the mail: ends a carry whose load or carrier has died, and stands on the ground whatever has landed.
pub(crate) fn settle(world: &mut World, tables: &Tables) {
    if let Some(load) = world.stage.handling.load()
        && !(world.hero().is_alive() && world.stage.actor(load.thing).is_some_and(|thing| thing.is_alive()))
    {
        let_go(world);
    }
    for place in 0..world.stage.handling.throws.len() {
        let throw = world.stage.handling.throws[place];
        if let Some(index) = world.stage.actors.index_of(throw.thing)
            && throw.has_landed
        {
            let position = resting_place(&world.stage, tables, index, &throw);
            world.stage.actors.move_to(index, position);
            world.stage.actors.set_aloft(index, false);
            wayfinding::note_loss(&mut world.stage, tables, index);
        }
    }
    let Stage { actors, handling, .. } = &mut world.stage;
    handling.throws.retain(|throw| !throw.has_landed && actors.get(throw.thing).is_some());
}

/// Where a thing stays that has come down: on the thrower's side of any low wall, and in a clear cell if it fills one.
fn resting_place(stage: &Stage, tables: &Tables, index: ActorIndex, throw: &Throw) -> Vec2 {
    let actor = &stage.actors[index];
    let kind = &tables[actor.kind];
    if !actor.is_alive() || (kind.body == Body::Floats && !kind.can_block) {
        return throw.position();
    }
    let wanted = stage.walls.near_side(throw.from, throw.position());
    if kind.snap_size.is_none() && !kind.can_block {
        return spawning::standing_room(stage, tables, actor.kind, stage.walls.nearest_room(wanted, actor.radius()));
    }
    let suits =
        |cell| clearance::is_clear(stage, tables, cell, &[actor.id]) && stage.walls.sees(wanted, middle_of(cell));
    kind.feet_in_cell_at(stage.walls.nearest_suitable(wanted, suits))
}
