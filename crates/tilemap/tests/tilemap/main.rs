//! Maps in, and the same maps out.

mod grids;
mod text;
mod tiled;
mod walks;
