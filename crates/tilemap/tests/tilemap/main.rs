//! Maps in, and the same maps out; and the ways through them.

mod converting;
mod file_paths;
mod grids;
mod support;
mod tiled_editing;
mod tiled_reading;
mod walks;
