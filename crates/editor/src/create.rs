//! Writing a quest into a new folder.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use wickmoor_quest::vocabulary::Value;
use wickmoor_quest::{BORROWED, Source};

#[derive(Debug, thiserror::Error)]
pub enum CreateError {
    #[error("{0}: there is something here already; name a new or an empty folder")]
    Occupied(PathBuf),
    #[error("{folder}: nothing was written, since the quest's file `{}` would be hidden, or lie outside it", path.escape_debug())]
    UnsafePath { folder: PathBuf, path: String },
    #[error("{0}: cannot write this: {1}")]
    Write(PathBuf, io::Error),
}

/// Begins a new quest as a copy of `source`. Its title is the folder's name, and its saves are its own.
pub fn create(folder: &Path, source: &Source) -> Result<(), CreateError> {
    let whole = std::path::absolute(folder).map_err(|error| CreateError::Write(folder.to_owned(), error))?;
    let title = whole.file_name().unwrap_or_default().to_string_lossy();
    let mut copy = source.clone();
    set_on_quest_line(&mut copy, "title", &title);
    set_on_quest_line(&mut copy, "saves", &format!("{:016x}", fastrand::u64(..)));
    unpack(folder, &copy)
}

/// Writes the files that the quest uses, as they are. Nothing is overwritten.
pub fn unpack(folder: &Path, source: &Source) -> Result<(), CreateError> {
    let is_shown = |entry: std::fs::DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
    if folder.is_file() || folder.read_dir().is_ok_and(|entries| entries.flatten().any(is_shown)) {
        return Err(CreateError::Occupied(folder.to_owned()));
    }
    let used = source.only_what_is_used();
    let files: Vec<(&str, &[u8])> = used.files().filter(|(path, _)| !path.contains(BORROWED)).collect();
    if let Some(&(path, _)) = files.iter().find(|(path, _)| !is_safe(path)) {
        return Err(CreateError::UnsafePath { folder: folder.to_owned(), path: path.to_owned() });
    }
    for (path, bytes) in files {
        let file = folder.join(path);
        write_new(&file, bytes).map_err(|error| CreateError::Write(file, error))?;
    }
    Ok(())
}

fn set_on_quest_line(source: &mut Source, part: &str, value: &str) {
    let edited = source.paths().find_map(|path| {
        let outline = source.outline(path);
        let quest = outline.each("quest").next()?;
        let part = quest.word?.parts.iter().find(|it| it.name == part)?;
        Some((path.to_owned(), quest.with_values(source.text(path)?, part, &[Value::Text(value.to_owned())])))
    });
    if let Some((path, text)) = edited {
        source.insert(&path, text.as_bytes());
    }
}

/// Whether a stranger's path stays inside the folder and in plain sight, on every system. Other programs obey hidden
/// files, such as `.git/config`, which Windows also knows as `GIT~1/config`.
fn is_safe(path: &str) -> bool {
    let is_plain = |name: &str| !name.is_empty() && !name.starts_with('.') && !name.eq_ignore_ascii_case("git~1");
    path.split('/').all(is_plain) && !path.contains(['\\', ':']) && !path.contains(char::is_control)
}

fn write_new(file: &Path, bytes: &[u8]) -> io::Result<()> {
    if let Some(folder) = file.parent() {
        std::fs::create_dir_all(folder)?;
    }
    std::fs::File::create_new(file)?.write_all(bytes)
}
