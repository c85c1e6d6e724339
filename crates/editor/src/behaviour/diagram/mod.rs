//! The diagram of a chart.
//!
//! Each frame, `figures` works out the boxes and arrows, `arrangement` has `layout` place them if they have changed,
//! and `drawing` draws them. This file pans, zooms and folds.

mod arrangement;
mod drawing;
mod figures;
mod layout;

use super::chart::{Chart, ROOT, StateIndex};
use super::edits::{ChartAction, DragPayload};
use super::highlights::Highlights;
use crate::{theme, widgets};
use arrangement::Arrangement;
use drawing::Drawing;
use eframe::egui::emath::TSTransform;
use eframe::egui::{Align2, DragAndDrop, FontId, Painter, Response, Sense, Ui, Vec2, vec2};
use figures::Figures;
use std::collections::HashSet;

/// Writing at a smaller scale than this cannot be read, so phases are folded instead.
const LEGIBLE_SCALE: f32 = 0.72;
const MIN_SCALE: f32 = 0.2;
const MAX_FITTED_SCALE: f32 = 1.1;
const MAX_SCALE: f32 = 2.5;
const FIT_MARGIN: f32 = 16.0;
/// A smaller change in the canvas's size, as when the list of problems opens, moves nothing.
const REFIT_THRESHOLD: f32 = 90.0;
/// How far the wheel must scroll to zoom by a factor of e.
const SCROLL_PER_ZOOM: f32 = 300.0;

/// The view of one chart.
#[derive(Default)]
pub(super) struct Diagram {
    arrangement: Arrangement,
    /// The names of the states whose insides are hidden.
    folded: HashSet<String>,
    is_folded_by_hand: bool,
    /// `None` until the chart has been fitted to the canvas.
    layout_to_canvas: Option<TSTransform>,
    /// The size of canvas that the view was fitted to. It is `None` once the view has been moved by hand.
    fitted_size: Option<Vec2>,
    /// The name of the state whose box stays put while the others glide.
    pub anchor: Option<String>,
}

/// The scale at which everything is in sight.
fn scale_to_fit(arrangement: &Arrangement, room: Vec2) -> f32 {
    ((room - Vec2::splat(FIT_MARGIN)) / arrangement.bounds().size()).min_elem().clamp(MIN_SCALE, MAX_FITTED_SCALE)
}

/// How many times `needed` goes into `room`, along the tighter axis.
fn times_that_fit(room: Vec2, needed: Vec2) -> f32 {
    (room.max(Vec2::splat(1.0)) / needed.max(Vec2::splat(1.0))).min_elem()
}

/// The outermost states that hold others.
fn phases(chart: &Chart) -> Vec<StateIndex> {
    chart.children(ROOT).iter().copied().filter(|&state| chart.has_children(state)).collect()
}

impl Diagram {
    /// Has the next frame lay the chart out afresh and bring it all into sight.
    pub(super) fn fit(&mut self) {
        self.layout_to_canvas = None;
        self.arrangement.forget_flow();
    }

    pub(super) fn is_folded(&self, state_name: &str) -> bool {
        self.folded.contains(state_name)
    }

    pub(super) fn unfold(&mut self, state_name: &str) {
        self.folded.remove(state_name);
    }

    /// Folds or unfolds a state. From then on, nothing is folded automatically.
    pub(super) fn toggle_fold(&mut self, state_name: &str) {
        self.is_folded_by_hand = true;
        if self.is_folded(state_name) {
            self.unfold(state_name);
        } else {
            self.folded.insert(state_name.to_owned());
        }
    }

    /// Fills the room that there is, and returns what the maker asks for.
    pub(super) fn show(&mut self, ui: &mut Ui, chart: &Chart, highlights: &Highlights) -> Option<ChartAction> {
        let size = ui.available_size().max(Vec2::splat(40.0));
        let (canvas, painter) = ui.allocate_painter(size, Sense::click_and_drag());
        widgets::name_area(&canvas, "The diagram");
        let now = ui.input(|input| input.time);
        let arranged = self.arrange(&painter, chart, highlights);
        let in_view = self.keep_in_view(arranged, canvas.rect.size(), now);
        let view = pan_and_zoom(ui, &canvas, in_view);
        if view != in_view {
            self.fitted_size = None;
        }
        self.layout_to_canvas = Some(view);
        if self.arrangement.is_gliding(now) {
            ui.ctx().request_repaint();
        }
        if !chart.has_children(ROOT) && chart.transitions.is_empty() {
            let hint = "No states yet. Add one above, or drop an ability here.";
            painter.text(canvas.rect.center(), Align2::CENTER_CENTER, hint, FontId::proportional(14.0), theme::FAINT);
        }
        let layout_to_window = TSTransform::from_translation(canvas.rect.min.to_vec2()) * view;
        let drawing =
            Drawing { ui, painter: &painter, chart, arrangement: &self.arrangement, highlights, layout_to_window, now };
        let pointer = ui.ctx().pointer_latest_pos().filter(|&pointer| canvas.rect.contains(pointer));
        let hovered = pointer.map(|pointer| drawing.state_at(pointer));
        let action = drawing.draw(hovered);
        let Some(hovered) = hovered else { return action };
        if ui.input(|input| input.pointer.any_released())
            && let Some(payload) = DragAndDrop::payload::<DragPayload>(ui.ctx())
        {
            return Some(payload.dropped_into(hovered, None));
        }
        if action.is_none() && canvas.clicked() {
            return Some(ChartAction::Select(chart.line(hovered).address.clone()));
        }
        action
    }

