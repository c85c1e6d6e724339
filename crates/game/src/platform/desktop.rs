//! Files on a disk, a window, and a thread for gamepads.

use crate::input::PadEvent;
use atomic_write_file::AtomicWriteFile;
use eframe::egui::{Context, ViewportCommand};
use gilrs::Gilrs;
use std::fs::{File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};

pub(crate) const CAN_QUIT: bool = true;
/// A save or settings that is larger is taken to be damaged.
const MAX_BYTES: u64 = 16 << 20;

/// `WICKMOOR_HOME`, or else the platform's folder for the game's data.
pub fn default_home() -> PathBuf {
    std::env::var_os("WICKMOOR_HOME").filter(|home| !home.is_empty()).map_or_else(data_folder, PathBuf::from)
}

pub fn data_folder() -> PathBuf {
    directories::ProjectDirs::from("", "", "Wickmoor").map_or("wickmoor-home".into(), |dirs| dirs.data_dir().to_owned())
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
pub(crate) fn read(path: &Path) -> Result<Option<String>, String> {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes)).map(|_| bytes) {
        Ok(bytes) => Ok(Some(wickmoor_tilemap::decode_text(&bytes))),
        Err(e) if matches!(e.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => Ok(None),
        Err(e) => Err(format!("{}: cannot read this: {e}", path.display())),
    }
}

pub(crate) fn exists(path: &Path) -> bool {
    path.exists()
}

pub(crate) fn rename(from: &Path, to: &Path) -> Result<(), String> {
    std::fs::rename(from, to).map_err(|e| e.to_string())
}

/// The system lets go of it however the program ends.
pub(crate) struct Lock {
    _file: Option<File>,
}

/// `None` if another copy of the game holds it. Where none can be made, as in a folder that cannot be written, play
/// goes on without.
pub(crate) fn lock(path: &Path) -> Option<Lock> {
    let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    let file = folder.and_then(|()| File::options().append(true).create(true).open(path)).ok();
    let is_held = matches!(file.as_ref().map(File::try_lock), Some(Err(TryLockError::WouldBlock)));
    (!is_held).then_some(Lock { _file: file })
}

pub(crate) fn set_full_screen(window: &Context, on: bool) {
    window.send_viewport_cmd(ViewportCommand::Fullscreen(on));
}

/// `None` where the setting decides.
pub(crate) fn is_full_screen() -> Option<bool> {
    None
}

/// On a thread that sleeps until there is news, and then wakes the window.
pub(crate) struct Pads(Receiver<PadEvent>);

impl Pads {
    pub(crate) fn open(window: Context) -> Pads {
        let (news, heard) = channel();
        std::thread::spawn(move || {
            let Ok(mut devices) = Gilrs::new() else { return };
            loop {
                let Some(event) = devices.next_event_blocking(None).and_then(PadEvent::of) else { continue };
                if news.send(event).is_err() {
                    return;
                }
                window.request_repaint();
            }
        });
        Pads(heard)
    }

    pub(crate) fn next(&mut self) -> Option<PadEvent> {
        self.0.try_recv().ok()
    }
}
