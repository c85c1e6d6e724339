//! Steps to every cell at once, since the bot weighs many goals at a time.

use glam::{IVec2, ivec2};
use std::collections::VecDeque;
use wickmoor_tilemap::{Grid, WAYS};

/// For each cell reached: the steps to it, and the last of them.
pub(super) struct Flood(Grid<Option<(u32, IVec2)>>);

impl Flood {
    /// `enters` is asked with the steps taken so far; a diagonal also needs both its sides `open`.
    pub(super) fn new(
        size: IVec2,
        starts: impl IntoIterator<Item = IVec2>,
        open: impl Fn(IVec2) -> bool,
        enters: impl Fn(IVec2, u32) -> bool,
    ) -> Flood {
        let mut cells = Grid::from_fn(size, |_| None);
        let mut queue: VecDeque<_> = starts.into_iter().map(|start| (start, 0)).collect();
        queue.iter().for_each(|&(start, _)| cells.set(start, Some((0, IVec2::ZERO))));
        while let Some((at, steps)) = queue.pop_front() {
            for way in WAYS {
                let roomy = || way.x * way.y == 0 || open(at + ivec2(way.x, 0)) && open(at + ivec2(0, way.y));
                if cells.get(at + way) == Some(None) && enters(at + way, steps + 1) && roomy() {
                    cells.set(at + way, Some((steps + 1, way)));
                    queue.push_back((at + way, steps + 1));
                }
            }
        }
        Flood(cells)
    }

    pub(super) fn steps(&self, to: IVec2) -> Option<u32> {
        Some(self.0.get(to)??.0)
    }

    pub(super) fn reached(&self) -> impl Iterator<Item = (IVec2, u32)> {
        self.0.iter().filter_map(|(at, it)| Some((at, it?.0)))
    }

    pub(super) fn nearest(&self, cells: impl IntoIterator<Item = IVec2>) -> Option<IVec2> {
        cells.into_iter().filter(|&at| self.steps(at).is_some()).min_by_key(|&at| self.steps(at))
    }

    /// From the goal back to the first step.
    pub(super) fn way_back(&self, from: IVec2) -> Vec<IVec2> {
        let back = |&at: &IVec2| self.0.get(at)?.map(|(_, way)| at - way);
        std::iter::successors(Some(from), back).take_while(|&at| self.steps(at) > Some(0)).collect()
    }
}
