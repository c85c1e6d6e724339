//! The list of problems, with the remedies that the editor can apply.

use crate::checker::Problem;
use crate::state::{Destination, EditorState};
use crate::{theme, widgets};
use eframe::egui::{RichText, ScrollArea, Ui};

const MAX_LISTED_PROBLEMS: usize = 200;

pub(super) fn show(ui: &mut Ui, editor: &mut EditorState, _is_up_to_date: bool) {
    ui.spacing_mut().item_spacing.y = 1.0;
    let mut to_convert = None;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for problem in editor.problems.iter().take(MAX_LISTED_PROBLEMS) {
            let problem: &Problem = problem;
            let mark = if problem.is_error { "✖" } else { "▲" };
            let place = problem.scene.clone().unwrap_or_else(|| format!("{}:{}", problem.file, problem.line));
            if widgets::list_row(
                ui,
                false,
                RichText::new(format!("{mark} {place}: {}", problem.message))
                    .color(theme::problem_colour(problem.is_error)),
            )
            .clicked()
            {
                editor.destination = Some(Destination::Problem(Box::new(problem.clone())));
            }
            if problem.message == wickmoor_base::text::STRAY_BYTE
                && ui.button(format!("Convert {} from Windows-1252", problem.file)).clicked()
            {
                to_convert = Some(problem.file.clone());
            }
        }
    });
    if let Some(path) = to_convert {
        let converted = editor.project.convert_to_utf8(&path);
        editor.report(converted);
    }
}
