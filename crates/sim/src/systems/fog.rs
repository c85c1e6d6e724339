//! The memory of what has been seen, in a fog that remembers.

use crate::cells::{cell_of, cells_around, middle_of};
use crate::eval::{Evaluator, first_lasting};
use crate::stage::{Actor, ActorIndex, Walls};
use crate::world::World;
use glam::IVec2;
use wickmoor_quest::tables::{Lasting, Tables};
use wickmoor_tilemap::Grid;

/// Marks as explored whatever actors `reveal`, if the scene's fog remembers.
pub(crate) fn explore(world: &mut World, tables: &Tables) {
    let mut evaluator = Evaluator::for_rules(world, tables);
    if first_lasting!(evaluator, ActorIndex::DIRECTOR, Lasting::Fog { remembers } => *remembers) != Some(true) {
        return;
    }
    if world.stage.explored.size() != world.stage.walls.size() {
        world.stage.explored = Grid::from_fn(world.stage.walls.size(), |_| false);
    }
    for index in world.stage.actors.body_indices() {
        if let Some(radius) = Evaluator::for_rules(world, tables).reveal_radius(index) {
            let stage = &mut world.stage;
            reveal(&stage.walls, &stage.actors[index], radius, |cell| {
                stage.explored.set(cell, true);
            });
        }
    }
}

/// Marks the floor that an actor can see, and the walls that stand round that floor.
pub(super) fn reveal(walls: &Walls, viewer: &Actor, radius: f32, mut mark: impl FnMut(IVec2)) {
    let eye = viewer.position();
    let sightlines = walls.seen_by(viewer);
    for cell in cells_around(cell_of(eye), radius as i32) {
        let is_seen =
            !walls.hides(cell) && middle_of(cell).distance(eye) < radius && sightlines.sees(eye, middle_of(cell));
        if !is_seen {
            continue;
        }
        mark(cell);
        for neighbour in cells_around(cell, 1) {
            if walls.hides(neighbour) {
                mark(neighbour);
            }
        }
    }
}
