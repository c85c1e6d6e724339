//! A rectangle of cells. Cell (x, y) covers the square from (x, y) to (x + 1, y + 1), y running down.

use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grid<T> {
    size: IVec2,
    cells: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub fn from_fn(size: IVec2, cell: impl FnMut(IVec2) -> T) -> Self {
        let size = size.max(IVec2::ZERO);
        Grid { size, cells: places(size).map(cell).collect() }
    }

    pub fn map<U: Copy>(&self, change: impl FnMut(T) -> U) -> Grid<U> {
        Grid { size: self.size, cells: self.cells.iter().copied().map(change).collect() }
    }

    pub fn size(&self) -> IVec2 {
        self.size
    }

    fn index(&self, at: IVec2) -> Option<usize> {
        let inside = (at.x as u32) < self.size.x as u32 && (at.y as u32) < self.size.y as u32;
        inside.then(|| at.y as usize * self.size.x as usize + at.x as usize)
    }

    /// `None` outside the grid.
    pub fn get(&self, at: IVec2) -> Option<T> {
        self.cells.get(self.index(at)?).copied()
    }

    /// Does nothing outside the grid.
    pub fn set(&mut self, at: IVec2, value: T) {
        if let Some(index) = self.index(at) {
            self.cells[index] = value;
        }
    }

    /// Row after row.
    #[doc(hidden)]
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    /// Each row, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.cells.chunks(self.size.x.max(1) as usize)
    }

    /// Every cell with its place, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (IVec2, T)> {
        places(self.size).zip(self.cells.iter().copied())
    }
}

fn places(size: IVec2) -> impl Iterator<Item = IVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| ivec2(x, y)))
}
