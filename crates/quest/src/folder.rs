//! A quest's folder in some storage. Nothing outside the folder can be read through it.

use crate::diagnostic::{Code, Report};
use crate::limits::{KdlSize, LimitError, MAX_FILE_BYTES, MAX_FILES, MAX_QUEST_BYTES};
use crate::nearby::{WORLD_EXTENSION, maps_of_patterns};
use crate::paths::{
    FONT_EXTENSIONS, NOTE_EXTENSIONS, has_extension, is_kdl, is_translation, language_of_file, may_be_sprite,
    sprite_name,
};
use crate::source::Source;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use wickmoor_base::files::{Cause, FileError, Files, Kind};
use wickmoor_tilemap::PROJECT_EXTENSION;

const MAX_FOLDER_DEPTH: usize = 16;

/// The reason why a file could not be read. It is displayed without the file's name.
#[derive(Clone, Debug, thiserror::Error)]
pub enum ReadError {
    /// The quest has no such file.
    #[error("there is no such file in the quest's folder, and nothing outside it can be named")]
    Missing,
    /// The file is a link that leads out of the quest's folder.
    #[error("this is a link to somewhere outside the quest's folder; copy it in instead")]
    LinkOutside,
    /// Where the file really is could not be found out.
    #[error("cannot read this: {0}")]
    Unresolved(Arc<Cause>),
    /// A pack or a recording is larger than any quest can be.
    #[error("it is larger than {} MB", MAX_QUEST_BYTES >> 20)]
    LargerThanAQuest,
    /// The quest has no room for the file.
    #[error(transparent)]
    Limit(#[from] LimitError),
    /// The storage failed or refused.
    #[error("{0}")]
    Storage(Arc<Cause>),
}

impl From<FileError> for ReadError {
    fn from(error: FileError) -> ReadError {
        ReadError::Storage(Arc::new(error.cause))
    }
}

/// Two reasons are the same if they read the same, since the system's own errors cannot be compared.
impl PartialEq for ReadError {
    fn eq(&self, other: &ReadError) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Eq for ReadError {}

/// The reason why a quest's folder could not be opened.
#[derive(Debug, thiserror::Error)]
#[error("cannot read this quest: {}", .0.cause)]
pub struct FolderError(pub FileError);

/// Reads one ordinary file, of a size that a quest can hold.
pub fn read_file(files: &dyn Files, path: &Path) -> Result<Vec<u8>, ReadError> {
    Ok(files.read(path, MAX_FILE_BYTES)?)
}

/// Reads a pack or a recording, which may be as large as a whole quest, or come down a pipe.
pub fn read_whole(files: &dyn Files, path: &Path) -> Result<Vec<u8>, ReadError> {
    match files.read_stream(path, MAX_QUEST_BYTES as u64) {
        Err(FileError { cause: Cause::TooLarge(_), .. }) => Err(ReadError::LargerThanAQuest),
        other => Ok(other?),
    }
}

/// The files of a folder that are always read, by their paths within the quest, with `/` between folders.
#[derive(Default)]
pub struct Listing {
    /// The files, each with its bytes.
    pub files: BTreeMap<String, Vec<u8>>,
    /// The pictures that could not be read, each with the reason. One is only missed if it is used.
    pub unread: BTreeMap<String, ReadError>,
    /// The paths of the files that are there and have not been read.
    other_paths: Vec<String>,
    folder_count: usize,
    total_bytes: usize,
    kdl_size: KdlSize,
}

impl Listing {
    pub(crate) fn add(&mut self, path: &str, bytes: Vec<u8>) -> Result<(), LimitError> {
        self.total_bytes += bytes.len();
        if is_kdl(path) {
            self.kdl_size.add(&bytes)?;
        }
        self.files.insert(path.to_owned(), bytes);
        if self.total_bytes > MAX_QUEST_BYTES || self.files.len() + self.folder_count > MAX_FILES {
            return Err(LimitError::Files);
        }
        Ok(())
    }
}

/// A quest's folder.
#[derive(Clone)]
pub struct Folder<'a> {
    files: &'a dyn Files,
    root: PathBuf,
}

impl<'a> Folder<'a> {
    /// The folder at `path`.
    pub fn new(files: &'a dyn Files, path: &Path) -> Result<Folder<'a>, FolderError> {
        Ok(Folder { files, root: files.resolve(path).map_err(FolderError)? })
    }

    /// The folder's true path.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Reads a file, given its path within the quest.
    pub fn read(&self, path: &str) -> Result<Vec<u8>, ReadError> {
        read_file(self.files, &self.resolve(path)?)
    }

    /// Reads the quest's text, its translations, its pictures under `art/`, and Tiled's projects and worlds, with the maps that a world
    /// finds by patterns. Any other file is read only when something names it.
    pub fn list(&self) -> Result<Listing, Report> {
        let mut listing = Listing::default();
        self.list_folder(&self.root, "", &mut listing)?;
        self.list_library_pictures(&mut listing)?;
        let mut maps = BTreeSet::new();
        for (path, bytes) in listing.files.iter().filter(|(path, _)| has_extension(path, &[WORLD_EXTENSION])) {
            maps.extend(maps_of_patterns(path, bytes, &listing.other_paths));
        }
        for path in maps {
            // If a map that cannot be read is used, it is tried again, and the reason is given there.
            if let Ok(bytes) = self.read(&path) {
                listing.add(&path, bytes).map_err(|why| Report::about(&path, Code::TOO_LARGE, why))?;
            }
        }
        Ok(listing)
    }

    /// Adds the pictures under the `art/` of each folder that a `use` line names.
    fn list_library_pictures(&self, listing: &mut Listing) -> Result<(), Report> {
        let pictures: Vec<String> = listing.other_paths.iter().filter(|path| may_be_sprite(path)).cloned().collect();
        if pictures.is_empty() {
            return Ok(());
        }
        let mut text = Source::default();
        for (path, bytes) in listing.files.iter().filter(|(path, _)| is_kdl(path)) {
            text.insert(path, bytes);
        }
        let libraries = text.library_folders();
        for path in pictures.into_iter().filter(|path| libraries.is_sprite(path)) {
            match self.read(&path) {
                Ok(bytes) => listing.add(&path, bytes).map_err(|why| Report::about(&path, Code::TOO_LARGE, why))?,
                Err(why) => {
                    listing.unread.insert(path, why);
                }
            }
        }
        Ok(())
    }

    /// The true path of something in the folder.
    fn resolve(&self, path: &str) -> Result<PathBuf, ReadError> {
        let joined = self.root.join(path);
        if path.starts_with("../") || Path::new(path).has_root() || !self.files.exists(&joined) {
            return Err(ReadError::Missing);
        }
        let real = self.files.resolve(&joined).map_err(|error| ReadError::Unresolved(Arc::new(error.cause)))?;
        if !real.starts_with(&self.root) {
            return Err(ReadError::LinkOutside);
        }
        Ok(real)
    }

    /// Adds what is in `folder`, whose path within the quest is `prefix`.
    fn list_folder(&self, folder: &Path, prefix: &str, listing: &mut Listing) -> Result<(), Report> {
        let entries = self.files.list(folder);
        for entry in entries.map_err(|error| unreadable(prefix, format!("cannot read this: {}", error.cause)))? {
            // Editors and systems leave hidden files about, such as `._hero.kdl`.
            if entry.name.starts_with('.') || entry.name == "__MACOSX" {
                continue;
            }
            let path = format!("{prefix}{}", entry.name);
            if entry.kind != Kind::Folder {
                self.list_file(path, listing)?;
                continue;
            }
            let real = self.resolve(&path).map_err(|why| unreadable(&path, why))?;
            if folder.starts_with(&real) || path.matches('/').count() > MAX_FOLDER_DEPTH {
                return Err(unreadable(&path, "folders nest too deeply here, or link round in a circle"));
            }
            if listing.folder_count > MAX_FILES {
                return Err(Report::about(&path, Code::TOO_LARGE, LimitError::Files));
            }
            listing.folder_count += 1;
            self.list_folder(&real, &format!("{path}/"), listing)?;
        }
        Ok(())
    }

    fn list_file(&self, path: String, listing: &mut Listing) -> Result<(), Report> {
        let is_sprite = sprite_name(&path).is_some();
        let is_language_font = language_of_file(&path, &FONT_EXTENSIONS).is_some();
        let is_needed = is_kdl(&path) || is_translation(&path);
        let contents = if is_needed || has_extension(&path, &NOTE_EXTENSIONS) {
            read_file(self.files, &self.resolve(&path).map_err(|why| unreadable(&path, why))?)
        } else if is_sprite || is_language_font || has_extension(&path, &[PROJECT_EXTENSION, WORLD_EXTENSION]) {
            self.read(&path)
        } else {
            listing.other_paths.push(path);
            return Ok(());
        };
        match contents {
            Ok(bytes) => listing.add(&path, bytes).map_err(|why| Report::about(&path, Code::TOO_LARGE, why))?,
            Err(why) if is_needed => return Err(unreadable(&path, why)),
            Err(why) if is_sprite => {
                listing.unread.insert(path, why);
            }
            // It may be only a note. If a line names it, it is tried again, and the reason is given there.
            Err(_) => {}
        }
        Ok(())
    }
}

fn unreadable(path: &str, why: impl Display) -> Report {
    Report::about(path, Code::UNREADABLE_FILE, why)
}
