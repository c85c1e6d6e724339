//! The outline of a chart: its states as an indented list, in which they can be dragged about.

use super::chart::{Chart, ROOT, StateIndex};
use super::diagram::Diagram;
use super::edits::{ChartAction, DragPayload};
use super::highlights::Highlights;
use crate::{theme, widgets};
use eframe::egui::{Rect, Response, RichText, ScrollArea, StrokeKind, Ui};

const INDENT: f32 = 14.0;
const FOLD_BUTTON_WIDTH: f32 = 13.0;
/// The share of a row's height, at its top and at its bottom, where a dropped state goes beside it and not inside.
const EDGE_SHARE: f32 = 0.28;

/// The list for one frame. It folds as the diagram does.
pub(super) struct StateTree<'a> {
    pub chart: &'a Chart<'a>,
    pub diagram: &'a Diagram,
    pub highlights: &'a Highlights<'a>,
}

/// Where something that is dragged over a row would go.
struct DropTarget {
    parent: StateIndex,
    before: Option<StateIndex>,
    /// The rectangle that shows the place.
    marker: Rect,
}

impl StateTree<'_> {
    /// Shows the list, and returns what the maker asks for.
    pub(super) fn show(&self, ui: &mut Ui) -> Option<ChartAction> {
        widgets::heading(ui, "Outline");
        let mut action = None;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for state in 0..self.chart.states.len() {
                if !self.is_hidden(state)
                    && let Some(asked) = ui.horizontal(|ui| self.show_row(ui, state)).inner
                {
                    action = Some(asked);
                }
            }
        });
        action
    }

    fn is_hidden(&self, state: StateIndex) -> bool {
        let mut ancestors = self.chart.self_and_ancestors(state).skip(1);
        ancestors.any(|ancestor| ancestor != ROOT && self.diagram.is_folded(self.chart.name(ancestor)))
    }

    fn show_row(&self, ui: &mut Ui, state: StateIndex) -> Option<ChartAction> {
        let name = self.chart.name(state);
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().button_padding.x = 3.0;
        ui.add_space(self.chart.depth(state).saturating_sub(1) as f32 * INDENT);
        let is_fold_clicked = state != ROOT && self.fold_button(ui, state);
        let text = if state != ROOT && self.highlights.is_active(name) {
            RichText::new(format!("{name} ◀")).color(theme::LIVE)
        } else {
            RichText::new(name).color(theme::CREAM)
        };
        let line = self.chart.line(state);
        let response =
            widgets::list_row(ui, self.highlights.is_selected(line), text).accessible_name(format!("Outline {name}"));
        if state != ROOT {
            response.dnd_set_drag_payload(DragPayload::State(state));
        }
        if is_fold_clicked {
            Some(ChartAction::ToggleFold(state))
        } else if response.clicked() {
            Some(ChartAction::Select(line.address.clone()))
        } else {
            self.accept_drop(ui, &response, state)
        }
    }

    /// Returns whether it was clicked. A state with nothing to fold gets a gap instead.
    fn fold_button(&self, ui: &mut Ui, state: StateIndex) -> bool {
        if !self.chart.has_children(state) {
            ui.add_space(FOLD_BUTTON_WIDTH);
            return false;
        }
        let name = self.chart.name(state);
        let icon = widgets::fold_icon(!self.diagram.is_folded(name));
        widgets::icon_button(ui, icon, &format!("Show or hide the states of {name}"), true)
    }

    fn accept_drop(&self, ui: &Ui, row: &Response, state: StateIndex) -> Option<ChartAction> {
        let hovering = row.dnd_hover_payload::<DragPayload>()?;
        let pointer = ui.ctx().pointer_latest_pos()?;
        let target = self.drop_target(state, row.rect, pointer.y, &hovering);
        ui.painter().rect_stroke(target.marker, 3.0, (1.5, theme::GOLD), StrokeKind::Outside);
        match &*row.dnd_release_payload::<DragPayload>()? {
            DragPayload::State(dragged) if *dragged == state => None,
            dropped => Some(dropped.dropped_into(target.parent, target.before)),
        }
    }

    fn drop_target(&self, state: StateIndex, row: Rect, pointer_y: f32, payload: &DragPayload) -> DropTarget {
        let share_from_top = (pointer_y - row.top()) / row.height();
        if let DragPayload::State(_) = payload
            && let Some(parent) = self.chart.parent(state)
        {
            if share_from_top < EDGE_SHARE {
                return DropTarget { parent, before: Some(state), marker: row.with_max_y(row.top()) };
            }
            if share_from_top > 1.0 - EDGE_SHARE {
                let next_sibling = self.chart.children(parent).iter().copied().find(|&sibling| sibling > state);
                return DropTarget { parent, before: next_sibling, marker: row.with_min_y(row.bottom()) };
            }
        }
        DropTarget { parent: state, before: None, marker: row }
    }
}
