//! Doors and stairs, and when the hero takes one. `edges` has the ways over a map's border.

use super::context::ActionContext;
use super::{charts, edges, travel, trials};
use crate::cells::{cell_of, step_towards};
use crate::eval;
use crate::eval::Scope;
use crate::event::Cue;
use crate::stage::{ActorIndex, Route, Stage, meets_walls};
use crate::world::World;
use glam::Vec2;
use wickmoor_quest::tables::{Destination, Doorway, EventId, Footprint, Guarded, Layout, MarkerId, Role, Tables};
use wickmoor_tilemap::DIRECTIONS;

/// A door or a face that is within this many tiles of an actor's `blocks` is part of them.
const GATE_MARGIN: f32 = 0.05;
/// A hero who is slower than this, in tiles a second, is coming to rest and presses on nothing.
const MIN_PRESSING_SPEED: f32 = 0.05;

/// Takes the door, the edge or the stairs that the hero has walked onto, unless a panel is open.
pub(crate) fn use_doors(context: &mut ActionContext) {
    let refused_step = context.world.stage.refused_step.take().map(|step| step.as_vec2());
    if context.world.has_panel() {
        return;
    }
    let heading = refused_step.unwrap_or_else(|| heading(context.world, context.tables));
    // In turns, a direction that is held presses on a wall only when a step is due.
    let push = if context.scene().turns && refused_step.is_none() { Vec2::ZERO } else { heading };
    if let Some(destination) = door_taken(context.world, context.tables, push) {
        context.cue(Cue::Door);
        travel::leave_for(context.world, context.tables, destination);
    } else if let Some(entry) = edges::edge_crossed(context.world, context.tables, push) {
        travel::leave_for(context.world, context.tables, entry);
    } else {
        use_stairs(context);
    }
    forget_doors_left(context.world, context.tables, &[heading]);
}

/// Notes the doors that a hero who has just been put down stands on, or could press against at once. It must step off
/// those, or stop pressing, before taking them.
pub(super) fn note_doors_underfoot(world: &mut World, tables: &Tables) {
    world.stage.doors_underfoot = tables[world.stage.scene].doors.iter().map(|door| door.value.area).collect();
    forget_doors_left(world, tables, &DIRECTIONS.map(|step| step.as_vec2()));
}

/// The way that a door is entered on the floor in play, unless it is off the map.
pub(crate) fn doorway<'a>(stage: &Stage, tables: &'a Tables, door: MarkerId) -> Option<Doorway<'a>> {
    Doorway::new(stage.marker_area(tables, door)?, stage.walls.size())
}

/// The room that the hero takes among the walls.
pub(crate) fn hero_footprint(world: &World, tables: &Tables) -> Footprint {
    Footprint::of(&tables[world.hero().kind], tables[world.stage.scene].turns)
}

/// Whether a point is at the cells that an actor blocks. A gate that is shut on a door is no wall with a door in it.
pub(crate) fn is_at_gate(stage: &Stage, point: Vec2) -> bool {
    stage.walls.blocks().iter().any(|owned| owned.block.distance(point) < GATE_MARGIN)
}

/// The way that the hero is trying to go, which is zero if it is not. Being knocked back is not trying.
fn heading(world: &World, tables: &Tables) -> Vec2 {
    let hero = world.hero();
    let walk = hero.intent.walk;
    let is_moving = hero.velocity.length() > MIN_PRESSING_SPEED;
    if !hero.is_alive() {
        Vec2::ZERO
    } else if tables[world.stage.scene].turns {
        step_towards(walk).as_vec2()
    } else if walk != Vec2::ZERO && (is_moving || hero.facing.dot(walk) > 0.0) {
        // A hero who glides loses its velocity against a wall, and one near a corner is being led sideways.
        walk
    } else if is_moving {
        hero.velocity
    } else {
        Vec2::ZERO
    }
}

/// Keeps the doors that the hero still stands on, or presses against in one of some directions.
pub(crate) fn forget_doors_left(world: &mut World, tables: &Tables, directions: &[Vec2]) {
    let mut doors = std::mem::take(&mut world.stage.doors_underfoot);
    doors.retain(|&door| {
        let Some(doorway) = doorway(&world.stage, tables, door) else { return false };
        doorway.is_underfoot(world.hero().position())
            || directions.iter().any(|&direction| is_pressed(world, tables, doorway, direction))
    });
    world.stage.doors_underfoot = doors;
}

/// Where the door leads that the hero has walked onto in this tick, or presses against.
fn door_taken(world: &mut World, tables: &Tables, push: Vec2) -> Option<Destination> {
    let from = world.hero().previous_position;
    let to = world.hero().position();
    let body = hero_footprint(world, tables);
    let scope = Scope::of_director(&world.stage);
    for Guarded { only_if, value: door } in &tables[world.stage.scene].doors {
        let Some(doorway) = doorway(&world.stage, tables, door.area) else { continue };
        let is_entered = doorway.is_walked_onto(&world.stage.walls.ground(), body, from, to)
            || is_pressed(world, tables, doorway, push);
        if is_entered
            && !world.stage.doors_underfoot.contains(&door.area)
            && eval::allows(world, tables, only_if, &scope)
        {
            return Some(door.to);
        }
    }
    None
}

/// Whether the hero, by walking in a direction, presses against a wall that has this door on or in it.
fn is_pressed(world: &World, tables: &Tables, doorway: Doorway, direction: Vec2) -> bool {
    let stage = &world.stage;
    let feet = world.hero().position();
    let body = hero_footprint(world, tables);
    if !doorway.surroundings(body).contains(feet) || !(body.is_stepping || meets_walls(&tables[world.hero().kind])) {
        return false;
    }
    let face = doorway.pressed_point(&stage.walls.ground(), body, feet, direction);
    face.is_some_and(|face| !is_at_gate(stage, face) && !is_at_gate(stage, doorway.nearest(face)))
}

/// An exit leads to the next floor. The last floor's exit sends the scene `exit`.
fn use_stairs(context: &mut ActionContext) {
    let Layout::Floors(floors) = &context.scene().layout else { return };
    let world = &*context.world;
    if !world.stage.has_role_at(context.tables, cell_of(world.hero().position()), Role::Exit) {
        return;
    }
    if world.stage.floor + 1 < floors.len() {
        context.cue(Cue::Stairs);
        context.world.stage.depart(Route::ToNextFloor);
    } else {
        context.tell(ActorIndex::DIRECTOR, EventId::EXIT, Some(world.hero_index()));
        charts::deliver_mail(context);
        trials::judge(context);
    }
}
