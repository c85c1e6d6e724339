//! Doors and stairs, and when the hero's feet take one.

use super::context::ActionContext;
use super::{charts, travel, trials};
use crate::cells::cell_of;
use crate::eval;
use crate::eval::Scope;
use crate::event::Cue;
use crate::stage::{ActorIndex, Route};
use crate::world::World;
use glam::{IVec2, Vec2};
use wickmoor_quest::tables::{Destination, EventId, Guarded, Layout, MarkerId, Rect, Role, Scene, Tables};

/// Takes the door or the stairs that the hero has walked onto, unless a panel is open.
pub(crate) fn use_doors(context: &mut ActionContext) {
    if context.world.has_panel() {
        return;
    }
    match door_taken(context.world, context.tables) {
        Some(destination) => {
            context.cue(Cue::Door);
            travel::leave_for(context.world, context.tables, destination);
        }
        None => use_stairs(context),
    }
    forget_doors_stepped_off(context.world, context.tables);
}

/// Notes the doors that a hero who has just been put down is standing on. It must step off those before taking them.
pub(super) fn note_doors_underfoot(world: &mut World, tables: &Tables) {
    world.stage.doors_underfoot = tables[world.stage.scene].doors.iter().map(|door| door.value.area).collect();
    forget_doors_stepped_off(world, tables);
}

fn forget_doors_stepped_off(world: &mut World, tables: &Tables) {
    let position = world.hero().position();
    let scene = &tables[world.stage.scene];
    let map_size = world.stage.walls.size();
    world
        .stage
        .doors_underfoot
        .retain(|&door| threshold(scene, map_size, door).is_some_and(|area| area.contains(position)));
}

/// Where feet must be to take a door: the part of it that is on the map, grown to at least a tile each way.
///
/// Feet never reach the map's edge or the face of a wall, and would seldom fall on a line or a point.
fn threshold(scene: &Scene, map_size: IVec2, door: MarkerId) -> Option<Rect> {
    let area = scene.markers.get(&door)?;
    let on_map = Rect { min: area.min.max(Vec2::ZERO), max: area.max.min(map_size.as_vec2()) };
    if on_map.size().min_element() < 0.0 {
        return None;
    }
    let growth = (Vec2::ONE - on_map.size()).max(Vec2::ZERO) / 2.0;
    Some(Rect { min: on_map.min - growth, max: on_map.max + growth })
}

/// Where the door leads that the hero has crossed. The whole of this tick's stride counts, so no speed leaps a door.
fn door_taken(world: &mut World, tables: &Tables) -> Option<Destination> {
    let scene = &tables[world.stage.scene];
    let to = world.hero().position();
    // A step from cell to cell only grazes the corners that it passes.
    let from = if scene.turns { to } else { world.hero().previous_position };
    let scope = Scope::of_director(&world.stage);
    for Guarded { only_if, value: door } in &scene.doors {
        let is_crossed =
            threshold(scene, world.stage.walls.size(), door.area).is_some_and(|area| area.is_crossed(from, to));
        if is_crossed
            && !world.stage.doors_underfoot.contains(&door.area)
            && eval::allows(world, tables, only_if, &scope)
        {
            return Some(door.to);
        }
    }
    None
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
