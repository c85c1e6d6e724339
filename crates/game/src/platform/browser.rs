//! Files in `localStorage`, by their paths; the page's full screen; and gamepads that must be asked.

use crate::input::{PadEvent, open_devices};
use eframe::egui::Context;
use gilrs::Gilrs;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use web_sys::{Document, Storage};

pub(crate) const CAN_QUIT: bool = false;
/// A browser hides a gamepad until its first press, so its coming tells nothing of plugging in.
pub(crate) const TELLS_OF_NEW_PADS: bool = false;

thread_local! {
    /// Stands in for storage that is blocked, which the page tells of.
    static MEMORY: RefCell<BTreeMap<PathBuf, String>> = RefCell::default();
}

fn storage() -> Option<Storage> {
    web_sys::window()?.local_storage().ok()?
}

fn document() -> Option<Document> {
    web_sys::window()?.document()
}

pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), String> {
    let text = String::from_utf8_lossy(bytes);
    let Some(storage) = storage() else {
        MEMORY.with_borrow_mut(|files| files.insert(path.to_owned(), text.into()));
        return Ok(());
    };
    storage.set_item(&path.to_string_lossy(), &text).map_err(|_| "This browser has no room left for this site.".into())
}

/// `None` if there is no such file.
pub(crate) fn read(path: &Path) -> Result<Option<String>, String> {
    let Some(storage) = storage() else { return Ok(MEMORY.with_borrow(|files| files.get(path).cloned())) };
    storage.get_item(&path.to_string_lossy()).map_err(|_| "This browser's storage cannot be read.".into())
}

pub(crate) fn exists(path: &Path) -> bool {
    matches!(read(path), Ok(Some(_)))
}

pub(crate) fn rename(from: &Path, to: &Path) -> Result<(), String> {
    write_atomically(to, read(from)?.unwrap_or_default().as_bytes())?;
    MEMORY.with_borrow_mut(|files| files.remove(from));
    storage().map_or(Ok(()), |it| it.remove_item(&from.to_string_lossy())).map_err(|_| "the browser refused".into())
}

/// The page lets only one tab play at a time.
pub(crate) struct Lock;

pub(crate) fn lock(_: &Path) -> Option<Lock> {
    Some(Lock)
}

/// A browser has no other threads, so the work is done at once. Its storage does not wait for the disk.
pub(crate) struct Errand<T>(T);

impl<T> Errand<T> {
    pub(crate) fn start(work: impl FnOnce() -> T) -> Errand<T> {
        Errand(work())
    }

    pub(crate) fn is_done(&self) -> bool {
        true
    }

    pub(crate) fn finish(self) -> T {
        self.0
    }
}

/// The page asks the browser, which answers later; see `Game::label_keys`.
pub(crate) fn key_labels() -> Option<BTreeMap<String, String>> {
    None
}

/// Browsers allow it only just after a press.
pub(crate) fn set_full_screen(_: &Context, on: bool) {
    match document() {
        Some(page) if on => drop(page.document_element().map(|all| all.request_fullscreen())),
        Some(page) if page.fullscreen_element().is_some() => page.exit_fullscreen(),
        _ => {}
    }
}

/// The browser decides, and leaves it on Escape.
pub(crate) fn is_full_screen() -> Option<bool> {
    Some(document()?.fullscreen_element().is_some())
}

pub(crate) struct Pads(Option<Gilrs>, Context);

impl Pads {
    pub(crate) fn open(window: Context) -> Pads {
        Pads(open_devices(), window)
    }

    /// Keeps a paused game asking: often enough to catch a tap if there is a gamepad, and else seldom.
    pub(crate) fn next(&mut self) -> Option<(usize, PadEvent)> {
        let devices = self.0.as_mut()?;
        self.1.request_repaint_after_secs(if devices.gamepads().next().is_some() { 0.03 } else { 1.0 });
        loop {
            if let Some(event) = PadEvent::of(devices.next_event()?, devices) {
                return Some(event);
            }
        }
    }
}
