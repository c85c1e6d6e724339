//! Proving the quest in the background after each edit.
//!
//! This file decides when a `job` begins and which answer still holds. `findings` turns a proof into problems for the
//! list, and `display` shows it in the status bar and in a window.

mod display;
mod findings;
mod job;

pub(crate) use display::{WatchRequest, WitnessKind};
pub(crate) use findings::{DEAD_END, Findings, UNWINNABLE, word_for};

use crate::setup::{Prover, Setup};
use crate::state::EditorState;
use eframe::egui::Context;
use job::{Progress, ProofError};
use std::sync::Arc;
use std::time::Duration;
use wickmoor_analysis::{Outlines, Problem};
use wickmoor_base::jobs::{Runner, Worker};
use wickmoor_prover::{Proof, Witness};
use wickmoor_quest::{Quest, Source};
use xxhash_rust::xxh3::Xxh3Default;

/// How long after the check of an edit a proof begins, so that none begins between two keys.
const PAUSE_SECONDS: f64 = 0.5;
/// How often the count of situations is drawn again.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(250);

/// What is known of the quest's rules as they are.
enum State {
    /// The last edit has not been checked yet.
    Unchecked,
    HasErrors,
    /// There is nothing to win yet.
    NoEnding,
    /// A proof is to begin at this time, in seconds.
    Pausing {
        quest: Arc<Quest>,
        until: f64,
    },
    /// A proof would stop the window, so it is left for the maker to ask for.
    Unasked(Arc<Quest>),
    Proving(Progress),
    Finished(Box<Proof>),
    Failed(ProofError),
}

/// The proof of an open quest, and the worker that makes it.
pub(crate) struct Proving {
    prover: Prover,
    runner: Runner,
    worker: Worker<Result<Proof, ProofError>>,
    state: State,
    /// The project's revision when it was last looked at.
    revision: u64,
    /// The hash of the rules that `state` is about.
    rules_hash: u64,
    /// Whether the last proof that ended put anything in the list of problems.
    had_findings: bool,
    pub is_window_open: bool,
}

impl Proving {
    /// The proving of a project. There is none for a lone map, which has nothing to win.
    pub(crate) fn new(context: &Context, setup: &Setup, editor: &EditorState) -> Option<Proving> {
        if editor.project.lone_scene().is_some() {
            return None;
        }
        Some(Proving {
            prover: setup.prover.clone()?,
            runner: setup.runner,
            worker: setup.new_worker(context),
            state: State::Unchecked,
            revision: editor.project.revision(),
            rules_hash: hash_rules(editor.project.source()),
            had_findings: false,
            is_window_open: false,
        })
    }

    /// Drops the proof, finished or not, if the rules have been edited since the last call. Returns whether they have.
    pub(crate) fn drop_if_edited(&mut self, editor: &EditorState) -> bool {
        if self.revision == editor.project.revision() {
            return false;
        }
        self.revision = editor.project.revision();
        let rules_hash = hash_rules(editor.project.source());
        if rules_hash == self.rules_hash {
            return false;
        }
        self.rules_hash = rules_hash;
        self.state = State::Unchecked;
        true
    }

    /// Takes in a check of the files as they are. `quest` is `None` if they have errors.
    pub(crate) fn take_check(&mut self, context: &Context, quest: Option<Arc<Quest>>, outlines: &Outlines) {
        let Some(quest) = quest else {
            self.state = State::HasErrors;
            return;
        };
        if matches!(self.state, State::Proving(_) | State::Finished(_)) {
            // Only art or sound has changed.
            return;
        }
        self.state = if !has_ending(outlines) {
            State::NoEnding
        } else if self.runner == Runner::Polling {
            State::Unasked(quest)
        } else {
            State::Pausing { quest, until: context.input(|input| input.time) + PAUSE_SECONDS }
        };
    }

    /// Begins a proof that is due, and takes the answer to one that has ended. Returns whether one has.
    pub(crate) fn update(&mut self, context: &Context) -> bool {
        if let State::Pausing { until, .. } = self.state {
            let seconds_left = until - context.input(|input| input.time);
            if seconds_left > 0.0 {
                context.request_repaint_after_secs(seconds_left as f32);
            } else {
                self.start();
            }
        }
        let answer = self.worker.poll();
        // Any other answer, or crash, is that of a proof which was cancelled.
        if !matches!(self.state, State::Proving(_)) {
            return false;
        }
        let Some(answer) = answer.filter(|_| !self.worker.is_busy()) else {
            context.request_repaint_after(PROGRESS_INTERVAL);
            return false;
        };
        self.state = match answer {
            Ok(Ok(proof)) => State::Finished(Box::new(proof)),
            Ok(Err(error)) => State::Failed(error),
            Err(crash) => State::Failed(crash.into()),
        };
        self.had_findings = self.proof().is_none_or(findings::has_any);
        true
    }

    /// Begins the proof that is waiting, if one is.
    fn start(&mut self) {
        if let State::Pausing { quest, .. } | State::Unasked(quest) = &self.state {
            let progress = Progress::default();
            self.worker.start(job::new(self.prover.clone(), quest.clone(), self.runner, &progress));
            self.state = State::Proving(progress);
        }
    }

    /// Cuts any pause short, and returns once the proof is done.
    pub(crate) fn wait(&mut self) {
        if matches!(self.state, State::Pausing { .. }) {
            self.start();
        }
        self.worker.wait();
    }

    fn proof(&self) -> Option<&Proof> {
        match &self.state {
            State::Finished(proof) => Some(proof),
            _ => None,
        }
    }

    /// One of the finished proof's witnesses.
    pub(crate) fn witness(&self, kind: WitnessKind) -> Option<&Witness> {
        kind.of(self.proof()?)
    }

    /// Whether an edit has taken findings from the list, and the proof that may put them back is still to end.
    pub(crate) fn is_reconsidering(&self) -> bool {
        self.had_findings && matches!(self.state, State::Unchecked | State::Pausing { .. } | State::Proving(_))
    }

    /// What the other panels show of the proof.
    pub(crate) fn findings(&self) -> Findings {
        self.proof().map_or_else(Findings::default, Findings::of)
    }

    /// The check's problems, together with whatever has been proved of the files as they are.
    pub(crate) fn add_findings(&self, checked: Vec<Problem>, editor: &EditorState) -> Vec<Problem> {
        match &self.state {
            State::Finished(proof) => findings::merge(proof, checked, editor),
            State::Failed(error) => [vec![findings::failure(error)], checked].concat(),
            _ => checked,
        }
    }
}

/// A hash of all that the rules depend on, which leaves out what is in pictures, sounds and fonts.
fn hash_rules(source: &Source) -> u64 {
    let mut hash = Xxh3Default::new();
    for (path, bytes) in source.without_art().files() {
        for piece in [path.as_bytes(), bytes] {
            hash.update(&piece.len().to_le_bytes());
            hash.update(piece);
        }
    }
    hash.digest()
}

fn has_ending(outlines: &Outlines) -> bool {
    outlines.files().any(|file| file.descendants().into_iter().any(findings::is_ending))
}