    /// Brings the arrangement up to date, and returns the view. That follows the canvas until it is moved by hand.
    fn arrange(&mut self, painter: &Painter, chart: &Chart, highlights: &Highlights) -> TSTransform {
        let room = painter.clip_rect().size();
        let active_phase = phases(chart).into_iter().find(|&phase| highlights.is_active(chart.name(phase)));
        let is_active_phase_hidden =
            !self.is_folded_by_hand && active_phase.is_some_and(|phase| self.is_folded(chart.name(phase)));
        let is_resized = self.fitted_size.is_some_and(|size| (size - room).abs().max_elem() > REFIT_THRESHOLD);
        if is_resized || is_active_phase_hidden || self.arrangement.figures.boxes.is_empty() {
            self.fit();
            if !self.is_folded_by_hand {
                let selected_phase =
                    phases(chart).into_iter().find(|&phase| highlights.holds_selection(chart.line(phase)));
                self.fold_to_fit(painter, chart, active_phase.or(selected_phase));
            }
        }
        self.arrangement.update(painter, Figures::new(painter, chart, &self.folded), self.anchor.as_deref());
        if let Some(view) = self.layout_to_canvas {
            return view;
        }
        self.fitted_size = Some(room);
        let scale = scale_to_fit(&self.arrangement, room);
        TSTransform::new(room / 2.0 - self.arrangement.bounds().center().to_vec2() * scale, scale)
    }

    /// If the whole chart would be too small to read, folds every phase but one: `wanted`, or else the first.
    fn fold_to_fit(&mut self, painter: &Painter, chart: &Chart, wanted: Option<StateIndex>) {
        self.folded.clear();
        let mut unfolded = Arrangement::default();
        unfolded.update(painter, Figures::new(painter, chart, &self.folded), None);
        if scale_to_fit(&unfolded, painter.clip_rect().size()) >= LEGIBLE_SCALE {
            return;
        }
        let phases = phases(chart);
        let open_phase = wanted.or(phases.first().copied());
        for phase in phases {
            if Some(phase) != open_phase {
                self.folded.insert(chart.name(phase).to_owned());
            }
        }
    }

    /// While the anchor's neighbours glide out of sight, draws the view back about the anchor until they are in.
    fn keep_in_view(&self, view: TSTransform, room: Vec2, now: f64) -> TSTransform {
        if self.fitted_size.is_none() || !self.arrangement.is_gliding(now) {
            return view;
        }
        let boxes = &self.arrangement.figures.boxes;
        let Some(anchor) = boxes.iter().rposition(|state_box| Some(&state_box.name) == self.anchor.as_ref()) else {
            return view;
        };
        let pivot = view * self.arrangement.rect(anchor, now).min;
        let bounds = view * self.arrangement.bounds();
        let fit_before_pivot = times_that_fit(pivot.to_vec2(), pivot - bounds.min);
        let fit_after_pivot = times_that_fit(room - pivot.to_vec2(), bounds.max - pivot);
        let final_factor = fit_before_pivot.min(fit_after_pivot).min(1.0);
        let eased_factor = 1.0 + (final_factor - 1.0) * self.arrangement.glide_progress(now);
        let factor = eased_factor.max((LEGIBLE_SCALE / view.scaling).min(1.0));
        TSTransform::new(pivot.to_vec2() * (1.0 - factor), factor) * view
    }
}

/// The view after this frame's turn of the wheel and drag of the background.
fn pan_and_zoom(ui: &Ui, canvas: &Response, mut view: TSTransform) -> TSTransform {
    if canvas.contains_pointer()
        && let Some(pointer) = ui.ctx().pointer_hover_pos()
    {
        let pinch = ui.input(|input| input.zoom_delta());
        let scroll = ui.input(|input| input.smooth_scroll_delta());
        let scale = (view.scaling * pinch * (scroll.y / SCROLL_PER_ZOOM).exp()).clamp(MIN_SCALE, MAX_SCALE);
        let factor = scale / view.scaling;
        view = TSTransform::new((pointer - canvas.rect.min) * (1.0 - factor) + vec2(scroll.x, 0.0), factor) * view;
    }
    view.translation += canvas.drag_delta();
    view
}
