//! Why a site or a desktop game could not be made.

use std::path::PathBuf;
use wickmoor_base::files::FileError;

const GET_A_PLAYER: &str = "A release archive of this version of Wickmoor has one, as the folder `web-player`; \
    keep that beside the program. To build one, run this in a checkout of this version:\n\n    scripts/web";

/// Why a site or a desktop game could not be made, or written.
#[derive(Debug, thiserror::Error)]
pub enum ShareError {
    /// None of the folders has a web player.
    #[error("there is no web player in {places}. {GET_A_PLAYER}")]
    NoPlayer {
        /// The folders that were looked in.
        places: String,
    },
    /// The folder holds an exported site.
    #[error("{0}: this is a site, and no web player. {GET_A_PLAYER}")]
    SiteAsPlayer(PathBuf),
    /// The player in the folder speaks another version of the language.
    #[error("{0}: this web player is of another version of Wickmoor. {GET_A_PLAYER}")]
    OtherVersion(PathBuf),
    /// One of the player's files cannot be read.
    #[error("{0}. {GET_A_PLAYER}")]
    IncompletePlayer(FileError),
    /// The file is no program that a desktop game can be made from.
    #[error(
        "{0}: this is not the program of Wickmoor {version}. Unpack that version's release archive for the system \
         that the game is for, and name its folder",
        version = env!("CARGO_PKG_VERSION")
    )]
    NotWickmoor(PathBuf),
    /// Writing would replace a file that is no part of an earlier export.
    #[error("{0}: this file was not made by `export`, so it is left alone; name another folder")]
    ForeignFile(PathBuf),
    /// A file could not be read or written.
    #[error(transparent)]
    File(#[from] FileError),
    /// The files could not be put in a zip.
    #[error("the site cannot be zipped: {0}")]
    Zip(#[from] zip::result::ZipError),
}
