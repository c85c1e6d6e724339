//! Checking the quest in the background after every edit.

use crate::setup::Setup;
use crate::state::EditorState;
use eframe::egui::Context;
use std::sync::Arc;
use wickmoor_analysis::{Outlines, Problem};
use wickmoor_base::jobs::{self, Crash, Worker};
use wickmoor_quest::{Code, Diagnostic, Location, Quest, Severity, Source};

const CHECKER_CRASHED: Code = Code::new("checker-crashed");

/// What came of a check.
pub(super) struct Checked {
    /// `None` if the quest cannot run.
    pub quest: Option<Arc<Quest>>,
    pub problems: Vec<Problem>,
}

/// `source` has all that the quest borrows, and `outlines` has only the quest's own lines.
fn check(source: Source, outlines: &Outlines) -> Checked {
    let analysis = wickmoor_analysis::check(source);
    Checked { problems: analysis.problems(outlines), quest: analysis.quest.map(Arc::new) }
}

/// What stands in for the answer of a check that never finished.
fn crashed(crash: &Crash) -> Checked {
    let message = format!("{crash} The quest is checked again after the next edit.");
    let diagnostic = Diagnostic::new(Severity::Error, CHECKER_CRASHED, Location::whole_file("the checker"), message);
    Checked { quest: None, problems: vec![Problem::from(diagnostic)] }
}

/// The checker's worker, and what it was last given.
pub(super) struct Checker {
    worker: Worker<Checked>,
    /// The project's revision when the last check began.
    revision: u64,
}

/// Checks the project, and waits for the answer.
pub(super) fn check_now(editor: &EditorState) -> Checked {
    check(editor.project.source().clone().borrowing_from(&editor.built_in_game), &editor.project.outlines())
}

impl Checker {
    /// A checker for a project that has been checked as it is.
    pub(super) fn new(context: &Context, setup: &Setup, editor: &EditorState) -> Checker {
        Checker { worker: setup.new_worker(context), revision: editor.project.revision() }
    }

    /// Begins a check if the project has changed since the last, and returns whether it did.
    pub(super) fn start_if_changed(&mut self, editor: &EditorState) -> bool {
        if self.revision == editor.project.revision() {
            return false;
        }
        self.revision = editor.project.revision();
        let source = editor.project.source().clone();
        let outlines = editor.project.outlines();
        let game = editor.built_in_game.clone();
        self.worker.start(jobs::once(move || check(source.borrowing_from(&game), &outlines)));
        true
    }

    /// The latest answer, if one has come.
    pub(super) fn poll(&mut self) -> Option<Checked> {
        Some(self.worker.poll()?.unwrap_or_else(|crash| crashed(&crash)))
    }

    pub(super) fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }

    /// Whether the last answer is about the files as they are.
    pub(super) fn is_up_to_date(&self, editor: &EditorState) -> bool {
        !self.is_busy() && self.revision == editor.project.revision()
    }

    /// Returns once the last check is done.
    pub(super) fn wait(&mut self) {
        self.worker.wait();
    }
}
