//! A rectangle of cells.

use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

/// A rectangle of cells, each with a value. Cell (x, y) covers the square from (x, y) to (x + 1, y + 1), and y runs
/// down.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grid<T> {
    size: IVec2,
    cells: Vec<T>,
}

impl<T: Copy> Grid<T> {
    /// A grid with the value that `value_at` gives for each cell. The cells are asked for row by row.
    pub fn from_fn(size: IVec2, value_at: impl FnMut(IVec2) -> T) -> Self {
        let size = size.max(IVec2::ZERO);
        Grid { size, cells: cells_within(size).map(value_at).collect() }
    }

    /// A grid of the same size, with each value changed.
    pub fn map<U: Copy>(&self, change: impl FnMut(T) -> U) -> Grid<U> {
        Grid { size: self.size, cells: self.cells.iter().copied().map(change).collect() }
    }

    /// The width and the height, in cells.
    pub fn size(&self) -> IVec2 {
        self.size
    }

    fn index(&self, cell: IVec2) -> Option<usize> {
        // As unsigned numbers, negative coordinates are too large, so one comparison serves each axis.
        let is_inside = (cell.x as u32) < self.size.x as u32 && (cell.y as u32) < self.size.y as u32;
        is_inside.then(|| cell.y as usize * self.size.x as usize + cell.x as usize)
    }

    /// A cell's value, or `None` outside the grid.
    pub fn get(&self, cell: IVec2) -> Option<T> {
        self.cells.get(self.index(cell)?).copied()
    }

    /// Sets a cell's value. Outside the grid it does nothing.
    pub fn set(&mut self, cell: IVec2, value: T) {
        if let Some(index) = self.index(cell) {
            self.cells[index] = value;
        }
    }

    /// All the values, row after row.
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    /// Each row, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.cells.chunks(self.size.x.max(1) as usize)
    }

    /// Every cell with its value, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (IVec2, T)> {
        cells_within(self.size).zip(self.cells.iter().copied())
    }
}

/// Every cell of a rectangle of this size, row by row.
pub(crate) fn cells_within(size: IVec2) -> impl Iterator<Item = IVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| ivec2(x, y)))
}

/// Every cell from one corner of a rectangle to the opposite one, row by row.
pub fn cells_between(first: IVec2, last: IVec2) -> impl Iterator<Item = IVec2> {
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| ivec2(x, y)))
}
