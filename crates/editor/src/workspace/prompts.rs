//! The dialogs that ask about conflicts, unsaved work and a map's style.

use crate::project::{ConflictChoice, Project, UnsavedWork};
use crate::state::{Closing, EditorState, Prompt};
use crate::widgets::Dialog;
use eframe::egui::Ui;

const MAX_LISTED_PATHS: usize = 6;

/// What the workspace must do about an answer.
pub(super) enum FollowUp {
    /// Close, and delete the copy of unsaved work.
    Close(Closing),
    /// Delete the copy of unsaved work, and carry on.
    DiscardRecovery,
}

#[derive(Clone, Copy, PartialEq)]
enum Answer {
    Yes,
    No,
    Cancel,
}

/// Shows the question that is waiting, if there is one, and acts on its answer. A conflict comes before any other.
pub(super) fn show(ui: &Ui, state: &mut EditorState) -> Option<FollowUp> {
    if let Some(path) = state.project.conflict() {
        let choice = ask_about_conflict(ui, path)?;
        state.project.resolve_conflict(choice);
        return None;
    }
    let answer = match state.prompt.as_ref()? {
        Prompt::SaveBeforeClosing(_) => ask_to_save(ui, state)?,
        Prompt::Restore(work) => ask_to_restore(ui, &state.project, work)?,
        Prompt::Restyle { path, reason, .. } => ask_to_restyle(ui, path, reason)?,
    };
    let prompt = state.prompt.take()?;
    carry_out(state, prompt, answer)
}

fn carry_out(state: &mut EditorState, prompt: Prompt, answer: Answer) -> Option<FollowUp> {
    match (prompt, answer) {
        (Prompt::SaveBeforeClosing(closing), Answer::Yes) => {
            let saved = state.project.save();
            if state.report(saved).is_some() {
                return Some(FollowUp::Close(closing));
            }
            state.prompt = Some(Prompt::SaveBeforeClosing(closing));
            None
        }
        (Prompt::SaveBeforeClosing(closing), Answer::No) => Some(FollowUp::Close(closing)),
        (Prompt::Restore(work), Answer::Yes) => {
            state.project.restore(work);
            None
        }
        (Prompt::Restore(_), Answer::No) => Some(FollowUp::DiscardRecovery),
        (Prompt::Restyle { path, restyled_text, .. }, Answer::Yes) => {
            state.change("painting", |project| project.write(&path, &restyled_text));
            None
        }
        (Prompt::Restyle { .. }, Answer::No) | (_, Answer::Cancel) => None,
    }
}

fn ask_about_conflict(ui: &Ui, path: &str) -> Option<ConflictChoice> {
    let question = format!(
        "{path} has been changed by another program, and you have changed it here too. \
         Undo brings back the version that you do not choose."
    );
    let buttons = &[("Keep mine", ConflictChoice::KeepMine), ("Take the disk's", ConflictChoice::TakeTheirs)];
    Dialog { heading: "The file has changed on disk", buttons, on_escape: None }.ask(ui, &question)
}

fn ask_to_save(ui: &Ui, state: &EditorState) -> Option<Answer> {
    let unsaved: Vec<&str> = state.project.unsaved_paths().collect();
    let mut question = format!("There are unsaved changes in {}.", list_paths(&unsaved));
    if state.status.is_error {
        question += "\n\n";
        question += &state.status.message;
    }
    let buttons = &[("Save and close", Answer::Yes), ("Close without saving", Answer::No), ("Cancel", Answer::Cancel)];
    Dialog { heading: "Save before closing?", buttons, on_escape: Some(Answer::Cancel) }.ask(ui, &question)
}

fn ask_to_restore(ui: &Ui, project: &Project, work: &UnsavedWork) -> Option<Answer> {
    let mut question = format!("The editor was stopped with unsaved changes in {}.", list_paths(&work.paths()));
    let changed = project.changed_on_disk_since(work);
    if !changed.is_empty() {
        let paths = list_paths(&changed);
        question += &format!(" Since then {paths} changed on disk, so you will be asked which to keep.");
    }
    let buttons = &[("Restore", Answer::Yes), ("Discard", Answer::No)];
    Dialog { heading: "Restore unsaved work?", buttons, on_escape: None }.ask(ui, &question)
}

fn ask_to_restyle(ui: &Ui, path: &str, reason: &str) -> Option<Answer> {
    let question =
        format!("{path} cannot hold this as it is written: {reason}. Other programs may not read it with spaces.");
    let buttons = &[("Use spaces", Answer::Yes), ("Cancel", Answer::Cancel)];
    Dialog { heading: "Put spaces between the tiles?", buttons, on_escape: Some(Answer::Cancel) }.ask(ui, &question)
}

fn list_paths(paths: &[&str]) -> String {
    if paths.len() > MAX_LISTED_PATHS {
        format!("{} and others", paths[..MAX_LISTED_PATHS].join(", "))
    } else {
        paths.join(", ")
    }
}
