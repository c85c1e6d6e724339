//! The workspace's use of the prover: its findings in the list, and its witnesses on the timeline.

use super::Workspace;
use super::bars::Tab;
use crate::play::{Play, WitnessJob};
use crate::proof::{Proving, WatchRequest};
use eframe::egui::Context;
use wickmoor_analysis::Problem;
use wickmoor_game::Pane;

impl Workspace {
    /// Keeps the proof, and so the list of problems, in step with the files. `is_newly_checked` tells of an answer
    /// from the checker in this frame.
    pub(super) fn update_proof(&mut self, context: &Context, is_newly_checked: bool) {
        let Some(proving) = &mut self.proving else { return };
        let is_edited = proving.drop_if_edited(&self.editor);
        if is_edited {
            self.is_witness_pending = false;
            if let Some(play) = &mut self.play {
                play.outdate_story();
            }
        }
        if is_newly_checked && self.checker.is_up_to_date(&self.editor) {
            let has_errors = self.checked_problems.iter().any(Problem::is_error);
            let quest = self.editor.quest.clone().filter(|_| !has_errors);
            proving.take_check(context, quest, self.editor.project.current_outlines());
        }
        let has_ended = proving.update(context);
        if is_edited || is_newly_checked || has_ended {
            self.editor.findings = proving.findings();
            self.editor.problems = proving.add_findings(self.checked_problems.clone(), &self.editor);
        }
    }

    /// Whether the list keeps its room while it is empty, so that the map does not jump at every edit.
    pub(super) fn is_reconsidering_proof(&self) -> bool {
        self.proving.as_ref().is_some_and(Proving::is_reconsidering)
    }

    pub(super) fn set_proof_window_open(&mut self, is_open: bool) {
        if let Some(proving) = &mut self.proving {
            proving.is_window_open = is_open;
        }
    }

    /// Begins to put a witness on the timeline. If the proof has none, its window is opened to say why.
    pub(super) fn load_witness(&mut self, request: WatchRequest) {
        let Some(quest) = self.editor.quest.clone() else { return };
        let Some(witness) = self.proving.as_ref().and_then(|proving| proving.witness(request.kind)) else {
            self.set_proof_window_open(true);
            return;
        };
        let Some(job) = self.editor.report(WitnessJob::new(quest, witness, request.kind, request.step)) else { return };
        self.witness_loader.start(job);
        self.is_witness_pending = true;
        // It would cover the game.
        self.set_proof_window_open(false);
        self.editor.show_message("Putting the recording on the timeline…");
    }

    /// Shows the witness that was last asked for in place of any game, once it is ready.
    pub(super) fn take_loaded_witness(&mut self, pane: &mut Pane) {
        let Some(answer) = self.witness_loader.poll() else { return };
        if self.witness_loader.is_busy() {
            return;
        }
        let Some(loaded) = self.editor.report(answer) else { return };
        if !self.is_witness_pending {
            return;
        }
        self.stop_play(pane);
        self.play = Some(Play::of_witness(loaded, &self.editor, pane));
        self.tab = Tab::Map;
    }
}
