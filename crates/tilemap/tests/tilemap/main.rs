//! Maps in, and the same maps out.

mod grids;
mod tiled;
mod walks;
