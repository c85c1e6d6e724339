//! A file's text in colour, with a line under each problem.

use crate::theme;
use eframe::egui::text::LayoutJob;
use eframe::egui::{Color32, FontId, Stroke, TextFormat};
use std::ops::Range;
use wickmoor_analysis::{Highlight, HighlightClass, Problem, highlight};

const FONT_SIZE: f32 = 13.0;

/// Sets the text of the file at `path`, with no wrapping. Problems of other files are passed over.
pub(super) fn lay_out(text: &str, path: &str, problems: &[Problem]) -> LayoutJob {
    // A hint about a scene's map is not about the text of that scene's line.
    let is_own = |problem: &&Problem| problem.scene.is_none() && problem.diagnostic.location.file == path;
    let problems: Vec<&Problem> = problems.iter().filter(is_own).collect();
    let pieces = if path.ends_with(".kdl") { highlight(text) } else { plain_lines(text) };
    let mut job = LayoutJob::default();
    job.wrap.max_width = f32::INFINITY;
    for piece in pieces {
        let mut format = TextFormat::simple(FontId::monospace(FONT_SIZE), colour_of(piece.class));
        if let Some(problem) = problems.iter().find(|problem| touches(&problem.diagnostic.location.bytes, &piece.span))
        {
            format.underline = Stroke::new(2.0, theme::problem_colour(problem.is_error()));
        }
        job.append(&text[piece.span], 0.0, format);
    }
    job
}

/// A file that is not a quest's lines has no colours, and a problem underlines its whole line.
fn plain_lines(text: &str) -> Vec<Highlight> {
    let mut lines = Vec::new();
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        lines.push(Highlight { span: start..start + line.len(), class: HighlightClass::Plain });
        start += line.len();
    }
    lines
}

/// Whether a problem lies in a piece of text. One that has no length touches the piece that it stands before.
fn touches(problem: &Range<usize>, piece: &Range<usize>) -> bool {
    problem.start < piece.end && piece.start < problem.end.max(problem.start + 1)
}

fn colour_of(class: HighlightClass) -> Color32 {
    match class {
        HighlightClass::Word => theme::GOLD,
        HighlightClass::Text => theme::LIVE,
        HighlightClass::Literal => theme::SKY,
        HighlightClass::Comment => theme::FAINT,
        HighlightClass::Plain => theme::CREAM,
    }
}
