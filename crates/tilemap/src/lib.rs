//! Tile maps: text files of numbers, lines of sight, shortest walks and mazes.

mod grid;
mod maze;
mod numbers;
mod path;
mod sight;
mod text;

pub use grid::Grid;
pub use maze::maze;
pub use numbers::{GridError, NumberGrid};
pub use path::{Steps, WAYS, shortest_walk, walk_length};
pub use sight::first_obstacle;
pub use text::decode_text;
