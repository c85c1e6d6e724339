//! Hopping down a ledge. To every other step a ledge is a low wall, which `Walls` already knows.

use super::context::ActionContext;
use super::{contact, rooms, surfaces};
use crate::cells::{cell_of, middle_of, straight_step_within};
use crate::event::Cue;
use crate::stage::{Actor, ActorIndex, Stage, Tumble, TumbleKind, meets_walls, wall_radius};
use glam::{IVec2, Vec2};
use wickmoor_quest::tables::{EventId, Surface, Tables};

/// A walk leads over a ledge if at least this share of it goes the ledge's way. A diagonal one only slides along it.
const MIN_STRAIGHTNESS: f32 = 0.8;
/// The gap, in tiles, across which a body still presses on a ledge.
const CONTACT_GAP: f32 = 0.05;
/// The hero hops only after walking against a ledge for this long, since there is no way back.
const HESITATION_TICKS: u8 = 6;

/// Begins a hop if an actor, which stands on a surface, is going against a ledge from above.
pub(super) fn hop_if_pressing(context: &mut ActionContext, index: ActorIndex, surface: &Surface) {
    let tables = context.tables;
    let is_hero = context.world.is_hero(index);
    let is_in_turns = context.scene().turns;
    let stage = &mut context.world.stage;
    let step = if is_in_turns { stage.refused_step.filter(|_| is_hero) } else { pressed_step(stage, index, surface) };
    let landing = step.and_then(|step| landing(stage, tables, index, step));
    if is_hero && !is_in_turns {
        let ticks = &mut stage.underfoot.ticks_at_ledge;
        *ticks = if landing.is_some() { *ticks + 1 } else { 0 };
        if *ticks < HESITATION_TICKS && stage.actors[index].knockback == Vec2::ZERO {
            return;
        }
        *ticks = 0;
    }
    let Some(landing) = landing else { return };
    surfaces::begin_tumble(stage, tables, index, TumbleKind::Hop, landing);
    if is_in_turns {
        stage.refused_step = None;
        stage.end_hero_turn();
    }
    context.cue(Cue::Hop);
}

/// The step towards the solid cell that an actor is going straight against, if there is one.
fn pressed_step(stage: &Stage, index: ActorIndex, surface: &Surface) -> Option<IVec2> {
    let actor = &stage.actors[index];
    let step = straight_step_within(heading(actor, stage.time_ticks, surface), MIN_STRAIGHTNESS)?;
    let touched = cell_of(actor.position() + step.as_vec2() * (wall_radius(actor.radius()) + CONTACT_GAP));
    (!stage.walls.is_open(touched)).then_some(step)
}

/// The way that an actor is being taken, whether or not it can go.
fn heading(actor: &Actor, now_tick: u64, surface: &Surface) -> Vec2 {
    let own = if actor.is_steerable && !actor.is_stunned(now_tick) { actor.intent.walk } else { Vec2::ZERO };
    let dash = actor.current_cast.and_then(|cast| cast.dash_velocity(now_tick)).unwrap_or(Vec2::ZERO);
    let belt = surface.belt.map_or(Vec2::ZERO, |belt| belt.step.as_vec2());
    let urges = [actor.knockback, dash, own, actor.velocity, belt];
    urges.into_iter().find(|&urge| urge != Vec2::ZERO).unwrap_or(Vec2::ZERO)
}

/// Where a step over a ledge would bring an actor down, if it is over a ledge and there is room beyond.
fn landing(stage: &Stage, tables: &Tables, index: ActorIndex, step: IVec2) -> Option<Vec2> {
    let actor = &stage.actors[index];
    let scene = &tables[stage.scene];
    let cell = scene.beyond_ledge(tables, stage.layers(tables), cell_of(actor.position()), step)?;
    let is_taken = scene.turns && stage.occupant(tables, cell).is_some();
    // Only the player, or a blow, takes anyone down onto a hazard.
    let is_shunned = !scene.turns && !surfaces::walls_for(stage, tables, index).is_open(cell);
    if is_taken
        || is_shunned
        || !rooms::may_go_to(stage, tables, index, middle_of(cell))
        || !meets_walls(&tables[actor.kind])
    {
        return None;
    }
    let in_line = Vec2::select(step.cmpeq(IVec2::ZERO), actor.position(), middle_of(cell));
    [in_line, middle_of(cell)].into_iter().find(|&spot| has_room(stage, actor, spot))
}

fn has_room(stage: &Stage, actor: &Actor, spot: Vec2) -> bool {
    !stage.walls.is_solid_at(spot) && stage.walls.fits(spot, wall_radius(actor.radius()))
}

/// Ends a hop. If something solid has come in the way meanwhile, the actor is back where it began.
pub(super) fn land(context: &mut ActionContext, index: ActorIndex, hop: Tumble) {
    let is_in_turns = context.scene().turns;
    let stage = &mut context.world.stage;
    let actor = &mut stage.actors[index];
    stage.underfoot.tumbles.remove(&actor.id);
    actor.course.way = Default::default();
    if !has_room(stage, &stage.actors[index], hop.to) {
        let position = stage.walls.nearest_room(hop.from, stage.actors[index].radius());
        stage.actors.teleport(index, position);
    } else if is_in_turns {
        context.tell(index, EventId::MOVED, Some(index));
        contact::send_touches(context.world, context.tables, context.events);
    }
}
