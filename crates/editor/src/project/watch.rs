//! Being told that files have changed.

use eframe::egui::Context;
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant, SystemTime};

/// A text editor may save in several steps, so this long is left for it to finish.
const SETTLE: Duration = Duration::from_millis(80);
/// How often to look for what the system will not tell us.
const POLL: Duration = Duration::from_millis(300);

/// Each with whether those inside it count too.
type Folders = BTreeSet<(PathBuf, bool)>;

pub(crate) struct Watch {
    folders: Sender<Folders>,
    alarm: Alarm,
}

/// When the files are next to be looked at, shared between threads.
#[derive(Clone)]
struct Alarm {
    due: Arc<Mutex<Option<Instant>>>,
    window: Context,
}

impl Alarm {
    fn set(&self) {
        self.due.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(Instant::now() + SETTLE);
        self.window.request_repaint_after(SETTLE);
    }
}

impl Watch {
    pub(crate) fn new(ctx: &Context) -> Watch {
        let alarm = Alarm { due: Arc::default(), window: ctx.clone() };
        let (folders, wanted) = channel();
        let shared = alarm.clone();
        std::thread::spawn(move || keep_watching(&wanted, &shared));
        Watch { folders, alarm }
    }

    /// Watches these folders from now on.
    pub(crate) fn cover(&mut self, folders: Folders) {
        let _ = self.folders.send(folders);
    }

    /// Whether it is time to look at the files again.
    pub(crate) fn is_due(&mut self, ctx: &Context) -> bool {
        let mut due = self.alarm.due.lock().unwrap_or_else(PoisonError::into_inner);
        let now = Instant::now();
        let has_come = due.take_if(|due| *due <= now).is_some();
        if let Some(due) = *due {
            ctx.request_repaint_after(due - now);
        }
        has_come
    }
}

/// Runs until the `Watch` is dropped. The system watches a folder and not its name, so one that has been replaced must
/// be watched afresh.
fn keep_watching(wanted: &Receiver<Folders>, alarm: &Alarm) {
    let mut folders = Folders::new();
    let mut watched = Vec::new();
    let mut watcher = None;
    loop {
        match wanted.recv_timeout(POLL) {
            Ok(new) => folders = new,
            Err(RecvTimeoutError::Timeout) if watcher.is_none() => alarm.set(),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        let found: Vec<_> = folders.iter().map(|(folder, _)| (folder.clone(), stamp(folder))).collect();
        if found != watched {
            watched = found;
            watcher = watch(&folders, alarm.clone()).ok();
            // Something may have changed while nothing watched.
            alarm.set();
        }
    }
}

/// When a folder was made and last changed, which tells it from another of the same name.
fn stamp(folder: &Path) -> Option<[Option<SystemTime>; 2]> {
    let about = folder.metadata().ok()?;
    Some([about.created().ok(), about.modified().ok()])
}

fn watch(folders: &Folders, alarm: Alarm) -> notify::Result<RecommendedWatcher> {
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        if !event.is_ok_and(|event| matches!(event.kind, EventKind::Access(_))) {
            alarm.set();
        }
    })?;
    for (folder, is_deep) in folders.iter().filter(|(folder, _)| folder.exists()) {
        watcher.watch(folder, if *is_deep { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive })?;
    }
    Ok(watcher)
}
