//! What a tile's number means. Tiles count from 0, and three high bits say how a tile is flipped.

/// The number of a cell that has no tile.
pub const EMPTY: i32 = -1;
/// The bit of a tile's number that mirrors it from left to right.
pub const FLIP_X: i32 = 1 << 30;
/// The bit of a tile's number that mirrors it from top to bottom.
pub const FLIP_Y: i32 = 1 << 29;
/// The bit of a tile's number that swaps its x and y. This is done before the other two flips.
pub const FLIP_DIAGONAL: i32 = 1 << 28;
/// The bits of a tile's number that say which tile it is.
pub(crate) const INDEX_BITS: i32 = FLIP_DIAGONAL - 1;

/// A tile's number without its flips. It is not meant for [`EMPTY`].
pub fn unflipped(tile: i32) -> i32 {
    tile & INDEX_BITS
}
