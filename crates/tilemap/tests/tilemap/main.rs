//! Maps in, and the same maps out; and the ways through them.

mod converting;
mod file_paths;
mod grids;
mod ldtk_projects;
mod ldtk_reading;
mod outlines;
mod sliding;
mod support;
mod tiled_editing;
mod tiled_faults;
mod tiled_folder;
mod tiled_looks;
mod tiled_properties;
mod tiled_reading;
mod walks;
mod worlds;
