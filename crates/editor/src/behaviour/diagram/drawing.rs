//! Drawing one frame of the diagram, and what clicks and drags on its boxes and arrows mean.

use super::figures::{Arrow, Figures, NAME_FONT_SIZE, NAME_HEIGHT, Nesting, RowKind, StateBox, row_galley};
use super::layout::{Place, TEXT_INSET};
use super::routes::route;
use crate::behaviour::chart::{Chart, ROOT, StateIndex};
use crate::behaviour::edits::ChartAction;
use crate::behaviour::highlights::Highlights;
use crate::{theme, widgets};
use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Align2, Color32, FontId, Id, LayerId, Order, Painter, Pos2, Rect, Response, Sense, Shape, Stroke, StrokeKind, Ui,
    Vec2, pos2, vec2,
};
use std::fmt::Debug;
use std::hash::Hash;
use wickmoor_analysis::Item;

/// How long an arrow stays lit after it is taken.
const AFTERGLOW_TICKS: f32 = 50.0;
const FOLD_BUTTON_SIDE: f32 = 20.0;

/// All that is needed to draw one frame.
pub(super) struct Drawing<'a> {
    pub ui: &'a Ui,
    pub chart: &'a Chart<'a>,
    pub figures: &'a Figures,
    /// The place of each box, in the window.
    pub places: &'a [Place],
    pub highlights: &'a Highlights<'a>,
}

