//! Saves and settings.

mod identity;
mod saves;
mod settings;

pub use identity::Identity;
pub use saves::Saves;
pub(crate) use saves::{SLOTS, Slot};
pub(crate) use settings::{Dial, Settings};

use crate::platform::{exists, rename};
use std::path::{Path, PathBuf};

/// A path beside a file that nothing has, such as `slot-1.damaged-2.json` for the reason `damaged`.
fn free_path(path: &Path, reason: &str) -> PathBuf {
    (1..).map(|n| path.with_extension(format!("{reason}-{n}.json"))).find(|other| !exists(other)).unwrap_or_default()
}

/// Renames a damaged file to a name that nothing else has, and returns that name.
fn set_aside(path: &Path) -> Result<String, String> {
    let free = free_path(path, "damaged");
    rename(path, &free).map_err(|why| format!("{}: cannot set this damaged file aside: {why}", path.display()))?;
    Ok(free.file_name().unwrap_or_default().to_string_lossy().into_owned())
}
