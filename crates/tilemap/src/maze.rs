//! Mazes that are full of loops.
//!
//! A maze is first made as a plan, on which each room and each wall is one cell: room `r` is at `2r + 1`, and the
//! walls lie between. The plan is then stretched to the width of a passage.

use crate::grid::{Grid, cells_within};
use glam::IVec2;

const STRAIGHT_DIRECTIONS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
/// One room in this many gets a way through that it does not need.
const ROOMS_PER_EXTRA_LOOP: usize = 7;
/// How far a room's wall is from it on the plan.
const TO_WALL: i32 = 1;
/// How far the next room is on the plan.
const TO_NEXT_ROOM: i32 = 2;

/// Makes a maze, as a grid that is true where it is open.
///
/// Its rooms are `passage_width` tiles wide, between walls of one tile. Every room can be reached, and has two ways
/// out or more. `pick(n)` must give a random number below `n`.
pub fn generate_maze(size_in_rooms: IVec2, passage_width: i32, mut pick: impl FnMut(usize) -> usize) -> Grid<bool> {
    let mut plan = Grid::from_fn(size_in_rooms * TO_NEXT_ROOM + 1, |_| false);
    join_all_rooms(&mut plan, &mut pick);
    for room in cells_within(size_in_rooms) {
        add_loop(&mut plan, room * TO_NEXT_ROOM + 1, &mut pick);
    }
    let pitch = passage_width + 1;
    Grid::from_fn(size_in_rooms * pitch + 1, |tile| {
        let on_plan = tile / pitch * TO_NEXT_ROOM + (tile % pitch).min(IVec2::ONE);
        plan.get(on_plan) == Some(true)
    })
}

/// Opens a tree of passages, by a random depth-first walk.
fn join_all_rooms(plan: &mut Grid<bool>, pick: &mut impl FnMut(usize) -> usize) {
    let mut trail = vec![IVec2::ONE];
    while let Some(&room) = trail.last() {
        plan.set(room, true);
        let to_unvisited = closed_directions(plan, room, TO_NEXT_ROOM);
        if to_unvisited.is_empty() {
            trail.pop();
        } else {
            let direction = to_unvisited[pick(to_unvisited.len())];
            plan.set(room + direction * TO_WALL, true);
            trail.push(room + direction * TO_NEXT_ROOM);
        }
    }
}

/// Opens one more wall of a room that is a dead end, and by chance of any other.
fn add_loop(plan: &mut Grid<bool>, room: IVec2, pick: &mut impl FnMut(usize) -> usize) {
    let walled = closed_directions(plan, room, TO_WALL);
    if walled.is_empty() {
        return;
    }
    let ways_out = STRAIGHT_DIRECTIONS.iter().filter(|&&direction| plan.get(room + direction) == Some(true));
    let is_dead_end = ways_out.count() < 2;
    if is_dead_end || pick(ROOMS_PER_EXTRA_LOOP) == 0 {
        plan.set(room + walled[pick(walled.len())], true);
    }
}

/// The directions in which there is another room, and the plan is still closed at this distance.
fn closed_directions(plan: &Grid<bool>, room: IVec2, distance: i32) -> Vec<IVec2> {
    let mut directions = Vec::new();
    for direction in STRAIGHT_DIRECTIONS {
        let has_next_room = plan.get(room + direction * TO_NEXT_ROOM).is_some();
        if has_next_room && plan.get(room + direction * distance) == Some(false) {
            directions.push(direction);
        }
    }
    directions
}
