//! The diagram of a chart.
//!
//! Each frame, `figures` works out the boxes and arrows, `layout` places the boxes, `routes` leads the arrows round them,
//! and `drawing` draws them. The writing is always at its full size, so this file scrolls and folds, and never zooms.

mod drawing;
mod figures;
mod layout;
mod routes;

use super::chart::{Chart, ROOT, StateIndex};
use super::edits::{ChartAction, DragPayload};
use super::highlights::Highlights;
use crate::{theme, widgets};
use drawing::Drawing;
use eframe::egui::emath::GuiRounding;
use eframe::egui::{Align2, DragAndDrop, FontId, Pos2, Rect, ScrollArea, Sense, Ui, Vec2, vec2};
use figures::{Figures, WHOLE_CHART};
use layout::{Place, lay_out};
use std::collections::HashSet;
use wickmoor_analysis::Address;

/// A drag that comes this near to the top or the bottom scrolls the chart, by this many points a second.
const SCROLLING_EDGE: f32 = 24.0;
const SCROLLING_SPEED: f32 = 500.0;

/// What is kept in sight. The view moves only when this changes, and so never fights the wheel.
#[derive(Default, PartialEq)]
struct Focus {
    selected: Option<Address>,
    /// Where the selected line is in the chart, and how much of the chart is shown.
    place: Option<(Rect, f32)>,
}

/// The view of one chart.
#[derive(Default)]
pub(super) struct Diagram {
    /// The names of the states whose insides are hidden.
    folded: HashSet<String>,
    has_been_shown: bool,
    focus: Focus,
    /// The innermost state that the watched actor was last seen in.
    active_state: Option<String>,
}

/// The outermost states that hold others.
fn phases(chart: &Chart) -> Vec<StateIndex> {
    chart.children(ROOT).iter().copied().filter(|&state| chart.has_children(state)).collect()
}

impl Diagram {
    pub(super) fn is_folded(&self, state_name: &str) -> bool {
        self.folded.contains(state_name)
    }

    pub(super) fn unfold(&mut self, state_name: &str) {
        self.folded.remove(state_name);
    }

    pub(super) fn toggle_fold(&mut self, state_name: &str) {
        if !self.folded.remove(state_name) {
            self.folded.insert(state_name.to_owned());
        }
    }

    /// Fills the room that there is, and returns what the maker asks for.
    pub(super) fn show(&mut self, ui: &mut Ui, chart: &Chart, highlights: &Highlights) -> Option<ChartAction> {
        let room = ui.available_size().max(vec2(40.0, 40.0));
        if !self.has_been_shown {
            self.has_been_shown = true;
            self.fold_to_fit(ui, chart, highlights, room);
        }
        let area = ScrollArea::vertical().id_salt(&chart.line(ROOT).address).auto_shrink(false).animated(false);
        area.show(ui, |ui| self.show_chart(ui, chart, highlights, room)).inner
    }

    fn show_chart(&mut self, ui: &mut Ui, chart: &Chart, highlights: &Highlights, room: Vec2) -> Option<ChartAction> {
        let newly_active = self.unfold_what_is_in_hand(chart, highlights);
        let figures = Figures::new(chart, &self.folded);
        let places = lay_out(ui.painter(), &figures, ui.cursor().min, room.x);
        let canvas = ui.allocate_response(places[WHOLE_CHART].rect.size().max(room - vec2(0.0, 1.0)), Sense::click());
        widgets::name_area(&canvas, "The diagram");
        if !chart.has_children(ROOT) && chart.transitions.is_empty() {
            let hint = "No states yet. Add one above, or drop an ability here.";
            ui.painter().text(
                canvas.rect.center(),
                Align2::CENTER_CENTER,
                hint,
                FontId::proportional(14.0),
                theme::FAINT,
            );
        }
        let drawing = Drawing { ui, chart, figures: &figures, places: &places, highlights };
        let pointer = ui.ctx().pointer_latest_pos().filter(|&pointer| ui.clip_rect().contains(pointer));
        self.keep_in_sight(ui, &drawing, canvas.rect.min);
        if let Some(state) = newly_active.filter(|_| pointer.is_none()) {
            ui.scroll_to_rect(head_of(&places[figures.box_of_state[state]]), None);
        }
        let hovered = pointer.map(|pointer| drawing.state_at(pointer));
        let action = drawing.draw(hovered);
        let Some((pointer, hovered)) = pointer.zip(hovered) else { return action };
        scroll_at_edges(ui, pointer);
        if ui.input(|input| input.pointer.any_released())
            && let Some(payload) = DragAndDrop::payload::<DragPayload>(ui.ctx())
        {
            return Some(payload.dropped_into(hovered, None));
        }
        action.or_else(|| canvas.clicked().then(|| ChartAction::Select(chart.line(hovered).address.clone())))
    }

