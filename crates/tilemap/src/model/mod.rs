//! A map as every importer gives it. Nothing here knows any format.
//!
//! [`MapData`] holds layers, objects and tilesets. What depends on how the file is written, such as changing its text,
//! is left to the [`MapDocument`] that the importer puts beside them.

mod edit;
mod error;
mod layer;
mod map;
mod object;
mod picture;
mod placing;
mod properties;
mod terrain;
mod tileset;

pub use edit::{Capabilities, EditError, MapEdit};
pub use error::{ConvertError, MapError, MapWarning};
pub use layer::{DrawOrder, Layer, LayerAppearance, LayerContent, LayerGroup, LayerImage, LooseTile, TileLayer};
pub(crate) use map::{Canvas, MAX_TILES, MapDocument};
pub use map::{Conversion, MAX_SIDE, MapData};
pub use object::{MapObject, Shape};
pub(crate) use picture::{MAX_PICTURE_SIDE, encode_png};
pub use picture::{Picture, PictureError};
pub(crate) use placing::onto_rectangle;
pub use placing::{PlacedTile, TileHolder, TilePlacement};
pub use properties::{Properties, Property, Reference};
pub use terrain::Terrain;
pub(crate) use terrain::{PointColours, TerrainTile};
pub use tileset::{CollisionShape, TileDefinition, TileFrame, TileImage, Tilesets};
