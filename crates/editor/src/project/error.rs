//! What can go wrong with a project.

use std::path::PathBuf;
use wickmoor_analysis::RenameError;
use wickmoor_base::files::FileError;
use wickmoor_quest::{FolderError, PackError, ReadError, Report};

/// Why a quest or a map could not be opened.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    /// The folder could not be found or entered.
    #[error("{path}: {cause}")]
    Folder {
        /// The path that was given.
        path: PathBuf,
        /// The reason.
        cause: FolderError,
    },
    /// The folder's files could not be read.
    #[error(transparent)]
    Scan(#[from] RescanError),
    /// The folder holds no quest.
    #[error("{0}: there is no .kdl file in this folder, so it is not a quest; make one with `new`")]
    NotAQuest(PathBuf),
    /// The path leads nowhere that can be named in full.
    #[error("{path}: {cause}")]
    Path {
        /// The path that was given.
        path: PathBuf,
        /// The reason.
        cause: std::io::Error,
    },
    /// The lone map could not be read.
    #[error("{path}: cannot read this: {cause}")]
    Map {
        /// The path that was given.
        path: PathBuf,
        /// The reason.
        cause: ReadError,
    },
    /// The built-in game has no scene to lend to a lone map.
    #[error("{0}: no scene can play a lone map")]
    NoSceneForMap(PathBuf),
    /// The file is a pack that cannot be opened.
    #[error("{path}: {cause}")]
    Pack {
        /// The path that was given.
        path: PathBuf,
        /// The reason.
        cause: PackError,
    },
}

/// Why a quest's folder could not be looked through.
#[derive(Debug, thiserror::Error)]
pub enum RescanError {
    /// The folder is gone, or cannot be entered.
    #[error(transparent)]
    Folder(#[from] FolderError),
    /// Something in it cannot be read, or is over a limit.
    #[error(transparent)]
    Contents(#[from] Report),
}

/// Why an edit was refused. Nothing has been changed.
#[derive(Debug, thiserror::Error)]
pub enum EditError {
    /// The line has been removed since it was looked at.
    #[error("That line is no longer there.")]
    LineGone,
    /// The map has been removed since it was looked at.
    #[error("That map is no longer there.")]
    MapGone,
    /// The map's format has no such edit, or cannot hold what comes of it.
    #[error(transparent)]
    Map(#[from] wickmoor_tilemap::EditError),
    /// The edit would leave the file, whose path this holds, with more syntax errors than it had.
    #[error("This cannot be done to `{0}` as it is written; change it in the Text tab.")]
    WouldBreakSyntax(String),
    /// A line was to be moved into its own block.
    #[error("A line cannot go inside itself.")]
    MovedIntoItself,
    /// The edit is to a file other than the lone map.
    #[error("A lone map borrows its scene from the built-in game. Make a quest to change more.")]
    OutsideLoneMap,
    /// The file is in a library that comes with the program.
    #[error("this comes with the program, and cannot be changed; declare your own, which may extend it")]
    LentLibrary,
    /// A name could not be changed safely.
    #[error("Nothing was renamed: {0}.")]
    Rename(#[from] RenameError),
    /// The name for a new thing is empty, or is another's. This holds what the thing is.
    #[error("A new {0} needs a name that no other has.")]
    NameTaken(&'static str),
    /// A scene, whose name this holds, is not one map of its own.
    #[error(
        "No door can be drawn here for {0}, which is not one map of its own. Use the Door tool, or the map's editor."
    )]
    NoPlaceForDoor(String),
    /// The hero can walk nowhere in a scene, whose name this holds, that has room for a door.
    #[error("There is no room for a door in {0}. Paint some more open ground first.")]
    NoRoomForDoor(String),
    /// Two things cannot be joined, since neither has a setting that names another thing.
    #[error("Neither of these works other things. Drag from something that does, such as a switch.")]
    NothingToJoin,
    /// A name could not be spoken of in an expression.
    #[error("A name must begin with a letter, and be no word that conditions use, such as time or health.")]
    UnfitName,
    /// A thing is an object of a map, which another program makes. This holds that program's name.
    #[error("This is an object of a {0} map. Its name and its properties are changed in {0}.")]
    ObjectOfMap(&'static str),
    /// There is no tileset for a new scene.
    #[error("A new scene needs a tileset. Add one in the Behaviour tab.")]
    NoTileset,
    /// The file, whose path this holds, is in some other encoding.
    #[error("`{0}` is not Windows-1252 either. Save it as UTF-8 from the program that made it.")]
    NotWindows1252(String),
}

/// Why a project was not saved, or was saved only in part. The work is still in the project.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    /// Another program has changed the file, whose path this holds. That conflict must be resolved first.
    #[error("`{0}` has changed on disk, so nothing was saved yet")]
    Conflict(String),
    /// A file that was to be replaced could not be compared first.
    #[error("{path}: {cause}")]
    Compare {
        /// The file.
        path: PathBuf,
        /// The reason.
        cause: ReadError,
    },
    /// The quest's old title could not be written down for its players' saves.
    #[error(transparent)]
    KeepSaves(#[from] EditError),
    /// A file could not be written or removed.
    #[error(transparent)]
    Write(#[from] FileError),
}
