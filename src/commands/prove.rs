//! `prove`: running the prover, and keeping its recordings.

use super::proof_summary::{Subject, summarise};
use super::prover_progress::with_progress;
use super::recording_folder::{check_folder, keep_recording, watch_command};
use crate::answer::Answer;
use crate::arguments::Prove;
use crate::error::CommandError;
use crate::output::{self, OutputKind};
use crate::quests;
use std::path::Path;
use wickmoor_playtest::Experts;
use wickmoor_prover::{Monitor, Proof, Request};

const WIN_FILE: &str = "win.replay";
const STUCK_FILE: &str = "stuck.replay";

pub(super) fn prove(arguments: &Prove) -> Result<Answer, CommandError> {
    let path = arguments.quest.as_deref();
    if let Some(folder) = &arguments.record {
        check_folder(folder)?;
        output::check(&folder.join(WIN_FILE), OutputKind::Recording, path)?;
        output::check(&folder.join(STUCK_FILE), OutputKind::Recording, path)?;
    }
    let quest = quests::load(path)?;
    let monitor = Monitor::default();
    let scene = arguments.scene.as_deref();
    let request = Request { scene, time_limit: arguments.seconds, fighters: Some(&Experts), monitor: &monitor };
    let proof = with_progress("Proving", &monitor, || wickmoor_prover::prove(&quest, request))?;

    let how_to_watch = match &arguments.record {
        Some(folder) => keep_recordings(&proof, folder, path)?,
        None if proof.win.is_some() || has_steps_to_a_dead_end(&proof) => {
            vec!["To watch any of this, add --record DIR.".to_owned()]
        }
        None => Vec::new(),
    };
    let subject = if scene.is_some() { Subject::Scene } else { Subject::Quest };
    Ok(summarise(&proof, subject, how_to_watch))
}

fn has_steps_to_a_dead_end(proof: &Proof) -> bool {
    proof.stuck.as_ref().is_some_and(|witness| !witness.steps.is_empty())
}

/// Gives the lines that say how to watch them.
fn keep_recordings(proof: &Proof, folder: &Path, quest: Option<&Path>) -> Result<Vec<String>, CommandError> {
    let win_file = folder.join(WIN_FILE);
    let stuck_file = folder.join(STUCK_FILE);
    keep_recording(&win_file, proof.win.as_ref().map(|witness| &witness.recording))?;
    keep_recording(&stuck_file, proof.stuck.as_ref().map(|witness| &witness.recording))?;

    let mut lines = Vec::new();
    if has_steps_to_a_dead_end(proof) {
        lines.push(format!("To watch the dead end: {}", watch_command(&stuck_file, quest)));
    }
    if proof.win.is_some() {
        lines.push(format!("To watch the win: {}", watch_command(&win_file, quest)));
    }
    Ok(lines)
}
