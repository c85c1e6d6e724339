//! Shortest walks between cells. These are for tools. The rules have searches of their own, which seekers share.

use crate::grid::Grid;
use glam::{IVec2, ivec2};
use rustc_hash::FxHashMap;
use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

/// Costs are in millionths of a tile, so that they add up exactly.
const STRAIGHT_COST: u64 = 1_000_000;
const DIAGONAL_COST: u64 = 1_414_214;

/// The steps to a cell's neighbours: the four straight ones, and then the diagonals.
pub const DIRECTIONS: [IVec2; 8] =
    [ivec2(1, 0), ivec2(0, 1), ivec2(-1, 0), ivec2(0, -1), ivec2(1, 1), ivec2(-1, 1), ivec2(-1, -1), ivec2(1, -1)];
const STRAIGHT_DIRECTION_COUNT: usize = 4;

/// The index of the node at which every search starts.
const START: usize = 0;

/// The steps that a walk may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Steps {
    /// Four directions.
    Straight,
    /// Eight directions, without cutting corners.
    Diagonal,
}

impl Steps {
    #[inline]
    fn directions(self) -> &'static [IVec2] {
        match self {
            Steps::Straight => &DIRECTIONS[..STRAIGHT_DIRECTION_COUNT],
            Steps::Diagonal => &DIRECTIONS,
        }
    }
}

/// One search, as far as it has got.
#[derive(Default)]
struct Search {
    /// The cells that have been reached, in that order.
    nodes: Vec<Node>,
    node_of_cell: FxHashMap<IVec2, usize>,
    /// The nodes that A* has still to go on from.
    frontier: BinaryHeap<Candidate>,
}

/// A cell that has been reached, with the cheapest known way to it.
#[derive(Clone, Copy)]
struct Node {
    cell: IVec2,
    /// The index of the node before it. The start names itself.
    previous: usize,
    cost: u64,
}

/// A node on the frontier. The lowest estimate comes first, and of equal ones the one that has come furthest.
#[derive(PartialEq, Eq)]
struct Candidate {
    estimated_total_cost: u64,
    cost: u64,
    node: usize,
}

impl Ord for Candidate {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        (Reverse(self.estimated_total_cost), self.cost).cmp(&(Reverse(other.estimated_total_cost), other.cost))
    }
}

impl PartialOrd for Candidate {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Search {
    /// Searches, and gives the index of the node of `goal`.
    fn find(&mut self, start: IVec2, goal: IVec2, steps: Steps, is_open: impl Fn(IVec2) -> bool) -> Option<usize> {
        self.record(Node { cell: start, previous: START, cost: 0 });
        let mut current = START;
        loop {
            let here = *self.nodes.get(current)?;
            if here.cell == goal {
                return Some(current);
            }
            for &direction in steps.directions() {
                if !can_step(here.cell, direction, &is_open) {
                    continue;
                }
                let cell = here.cell + direction;
                let cost = here.cost + unobstructed_cost(here.cell, cell);
                let Some(node) = self.record(Node { cell, previous: current, cost }) else { continue };
                if steps == Steps::Diagonal {
                    let estimated_total_cost = cost + unobstructed_cost(cell, goal);
                    self.frontier.push(Candidate { estimated_total_cost, cost, node });
                }
            }
            current = match steps {
                Steps::Straight => current + 1,
                Steps::Diagonal => self.pop_best()?,
            };
        }
    }

    /// Keeps a node if it is the cheapest way to its cell yet, and then gives its index.
    fn record(&mut self, node: Node) -> Option<usize> {
        let index = *self.node_of_cell.entry(node.cell).or_insert(self.nodes.len());
        match self.nodes.get_mut(index) {
            Some(known) if known.cost <= node.cost => return None,
            Some(known) => *known = node,
            None => self.nodes.push(node),
        }
        Some(index)
    }

    /// Takes the most promising node from the frontier, passing over those to which a cheaper way has been found.
    #[inline]
    fn pop_best(&mut self) -> Option<usize> {
        while let Some(candidate) = self.frontier.pop() {
            if candidate.cost <= self.nodes[candidate.node].cost {
                return Some(candidate.node);
            }
        }
        None
    }

    /// The cells from the start to the node at `end`.
    fn walk_to(&self, end: usize) -> Vec<IVec2> {
        let mut walk = Vec::new();
        let mut index = end;
        while index != START {
            walk.push(self.nodes[index].cell);
            index = self.nodes[index].previous;
        }
        walk.push(self.nodes[START].cell);
        walk.reverse();
        walk
    }
}

/// Whether a step ends on an open cell and cuts no corner.
#[inline]
fn can_step(cell: IVec2, direction: IVec2, is_open: &impl Fn(IVec2) -> bool) -> bool {
    is_open(cell + direction) && is_open(cell + direction.with_y(0)) && is_open(cell + direction.with_x(0))
}

/// The cost of the shortest walk between two cells if nothing is in the way.
#[inline]
fn unobstructed_cost(from: IVec2, to: IVec2) -> u64 {
    let gap = (to - from).abs();
    let diagonal_steps = gap.min_element();
    let straight_steps = gap.max_element() - diagonal_steps;
    diagonal_steps as u64 * DIAGONAL_COST + straight_steps as u64 * STRAIGHT_COST
}

/// The cells of a shortest walk, both ends included. `is_open` must be false outside some bounded area.
pub fn shortest_walk(from: IVec2, to: IVec2, steps: Steps, is_open: impl Fn(IVec2) -> bool) -> Option<Vec<IVec2>> {
    if !is_open(from) || !is_open(to) {
        return None;
    }
    let mut search = Search::default();
    let end = search.find(from, to, steps, is_open)?;
    Some(search.walk_to(end))
}

/// The length of a walk, in tiles. A diagonal step is the square root of 2.
pub fn walk_length(cells: &[IVec2]) -> f64 {
    let mut length = 0.0;
    for step in cells.windows(2) {
        length += f64::from(step[0].distance_squared(step[1])).sqrt();
    }
    length
}

/// A grid that is true at every cell that can be walked to from `start`.
pub fn reachable(open: &Grid<bool>, start: IVec2) -> Grid<bool> {
    let mut reached = open.map(|_| false);
    let mut pending = vec![start];
    while let Some(cell) = pending.pop() {
        if open.get(cell) == Some(true) && reached.get(cell) == Some(false) {
            reached.set(cell, true);
            // No corner can be cut, so diagonal steps would reach nothing more.
            pending.extend(Steps::Straight.directions().iter().map(|&direction| cell + direction));
        }
    }
    reached
}
