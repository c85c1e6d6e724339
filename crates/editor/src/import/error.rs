//! Why a file was not imported.

use crate::project::EditError;
use std::path::PathBuf;
use wickmoor_quest::ReadError;
use wickmoor_tilemap::MapError;

/// Why a file was not imported. Nothing has been changed.
#[derive(Debug, thiserror::Error)]
pub(super) enum ImportError {
    #[error(
        "{0} is of no kind that can be imported. Pictures are PNG, SVG, GIF, JPEG, BMP or Aseprite files; sounds are WAV, \
         Ogg or MP3; fonts are TTF or OTF; and maps are Tiled's, LDtk's, or grids of numbers."
    )]
    UnknownKind(String),
    #[error("{path}: {cause}")]
    Unreadable { path: PathBuf, cause: ReadError },
    /// The check finds fault with the file, or with how it is cut.
    #[error("{file}: {message}")]
    Faulty { file: String, message: String },
    #[error("{file}: {cause}")]
    Map { file: String, cause: MapError },
    #[error("Give it a name of letters, digits and hyphens.")]
    UnfitName,
    #[error("The quest has something called {0} already. Give this another name.")]
    NameTaken(String),
    #[error("No whole tile of that size fits in the picture.")]
    NoTiles,
    #[error(transparent)]
    Edit(#[from] EditError),
}
