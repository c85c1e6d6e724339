//! What can be wrong with an LDtk project.

use crate::formats::importer::UnreadableFile;
use crate::formats::worlds::WorldFault;
use crate::model::{MAX_SIDE, MAX_TILES};

/// The most layers that a level can have.
pub(super) const MAX_LAYERS: usize = 256;
/// The most entities that a level can have.
pub(super) const MAX_ENTITIES: usize = 200_000;
/// The most tiles that a project's tilesets can have together.
pub(super) const MAX_TILESET_TILES: i32 = 1 << 24;
/// The highest value of an IntGrid.
pub(super) const MAX_VALUE: i32 = 65_535;

/// What is wrong. The strings are names from the file.
#[derive(Debug, thiserror::Error)]
pub(super) enum Cause {
    #[error("this is one level of an LDtk project; name the project's .ldtk file, and the level by its name")]
    LoneLevel,
    #[error("this project has no levels")]
    NoLevels,
    #[error("two levels are called `{0}`")]
    SameName(String),
    #[error("the tiles of `{0}` need a size of at least 1 pixel")]
    NoTileSize(String),
    #[error("a project's tilesets can hold at most {MAX_TILESET_TILES} tiles")]
    TilesetsTooLarge,
    #[error(
        "the level `{0}` must be from 1 to {MAX_SIDE} tiles each way, with at most {MAX_TILES} over all its layers"
    )]
    BadLevelSize(String),
    #[error("the level `{0}` has no layers here, and names no file that holds them")]
    NoLayers(String),
    #[error("a level can have at most {MAX_LAYERS} layers")]
    TooManyLayers,
    #[error("a level can have at most {MAX_ENTITIES} entities")]
    TooManyEntities,
    #[error("the size of the layer `{layer}` calls for {expected} values, but it has {found}")]
    WrongValueCount { layer: String, expected: u64, found: u64 },
    #[error("the layer `{layer}` has the value {value}, and an IntGrid's values run from 0 to {MAX_VALUE}")]
    BadValue { layer: String, value: i64 },
    #[error("`{0}` has tiles from a tileset that the project does not define")]
    NoSuchTileset(String),
    #[error("the tiles of the layer `{layer}` are not shown, since the tileset `{tileset}` has no picture file")]
    NoPicture { layer: String, tileset: String },
    #[error("the layer `{layer}` is not shown, since it is of the unknown type `{kind}`")]
    UnknownLayer { layer: String, kind: String },
    #[error("the picture of `{0}` is stretched, since it would be repeated too many times")]
    TooManyPieces(String),
    #[error(transparent)]
    World(#[from] WorldFault),
    #[error(transparent)]
    UnreadableFile(#[from] UnreadableFile),
}
