//! The cells that a thing may be pushed into, or come to rest in after a throw.

use super::pushing::Force;
use super::{doors, rooms};
use crate::cells::{cell_of, middle_of};
use crate::stage::{Actor, ActorId, ActorIndex, Block, Stage, wall_radius};
use crate::world::World;
use glam::{IVec2, Vec2};
use wickmoor_quest::tables::{MAX_WALL_RADIUS, Rect, Role, Solid, Tables};

/// A body may reach this many tiles into a cell and still not count as in it.
const OVERLAP_SLACK: f32 = 0.01;

/// Whether every cell is clear that a thing would newly cover after a step. A hero who pulls it is no obstacle.
pub(super) fn can_slide(world: &World, tables: &Tables, index: ActorIndex, step: IVec2, force: Force) -> bool {
    let stage = &world.stage;
    let actor = &stage.actors[index];
    let Some(block) = actor.block.filter(|_| !stage.is_tumbling(actor.id)) else { return false };
    let ignored = [actor.id, if force == Force::Pull { world.player.actor } else { ActorId::NOBODY }];
    for cell in block.cells() {
        let next = cell + step;
        if block.area().contains(middle_of(next)) {
            continue;
        }
        let has_way = stage.walls.has_room_to_step(cell, step) && keeps_to_room(stage, tables, index, next, step);
        if !has_way || !is_clear(stage, tables, next, &ignored) {
            return false;
        }
    }
    true
}

/// Whether a cell that a thing steps into is in its room, and is not the opening to the next, which it would stop up.
fn keeps_to_room(stage: &Stage, tables: &Tables, index: ActorIndex, cell: IVec2, step: IVec2) -> bool {
    let is_in_room = |cell| rooms::may_go_to(stage, tables, index, middle_of(cell));
    let beyond = cell + step;
    let leads_on = stage.walls.can_stand_in(beyond) || stage.blocker_at(beyond).is_some();
    is_in_room(cell) && (is_in_room(beyond) || !leads_on)
}

/// Whether a cell has no wall, no way out and no body in it, but for the bodies that are ignored.
pub(super) fn is_clear(stage: &Stage, tables: &Tables, cell: IVec2, ignored: &[ActorId]) -> bool {
    stage.walls.is_open(cell)
        && stage.walls.fits(middle_of(cell), MAX_WALL_RADIUS)
        && !is_way_out(stage, tables, cell)
        && !has_body_in(stage, tables, cell, ignored)
}

/// Whether any part of a cell is in a door's area, open or not, or the cell is a floor's exit or a `doorway`'s.
fn is_way_out(stage: &Stage, tables: &Tables, cell: IVec2) -> bool {
    let middle = middle_of(cell);
    let inside = Rect::around(middle, Vec2::splat(2.0 * MAX_WALL_RADIUS));
    let mut doorways =
        tables[stage.scene].doors.iter().filter_map(|door| doors::doorway(stage, tables, door.value.area));
    doorways.any(|doorway| doorway.is_underfoot(middle) || inside.contains(doorway.nearest(middle)))
        || stage.has_role_at(tables, cell, Role::Exit)
        || stage.actors.iter().any(|actor| is_doorway_over(tables, actor, cell))
}

fn is_doorway_over(tables: &Tables, actor: &Actor, cell: IVec2) -> bool {
    let kind = &tables[actor.kind];
    if !kind.is_doorway || !actor.is_alive() {
        return false;
    }
    let cells = Block::above(actor.position(), kind.snap_size.unwrap_or(IVec2::ONE), Solid::No);
    cells.area().contains(middle_of(cell)) || cell_of(actor.position()) == cell
}

/// Whether a living actor that takes up room reaches into a cell.
pub(super) fn has_body_in(stage: &Stage, tables: &Tables, cell: IVec2, ignored: &[ActorId]) -> bool {
    let area = Rect::of_cell(cell);
    let mut is_taken = false;
    stage.actors.visit_near(middle_of(cell), 1.0 + MAX_WALL_RADIUS, |index| {
        let actor = &stage.actors[index];
        let has_body = tables[actor.kind].body.takes_room() && actor.radius() > 0.0;
        let gap = area.distance(actor.position());
        is_taken |= has_body
            && actor.is_alive()
            && !actor.is_aloft()
            && !ignored.contains(&actor.id)
            && gap < wall_radius(actor.radius()) - OVERLAP_SLACK;
    });
    is_taken
}
