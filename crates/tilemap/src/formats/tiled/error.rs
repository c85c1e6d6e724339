//! What can be wrong with one of Tiled's files.

use crate::formats::importer::UnreadableFile;
use crate::formats::span::Span;
use crate::model::{MAX_SIDE, MAX_TILES, MapError, PictureError};
use std::error::Error;
use wickmoor_base::xml::XmlCause;

/// A fault, and its place in the file that is being read.
#[derive(Debug)]
pub(super) struct Fault {
    pub span: Span,
    pub cause: Cause,
}

impl Fault {
    /// This fault with its line in `text`, which is the text of the file that it is in.
    pub(super) fn located_in(self, text: &str) -> MapError {
        MapError::new(text, self.span, self.cause)
    }

    /// This fault, which is in another file, as the cause of a fault in the file that names that one.
    pub(super) fn within(self, path: &str, text: &str) -> Cause {
        Cause::InOtherFile { path: path.to_owned(), error: self.located_in(text) }
    }
}

/// What is wrong. Unless they are named otherwise, the strings are names and values from the file.
#[derive(Debug, thiserror::Error)]
pub(super) enum Cause {
    #[error(transparent)]
    Xml(XmlCause),
    #[error("this is not well-formed JSON: {0}")]
    Json(serde_json::Error),
    #[error("a {name} should be here, in braces, and at most {max_depth} deep")]
    ExpectedJsonObject { name: String, max_depth: usize },
    #[error("a Tiled file can hold at most {0} objects")]
    TooManyObjects(usize),
    #[error("the {element}'s `{attribute}` is not a number that it can be")]
    BadNumber { element: String, attribute: &'static str },
    #[error("this is a {0}, and not one of Tiled's maps")]
    NotAMap(String),
    #[error("this map is {0}, and only orthogonal maps can be read")]
    NotOrthogonal(String),
    #[error("a map's tiles need a width and a height")]
    NoCellSize,
    #[error("a {0} is from 1 to {MAX_SIDE} tiles each way")]
    BadSize(String),
    #[error("a map can be at most {MAX_SIDE} tiles each way, with {MAX_TILES} in all")]
    MapTooLarge,
    #[error("a map can have at most {MAX_TILES} tiles in all")]
    TooManyTiles,
    #[error("this layer has no data")]
    NoLayerData,
    #[error("no encoding `{0}`; use csv or base64")]
    UnknownEncoding(String),
    #[error("no compression `{0}`; use zlib, gzip or zstd")]
    UnknownCompression(String),
    #[error("this is not base64: {0}")]
    NotBase64(base64::DecodeError),
    #[error("this layer's {compression} data is damaged: {error}")]
    DamagedData { compression: String, error: Box<dyn Error + Send + Sync> },
    #[error("`{0}` is not a tile's id")]
    NotATileId(String),
    #[error("this layer's size calls for {expected} tiles, but its data has {found}")]
    TooLittleData { expected: usize, found: usize },
    #[error("this layer's size calls for {expected} tiles, but its data has more")]
    TooMuchData { expected: usize },
    #[error("this is not a tileset")]
    NotATileset,
    #[error("a tileset's tiles need a width and a height")]
    NoTileSize,
    #[error("a map's tilesets can hold at most {0} tiles")]
    TilesetsTooLarge(usize),
    #[error("`{path}` is not a template: it has no object")]
    NotATemplate { path: String },
    #[error(transparent)]
    UnreadableFile(UnreadableFile),
    #[error(transparent)]
    Picture(PictureError),
    #[error("in `{path}`, {error}")]
    InOtherFile { path: String, error: MapError },
}
