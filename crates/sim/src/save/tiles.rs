//! The tiles that `set-tile` has changed for good.

use crate::stage::TilePlace;
use serde::{Deserialize, Serialize};

/// One scene's saved tiles, in the order of their floors and places.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SavedTiles(Vec<SavedTile>);

/// A tile that takes the place of the map's own.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedTile {
    /// The floor, counted from 0.
    pub floor: usize,
    /// Its layer and its cell.
    pub place: TilePlace,
    /// The tile that the map had there, by which an edit to the map is noticed.
    pub was: i32,
    /// The tile that is there now.
    pub tile: i32,
}

impl SavedTiles {
    /// All of them.
    pub fn as_slice(&self) -> &[SavedTile] {
        &self.0
    }

    /// Keeps a tile in place of any other at its place, and says whether that changes anything.
    pub(crate) fn keep(&mut self, saved: SavedTile) -> bool {
        let key = |tile: &SavedTile| (tile.floor, tile.place.layer, tile.place.y, tile.place.x);
        match self.0.binary_search_by_key(&key(&saved), key) {
            Ok(position) => std::mem::replace(&mut self.0[position], saved) != saved,
            Err(position) => {
                self.0.insert(position, saved);
                true
            }
        }
    }
}
