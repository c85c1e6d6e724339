//! The folder in which `prove` and `test` keep their recordings.

use crate::error::CommandError;
use crate::output::{self, OutputError, OutputKind};
use std::path::Path;
use wickmoor_base::files::{Disk, Files};
use wickmoor_sim::Recording;

/// Refuses a folder for recordings that is really a file. Call it before any work is done.
pub(super) fn check_folder(folder: &Path) -> Result<(), OutputError> {
    if folder.exists() && !folder.is_dir() {
        return Err(OutputError::NotAFolder(folder.to_owned()));
    }
    Ok(())
}

/// Writes a recording. With none, it removes the one that an earlier run left there, which would now mislead.
pub(super) fn keep_recording(file: &Path, recording: Option<&Recording>) -> Result<(), CommandError> {
    if let Some(recording) = recording {
        output::check(file, OutputKind::Recording, None)?;
        Disk.write(file, &recording.to_bytes())?;
    } else if output::is_of_kind(file, OutputKind::Recording) {
        Disk.remove(file)?;
    }
    Ok(())
}

/// The command that shows a recording in the art of its quest.
pub(super) fn watch_command(file: &Path, quest: Option<&Path>) -> String {
    let command = format!("wickmoor replay {} --watch", as_argument(file));
    match quest {
        Some(quest) => format!("{command} --quest {}", as_argument(quest)),
        None => command,
    }
}

fn as_argument(path: &Path) -> String {
    let text = path.to_string_lossy();
    if text.contains(char::is_whitespace) { format!("\"{text}\"") } else { text.into_owned() }
}
