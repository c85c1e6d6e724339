//! `test`: running a quest's own tests, and keeping the plays that show one to be false.

use super::prover_progress::with_progress;
use super::recording_folder::{check_folder, keep_recording, watch_command};
use super::test_summary::{FinishedTest, summarise};
use crate::answer::Answer;
use crate::arguments;
use crate::error::CommandError;
use crate::output::{self, OutputKind};
use crate::quests;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use wickmoor_analysis::free_name;
use wickmoor_playtest::run_test;
use wickmoor_prover::Monitor;
use wickmoor_quest::tables::Test;

/// The most letters of a test's name that go into its file's. Each may take four bytes.
const MAX_NAME_LETTERS: usize = 48;

pub(super) fn test(arguments: &arguments::Test) -> Result<Answer, CommandError> {
    let path = arguments.quest.as_deref();
    let quest = quests::load(path)?;
    let tests = &quest.tables().tests;
    let files = match &arguments.record {
        Some(folder) => recording_files(folder, tests)?,
        None => Vec::new(),
    };
    let mut finished = Vec::new();
    for (index, test) in tests.iter().enumerate() {
        let monitor = Monitor::default();
        let title = format!("Test {} of {}, \"{}\"", index + 1, tests.len(), test.name);
        let result = with_progress(&title, &monitor, || run_test(&quest, test, arguments.seconds, &monitor))?;
        let mut watch = None;
        if let Some(file) = files.get(index) {
            let recording = result.failure.as_ref().and_then(|failure| failure.recording.as_ref());
            keep_recording(file, recording)?;
            watch = recording.map(|_| watch_command(file, path));
        }
        finished.push(FinishedTest { name: &test.name, result, watch_command: watch });
    }
    Ok(summarise(&finished))
}

/// A file of its own for each test, which may be written over.
fn recording_files(folder: &Path, tests: &[Test]) -> Result<Vec<PathBuf>, CommandError> {
    check_folder(folder)?;
    let mut stems = BTreeSet::new();
    let mut files = Vec::new();
    for test in tests {
        let stem = free_name(&file_stem(&test.name), |stem| stems.contains(stem));
        let file = folder.join(format!("{stem}.replay"));
        output::check(&file, OutputKind::Recording, None)?;
        stems.insert(stem);
        files.push(file);
    }
    Ok(files)
}

/// A test's name comes from the quest, so only its letters and digits reach the file system.
fn file_stem(name: &str) -> String {
    let beginning: String = name.to_lowercase().chars().take(MAX_NAME_LETTERS).collect();
    let mut words = vec!["test"];
    words.extend(beginning.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()));
    words.join("-")
}
