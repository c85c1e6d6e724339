//! A copy of unsaved work, kept up to date outside the quest's folder, for after a crash or a kill.

use crate::project::{Project, UnsavedWork};
use crate::setup::Setup;
use eframe::egui::Context;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use wickmoor_base::envelope::{Envelope, EnvelopeError};
use wickmoor_base::files::{FileError, Files};
use wickmoor_base::jobs::{self, Crash, Worker};
use xxhash_rust::xxh3::xxh3_64;

const ENVELOPE: Envelope = Envelope { signature: *b"WICKWORK", version: 1, name: "copy of unsaved work" };

/// What can go wrong with the copy.
#[derive(Debug, thiserror::Error)]
pub(super) enum RecoveryError {
    /// An earlier run's copy is of no use, and has been set aside at `path`.
    #[error("{path}: {cause}")]
    Damaged { path: PathBuf, cause: EnvelopeError },
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Crash(#[from] Crash),
}

/// What tells one state of a project's unsaved work from another. Saving changes only the count.
#[derive(PartialEq)]
struct Version {
    revision: u64,
    unsaved_count: usize,
}

impl Version {
    fn of(project: &Project) -> Version {
        Version { revision: project.revision(), unsaved_count: project.unsaved_paths().count() }
    }
}

/// The keeper of one project's copy.
pub(super) struct Recovery {
    files: Arc<dyn Files>,
    path: PathBuf,
    writer: Worker<Result<(), FileError>>,
    /// What was last given to the writer.
    written: Version,
}

impl Recovery {
    pub(super) fn new(context: &Context, setup: &Setup, project: &Project) -> Recovery {
        let name = xxh3_64(project.path().as_os_str().as_encoded_bytes());
        Recovery {
            files: setup.files.clone(),
            path: setup.home.join("recovery").join(format!("{name:016x}.work")),
            writer: setup.new_worker(context),
            written: Version::of(project),
        }
    }

    /// What an earlier run left unsaved, if anything.
    pub(super) fn left_over(&self, project: &Project) -> Result<Option<UnsavedWork>, RecoveryError> {
        if !self.files.exists(&self.path) {
            return Ok(None);
        }
        let bytes = self.files.read(&self.path, u64::MAX)?;
        let mut work: UnsavedWork = match ENVELOPE.open(&bytes).and_then(|contents| contents.decode()) {
            Ok(work) => work,
            Err(cause) => return Err(RecoveryError::Damaged { path: self.set_aside(), cause }),
        };
        work.drop_files_already_in(project);
        if work.is_empty() { Ok(None) } else { Ok(Some(work)) }
    }

    /// Moves the copy to where it will not be written over, if that can be done, and returns where it is.
    fn set_aside(&self) -> PathBuf {
        let aside = self.path.with_extension("damaged");
        match self.files.rename(&self.path, &aside) {
            Ok(()) => aside,
            Err(_) => self.path.clone(),
        }
    }

    /// Has the copy written again if the project has changed, and reports on the last writing. Call it every frame.
    pub(super) fn update(&mut self, project: &Project) -> Result<(), RecoveryError> {
        let version = Version::of(project);
        if version != self.written {
            self.written = version;
            self.start_writing(project.unsaved_work());
        }
        match self.writer.poll() {
            Some(finished) => Ok(finished??),
            None => Ok(()),
        }
    }

    /// Deletes the copy, and returns once it is gone.
    pub(super) fn discard(&mut self) {
        self.start_writing(UnsavedWork::default());
        self.wait();
    }

    /// Returns once the copy is up to date.
    pub(super) fn wait(&mut self) {
        self.writer.wait();
    }

    fn start_writing(&mut self, work: UnsavedWork) {
        let files = self.files.clone();
        let path = self.path.clone();
        self.writer.start(jobs::once(move || write_copy(&*files, &path, &work)));
    }
}

fn write_copy(files: &dyn Files, path: &Path, work: &UnsavedWork) -> Result<(), FileError> {
    if work.is_empty() {
        // There is seldom a copy to remove, and one that stays behind costs only a question at the next opening.
        let _ = files.remove(path);
        return Ok(());
    }
    files.write(path, &ENVELOPE.seal(work))
}
