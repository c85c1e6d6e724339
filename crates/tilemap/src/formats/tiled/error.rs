//! What can be wrong with one of Tiled's files.

use crate::formats::importer::UnreadableFile;
use crate::formats::span::Span;
use crate::model::{MAX_PICTURE_SIDE, MAX_SIDE, MAX_TILES, MapError, MapWarning, PictureError};
use std::error::Error;
use wickmoor_base::xml::XmlCause;

/// The most that a map's tilesets, templates and properties can come to, counting each use.
const MAX_EXPANDED_BYTES: usize = 128 << 20;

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

/// The faults that do not stop a map from being read. All have their places in one file.
#[derive(Default)]
pub(super) struct Warnings {
    /// Files that could not be read.
    pub unread: Vec<Fault>,
    not_shown: Vec<Fault>,
}

impl Warnings {
    pub(super) fn add_not_shown(&mut self, span: Span, what: NotShown) {
        self.not_shown.push(Fault { span, cause: Cause::NotShown(what) });
    }

    pub(super) fn append(&mut self, others: Warnings) {
        self.unread.extend(others.unread);
        self.not_shown.extend(others.not_shown);
    }

    /// These, which are in the file at `path`, as warnings at the place where another file names that one.
    pub(super) fn within(self, path: &str, text: &str, naming_span: &Span) -> Warnings {
        let moved = |faults| {
            let causes = locate(faults, text).map(|error| Cause::InOtherFile { path: path.to_owned(), error });
            causes.map(|cause| Fault { span: naming_span.clone(), cause }).collect()
        };
        Warnings { unread: moved(self.unread), not_shown: moved(self.not_shown) }
    }

    /// These with their lines in `text`, which is the map's.
    pub(super) fn located_in(self, text: &str) -> Vec<MapWarning> {
        let unread = locate(self.unread, text).map(MapWarning::UnreadFile);
        unread.chain(locate(self.not_shown, text).map(MapWarning::NotShown)).collect()
    }
}

fn locate(faults: Vec<Fault>, text: &str) -> impl Iterator<Item = MapError> {
    MapError::all_in(text, faults.into_iter().map(|fault| (fault.span, fault.cause)).collect()).into_iter()
}

/// A count of what a map has drawn from its tilesets, templates and classes.
///
/// A few lines can call on each of those many times, so without a limit a small file could take any time and memory.
#[derive(Default)]
pub(super) struct Budget {
    spent_bytes: usize,
}

impl Budget {
    /// Counts some bytes for what is at `span`.
    pub(super) fn spend(&mut self, bytes: usize, span: &Span) -> Result<(), Fault> {
        self.spent_bytes = self.spent_bytes.saturating_add(bytes);
        self.check(span)
    }

    /// Blames `span` if too much has been spent.
    pub(super) fn check(&self, span: &Span) -> Result<(), Fault> {
        if self.spent_bytes > MAX_EXPANDED_BYTES {
            return Err(Fault { span: span.clone(), cause: Cause::ExpandsTooFar });
        }
        Ok(())
    }
}

/// Something that Tiled shows or does, and that is left out or done otherwise here.
#[derive(Debug, thiserror::Error)]
pub(super) enum NotShown {
    #[error("this text is not shown{}; make it a picture, or hide it in Tiled", nor_others(*others))]
    Text { others: usize },
    #[error("the blend mode `{0}` is not applied, so this is drawn as a normal layer")]
    BlendMode(String),
    #[error("`{0}` is not a colour such as `#336699` or `#80336699`, so it is not used")]
    Colour(String),
    #[error("this layer has tiles outside the map, which are left out; resize the map in Tiled")]
    TilesOutside,
    #[error("`{0}` is smaller than when its tileset was saved, so the tiles past its edge are blank")]
    LostTiles(String),
    #[error(
        "the tileset does not give the present size of `{0}`, so a recording may put its collision shapes elsewhere; \
         save the tileset again in Tiled"
    )]
    StaleSize(String),
    #[error("this frame is left out, since the tileset has no picture for tile {0}")]
    Frame(u32),
    #[error("this tileset's collision shapes were drawn on an isometric grid, and are read as if on a square one")]
    IsometricShapes,
    #[error("the defaults of the project's object types are not used, since {0}")]
    ObjectTypes(UnreadableFile),
}

fn nor_others(count: usize) -> String {
    match count {
        0 => String::new(),
        1 => ", nor is the other one in its layer".to_owned(),
        _ => format!(", nor are the {count} others in its layer"),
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
    #[error("`{0}` is not a point such as `16,8`")]
    NotAPoint(String),
    #[error("this property nests more than {0} deep, or its class holds itself")]
    PropertiesTooDeep(usize),
    #[error("a map's tilesets, templates and properties can come to at most {} MB, counting each use", MAX_EXPANDED_BYTES >> 20)]
    ExpandsTooFar,
    #[error(transparent)]
    NotShown(NotShown),
    #[error("a tileset's tiles need a width and a height, of at most {MAX_PICTURE_SIDE} pixels")]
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
