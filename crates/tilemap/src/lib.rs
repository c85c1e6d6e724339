//! Tile maps: reading, editing, drawing and converting them, and finding ways through them.
//!
//! [`MapData::read`] gives a map of any format as one [`MapData`], whose parts are in `model`. Each format's importer
//! is a module of `formats`, which also says how to add one. `render` and `convert` work on any map.
//!
//! The rest knows nothing of files: [`Grid`], shortest walks (`path`), straight lines (`sight`) and mazes.

mod convert;
mod file_paths;
mod formats;
pub mod geometry;
mod grid;
mod maze;
mod model;
mod path;
mod placeholders;
mod render;
mod sight;
mod tile;
mod world;

pub use convert::grid_to_text;
pub use file_paths::{folders_at_and_above, rebase_path, resolve_path};
pub use formats::{PROJECT_EXTENSION, map_extensions, read_number_grid, visit_named_files};
pub use grid::{Grid, cells_between};
pub use maze::generate_maze;
pub use model::{
    Capabilities, CollisionShape, Conversion, ConvertError, DrawOrder, EditError, Layer, LayerAppearance, LayerContent,
    LayerGroup, LayerImage, LooseTile, MAX_SIDE, MapData, MapEdit, MapError, MapObject, MapWarning, Picture,
    PictureError, PlacedTile, Properties, Property, Reference, Shape, Terrain, TileDefinition, TileFrame, TileHolder,
    TileImage, TileLayer, TilePlacement, Tilesets,
};
pub use path::{DIRECTIONS, Steps, reachable, shortest_walk, walk_length};
pub use render::RenderError;
pub use sight::{Obstacle, cell_at, first_obstacle};
pub use tile::{EMPTY, FLIP_DIAGONAL, FLIP_X, FLIP_Y, unflipped};
pub use world::{Border, MapWorld, NoSuchLevel, WorldError, WorldMap};
