//! What is painted with, and how a stamp is mirrored and turned.

use glam::{IVec2, ivec2};
use wickmoor_tilemap::{EMPTY, FLIP_DIAGONAL, FLIP_X, FLIP_Y, Grid, Terrain};

/// What the painting tools put down.
#[derive(Clone)]
pub(super) enum Brush {
    /// One tile or several. Among several, an empty cell leaves the map as it is.
    Stamp(Grid<i32>),
    /// One colour of a set of terrains, whose tiles are chosen to match their neighbours.
    Terrain { set: Terrain, colour: u8 },
}

/// The direction in which a stamp is mirrored.
#[derive(Clone, Copy)]
pub(super) enum Mirror {
    LeftToRight,
    TopToBottom,
}

/// A stamp of one tile.
pub(super) fn single_tile(tile: i32) -> Grid<i32> {
    Grid::from_fn(IVec2::ONE, |_| tile)
}

/// A stamp's mirror image. The tiles' own pictures are mirrored too where the map's format `can_flip_tiles`.
pub(super) fn mirrored(stamp: &Grid<i32>, mirror: Mirror, can_flip_tiles: bool) -> Grid<i32> {
    let last = stamp.size() - 1;
    let flip_bit = match mirror {
        Mirror::LeftToRight => FLIP_X,
        Mirror::TopToBottom => FLIP_Y,
    };
    Grid::from_fn(stamp.size(), |cell| {
        let opposite = match mirror {
            Mirror::LeftToRight => ivec2(last.x - cell.x, cell.y),
            Mirror::TopToBottom => ivec2(cell.x, last.y - cell.y),
        };
        let tile = stamp.get(opposite).unwrap_or(EMPTY);
        if can_flip_tiles && tile >= 0 { tile ^ flip_bit } else { tile }
    })
}

/// A stamp after a quarter turn clockwise, which is a swap of its axes and then a mirroring.
pub(super) fn turned_clockwise(stamp: &Grid<i32>, can_flip_tiles: bool) -> Grid<i32> {
    let transposed = Grid::from_fn(ivec2(stamp.size().y, stamp.size().x), |cell| {
        let tile = stamp.get(ivec2(cell.y, cell.x)).unwrap_or(EMPTY);
        if can_flip_tiles && tile >= 0 { transposed_tile(tile) } else { tile }
    });
    mirrored(&transposed, Mirror::LeftToRight, can_flip_tiles)
}

/// A tile with its picture's axes swapped, which also swaps its two flips.
fn transposed_tile(tile: i32) -> i32 {
    let is_flipped_x = tile & FLIP_X != 0;
    let is_flipped_y = tile & FLIP_Y != 0;
    if is_flipped_x == is_flipped_y { tile ^ FLIP_DIAGONAL } else { tile ^ FLIP_DIAGONAL ^ FLIP_X ^ FLIP_Y }
}