    /// If the whole chart is too tall for the room, folds every phase but the selected one, or else the first.
    fn fold_to_fit(&mut self, ui: &Ui, chart: &Chart, highlights: &Highlights, room: Vec2) {
        let places = lay_out(ui.painter(), &Figures::new(chart, &self.folded), Pos2::ZERO, room.x);
        if places[WHOLE_CHART].rect.height() <= room.y {
            return;
        }
        let phases = phases(chart);
        let open = phases.iter().find(|&&phase| highlights.holds_selection(chart.line(phase))).or(phases.first());
        self.folded
            .extend(phases.iter().filter(|&phase| Some(phase) != open).map(|&phase| chart.name(phase).to_owned()));
    }

    /// Unfolds what hides a line that is newly selected, or a state that is newly active. Returns the latter.
    fn unfold_what_is_in_hand(&mut self, chart: &Chart, highlights: &Highlights) -> Option<StateIndex> {
        let active = (ROOT + 1..chart.states.len()).rfind(|&state| highlights.is_active(chart.name(state)));
        let newly_active = active.filter(|&state| self.active_state.as_deref() != Some(chart.name(state)));
        self.active_state = active.map(|state| chart.name(state).to_owned());
        let newly_selected = highlights.selected.filter(|line| self.focus.selected.as_ref() != Some(&line.address));
        let selected_state = newly_selected
            .and_then(|line| chart.state_at(&line.address).or_else(|| chart.state_at(&line.address.parent()?)));
        for state in newly_active.into_iter().chain(selected_state) {
            for holder in chart.self_and_ancestors(state).skip(1) {
                self.unfold(chart.name(holder));
            }
        }
        newly_active
    }

    /// Scrolls as little as it must to show the selected line, if that is another, has moved, or has less room.
    fn keep_in_sight(&mut self, ui: &Ui, drawing: &Drawing, corner: Pos2) {
        let selected = drawing.highlights.selected;
        let rect = selected.and_then(|line| drawing.box_of_line(line)).map(|index| head_of(&drawing.places[index]));
        let place = rect.map(|rect| (rect.translate(-corner.to_vec2()).round_ui(), ui.clip_rect().height().round()));
        let focus = Focus { selected: selected.map(|line| line.address.clone()), place };
        if focus != self.focus {
            self.focus = focus;
            if let Some(rect) = rect {
                ui.scroll_to_rect(rect, None);
            }
        }
    }
}

/// A box's name and rows, without the states inside it.
fn head_of(place: &Place) -> Rect {
    let bottom = place.rows.last().map_or(place.rect.top() + figures::NAME_HEIGHT, Rect::bottom);
    place.rect.with_max_y(bottom + 3.0)
}

/// Scrolls while something is dragged near the top or the bottom, so that it can reach any state.
fn scroll_at_edges(ui: &Ui, pointer: Pos2) {
    let inner = ui.clip_rect().shrink(SCROLLING_EDGE).y_range();
    if ui.ctx().dragged_id().is_some()
        && ui.input(|input| input.pointer.is_decidedly_dragging())
        && !inner.contains(pointer.y)
    {
        let distance = SCROLLING_SPEED * ui.input(|input| input.stable_dt);
        ui.scroll_with_delta(vec2(0.0, if pointer.y < inner.min { distance } else { -distance }));
        ui.ctx().request_repaint();
    }
}
