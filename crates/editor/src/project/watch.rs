//! Being told that files have changed.

use eframe::egui::Context;
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// A text editor may save in several steps, so this long is left for it to finish.
const SETTLE: Duration = Duration::from_millis(80);
/// Where the system will not tell us, we look this often.
const POLL: Duration = Duration::from_millis(300);

pub(crate) struct Watch {
    watcher: Option<RecommendedWatcher>,
    folders: BTreeSet<(PathBuf, bool)>,
    due: Arc<Mutex<Option<Instant>>>,
}

impl Watch {
    pub(crate) fn new(ctx: &Context) -> Watch {
        let due: Arc<Mutex<Option<Instant>>> = Arc::default();
        let (ctx, shared) = (ctx.clone(), due.clone());
        let told = move |event: notify::Result<notify::Event>| {
            if !event.is_ok_and(|event| matches!(event.kind, EventKind::Access(_))) {
                shared.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(Instant::now() + SETTLE);
                ctx.request_repaint_after(SETTLE);
            }
        };
        Watch { watcher: notify::recommended_watcher(told).ok(), folders: BTreeSet::new(), due }
    }

    pub(crate) fn cover(&mut self, folders: BTreeSet<(PathBuf, bool)>) {
        for (folder, deep) in folders.into_iter().filter(|it| self.folders.insert(it.clone())) {
            let mode = if deep { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
            self.watcher.take_if(|watcher| watcher.watch(&folder, mode).is_err());
        }
    }

    /// Whether it is time to look at the files again.
    pub(crate) fn is_due(&mut self, ctx: &Context) -> bool {
        let (mut due, now) = (self.due.lock().unwrap_or_else(PoisonError::into_inner), Instant::now());
        let came = due.take_if(|due| *due <= now).is_some();
        if self.watcher.is_none() {
            due.get_or_insert(now + POLL);
        }
        due.iter().for_each(|due| ctx.request_repaint_after(*due - now));
        came
    }
}
