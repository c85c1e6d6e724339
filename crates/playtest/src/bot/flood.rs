//! A breadth-first search to every cell at once, since the bot weighs many goals at a time.

use glam::IVec2;
use std::collections::VecDeque;
use wickmoor_tilemap::{DIRECTIONS, Grid};

/// The shortest walks from some starting cells to every cell that they reach.
pub(super) struct Flood {
    arrivals: Grid<Option<Arrival>>,
}

/// Whether a step is straight, or else passes between two cells that are open.
pub(super) fn cuts_no_corner(cell: IVec2, step: IVec2, is_open: impl Fn(IVec2) -> bool) -> bool {
    step.x == 0 || step.y == 0 || (is_open(cell + step.with_x(0)) && is_open(cell + step.with_y(0)))
}

/// How a cell was reached.
#[derive(Clone, Copy)]
struct Arrival {
    steps: u32,
    last_step: IVec2,
}

impl Flood {
    /// Floods a map in eight directions.
    ///
    /// `has_room` is asked about a cell and a step from it, and `can_enter` about the cell that this leads to and the
    /// steps that it takes to get there.
    pub(super) fn new(
        size: IVec2,
        starts: impl IntoIterator<Item = IVec2>,
        has_room: impl Fn(IVec2, IVec2) -> bool,
        can_enter: impl Fn(IVec2, u32) -> bool,
    ) -> Flood {
        let mut arrivals = Grid::from_fn(size, |_| None);
        let mut queue = VecDeque::new();
        for start in starts {
            arrivals.set(start, Some(Arrival { steps: 0, last_step: IVec2::ZERO }));
            queue.push_back((start, 0));
        }
        while let Some((cell, steps)) = queue.pop_front() {
            for direction in DIRECTIONS {
                let next = cell + direction;
                let is_unreached = matches!(arrivals.get(next), Some(None));
                if is_unreached && can_enter(next, steps + 1) && has_room(cell, direction) {
                    arrivals.set(next, Some(Arrival { steps: steps + 1, last_step: direction }));
                    queue.push_back((next, steps + 1));
                }
            }
        }
        Flood { arrivals }
    }

    fn arrival(&self, cell: IVec2) -> Option<Arrival> {
        self.arrivals.get(cell).flatten()
    }

    /// The length of the shortest walk to a cell, if it was reached.
    pub(super) fn steps_to(&self, cell: IVec2) -> Option<u32> {
        Some(self.arrival(cell)?.steps)
    }

    pub(super) fn reaches(&self, cell: IVec2) -> bool {
        self.arrival(cell).is_some()
    }

    pub(super) fn reaches_within(&self, cell: IVec2, most_steps: u32) -> bool {
        self.steps_to(cell).is_some_and(|steps| steps <= most_steps)
    }

    /// Every cell that was reached, row by row.
    pub(super) fn reached_cells(&self) -> impl Iterator<Item = IVec2> {
        self.arrivals.iter().filter(|(_, arrival)| arrival.is_some()).map(|(cell, _)| cell)
    }

    /// Whichever of these cells is the fewest steps away.
    pub(super) fn nearest(&self, cells: impl Iterator<Item = IVec2>) -> Option<IVec2> {
        cells.filter(|&cell| self.reaches(cell)).min_by_key(|&cell| self.steps_to(cell))
    }

    /// The cells of the shortest walk to a goal, from the first step to the goal. It is empty if there is no walk.
    pub(super) fn path_to(&self, goal: IVec2) -> Vec<IVec2> {
        let mut path = Vec::new();
        let mut cell = goal;
        while let Some(arrival) = self.arrival(cell)
            && arrival.steps > 0
        {
            path.push(cell);
            cell -= arrival.last_step;
        }
        path.reverse();
        path
    }
}
