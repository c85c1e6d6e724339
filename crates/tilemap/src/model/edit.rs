//! The changes that can be made to a map's file.

use crate::grid::Grid;
use glam::{IVec2, Vec2};
use std::error::Error;
use std::sync::Arc;

/// A change to a map. Layers and objects are given by their indexes in the map.
#[derive(Clone, Copy, Debug)]
pub enum MapEdit<'a> {
    /// Replaces the tiles of every layer. Grids of a new size resize the map.
    SetTiles {
        /// The new tiles of each layer, lowest first.
        layers: &'a [Grid<i32>],
        /// How far the objects move, in tiles, as when rows are added above them.
        object_shift: IVec2,
    },
    /// Replaces the tiles, with leave to change the file's style to hold them, as by parting packed digits.
    SetTilesRestyled {
        /// The new tiles of each layer, lowest first.
        layers: &'a [Grid<i32>],
    },
    /// Adds an empty layer above the other layers of tiles.
    AddLayer {
        /// The new layer's name.
        name: &'a str,
    },
    /// Gives a layer another name.
    RenameLayer {
        /// The layer to rename.
        layer: usize,
        /// Its new name.
        name: &'a str,
    },
    /// Makes two layers change places.
    SwapLayers {
        /// One of the layers.
        first: usize,
        /// The other layer.
        second: usize,
    },
    /// Deletes a layer.
    RemoveLayer {
        /// The layer to delete.
        layer: usize,
    },
    /// Moves an object.
    MoveObject {
        /// The object to move.
        object: usize,
        /// How far it moves.
        by_tiles: Vec2,
    },
    /// Gives an object another size.
    ResizeObject {
        /// The object to resize.
        object: usize,
        /// Its new size.
        size_in_tiles: Vec2,
    },
    /// Deletes an object.
    RemoveObject {
        /// The object to delete.
        object: usize,
    },
}

/// What can be changed in the maps of one format. By default, nothing can.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Capabilities {
    /// Whether tiles can be painted.
    pub edit_tiles: bool,
    /// Whether layers can be added, renamed, swapped and removed.
    pub edit_layers: bool,
    /// Whether objects can be moved, resized and removed.
    pub edit_objects: bool,
    /// Whether a tile's number can carry flips.
    pub flip_tiles: bool,
}

/// A reason why an edit cannot be made.
#[derive(Clone, Debug, thiserror::Error)]
pub enum EditError {
    /// The format has no such edit, or the map has no such layer or object.
    #[error("This change cannot be made to this map from here.")]
    Unsupported,
    /// The file, in the way that it is written, cannot hold the result. The format says why.
    #[error("{0}")]
    DoesNotFit(Arc<dyn Error + Send + Sync>),
}

impl EditError {
    pub(crate) fn does_not_fit(cause: impl Error + Send + Sync + 'static) -> EditError {
        EditError::DoesNotFit(Arc::new(cause))
    }
}
