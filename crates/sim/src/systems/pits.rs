//! Falling into a pit, and the hero's way back out.

use super::context::ActionContext;
use super::{carrying, effects, memory, spawning, surfaces, teleport, travel};
use crate::cells::{cell_of, middle_of};
use crate::eval::Scope;
use crate::event::Cue;
use crate::stage::{ActorIndex, Stage, Tumble, TumbleKind};
use glam::{IVec2, Vec2, vec2};
use wickmoor_quest::tables::{Body, EventId, Surface, Tables};

/// How far feet may be over a pit's edge without falling, in tiles.
const BRINK_TILES: f32 = 0.12;
const CORNERS: [Vec2; 4] = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(1.0, 1.0)];

/// Whether an actor's feet, and any cells that it blocks, are wholly over a pit.
pub(super) fn is_over_pit(stage: &Stage, tables: &Tables, index: ActorIndex) -> bool {
    let actor = &stage.actors[index];
    let is_pit = |cell: IVec2| stage.surface_at(tables, cell).pit.is_some();
    actor.block.is_none_or(|block| block.cells().all(is_pit))
        && CORNERS.into_iter().all(|corner| is_pit(cell_of(actor.position() + corner * BRINK_TILES)))
}

/// The cell that bears up whoever stands at a position. On a pit's brink that is the one beside it, so that a belt or
/// ice takes its rider all the way in.
#[inline]
pub(super) fn cell_underfoot(stage: &Stage, tables: &Tables, position: Vec2) -> IVec2 {
    let is_ground = |cell: &IVec2| stage.surface_at(tables, *cell).pit.is_none();
    let corners = CORNERS.into_iter().map(|corner| cell_of(position + corner * BRINK_TILES));
    [cell_of(position)].into_iter().chain(corners).find(is_ground).unwrap_or(cell_of(position))
}

/// Whether someone who is put down on a surface stays there, and comes to no harm.
pub(super) fn is_safe(surface: &Surface) -> bool {
    !surface.is_hazard() && !surface.is_slippery() && surface.ledge.is_none()
}

pub(super) fn begin_fall(context: &mut ActionContext, index: ActorIndex) {
    if context.world.is_hero(index) {
        take_load_along(context);
    }
    let actor = context.actor(index);
    let middle = if actor.block.is_some() { actor.position() } else { middle_of(cell_of(actor.position())) };
    surfaces::begin_tumble(&mut context.world.stage, context.tables, index, TumbleKind::Fall, middle);
    context.cue(Cue::Fall);
    context.tell(index, EventId::FELL, Some(index));
    context.tell(ActorIndex::DIRECTOR, EventId::FELL, Some(index));
}

/// The hero lets go, and whatever it was carrying falls with it.
fn take_load_along(context: &mut ActionContext) {
    let stage = &context.world.stage;
    if let Some(load) = stage.carried().and_then(|load| stage.actors.index_of(load.id)) {
        let feet = context.world.hero().position();
        teleport::free_from_handling(context.world, load);
        context.world.stage.actors.move_to(load, feet);
        begin_fall(context, load);
    }
    carrying::let_go(context.world);
}

/// Whoever has health dies, and anything else is removed. Only the hero comes back.
pub(super) fn end_fall(context: &mut ActionContext, index: ActorIndex, fall: Tumble) {
    let id = context.actor(index).id;
    context.world.stage.underfoot.tumbles.insert(id, Tumble { kind: TumbleKind::Gone, ..fall });
    let actor = context.actor(index);
    if context.world.is_hero(index) {
        end_hero_fall(context, index, fall);
    } else if actor.is_alive() && actor.health > 0.0 {
        context.actor_mut(index).health = 0.0;
        effects::kill(context, index, &Scope::default());
    } else if actor.is_alive() {
        // A key that rolls into a pit has not been found, so `once` counts a fall only if the maker has foreseen it.
        if context.kind_of(index).heard_events.contains(&EventId::FELL) {
            memory::note_death_or_removal(context, index);
        }
        spawning::remove(context.world, index);
    }
}

fn end_hero_fall(context: &mut ActionContext, hero: ActorIndex, fall: Tumble) {
    let tables = context.tables;
    let pit = context.world.stage.surface_at(tables, cell_of(fall.to)).pit.unwrap_or_default();
    if let Some(destination) = pit.to {
        surfaces::hurt(context, hero, pit.damage);
        if context.actor(hero).is_alive() {
            travel::leave_for(context.world, tables, destination);
            return;
        }
    }
    bring_back(context, hero, fall);
    if pit.to.is_none() {
        surfaces::hurt(context, hero, pit.damage);
    }
}

/// Puts a hero who has fallen back on its feet.
pub(super) fn bring_back(context: &mut ActionContext, hero: ActorIndex, fall: Tumble) {
    let footing = last_safe_footing(&context.world.stage, context.tables, hero, fall.from);
    teleport::put_down(context.world, context.tables, hero, footing);
    surfaces::begin_tumble(&mut context.world.stage, context.tables, hero, TumbleKind::Return, footing);
}

/// The middle of the latest cell that the hero stood safely in, and that is safe still. Failing that, it is the nearest
/// safe cell to where the hero fell, or else the nearest that is no pit.
pub(super) fn last_safe_footing(stage: &Stage, tables: &Tables, hero: ActorIndex, brink: Vec2) -> Vec2 {
    let is_free = |cell: IVec2| stage.walls.can_stand_in(cell) && !is_taken(stage, tables, hero, cell);
    let is_footing = |cell: IVec2| is_free(cell) && is_safe(&stage.surface_at(tables, cell));
    if let Some(&cell) = stage.underfoot.footings.iter().rfind(|&&cell| is_footing(cell)) {
        return middle_of(cell);
    }
    let nearest = cell_of(stage.walls.nearest_suitable(brink, is_footing));
    if is_footing(nearest) {
        return middle_of(nearest);
    }
    stage.walls.nearest_suitable(brink, |cell| is_free(cell) && stage.surface_at(tables, cell).pit.is_none())
}

/// Whether someone stands in a cell who will not make way, and so might shove the hero back into the pit.
fn is_taken(stage: &Stage, tables: &Tables, hero: ActorIndex, cell: IVec2) -> bool {
    if tables[stage.scene].turns {
        return stage.occupant(tables, cell).is_some_and(|other| other != hero);
    }
    let mut is_taken = false;
    stage.actors.visit_near(middle_of(cell), 1.0, |index| {
        let actor = &stage.actors[index];
        let is_fixed = tables[actor.kind].body == Body::Fixed && actor.radius() > 0.0;
        let is_in_cell =
            cell_of(actor.position()) == cell || actor.position().distance(middle_of(cell)) < actor.radius();
        is_taken |= index != hero && is_fixed && is_in_cell && actor.is_alive() && !actor.is_aloft();
    });
    is_taken
}
