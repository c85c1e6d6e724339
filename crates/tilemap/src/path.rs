//! Shortest walks between cells.

use crate::Grid;
use glam::{IVec2, ivec2};
use pathfinding::prelude::{astar, bfs};

const STRAIGHT: u64 = 1_000_000;
const DIAGONAL: u64 = 1_414_214;
/// The steps to a cell's neighbours: the four straight ones, then the diagonals.
pub const WAYS: [IVec2; 8] =
    [ivec2(1, 0), ivec2(0, 1), ivec2(-1, 0), ivec2(0, -1), ivec2(1, 1), ivec2(-1, 1), ivec2(-1, -1), ivec2(1, -1)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Steps {
    /// Four directions, found by breadth-first search.
    Straight,
    /// Eight directions without cutting corners, found by A*.
    Diagonal,
}

/// The cells of a shortest walk, both ends included. `open` must be false outside some bounded area.
pub fn shortest_walk(from: IVec2, to: IVec2, steps: Steps, open: impl Fn(IVec2) -> bool) -> Option<Vec<IVec2>> {
    if !open(from) || !open(to) {
        return None;
    }
    let open = &open;
    let next = move |at: IVec2, ways: &'static [IVec2]| {
        let free = move |way: &&IVec2| open(at + **way) && open(at + ivec2(way.x, 0)) && open(at + ivec2(0, way.y));
        ways.iter().filter(free).map(move |way| at + *way)
    };
    match steps {
        Steps::Straight => bfs(&from, |&at| next(at, &WAYS[..4]), |&at| at == to),
        Steps::Diagonal => {
            let priced = |&at: &IVec2| next(at, &WAYS).map(move |cell| (cell, open_cost(at, cell)));
            astar(&from, priced, |&at| open_cost(at, to), |&at| at == to).map(|(cells, _)| cells)
        }
    }
}

fn open_cost(from: IVec2, to: IVec2) -> u64 {
    let gap = (to - from).abs();
    gap.min_element() as u64 * DIAGONAL + (gap.max_element() - gap.min_element()) as u64 * STRAIGHT
}

/// In tiles; a diagonal step is the root of 2.
pub fn walk_length(cells: &[IVec2]) -> f64 {
    cells.windows(2).fold(0.0, |sum, pair| sum + f64::from(pair[0].distance_squared(pair[1])).sqrt())
}

/// Every cell that can be walked to. No corner can be cut, so diagonal steps would reach no more.
pub fn reachable(open: &Grid<bool>, from: IVec2) -> Grid<bool> {
    let (mut reached, mut next) = (open.map(|_| false), vec![from]);
    while let Some(at) = next.pop() {
        if open.get(at) == Some(true) && reached.get(at) == Some(false) {
            reached.set(at, true);
            next.extend(WAYS[..4].iter().map(|&way| at + way));
        }
    }
    reached
}
