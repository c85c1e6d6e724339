//! Reading and compiling a quest again, in the background, whenever its files change.

use eframe::egui::Context;
use std::sync::{Arc, Mutex, PoisonError};
use wickmoor_base::files::WatchedFolder;
use wickmoor_base::jobs::{self, Crash, Worker};
use wickmoor_editor::{FileWatch, Project, RescanError, Setup};
use wickmoor_quest::{Quest, Report, Source};

/// More errors than this would cover the game.
const MAX_SHOWN_ERRORS: usize = 2;

/// Why changed files could not be played, in the words that the player is shown.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ReloadError {
    #[error(transparent)]
    Rescan(#[from] RescanError),
    #[error("{}The last good version is still running.", first_errors(.0))]
    Invalid(#[from] Report),
    #[error("{0} The last good version is still running.")]
    Crash(#[from] Crash),
}

/// A line for each of the first errors.
fn first_errors(report: &Report) -> String {
    let mut text = String::new();
    for error in report.errors.iter().take(MAX_SHOWN_ERRORS) {
        text += &format!("{}:{}: {}\n", error.location.file, error.location.line, error.message);
    }
    text
}

/// A quest's files, as the background work knows them.
struct Scanner {
    project: Project,
    built_in_game: Arc<Source>,
    /// The revision that was last compiled. It is `None` after a failure to read, so that the next look clears that.
    compiled_revision: Option<u64>,
}

/// What came of one look at the files.
struct Scan {
    folders_to_watch: Vec<WatchedFolder>,
    /// `None` if nothing has changed.
    outcome: Option<Result<Arc<Quest>, ReloadError>>,
}

impl Scanner {
    fn scan(&mut self) -> Scan {
        let outcome = self.compile_if_changed().transpose();
        Scan { folders_to_watch: self.project.folders_to_watch(), outcome }
    }

    fn compile_if_changed(&mut self) -> Result<Option<Arc<Quest>>, ReloadError> {
        if let Err(error) = self.project.rescan() {
            self.compiled_revision = None;
            return Err(error.into());
        }
        if self.compiled_revision == Some(self.project.revision()) {
            return Ok(None);
        }
        self.compiled_revision = Some(self.project.revision());
        let quest = Quest::new(self.project.source().clone().borrowing_from(&self.built_in_game))?;
        Ok(Some(Arc::new(quest)))
    }
}

/// A watch on a quest's files, and the worker that compiles them.
pub(crate) struct Reloader {
    watch: FileWatch,
    worker: Worker<Scan>,
    /// It is lent to one job at a time, and outlives one that panics.
    scanner: Arc<Mutex<Scanner>>,
}

impl Reloader {
    /// Begins to follow a project that has been compiled as it is.
    pub(crate) fn new(context: &Context, setup: &Setup, project: Project) -> Reloader {
        let watch = FileWatch::new(context, setup.files.clone(), project.folders_to_watch());
        let scanner =
            Scanner { compiled_revision: Some(project.revision()), project, built_in_game: setup.game.clone() };
        Reloader { watch, worker: setup.new_worker(context), scanner: Arc::new(Mutex::new(scanner)) }
    }

    /// The quest as it has come to be, or why it cannot be played, once after each change. Call it every frame.
    pub(crate) fn poll(&mut self) -> Option<Result<Arc<Quest>, ReloadError>> {
        let outcome = match self.worker.poll() {
            Some(Ok(scan)) => {
                self.watch.set_folders(scan.folders_to_watch);
                scan.outcome
            }
            Some(Err(crash)) => Some(Err(crash.into())),
            None => None,
        };
        // One look is taken at a time, since the answer to one that was overtaken would be lost.
        if !self.worker.is_busy() && self.watch.take_due() {
            let scanner = self.scanner.clone();
            self.worker.start(jobs::once(move || scanner.lock().unwrap_or_else(PoisonError::into_inner).scan()));
        }
        outcome
    }
}
