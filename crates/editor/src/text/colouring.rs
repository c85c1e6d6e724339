use crate::checker::Problem;
use eframe::egui::text::LayoutJob;
use eframe::egui::{FontId, TextFormat};
pub(super) fn lay_out(text: &str, _path: &str, _problems: &[Problem]) -> LayoutJob {
    let mut job = LayoutJob::default();
    job.wrap.max_width = f32::INFINITY;
    job.append(text, 0.0, TextFormat::simple(FontId::monospace(13.0), crate::theme::CREAM));
    job
}
