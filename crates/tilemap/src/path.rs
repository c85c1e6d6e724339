//! Shortest walks between cells.

use crate::Grid;
use glam::{IVec2, ivec2};
use rustc_hash::FxHashMap;
use std::cell::Cell;
use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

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

/// Working space, kept from search to search so that none allocates.
#[derive(Default)]
struct Search {
    /// Each cell that has been reached, with the one before it and its cost; and each one's place here.
    reached: Vec<(IVec2, usize, u64)>,
    places: FxHashMap<IVec2, usize>,
    frontier: BinaryHeap<Lead>,
    walk: Vec<IVec2>,
}

thread_local! {
    static SEARCH: Cell<Search> = Cell::default();
}

/// Of equal estimates, the one that has come furthest is followed. Recordings depend on how ties fall.
#[derive(PartialEq, Eq)]
struct Lead {
    rank: (Reverse<u64>, u64),
    place: usize,
}

impl Ord for Lead {
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank.cmp(&other.rank)
    }
}

impl PartialOrd for Lead {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Search {
    /// Its place, if this is the best way to it yet.
    fn reach(&mut self, cell: IVec2, from: usize, cost: u64) -> Option<usize> {
        let place = *self.places.entry(cell).or_insert(self.reached.len());
        match self.reached.get_mut(place) {
            Some(known) if known.2 <= cost => return None,
            Some(known) => *known = (cell, from, cost),
            None => self.reached.push((cell, from, cost)),
        }
        Some(place)
    }

    /// The place of `to`.
    fn find(&mut self, from: IVec2, to: IVec2, steps: Steps, open: impl Fn(IVec2) -> bool) -> Option<usize> {
        self.reached.clear();
        self.places.clear();
        self.frontier.clear();
        self.reach(from, usize::MAX, 0);
        let is_free = |at: IVec2, way: IVec2| open(at + way) && open(at + way.with_y(0)) && open(at + way.with_x(0));
        let mut place = 0;
        while let (at, _, cost) = *self.reached.get(place)?
            && at != to
        {
            let ways = if steps == Steps::Straight { &WAYS[..4] } else { &WAYS };
            for cell in ways.iter().filter(|&&way| is_free(at, way)).map(|&way| at + way) {
                let cost = cost + open_cost(at, cell);
                let better = self.reach(cell, place, cost).filter(|_| steps == Steps::Diagonal);
                if let Some(place) = better {
                    self.frontier.push(Lead { rank: (Reverse(cost + open_cost(cell, to)), cost), place });
                }
            }
            place = match steps {
                Steps::Straight => place + 1,
                Steps::Diagonal => {
                    std::iter::from_fn(|| self.frontier.pop()).find(|it| it.rank.1 <= self.reached[it.place].2)?.place
                }
            };
        }
        Some(place)
    }
}

/// The cells of a shortest walk, both ends included. `open` must be false outside some bounded area.
pub fn shortest_walk(from: IVec2, to: IVec2, steps: Steps, open: impl Fn(IVec2) -> bool) -> Option<Vec<IVec2>> {
    along_shortest_walk(from, to, steps, open, <[IVec2]>::to_vec)
}

/// As `shortest_walk`, but the cells are only lent, to `look`.
pub fn along_shortest_walk<T>(
    from: IVec2,
    to: IVec2,
    steps: Steps,
    open: impl Fn(IVec2) -> bool,
    look: impl FnOnce(&[IVec2]) -> T,
) -> Option<T> {
    let mut search = SEARCH.take();
    let end = (open(from) && open(to)).then(|| search.find(from, to, steps, open)).flatten();
    let back = std::iter::successors(end.map(|end| search.reached[end]), |it| search.reached.get(it.1).copied());
    search.walk.clear();
    search.walk.extend(back.map(|(cell, ..)| cell));
    search.walk.reverse();
    let seen = end.map(|_| look(&search.walk));
    SEARCH.set(search);
    seen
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
