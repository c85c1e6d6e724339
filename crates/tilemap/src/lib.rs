//! Tile maps: text files of numbers, Tiled's maps, lines of sight, shortest walks and mazes.

mod grid;
mod map_file;
mod maze;
mod numbers;
mod path;
mod sight;
mod text;
#[doc(hidden)]
pub mod tiled;

pub use grid::Grid;
pub use map_file::rebased;
#[doc(hidden)]
pub use map_file::{EMPTY, Layer, MAX_SIDE, MapFile, Reader, beside};
pub use maze::maze;
pub use numbers::{GridError, NumberGrid};
#[doc(hidden)]
pub use path::along_shortest_walk;
pub use path::{Steps, WAYS, reachable, shortest_walk, walk_length};
pub use sight::first_obstacle;
#[doc(hidden)]
pub use sight::floor;
pub use text::{STRAY_BYTE, StrayByte, decode_text, from_windows_1252, stray_byte};
#[doc(hidden)]
pub use text::{Splice, encode_like, splice};
