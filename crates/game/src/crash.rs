//! What a panic leaves behind: a report, and a replay of the run if there was one.

use crate::storage::Home;
use std::any::Any;
use std::backtrace::Backtrace;
use std::cell::RefCell;
use std::path::Path;
use wickmoor_base::jobs::panic_message;
use wickmoor_sim::Recording;
use wickmoor_translation::{Phrase, Sentence};

/// The program's exit status after a crash, which is the one that Rust gives any panic.
pub const EXIT_STATUS: u8 = 101;

thread_local! {
    /// Where this thread last panicked, with its backtrace.
    static LAST_PANIC_ORIGIN: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Has later panics on this thread noted for [`report`], and not printed.
pub fn note_panics() {
    let usual_hook = std::panic::take_hook();
    let main_thread = std::thread::current().id();
    std::panic::set_hook(Box::new(move |panic| {
        // A decoder that panics on a damaged file is caught, and the file is reported in its place.
        if wickmoor_assets::is_decoding() {
            return;
        }
        match panic.location() {
            Some(location) if std::thread::current().id() == main_thread => {
                LAST_PANIC_ORIGIN.set(format!("at {location}\n{}", Backtrace::force_capture()));
            }
            _ => usual_hook(panic),
        }
    }));
}

/// Writes a report of a panic into the home's `crashes` folder, and returns what to tell the player.
///
/// `make_recording` is called only once the report is safe, since it plays the run again.
pub fn report(home: &Home, panic: &(dyn Any + Send), make_recording: impl FnOnce() -> Option<Recording>) -> Sentence {
    let message = panic_message(panic);
    let version = env!("CARGO_PKG_VERSION");
    let system = std::env::consts::OS;
    let text = format!("Wickmoor {version} on {system}\n{message}\n{}\n", LAST_PANIC_ORIGIN.take());
    let path = home.first_unused_path(1, |number| home.folder.join(format!("crashes/crash-{number}.txt")));
    if let Err(error) = home.files.write(&path, text.as_bytes()) {
        eprintln!("{text}");
        return Phrase::CrashedWithoutReport.with("fault", message).with("cause", error);
    }
    let has_replay = match make_recording() {
        Some(recording) => write_replay(home, &path, &recording),
        None => false,
    };
    let phrase = if has_replay { Phrase::CrashedWithReplay } else { Phrase::Crashed };
    phrase.with("file", path.display())
}

/// Returns whether the replay could be written. If it could not, the player is simply not told of one.
fn write_replay(home: &Home, report_path: &Path, recording: &Recording) -> bool {
    home.files.write(&report_path.with_extension("replay"), &recording.to_bytes()).is_ok()
}
