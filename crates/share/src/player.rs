//! Finding the web player that `scripts/web` built.

use crate::error::ShareError;
use std::path::{Path, PathBuf};
use wickmoor_base::files::{FileError, Files};
use wickmoor_base::text::decode_text;
use wickmoor_quest::vocabulary;

pub(crate) const PAGE: &str = "index.html";
pub(crate) const WORKER: &str = "service-worker.js";
pub(crate) const PROGRAM: &str = "wickmoor_bg.wasm";
pub(crate) const PACK: &str = "quest.wick";
/// The player's other files, which are copied as they are.
pub(crate) const COPIED: [&str; 8] =
    ["wickmoor.js", "page.js", "words.js", "screen.js", "saves.js", "offline.js", "page.css", "licences.txt"];
pub(crate) const MAX_FILE_BYTES: u64 = 1 << 30;

/// A web player that suits this program.
pub struct WebPlayer {
    pub(crate) program: Vec<u8>,
    /// The page, with its placeholders.
    pub(crate) page: String,
    /// The script that keeps the site for offline play, with its placeholders.
    pub(crate) worker: String,
    /// The bytes of each of the [`COPIED`] files.
    pub(crate) other_files: Vec<Vec<u8>>,
}

impl WebPlayer {
    /// Reads the player from the first of the folders that has a suitable one.
    pub fn find(files: &dyn Files, folders: &[PathBuf]) -> Result<WebPlayer, ShareError> {
        let names: Vec<String> = folders.iter().map(|folder| folder.display().to_string()).collect();
        let mut error = ShareError::NoPlayer { places: names.join(" or ") };
        for folder in folders {
            let Ok(program) = files.read(&folder.join(PROGRAM), MAX_FILE_BYTES) else { continue };
            if files.exists(&folder.join(PACK)) {
                error = ShareError::SiteAsPlayer(folder.clone());
            } else if knows_our_language(&program) {
                return read_the_rest(files, folder, program).map_err(ShareError::IncompletePlayer);
            } else {
                error = ShareError::OtherVersion(folder.clone());
            }
        }
        Err(error)
    }
}

fn read_the_rest(files: &dyn Files, folder: &Path, program: Vec<u8>) -> Result<WebPlayer, FileError> {
    let mut other_files = Vec::new();
    for name in COPIED {
        other_files.push(files.read(&folder.join(name), MAX_FILE_BYTES)?);
    }
    let read_text = |name: &str| files.read(&folder.join(name), MAX_FILE_BYTES).map(|bytes| decode_text(&bytes));
    Ok(WebPlayer { program, page: read_text(PAGE)?, worker: read_text(WORKER)?, other_files })
}

/// A player holds the text of the language that it knows, and would refuse a quest with any newer word.
pub(crate) fn knows_our_language(program: &[u8]) -> bool {
    let language = vocabulary::TEXT.as_bytes();
    // Comparing a few bytes first is much quicker than a call for each place.
    program.windows(language.len()).any(|text| text[..8] == language[..8] && text == language)
}
