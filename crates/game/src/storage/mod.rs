//! Saves and settings.

mod saves;
mod settings;

pub use saves::Saves;
pub(crate) use saves::{SLOTS, Slot};
pub(crate) use settings::{Dial, Settings};

use crate::platform::{exists, rename};
use std::path::Path;

/// Renames a damaged file to a name that nothing else has, and returns that name.
fn set_aside(path: &Path) -> Result<String, String> {
    let free = (1..).map(|n| path.with_extension(format!("damaged-{n}.json"))).find(|other| !exists(other));
    let free = free.unwrap_or_default();
    rename(path, &free).map_err(|why| format!("{}: cannot set this damaged file aside: {why}", path.display()))?;
    Ok(free.file_name().unwrap_or_default().to_string_lossy().into_owned())
}
