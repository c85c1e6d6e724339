//! Questions that must be answered before work goes on.

use crate::desk::Desk;
use crate::project::Work;
use crate::theme::title;
use eframe::egui::{self, Id, Key, Modal, Ui};

pub(crate) enum Prompt {
    /// With whether the whole window is closing, and not only the quest.
    Unsaved(bool),
    Recover(Work),
    /// A file, why its style cannot hold a change, and its text with the change in another style.
    Restyle {
        path: String,
        why: String,
        text: String,
    },
}

/// What the workspace must do about an answer.
pub(crate) enum Outcome {
    Leave { window: bool },
    ForgetRecovery,
}

/// Gives the answer chosen, from 0. Enter is the first, and Esc is `escape` if there is one.
pub(crate) fn dialog(
    ui: &Ui,
    heading: &str,
    answers: &[&str],
    escape: Option<usize>,
    body: impl FnOnce(&mut Ui),
) -> Option<usize> {
    let content = |ui: &mut Ui| {
        ui.set_width(440.0);
        ui.label(title(heading, 18.0));
        ui.add_space(6.0);
        body(ui);
        ui.add_space(10.0);
        let button = |ui: &mut Ui, n: usize| {
            let button = ui.add(egui::Button::new(answers[n]).selected(n == 0).min_size([90.0, 26.0].into()));
            // The rest of a double click was not meant for the question that it opened.
            button.clicked() && !button.double_clicked() && !button.triple_clicked()
        };
        let clicked = ui.horizontal(|ui| (0..answers.len()).filter(|&n| button(ui, n)).last()).inner;
        let key = |key| ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, key));
        let answer = clicked.or(key(Key::Enter).then_some(0)).or(escape.filter(|_| key(Key::Escape)));
        // Until a frame has gone by without the dialog, shortcuts stay shut out.
        answer.inspect(|_| ui.ctx().request_repaint_after_secs(0.05))
    };
    Modal::new(Id::unique(("dialog", heading)))
        .frame(egui::Frame::popup(ui.style()).inner_margin(18))
        .show(ui.ctx(), content)
        .inner
}

fn ask(ui: &Ui, heading: &str, text: &str, answers: &[&str], escape: Option<usize>) -> Option<usize> {
    dialog(ui, heading, answers, escape, |ui| drop(ui.label(text)))
}

fn some_of<'a>(paths: impl IntoIterator<Item = &'a str>) -> String {
    let paths: Vec<&str> = paths.into_iter().collect();
    paths[..paths.len().min(6)].join(", ") + if paths.len() > 6 { " and others" } else { "" }
}

pub(crate) fn show(ui: &Ui, desk: &mut Desk) -> Option<Outcome> {
    if let Some(path) = desk.project.conflict() {
        let text = format!(
            "{path} has been changed by another program, and you have changed it here too. Undo brings back the version that you do not choose."
        );
        let answer = ask(ui, "The file has changed on disk", &text, &["Keep mine", "Take the disk's"], None)?;
        desk.project.resolve(answer == 0);
        return None;
    }
    let answer = match desk.prompt.as_ref()? {
        Prompt::Unsaved(_) => {
            let failure = if desk.status.1 { format!("\n\n{}", desk.status.0) } else { String::new() };
            let text = format!("There are unsaved changes in {}.{failure}", some_of(desk.project.unsaved()));
            ask(ui, "Save before closing?", &text, &["Save and close", "Close without saving", "Cancel"], Some(2))
        }
        Prompt::Recover(work) => {
            let mut text =
                format!("The editor was stopped with unsaved changes in {}.", some_of(work.iter().map(|it| &it.0[..])));
            if let overtaken @ [_, ..] = &desk.project.overtaken(work)[..] {
                let paths = some_of(overtaken.iter().copied());
                text += &format!(" Since then {paths} changed on disk, so you will be asked which to keep.");
            }
            ask(ui, "Restore unsaved work?", &text, &["Restore", "Discard"], None)
        }
        Prompt::Restyle { path, why, .. } => {
            let text =
                format!("{path} cannot hold this as it is written: {why}. Other programs may not read it with spaces.");
            ask(ui, "Put spaces between the tiles?", &text, &["Use spaces", "Cancel"], Some(1))
        }
    }?;
    match (desk.prompt.take()?, answer) {
        (Prompt::Unsaved(window), 0) => {
            let saved = desk.project.save();
            desk.prompt = saved.is_err().then_some(Prompt::Unsaved(window));
            desk.attempt(saved).map(|()| Outcome::Leave { window })
        }
        (Prompt::Unsaved(window), 1) => Some(Outcome::Leave { window }),
        (Prompt::Recover(work), 0) => {
            desk.project.restore(work);
            None
        }
        (Prompt::Recover(_), _) => Some(Outcome::ForgetRecovery),
        (Prompt::Restyle { path, text, .. }, 0) => {
            desk.change("painting", |project| project.write(&path, &text)).and(None)
        }
        _ => None,
    }
}