impl Drawing<'_> {
    /// The innermost state at a point of the window, which is the root if there is no other.
    pub(super) fn state_at(&self, point: Pos2) -> StateIndex {
        let innermost = self.figures.drawn_boxes().rfind(|&index| self.places[index].rect.contains(point));
        innermost.map_or(ROOT, |index| self.figures.boxes[index].state)
    }

    /// The box that shows a state or a transition. The chart's own line has none.
    pub(super) fn box_of_line(&self, line: &Item) -> Option<usize> {
        let transition = self.chart.transitions.iter().find(|transition| transition.line.address == line.address);
        let state = transition.map(|transition| transition.from).or(self.chart.inner_state_at(&line.address))?;
        Some(self.figures.box_of_state[state])
    }

    /// Draws every box and arrow, and returns what the topmost one that was used asks for.
    pub(super) fn draw(&self, hovered: Option<StateIndex>) -> Option<ChartAction> {
        let mut action = None;
        for index in self.figures.drawn_boxes() {
            action = self.draw_state(&self.figures.boxes[index], &self.places[index], hovered).or(action);
        }
        // Arrows share lanes, so those that stand out are drawn last.
        let mut arrows: Vec<(&Arrow, Stroke)> =
            self.figures.arrows.iter().map(|arrow| (arrow, self.stroke_of(arrow, hovered))).collect();
        arrows.sort_by(|(_, first), (_, second)| first.width.total_cmp(&second.width));
        for (arrow, stroke) in arrows {
            draw_arrow(self.ui.painter(), route(self.figures, self.places, arrow), stroke);
        }
        action
    }

    fn is_active(&self, state_box: &StateBox) -> bool {
        state_box.state != ROOT && self.highlights.is_active(&state_box.name)
    }

    /// Whether the box is filled with the bright colour of an active state, so that its writing must be dark.
    fn is_lit(&self, state_box: &StateBox) -> bool {
        self.is_active(state_box) && state_box.nesting != Nesting::Open
    }

    fn text_colour(&self, state_box: &StateBox) -> Color32 {
        if self.is_lit(state_box) {
            theme::INK
        } else if self.is_active(state_box) {
            theme::LIVE
        } else {
            theme::CREAM
        }
    }

    fn draw_state(&self, state_box: &StateBox, place: &Place, hovered: Option<StateIndex>) -> Option<ChartAction> {
        let state = state_box.state;
        self.draw_frame(state_box, place.rect, hovered == Some(state));
        let name_rect = place.rect.with_max_y(place.rect.top() + NAME_HEIGHT);
        let name = format!("State {}", state_box.name);
        let response = self.interact(name_rect, &name, &state_box.name, Sense::click_and_drag());
        let mut action = response.clicked().then(|| ChartAction::Select(self.chart.line(state).address.clone()));
        self.draw_name(state_box, name_rect);
        for row in 0..state_box.rows.len() {
            action = self.draw_row(state_box, place, row, hovered).or(action);
        }
        if state_box.nesting != Nesting::Leaf && (self.fold_button(state_box, name_rect) || response.double_clicked()) {
            action = Some(ChartAction::ToggleFold(state));
        }
        self.drag_new_transition(&response, state, place.rect, hovered).or(action)
    }

    fn draw_frame(&self, state_box: &StateBox, rect: Rect, is_hovered: bool) {
        let line = self.chart.line(state_box.state);
        let border = self.border(state_box, is_hovered);
        let fill = self.fill(state_box);
        let is_pseudo_state = line.name == "history" || state_box.state == ROOT;
        let corner_radius = if is_pseudo_state { 14.0 } else { 7.0 };
        let parent = self.chart.parent(state_box.state);
        if parent.is_some_and(|parent| self.chart.line(parent).is_on("parallel")) {
            // The regions of a parallel state are dashed, as in any statechart.
            let outline = [rect.min, rect.right_top(), rect.max, rect.left_bottom(), rect.min];
            self.ui.painter().rect_filled(rect, 0.0, fill);
            self.ui.painter().extend(Shape::dashed_line(&outline, border, 6.0, 4.0));
        } else {
            self.ui.painter().rect(rect, corner_radius, fill, border, StrokeKind::Middle);
        }
        if line.is_on("final") {
            self.ui.painter().rect_stroke(rect.shrink(3.0), corner_radius, (1.0, border.color), StrokeKind::Middle);
        }
    }

    fn border(&self, state_box: &StateBox, is_hovered: bool) -> Stroke {
        let line = self.chart.line(state_box.state);
        let is_root = state_box.state == ROOT;
        let is_dragging =
            self.ui.ctx().dragged_id().is_some() && self.ui.input(|input| input.pointer.is_decidedly_dragging());
        if (is_hovered && is_dragging) || (!is_root && self.highlights.is_selected(line)) {
            Stroke::new(2.5, theme::GOLD)
        } else if !is_root && self.highlights.has_error(line) {
            Stroke::new(2.0, theme::DANGER)
        } else if self.is_active(state_box) {
            Stroke::new(2.5, theme::LIVE)
        } else {
            Stroke::new(1.2, theme::LINE.lerp_to_gamma(theme::FAINT, 0.3))
        }
    }

    fn fill(&self, state_box: &StateBox) -> Color32 {
        if state_box.nesting == Nesting::Open {
            // Levels of nesting alternate.
            if self.chart.depth(state_box.state).is_multiple_of(2) { theme::CARD } else { theme::INK }
        } else if self.is_lit(state_box) {
            theme::LIVE.lerp_to_gamma(theme::INK, 0.12)
        } else if state_box.state == ROOT {
            theme::DEEP
        } else {
            theme::WELL
        }
    }

    /// Draws the name, with the marks of a history state, an initial state and a breakpoint.
    fn draw_name(&self, state_box: &StateBox, rect: Rect) {
        let state = &self.chart.states[state_box.state];
        let mark = if state.line.name == "history" {
            "↺ "
        } else if state.is_initial {
            "● "
        } else {
            ""
        };
        let colour = if state_box.state == ROOT { theme::FAINT } else { self.text_colour(state_box) };
        let font = FontId::proportional(NAME_FONT_SIZE);
        let mut job =
            LayoutJob::simple(format!("{mark}{}", state_box.name), font, colour, rect.width() - 2.0 * TEXT_INSET);
        job.wrap.max_rows = 1;
        job.wrap.break_anywhere = true;
        let galley = self.ui.painter().layout_job(job);
        self.ui.painter().galley(rect.left_center() + vec2(TEXT_INSET, 1.0 - galley.size().y / 2.0), galley, colour);
        if self.highlights.breakpoints.contains(&state_box.name.as_str()) {
            let badge = Rect::from_center_size(rect.min, Vec2::splat(11.0));
            self.ui.painter().rect(badge, 2.0, theme::DANGER, (1.5, theme::INK), StrokeKind::Middle);
        }
    }

    /// Draws one row under the name. A click selects its transition, or else its state, and a drag is as from the name.
    fn draw_row(
        &self,
        state_box: &StateBox,
        place: &Place,
        index: usize,
        hovered: Option<StateIndex>,
    ) -> Option<ChartAction> {
        let row = &state_box.rows[index];
        let text_colour = self.text_colour(state_box);
        let mut line = self.chart.line(state_box.state);
        let mut name = row.text.clone();
        let mut colour = match row.kind {
            RowKind::Ability if !self.is_lit(state_box) => theme::GOLD,
            RowKind::Remark => text_colour.gamma_multiply(0.7),
            _ => text_colour.gamma_multiply(0.9),
        };
        if let RowKind::Transition(transition) = row.kind {
            let transition = &self.chart.transitions[transition];
            line = transition.line;
            colour = if self.is_lit(state_box) { colour } else { self.highlights.colour(line, colour) };
            if let Some(to) = transition.to {
                name = format!("Transition from {} to {}", self.chart.name(transition.from), self.chart.name(to));
            }
        }
        let rect = place.rows[index];
        let response = self.interact(
            rect.expand2(vec2(3.0, super::layout::ROW_GAP / 2.0)),
            &name,
            (&state_box.name, index),
            Sense::click_and_drag(),
        );
        if matches!(row.kind, RowKind::Transition(_)) && (response.hovered() || self.highlights.is_selected(line)) {
            self.ui.painter().rect_stroke(response.rect, 3.0, (1.0, colour), StrokeKind::Middle);
        }
        let galley = row_galley(self.ui.painter(), row, place.rect.width() - 2.0 * TEXT_INSET);
        self.ui.painter().galley(rect.min, galley, colour);
        let selection = response.clicked().then(|| ChartAction::Select(line.address.clone()));
        self.drag_new_transition(&response, state_box.state, place.rect, hovered).or(selection)
    }

    /// Returns whether it was clicked.
    fn fold_button(&self, state_box: &StateBox, name_rect: Rect) -> bool {
        let centre = pos2(name_rect.right() - 13.0, name_rect.center().y);
        let area = Rect::from_center_size(centre, Vec2::splat(FOLD_BUTTON_SIDE));
        let (verb, icon) = if state_box.nesting == Nesting::Folded { ("Unfold", "⊞") } else { ("Fold", "⊟") };
        let font = FontId::proportional(NAME_FONT_SIZE);
        self.ui.painter().text(centre, Align2::CENTER_CENTER, icon, font, self.text_colour(state_box));
        self.interact(area, &format!("{verb} {}", state_box.name), (verb, &state_box.name), Sense::click()).clicked()
    }

    /// Draws an arrow from a state to the pointer while it is dragged, and asks for a transition where it is dropped.
    fn drag_new_transition(
        &self,
        response: &Response,
        from: StateIndex,
        rect: Rect,
        hovered: Option<StateIndex>,
    ) -> Option<ChartAction> {
        if response.dragged()
            && let Some(pointer) = response.interact_pointer_pos()
        {
            let above_all = self.ui.painter().clone().with_layer_id(LayerId::new(Order::Tooltip, response.id));
            draw_arrow(&above_all, vec![rect.clamp(pointer), pointer], Stroke::new(2.5, theme::GOLD));
        }
        match hovered {
            Some(to) if response.drag_stopped() && to != ROOT && to != from => {
                Some(ChartAction::AddTransition { from, to })
            }
            _ => None,
        }
    }

    /// An arrow stands out if it is selected, has just been taken, or leaves the state that is selected or pointed at.
    fn stroke_of(&self, arrow: &Arrow, hovered: Option<StateIndex>) -> Stroke {
        let transition = &self.chart.transitions[arrow.transition];
        let ticks_ago = self.highlights.play.and_then(|play| play.ticks_since_taken(transition.line));
        let glow = ticks_ago.map_or(0.0, |ticks| (1.0 - ticks as f32 / AFTERGLOW_TICKS).max(0.0));
        let is_from_hand = transition.from != ROOT
            && (hovered == Some(transition.from) || self.highlights.is_selected(self.chart.line(transition.from)));
        if self.highlights.is_selected(transition.line) {
            Stroke::new(2.5, theme::GOLD)
        } else if is_from_hand && glow == 0.0 {
            Stroke::new(1.8, theme::CREAM)
        } else {
            Stroke::new(
                1.2 + 2.0 * glow,
                self.highlights.colour(transition.line, theme::FAINT.lerp_to_gamma(theme::LIVE, glow)),
            )
        }
    }

    /// Makes `rect` answer to the pointer, under a name for screen readers.
    fn interact(&self, rect: Rect, name: &str, key: impl Hash + Debug, sense: Sense) -> Response {
        let response = self.ui.interact(rect, Id::unique(("diagram", key)), sense);
        widgets::name_area(&response, name);
        response
    }
}

fn draw_arrow(painter: &Painter, corners: Vec<Pos2>, stroke: Stroke) {
    if let [.., before_tip, tip] = corners[..] {
        let forwards = (tip - before_tip).normalized() * (3.5 + stroke.width);
        let base = tip - forwards * 1.4;
        let sideways = forwards.rot90() * 0.75;
        painter.add(Shape::convex_polygon(vec![tip, base + sideways, base - sideways], stroke.color, Stroke::NONE));
    }
    painter.line(corners, stroke);
}
