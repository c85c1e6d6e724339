//! Files on a disk, a window, and a thread for gamepads.

use crate::input::{PadEvent, open_devices};
use atomic_write_file::AtomicWriteFile;
use eframe::egui::{Context, ViewportCommand};
use std::collections::BTreeMap;
use std::fs::{File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::thread::JoinHandle;

pub(crate) const CAN_QUIT: bool = true;
/// Whether a gamepad's coming means that it has just been plugged in.
pub(crate) const TELLS_OF_NEW_PADS: bool = true;
/// More links in a row than this go round in a circle.
const MAX_LINKS: usize = 40;
/// A save or settings that is larger is taken to be damaged.
const MAX_BYTES: u64 = 16 << 20;

/// `WICKMOOR_HOME`, or else the platform's folder for the game's data.
pub fn default_home() -> PathBuf {
    std::env::var_os("WICKMOOR_HOME").filter(|home| !home.is_empty()).map_or_else(data_folder, PathBuf::from)
}

pub fn data_folder() -> PathBuf {
    directories::ProjectDirs::from("", "", "Wickmoor").map_or("wickmoor-home".into(), |dirs| dirs.data_dir().to_owned())
}

/// Where a chain of links ends, even if there is no file there yet.
fn through_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        if !path.is_symlink() {
            return Ok(path);
        }
        path = path.with_file_name("").join(path.read_link()?);
    }
    Err(io::Error::other("its links go round in a circle"))
}

/// The file is either as it was or wholly new, whenever the program is stopped. A link stays, and its file is written.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), String> {
    let write = || {
        // A device such as /dev/null is written to, never replaced.
        if path.metadata().is_ok_and(|about| !about.is_file()) {
            return std::fs::write(path, bytes);
        }
        let path = through_links(path)?;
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
    // Windows cannot lock a file that is open only for appending.
    let file = folder.and_then(|()| File::options().write(true).create(true).truncate(false).open(path)).ok();
    let is_held = matches!(file.as_ref().map(File::try_lock), Some(Err(TryLockError::WouldBlock)));
    (!is_held).then_some(Lock { _file: file })
}

/// Work that is done on a thread of its own, so that no frame waits for it.
pub(crate) struct Errand<T>(JoinHandle<T>);

impl<T: Send + 'static> Errand<T> {
    pub(crate) fn start(work: impl FnOnce() -> T + Send + 'static) -> Errand<T> {
        Errand(std::thread::spawn(work))
    }

    pub(crate) fn is_done(&self) -> bool {
        self.0.is_finished()
    }

    /// Waits for it.
    pub(crate) fn finish(self) -> T {
        self.0.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

/// What is printed on the keys, by position, if an X server will say.
#[cfg(target_os = "linux")]
pub(crate) fn key_labels() -> Option<BTreeMap<String, String>> {
    use x11rb::protocol::xproto::ConnectionExt;
    /// The X key codes at which the rows of letters begin.
    const FIRST_CODES: [u8; 3] = [24, 38, 52];

    let (server, _) = x11rb::connect(None).ok()?;
    let mut labels = BTreeMap::new();
    for (row, first_code) in crate::input::layout::ROWS.into_iter().zip(FIRST_CODES) {
        let mapping = server.get_keyboard_mapping(first_code, row.len() as u8).ok()?.reply().ok()?;
        let plain_symbols = mapping.keysyms.into_iter().step_by(usize::from(mapping.keysyms_per_keycode).max(1));
        for (position, symbol) in row.chars().zip(plain_symbols) {
            // The symbol of an ASCII character is its code.
            labels.extend(char::from_u32(symbol).filter(char::is_ascii).map(|label| (position.into(), label.into())));
        }
    }
    Some(labels)
}

/// These systems cannot be asked, so the labels are learned from the player's presses.
#[cfg(not(target_os = "linux"))]
pub(crate) fn key_labels() -> Option<BTreeMap<String, String>> {
    None
}

pub(crate) fn set_full_screen(window: &Context, on: bool) {
    window.send_viewport_cmd(ViewportCommand::Fullscreen(on));
}

/// `None` where the setting decides.
pub(crate) fn is_full_screen() -> Option<bool> {
    None
}

/// On a thread that sleeps until there is news, and then wakes the window.
pub(crate) struct Pads(Receiver<(usize, PadEvent)>);

impl Pads {
    pub(crate) fn open(window: Context) -> Pads {
        let (news, heard) = channel();
        std::thread::spawn(move || {
            let Some(mut devices) = open_devices() else { return };
            loop {
                let Some(event) = devices.next_event_blocking(None) else { continue };
                let Some(event) = PadEvent::of(event, &mut devices) else { continue };
                if news.send(event).is_err() {
                    return;
                }
                window.request_repaint();
            }
        });
        Pads(heard)
    }

    pub(crate) fn next(&mut self) -> Option<(usize, PadEvent)> {
        self.0.try_recv().ok()
    }
}
