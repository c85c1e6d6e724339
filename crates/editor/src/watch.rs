//! Knowing when to look at a project's files again.

use eframe::egui::Context;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use wickmoor_base::files::{Files, Guard, WatchedFolder};

/// A text editor may save in several steps, so this long is left for it to finish.
const SETTLE_SECONDS: f64 = 0.08;

/// A watch on some folders, which wakes the window once a change in them has had time to settle.
pub struct FileWatch {
    files: Arc<dyn Files>,
    context: Context,
    folders: Vec<WatchedFolder>,
    guard: Option<Guard>,
    /// The storage sets this, on any thread.
    has_news: Arc<AtomicBool>,
    /// When the files are next to be looked at, by egui's clock.
    due_time: Option<f64>,
}

impl FileWatch {
    /// Begins to watch the folders.
    pub fn new(context: &Context, files: Arc<dyn Files>, folders: Vec<WatchedFolder>) -> FileWatch {
        let mut watch = FileWatch {
            files,
            context: context.clone(),
            folders: Vec::new(),
            guard: None,
            has_news: Arc::default(),
            due_time: None,
        };
        watch.set_folders(folders);
        watch
    }

    /// Watches these folders in place of the ones before.
    pub fn set_folders(&mut self, folders: Vec<WatchedFolder>) {
        if folders == self.folders {
            return;
        }
        let has_news = self.has_news.clone();
        let context = self.context.clone();
        let on_change = Arc::new(move || {
            has_news.store(true, Ordering::Relaxed);
            context.request_repaint();
        });
        self.guard = Some(self.files.watch(folders.clone(), on_change));
        self.folders = folders;
    }

    /// Whether it is time to look at the files again. It says so once for each burst of changes.
    pub fn take_due(&mut self) -> bool {
        let now = self.context.input(|input| input.time);
        if self.has_news.swap(false, Ordering::Relaxed) && self.due_time.is_none() {
            self.due_time = Some(now + SETTLE_SECONDS);
        }
        let Some(due_time) = self.due_time else { return false };
        if now < due_time {
            self.context.request_repaint_after_secs((due_time - now) as f32);
            return false;
        }
        self.due_time = None;
        true
    }
}
