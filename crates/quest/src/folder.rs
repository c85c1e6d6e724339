//! A quest's folder on disk. Nothing outside it can be read through this.

use crate::Report;
use crate::limits::{KdlSize, MAX_FILE, MAX_FILES, MAX_QUEST};
use crate::source::{has_extension, sprite_name};
use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};

/// Always read, as are pictures under `art/`. Any other file is read only when something names it.
const EXTENSIONS: [&str; 4] = ["kdl", "svg", "txt", "csv"];
const MAX_DEPTH: usize = 16;
/// The reason given for a file that is not there, as against one that cannot be read.
pub const MISSING: &str = "there is no such file in the quest's folder, and nothing outside it can be named";

#[derive(Clone, Debug)]
pub struct Folder {
    root: PathBuf,
}

/// An error is a reason, without the file's name.
pub fn read_file(path: &Path) -> Result<Vec<u8>, String> {
    let about = path.metadata().map_err(|e| e.to_string())?;
    if !about.is_file() {
        return Err("this is not an ordinary file".into());
    }
    if about.len() > MAX_FILE {
        return Err(format!("this is too large: a file can be at most {} MB", MAX_FILE >> 20));
    }
    std::fs::read(path).map_err(|e| e.to_string())
}

/// A pack or a recording, which may be as large as a whole quest, or come down a pipe.
pub fn read_whole(path: &Path) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(MAX_QUEST as u64 + 1).read_to_end(&mut bytes))
        .map_err(|e| e.to_string())?;
    (bytes.len() <= MAX_QUEST).then_some(bytes).ok_or_else(|| format!("it is larger than {} MB", MAX_QUEST >> 20))
}

pub(crate) fn too_large() -> String {
    format!("a quest can have at most {MAX_FILES} files and folders, of {} MB in all", MAX_QUEST >> 20)
}

/// The files that are always read, by their paths within the quest, with `/` between folders.
#[derive(Default)]
pub struct Listing {
    /// Each with its bytes.
    pub files: BTreeMap<String, Vec<u8>>,
    /// Pictures that could not be read, each with the reason. One is only missed if it is used.
    pub unread: BTreeMap<String, String>,
    folders: usize,
    bytes: usize,
    kdl: KdlSize,
}

impl Listing {
    fn add(&mut self, path: &str, bytes: Vec<u8>) -> Result<(), String> {
        self.bytes += bytes.len();
        self.kdl.add(if has_extension(path, "kdl") { &bytes } else { &[] })?;
        self.files.insert(path.to_owned(), bytes);
        (self.bytes <= MAX_QUEST && self.files.len() + self.folders <= MAX_FILES).then_some(()).ok_or_else(too_large)
    }
}

impl Folder {
    pub fn new(path: &Path) -> Result<Folder, String> {
        Ok(Folder { root: path.canonicalize().map_err(|e| format!("cannot read this quest: {e}"))? })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    fn resolve(&self, path: &str) -> Result<PathBuf, String> {
        let whole = self.root.join(path);
        if path.starts_with("../") || Path::new(path).has_root() || !whole.exists() {
            return Err(MISSING.into());
        }
        let real = whole.canonicalize().map_err(|e| format!("cannot read this: {e}"))?;
        if !real.starts_with(&self.root) {
            return Err("this is a link to somewhere outside the quest's folder; copy it in instead".into());
        }
        Ok(real)
    }

    pub fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        read_file(&self.resolve(path)?)
    }

    /// Reads the quest's text and pictures.
    pub fn list(&self) -> Result<Listing, Report> {
        let mut found = Listing::default();
        self.add(&self.root, "", &mut found)?;
        Ok(found)
    }

    fn add(&self, folder: &Path, prefix: &str, found: &mut Listing) -> Result<(), Report> {
        let unreadable = |e: std::io::Error| Report::about(prefix, format!("cannot read this: {e}"));
        for entry in std::fs::read_dir(folder).map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            let name = entry.file_name().to_string_lossy().into_owned();
            let (path, is_folder) = (format!("{prefix}{name}"), entry.path().is_dir());
            // Editors and systems leave hidden files about, such as `._hero.kdl`.
            let hidden = name.starts_with('.') || name == "__MACOSX";
            if hidden {
                continue;
            } else if !(is_folder || EXTENSIONS.iter().any(|e| has_extension(&name, e))) {
                match sprite_name(&path).map(|_| self.read(&path)) {
                    Some(Ok(bytes)) => found.add(&path, bytes).map_err(|why| Report::about(&path, why))?,
                    Some(Err(why)) => _ = found.unread.insert(path, why),
                    None => {}
                }
                continue;
            }
            let refuse = |why| Report::about(&path, why);
            let real = self.resolve(&path).map_err(refuse)?;
            if !is_folder {
                match read_file(&real) {
                    Ok(bytes) => found.add(&path, bytes).map_err(refuse)?,
                    Err(why) if has_extension(&path, "kdl") => return Err(refuse(why)),
                    Err(why) if sprite_name(&path).is_some() => _ = found.unread.insert(path, why),
                    // It may be only a note. If a line names it, it is tried again, and the reason is given there.
                    Err(_) => {}
                }
            } else if folder.starts_with(&real) || path.matches('/').count() > MAX_DEPTH {
                return Err(refuse("folders nest too deeply here, or link round in a circle".into()));
            } else if found.folders > MAX_FILES {
                return Err(refuse(too_large()));
            } else {
                found.folders += 1;
                self.add(&real, &format!("{path}/"), found)?;
            }
        }
        Ok(())
    }
}
