//! The cells of a map that the hero has seen.

use super::progress::Progress;
use glam::IVec2;
use serde::{Deserialize, Serialize};

const CELLS_PER_WORD: usize = u32::BITS as usize;

/// A set of cells. It does not depend on the size of the map, so it outlives edits to that.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SeenCells {
    /// For each row from the top, a bit for each cell from the left, with the lowest bit first.
    rows: Vec<Vec<u32>>,
}

impl SeenCells {
    /// Whether a cell has been seen.
    pub fn contains(&self, cell: IVec2) -> bool {
        if cell.min_element() < 0 {
            return false;
        }
        let x = cell.x as usize;
        let word = self.rows.get(cell.y as usize).and_then(|row| row.get(x / CELLS_PER_WORD));
        word.is_some_and(|word| word & (1 << (x % CELLS_PER_WORD)) != 0)
    }

    /// Adds a cell of the map, and says whether it was new.
    pub(crate) fn insert(&mut self, cell: IVec2) -> bool {
        if cell.min_element() < 0 || self.contains(cell) {
            return false;
        }
        let x = cell.x as usize;
        let row = grown_to_hold(&mut self.rows, cell.y as usize);
        *grown_to_hold(row, x / CELLS_PER_WORD) |= 1 << (x % CELLS_PER_WORD);
        true
    }
}

impl Progress {
    /// What has been seen of a floor of a scene, counted from 0, if anything has.
    pub fn seen_of(&self, scene: &str, floor: usize) -> Option<&SeenCells> {
        self.seen.get(scene)?.get(floor)
    }

    pub(crate) fn seen_mut(&mut self, scene: &str, floor: usize) -> &mut SeenCells {
        // The name is copied only the first time, so that most ticks allocate nothing.
        if !self.seen.contains_key(scene) {
            self.seen.insert(scene.to_owned(), Vec::new());
        }
        grown_to_hold(self.seen.get_mut(scene).expect("it has just been added"), floor)
    }
}

/// The item at a place in a list, which is first lengthened if it is too short.
fn grown_to_hold<T: Default>(list: &mut Vec<T>, place: usize) -> &mut T {
    if list.len() <= place {
        list.resize_with(place + 1, T::default);
    }
    &mut list[place]
}
