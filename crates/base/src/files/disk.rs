//! Files on the computer's own disks.

use super::api::{Entry, Files, Guard, Kind, OnChange, WatchedFolder};
use super::error::{Cause, FileError, Operation};
use atomic_write_file::AtomicWriteFile;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// More links in a row than this go round in a circle.
const MAX_LINKS: usize = 40;

/// The computer's own file system.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

impl Files for Disk {
    fn kind(&self, path: &Path) -> Option<Kind> {
        let metadata = path.metadata().ok()?;
        if metadata.is_file() {
            Some(Kind::File)
        } else if metadata.is_dir() {
            Some(Kind::Folder)
        } else {
            Some(Kind::Other)
        }
    }

    fn read(&self, path: &Path, max_bytes: u64) -> Result<Vec<u8>, FileError> {
        let metadata = path.metadata().map_err(|error| read_error(path, error))?;
        if !metadata.is_file() {
            return Err(FileError::new(path, Operation::Read, Cause::NotAFile));
        }
        if metadata.len() > max_bytes {
            return Err(FileError::new(path, Operation::Read, Cause::TooLarge(max_bytes)));
        }
        fs::read(path).map_err(|error| read_error(path, error))
    }

    fn read_stream(&self, path: &Path, max_bytes: u64) -> Result<Vec<u8>, FileError> {
        let file = File::open(path).map_err(|error| read_error(path, error))?;
        let mut bytes = Vec::new();
        file.take(max_bytes.saturating_add(1)).read_to_end(&mut bytes).map_err(|error| read_error(path, error))?;
        if bytes.len() as u64 > max_bytes {
            return Err(FileError::new(path, Operation::Read, Cause::TooLarge(max_bytes)));
        }
        Ok(bytes)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        write_atomically(path, bytes).map_err(|error| FileError::new(path, Operation::Write, error))
    }

    fn create(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        write_new(path, bytes).map_err(|error| FileError::new(path, Operation::Write, error))
    }

    #[cfg(unix)]
    fn make_executable(&self, path: &Path) -> Result<(), FileError> {
        use std::os::unix::fs::PermissionsExt;
        const READ_BITS: u32 = 0o444;
        let failure = |error| FileError::new(path, Operation::Write, error);
        let mode = path.metadata().map_err(failure)?.permissions().mode();
        // Whoever may read it may run it.
        fs::set_permissions(path, fs::Permissions::from_mode(mode | (mode & READ_BITS) >> 2)).map_err(failure)
    }

    fn rename(&self, from: &Path, to: &Path) -> Result<(), FileError> {
        fs::rename(from, to).map_err(|error| FileError::new(from, Operation::Rename, error))
    }

    fn remove(&self, path: &Path) -> Result<(), FileError> {
        fs::remove_file(path).map_err(|error| FileError::new(path, Operation::Remove, error))
    }

    fn list(&self, folder: &Path) -> Result<Vec<Entry>, FileError> {
        let mut entries = Vec::new();
        for entry in folder.read_dir().map_err(|error| read_error(folder, error))? {
            let entry = entry.map_err(|error| read_error(folder, error))?;
            let name = entry.file_name().to_string_lossy().into_owned();
            entries.push(Entry { name, kind: self.kind(&entry.path()).unwrap_or(Kind::Other) });
        }
        Ok(entries)
    }

    fn resolve(&self, path: &Path) -> Result<PathBuf, FileError> {
        path.canonicalize().map_err(|error| read_error(path, error))
    }

    /// The system lets go of it however the program ends. Where no lock can be made, as in a folder that cannot be
    /// written, nobody else can hold one either.
    fn lock(&self, path: &Path) -> Option<Guard> {
        let Ok(file) = open_for_locking(path) else { return Some(Guard::holding(())) };
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => None,
            Ok(()) | Err(TryLockError::Error(_)) => Some(Guard::holding(file)),
        }
    }

    fn watch(&self, folders: Vec<WatchedFolder>, on_change: OnChange) -> Guard {
        super::disk_watch::start(folders, on_change)
    }
}

/// Where a file stands in a folder's place, whatever would be in that folder is missing.
fn read_error(path: &Path, error: io::Error) -> FileError {
    if error.kind() == io::ErrorKind::NotADirectory {
        return FileError::new(path, Operation::Read, Cause::Missing);
    }
    FileError::new(path, Operation::Read, error)
}

fn make_folder_for(path: &Path) -> io::Result<()> {
    match path.parent() {
        Some(folder) => fs::create_dir_all(folder),
        None => Ok(()),
    }
}

fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A device such as /dev/null is written to, and never replaced.
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return fs::write(path, bytes);
    }
    // The library would replace a link with a file of the link's mode, 0777.
    let path = follow_links(path)?;
    make_folder_for(&path)?;
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()
}

fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    make_folder_for(path)?;
    File::create_new(path)?.write_all(bytes)
}

/// Where a chain of links ends, even if there is no file there yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        if !path.is_symlink() {
            return Ok(path);
        }
        path = path.with_file_name("").join(path.read_link()?);
    }
    Err(io::Error::other("its links go round in a circle"))
}

/// Windows cannot lock a file that is open only for appending.
fn open_for_locking(path: &Path) -> io::Result<File> {
    make_folder_for(path)?;
    File::options().write(true).create(true).truncate(false).open(path)
}
