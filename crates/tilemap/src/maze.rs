//! Mazes full of loops.

use crate::Grid;
use glam::{IVec2, ivec2};

const WAYS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
/// One cell in this many gets a way through that it does not need.
const EXTRA_LOOP: usize = 7;

/// True where open. Cells are `passage` tiles wide between walls of one tile; every cell can be reached and
/// has two ways out or more. `pick(n)` gives a random number below `n`.
pub fn maze(cells: IVec2, passage: i32, mut pick: impl FnMut(usize) -> usize) -> Grid<bool> {
    // On the plan, cell c is at 2c + 1, and walls lie between.
    let mut plan = Grid::from_fn(cells * 2 + 1, |_| false);
    let inside = |at: IVec2| at.cmpgt(IVec2::ZERO).all() && at.cmplt(cells * 2).all();
    let shut = |plan: &Grid<bool>, at: IVec2, reach: i32| -> Vec<IVec2> {
        WAYS.into_iter().filter(|&way| inside(at + way * 2) && plan.get(at + way * reach) == Some(false)).collect()
    };
    let mut trail = vec![IVec2::ONE];
    while let Some(&at) = trail.last() {
        plan.set(at, true);
        let ways = shut(&plan, at, 2);
        if ways.is_empty() {
            trail.pop();
        } else {
            let way = ways[pick(ways.len())];
            plan.set(at + way, true);
            trail.push(at + way * 2);
        }
    }
    for at in (0..cells.y).flat_map(|y| (0..cells.x).map(move |x| ivec2(x, y) * 2 + 1)) {
        let ways = shut(&plan, at, 1);
        let dead_end = WAYS.iter().filter(|&&way| plan.get(at + way) == Some(true)).count() < 2;
        if !ways.is_empty() && (dead_end || pick(EXTRA_LOOP) == 0) {
            plan.set(at + ways[pick(ways.len())], true);
        }
    }
    let pitch = passage + 1;
    Grid::from_fn(cells * pitch + 1, |at| plan.get(at / pitch * 2 + (at % pitch).min(IVec2::ONE)) == Some(true))
}
