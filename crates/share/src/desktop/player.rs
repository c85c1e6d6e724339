//! The copy of Wickmoor that a desktop game is made from.

use super::attachment::Attachment;
use crate::error::ShareError;
use crate::player::{MAX_FILE_BYTES, knows_our_language};
use std::path::{Path, PathBuf};
use wickmoor_base::files::Files;

/// What the program is called in a release archive.
const PROGRAM_NAMES: [&str; 2] = ["wickmoor", "wickmoor.exe"];

/// The system that a program is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Platform {
    Linux,
    Windows,
    Mac,
}

/// A Wickmoor of this version, for any system.
pub struct DesktopPlayer {
    pub(super) path: PathBuf,
    pub(super) program: Vec<u8>,
    pub(super) platform: Platform,
}

impl DesktopPlayer {
    /// Reads the program at a path, or the one in the release archive that has been unpacked there.
    pub fn open(files: &dyn Files, path: &Path) -> Result<DesktopPlayer, ShareError> {
        let in_archive = PROGRAM_NAMES.iter().map(|name| path.join(name)).find(|program| files.exists(program));
        let path = in_archive.unwrap_or_else(|| path.to_owned());
        if files.is_folder(&path) {
            return Err(ShareError::NotWickmoor(path));
        }
        let program = files.read(&path, MAX_FILE_BYTES)?;
        let platform = match program.first_chunk() {
            Some(b"\x7fELF") => Platform::Linux,
            Some([b'M', b'Z', _, _]) => Platform::Windows,
            // The second is a program for several processors at once.
            Some(b"\xcf\xfa\xed\xfe" | b"\xca\xfe\xba\xbe") => Platform::Mac,
            _ => return Err(ShareError::NotWickmoor(path)),
        };
        if Attachment::ends(&program) || !knows_our_language(&program) {
            return Err(ShareError::NotWickmoor(path));
        }
        Ok(DesktopPlayer { path, program, platform })
    }
}
