//! Rectangles of cells.

use glam::{IVec2, ivec2};
use wickmoor_tilemap::{EMPTY, Grid};

/// A rectangle of cells, with both corners included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct CellRect {
    pub min: IVec2,
    pub max: IVec2,
}

impl CellRect {
    /// The rectangle with these two cells at opposite corners.
    pub(super) fn between(a: IVec2, b: IVec2) -> CellRect {
        CellRect { min: a.min(b), max: a.max(b) }
    }

    /// The part that lies on a map of this size, which may be empty.
    pub(super) fn clipped_to(self, map_size: IVec2) -> CellRect {
        CellRect { min: self.min.max(IVec2::ZERO), max: self.max.min(map_size - 1) }
    }

    pub(super) fn size(self) -> IVec2 {
        (self.max - self.min + 1).max(IVec2::ZERO)
    }

    pub(super) fn is_empty(self) -> bool {
        self.size().min_element() == 0
    }

    pub(super) fn contains(self, cell: IVec2) -> bool {
        cell.cmpge(self.min).all() && cell.cmple(self.max).all()
    }

    pub(super) fn is_on_border(self, cell: IVec2) -> bool {
        cell.cmpeq(self.min).any() || cell.cmpeq(self.max).any()
    }

    /// Every cell, row by row.
    pub(super) fn cells(self) -> impl Iterator<Item = IVec2> {
        (self.min.y..=self.max.y).flat_map(move |y| (self.min.x..=self.max.x).map(move |x| ivec2(x, y)))
    }

    /// The tiles that a layer has here.
    pub(super) fn copy_from(self, layer: &Grid<i32>) -> Grid<i32> {
        Grid::from_fn(self.size(), |offset| layer.get(self.min + offset).unwrap_or(EMPTY))
    }
}
