//! Where on the disk the player's files are kept.

use crate::storage::Home;
use directories::ProjectDirs;
use std::path::PathBuf;
use std::sync::Arc;
use wickmoor_base::files::Disk;

/// The player's home on the disk: the folder that `WICKMOOR_HOME` names, or else [`data_folder`].
pub fn default_home() -> Home {
    let folder = match std::env::var_os("WICKMOOR_HOME") {
        Some(folder) if !folder.is_empty() => PathBuf::from(folder),
        _ => data_folder(),
    };
    Home::new(Arc::new(Disk), folder)
}

/// The system's folder for the game's data. For a user who has no home, it is a folder in the current one.
pub fn data_folder() -> PathBuf {
    match ProjectDirs::from("", "", "Wickmoor") {
        Some(folders) => folders.data_dir().to_owned(),
        None => PathBuf::from("wickmoor-home"),
    }
}
