//! The list of problems, with the remedies that the editor can apply.

use crate::project::Project;
use crate::state::{Destination, EditorState};
use crate::{theme, widgets};
use eframe::egui::{Align, Button, Layout, RichText, ScrollArea, Ui};
use wickmoor_analysis::Problem;
use wickmoor_base::text::{Splice, splice};
use wickmoor_quest::{Code, Fix};

const MAX_LISTED_PROBLEMS: usize = 200;

/// What a click in the list asks for.
enum ProblemAction {
    GoTo(Box<Problem>),
    ApplyFix { path: String, fix: Fix },
    ConvertToUtf8 { path: String },
}

/// Shows the list, and does what is clicked. It is shown empty only while the prover works out its findings again.
///
/// A fix names bytes of the text that was checked, so it can be applied only while the check `is_up_to_date`.
pub(super) fn show(ui: &mut Ui, editor: &mut EditorState, is_up_to_date: bool) {
    ui.spacing_mut().item_spacing.y = 1.0;
    let mut action = None;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        if editor.problems.is_empty() {
            ui.weak("The prover is looking again at what it found before your last edit.");
        }
        for problem in editor.problems.iter().take(MAX_LISTED_PROBLEMS) {
            if let Some(asked) = show_problem(ui, &editor.project, problem, is_up_to_date) {
                action = Some(asked);
            }
        }
    });
    match action {
        Some(ProblemAction::GoTo(problem)) => editor.destination = Some(Destination::Problem(problem)),
        Some(ProblemAction::ApplyFix { path, fix }) => {
            editor.change("applying a fix", |project| {
                let text = splice(project.text(&path), vec![Splice::replace(fix.bytes, fix.replacement)]);
                project.write(&path, &text)
            });
        }
        Some(ProblemAction::ConvertToUtf8 { path }) => {
            let converted = editor.project.convert_to_utf8(&path);
            editor.report(converted);
        }
        None => {}
    }
}

/// Shows one row, with the button for any remedy at its right.
fn show_problem(ui: &mut Ui, project: &Project, problem: &Problem, is_up_to_date: bool) -> Option<ProblemAction> {
    let path = &problem.diagnostic.location.file;
    let mut action = None;
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            // A file that is borrowed from the built-in game cannot be changed.
            if let Some(fix) = &problem.diagnostic.fix
                && project.bytes(path).is_some()
                && ui.add_enabled(is_up_to_date, Button::new(format!("Fix: {}", fix.label))).clicked()
            {
                action = Some(ProblemAction::ApplyFix { path: path.clone(), fix: fix.clone() });
            }
            if problem.diagnostic.code == Code::STRAY_BYTE
                && ui.button(format!("Convert {path} from Windows-1252")).clicked()
            {
                action = Some(ProblemAction::ConvertToUtf8 { path: path.clone() });
            }
            let row = ui
                .with_layout(Layout::left_to_right(Align::Center), |ui| widgets::list_row(ui, false, summary(problem)));
            if row.inner.clicked() {
                action = Some(ProblemAction::GoTo(Box::new(problem.clone())));
            }
        });
    });
    action
}

/// A problem in one line, with its place.
fn summary(problem: &Problem) -> RichText {
    let mark = if problem.is_error() { "✖" } else { "▲" };
    let location = &problem.diagnostic.location;
    let place = match &problem.scene {
        Some(scene) => scene.clone(),
        None => format!("{}:{}", location.file, location.line),
    };
    RichText::new(format!("{mark} {place}: {}", problem.diagnostic.message))
        .color(theme::problem_colour(problem.is_error()))
}
