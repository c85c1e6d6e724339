//! Reading the files that commands are given, and writing their results.

use crate::answer::Answer;
use crate::error::CommandError;
use serde_json::json;
use std::path::Path;
use wickmoor_base::envelope::MAX_UNPACKED_BYTES;
use wickmoor_base::files::{Disk, FileError, Files};
use wickmoor_base::text::{STRAY_BYTE, decode_text, stray_byte};

/// Reads a file or a pipe, of up to the size of a whole quest.
pub(super) fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    Disk.read_stream(path, MAX_UNPACKED_BYTES as u64)
}

/// Reads a text file, with a warning if it is not all text.
pub(super) fn read_text(path: &Path) -> Result<String, FileError> {
    let bytes = read(path)?;
    if let Some(stray) = stray_byte(&bytes) {
        eprintln!("{}:{}: warning: {STRAY_BYTE}", path.display(), stray.line);
    }
    Ok(decode_text(&bytes))
}

/// Writes a command's one result, and gives the answer that says so.
pub(super) fn write_result(path: &Path, bytes: &[u8]) -> Result<Answer, CommandError> {
    Disk.write(path, bytes)?;
    let json = json!({ "file": path.to_string_lossy(), "bytes": bytes.len() });
    Ok(Answer::new(format!("Wrote {}", path.display()), json))
}
