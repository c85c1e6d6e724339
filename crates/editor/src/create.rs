//! Writing a quest into a new folder.

use crate::project::file_name;
use std::path::{Path, PathBuf};
use wickmoor_analysis::Outlines;
use wickmoor_base::files::{FileError, Files, Kind, Operation};
use wickmoor_quest::{BORROWED, Source};
use wickmoor_syntax::Value;

/// Why a quest could not be written into a folder.
#[derive(Debug, thiserror::Error)]
pub enum CreateError {
    /// The path is a file, or a folder with something in it.
    #[error("{0}: there is something here already; name a new or an empty folder")]
    Occupied(PathBuf),
    /// One of the quest's files has a path that is not safe to write.
    #[error(
        "{folder}: nothing was written, since the quest's file `{}` would be hidden, or lie outside it",
        path.escape_debug()
    )]
    UnsafePath {
        /// The folder that was to be written.
        folder: PathBuf,
        /// The file's path within the quest.
        path: String,
    },
    /// A file could not be written.
    #[error(transparent)]
    Write(#[from] FileError),
}

/// Begins a new quest as a copy of `source`. Its title is the folder's name, and its saves are its own.
pub fn create(files: &dyn Files, folder: &Path, source: &Source) -> Result<(), CreateError> {
    let absolute = std::path::absolute(folder).map_err(|error| FileError::new(folder, Operation::Write, error))?;
    let mut copy = source.clone();
    set_on_quest_line(&mut copy, "title", &file_name(&absolute));
    set_on_quest_line(&mut copy, "saves", &format!("{:016x}", fastrand::u64(..)));
    unpack(files, folder, &copy)
}

/// Writes the files that a quest uses, as they are. Nothing is overwritten.
pub fn unpack(files: &dyn Files, folder: &Path, source: &Source) -> Result<(), CreateError> {
    if is_occupied(files, folder) {
        return Err(CreateError::Occupied(folder.to_owned()));
    }
    let used = source.only_what_is_used();
    let own_files = || used.files().filter(|(path, _)| !path.contains(BORROWED));
    for (path, _) in own_files() {
        if !is_safe(path) {
            return Err(CreateError::UnsafePath { folder: folder.to_owned(), path: path.to_owned() });
        }
    }
    for (path, bytes) in own_files() {
        files.create(&folder.join(path), bytes)?;
    }
    Ok(())
}

/// Hidden files, such as those of version control, do not count.
fn is_occupied(files: &dyn Files, folder: &Path) -> bool {
    if files.kind(folder) == Some(Kind::File) {
        return true;
    }
    // A folder that cannot be listed is most often not there yet. If it is, writing will say what is wrong.
    files.list(folder).is_ok_and(|entries| entries.iter().any(|entry| !entry.name.starts_with('.')))
}

fn set_on_quest_line(source: &mut Source, part_name: &str, value: &str) {
    let outlines = Outlines::of(source);
    if let Some(line) = outlines.declarations("quest").next()
        && let Some(part) = line.word.and_then(|word| word.part(part_name))
        && let Some(text) = source.text(&line.address.file)
    {
        let edited = line.with_values(text, part, &[Value::Text(value.to_owned())]);
        source.insert(&line.address.file, edited.as_bytes());
    }
}

/// Whether a stranger's path stays inside the folder and in plain sight, on every system.
///
/// Other programs obey hidden files, such as `.git/config`, which Windows also knows as `GIT~1/config`.
fn is_safe(path: &str) -> bool {
    let is_plain = |name: &str| !name.is_empty() && !name.starts_with('.') && !name.eq_ignore_ascii_case("git~1");
    path.split('/').all(is_plain) && !path.contains(['\\', ':']) && !path.contains(char::is_control)
}
