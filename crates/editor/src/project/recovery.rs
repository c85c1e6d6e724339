//! A copy of unsaved work, kept up to date outside the quest's folder, for after a crash or a kill.

use super::Project;
use crate::worker::Worker;
use eframe::egui::Context;
use std::path::{Path, PathBuf};
use wickmoor_game::write_atomically;
use wickmoor_quest::Envelope;
use xxhash_rust::xxh3::xxh3_64;

const WORK: Envelope = Envelope { signature: *b"WICKWORK", version: 1, what: "copy of unsaved work" };

/// Each unsaved file: its path, the checksum of what it was an edit of, and its bytes unless it was deleted.
pub(crate) type Work = Vec<(String, u64, Option<Vec<u8>>)>;

pub(crate) struct Recovery {
    file: PathBuf,
    writer: Worker<Work, Result<(), String>>,
    /// The project's revision, and how many files were unsaved, when last written.
    kept: (u64, usize),
}

impl Project {
    fn base(&self, path: &str) -> u64 {
        match self.files.get(path) {
            // It is an edit of nothing that is on disk.
            Some(file) if file.is_disputed => 0,
            file => xxh3_64(file.and_then(|file| file.saved.as_deref()).unwrap_or_default()),
        }
    }

    /// Those of the work's files that have changed on disk since.
    pub(crate) fn overtaken<'a>(&self, work: &'a Work) -> Vec<&'a str> {
        work.iter().filter(|(path, base, _)| *base != self.base(path)).map(|(path, ..)| &path[..]).collect()
    }

    /// A file that has changed on disk since becomes a conflict.
    pub(crate) fn restore(&mut self, work: Work) {
        for (path, base, bytes) in work {
            let is_overtaken = base != self.base(&path);
            self.replace(&path, bytes.map(Into::into));
            if is_overtaken {
                let file = self.files.entry(path.clone()).or_default();
                file.is_disputed = true;
                self.conflicts.insert(path, file.saved.clone());
            }
        }
        self.finish_step("restoring unsaved work", false);
    }
}

impl Recovery {
    pub(crate) fn new(ctx: &Context, home: &Path, project: &Project) -> Recovery {
        let name = xxh3_64(project.path().as_os_str().as_encoded_bytes());
        let file = home.join("recovery").join(format!("{name:016x}.work"));
        let path = file.clone();
        let write = move |work: Work| match work.is_empty() {
            true => std::fs::remove_file(&path).or(Ok(())),
            false => write_atomically(&path, &WORK.seal(&work)),
        };
        Recovery { file, writer: Worker::new(ctx, write), kept: (project.revision, project.unsaved().count()) }
    }

    /// What an earlier run left unsaved, if anything.
    pub(crate) fn left_over(&self, project: &Project) -> Result<Option<Work>, String> {
        let Ok(bytes) = std::fs::read(&self.file) else { return Ok(None) };
        let mut work: Work = WORK.open(&bytes).map_err(|why| {
            let aside = self.file.with_extension("damaged");
            let _ = std::fs::rename(&self.file, &aside);
            format!("{}: {why}", aside.display())
        })?;
        work.retain(|(path, _, bytes)| project.bytes(path).map(|now| &now[..]) != bytes.as_deref());
        Ok(Some(work).filter(|work| !work.is_empty()))
    }

    /// Call every frame.
    pub(crate) fn keep(&mut self, project: &Project) -> Result<(), String> {
        let state = (project.revision, project.unsaved().count());
        if std::mem::replace(&mut self.kept, state) != state {
            let copy =
                |path: &str| (path.to_owned(), project.base(path), project.bytes(path).map(|bytes| bytes.to_vec()));
            self.writer.send(project.unsaved().map(copy).collect());
        }
        match self.writer.poll() {
            Some(Ok(written)) => written,
            Some(Err(crash)) => Err(crash.to_string()),
            None => Ok(()),
        }
    }

    pub(crate) fn discard(&mut self) {
        self.writer.send(Work::new());
        self.wait();
    }

    pub(crate) fn wait(&mut self) {
        self.writer.wait();
    }
}
