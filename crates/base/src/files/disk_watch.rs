//! Watching folders on a disk. The system watches a folder and not its name, so a thread of ours looks out for one that
//! has been replaced, and watches that afresh.

use super::api::{Guard, OnChange, WatchedFolder};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, SystemTime};

/// How often to look for what the system will not tell us.
const POLL_INTERVAL: Duration = Duration::from_millis(300);

/// What tells a folder from another of the same name. Not every system keeps both times.
#[derive(PartialEq)]
struct Stamp {
    created: Option<SystemTime>,
    modified: Option<SystemTime>,
}

pub(super) fn start(folders: Vec<WatchedFolder>, on_change: OnChange) -> Guard {
    let (keep_going, until_dropped) = channel::<()>();
    std::thread::spawn(move || keep_watching(&folders, &on_change, &until_dropped));
    Guard::holding(keep_going)
}

fn keep_watching(folders: &[WatchedFolder], on_change: &OnChange, until_dropped: &Receiver<()>) {
    let mut known_stamps = Vec::new();
    // It is `None` where the system will not watch, and then every look counts as a change.
    let mut watcher = None;
    loop {
        let stamps: Vec<Option<Stamp>> = folders.iter().map(stamp_of).collect();
        if stamps != known_stamps {
            known_stamps = stamps;
            watcher = ask_the_system(folders, on_change.clone()).ok();
            // Something may have changed while nothing watched.
            on_change();
        } else if watcher.is_none() {
            on_change();
        }
        if until_dropped.recv_timeout(POLL_INTERVAL) != Err(RecvTimeoutError::Timeout) {
            return;
        }
    }
}

fn stamp_of(folder: &WatchedFolder) -> Option<Stamp> {
    let metadata = folder.path.metadata().ok()?;
    Some(Stamp { created: metadata.created().ok(), modified: metadata.modified().ok() })
}

fn ask_the_system(folders: &[WatchedFolder], on_change: OnChange) -> notify::Result<RecommendedWatcher> {
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        let is_only_read = event.is_ok_and(|event| matches!(event.kind, EventKind::Access(_)));
        if !is_only_read {
            on_change();
        }
    })?;
    for folder in folders.iter().filter(|folder| folder.path.exists()) {
        let mode = if folder.is_recursive { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
        watcher.watch(&folder.path, mode)?;
    }
    Ok(watcher)
}
