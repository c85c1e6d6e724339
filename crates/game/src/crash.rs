//! What a panic leaves behind: a report, and a replay of the run if there was one.

use crate::platform::write_atomically;
use std::any::Any;
use std::backtrace::Backtrace;
use std::cell::RefCell;
use std::path::Path;
use wickmoor_sim::Recording;

/// The exit status, as Rust's own.
pub const STATUS: u8 = 101;

thread_local! {
    /// Of the last panic: where it was, and how it came to be there.
    static PLACE: RefCell<String> = const { RefCell::new(String::new()) };
}

/// From now on, panics on this thread are noted for `report`, and not printed.
pub fn note_panics() {
    let (usual, main) = (std::panic::take_hook(), std::thread::current().id());
    std::panic::set_hook(Box::new(move |panic| match panic.location() {
        _ if wickmoor_view::is_decoding() => {}
        Some(place) if std::thread::current().id() == main => {
            PLACE.set(format!("at {place}\n{}", Backtrace::force_capture()))
        }
        _ => usual(panic),
    }));
}

/// What a panic said.
pub fn message(panic: &(dyn Any + Send)) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    panic.downcast_ref::<&str>().copied().or(formatted).unwrap_or("no reason was given")
}

/// Writes into `crashes` in the game's folder, and gives what to tell the player.
pub fn report(home: &Path, panic: &(dyn Any + Send), replay: impl FnOnce() -> Option<Recording>) -> String {
    let what = message(panic);
    let (version, system) = (env!("CARGO_PKG_VERSION"), std::env::consts::OS);
    let text = format!("Wickmoor {version} on {system}\n{what}\n{}\n", PLACE.take());
    let path =
        (1..).map(|n| home.join(format!("crashes/crash-{n}.txt"))).find(|path| !path.exists()).unwrap_or_default();
    if let Err(why) = write_atomically(&path, text.as_bytes()) {
        eprintln!("{text}");
        return format!("Wickmoor has hit a fault of its own ({what}), and no report could be kept. {why}");
    }
    let replayed = replay().is_some_and(|it| write_atomically(&path.with_extension("replay"), &it.to_bytes()).is_ok());
    let beside = if replayed { ", with a replay of the run beside it" } else { "" };
    format!("Wickmoor has hit a fault of its own. A report is in {}{beside}.", path.display())
}
