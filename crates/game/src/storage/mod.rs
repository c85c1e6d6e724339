//! Saves and settings. Every file that the game touches is read and written here.

mod saves;
mod settings;

pub use saves::Saves;
pub(crate) use saves::{SLOTS, Slot};
pub(crate) use settings::{Dial, Settings};

use atomic_write_file::AtomicWriteFile;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// A save or settings that is larger is taken to be damaged.
const MAX_BYTES: u64 = 16 << 20;

/// `WICKMOOR_HOME`, or else the platform's folder for the game's data.
pub fn default_home() -> PathBuf {
    let chosen = std::env::var_os("WICKMOOR_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
    let usual = || directories::ProjectDirs::from("", "", "Wickmoor").map(|dirs| dirs.data_dir().to_owned());
    chosen.or_else(usual).unwrap_or_else(|| "wickmoor-home".into())
}

/// The file is either as it was or wholly new, whenever the program is stopped.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), String> {
    let write = || {
        // A device such as /dev/null is written to, never replaced.
        if path.metadata().is_ok_and(|about| !about.is_file()) {
            return std::fs::write(path, bytes);
        }
        path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().map_err(|e| format!("{}: cannot write this: {e}", path.display()))
}

/// `None` if there is no such file.
fn read(path: &Path) -> Result<Option<String>, String> {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes)).map(|_| bytes) {
        Ok(bytes) => Ok(Some(wickmoor_tilemap::decode_text(&bytes))),
        Err(e) if matches!(e.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => Ok(None),
        Err(e) => Err(format!("{}: cannot read this: {e}", path.display())),
    }
}

/// Renames a damaged file to a name that nothing else has, and returns that name.
fn set_aside(path: &Path) -> Result<String, String> {
    let free = (1..).map(|n| path.with_extension(format!("damaged-{n}.json"))).find(|other| !other.exists());
    let free = free.unwrap_or_default();
    std::fs::rename(path, &free).map_err(|e| format!("{}: cannot set this damaged file aside: {e}", path.display()))?;
    Ok(free.file_name().unwrap_or_default().to_string_lossy().into_owned())
}
