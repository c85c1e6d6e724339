//! Drawing one frame of the diagram, and what clicks and drags on its boxes and arrows mean.

use super::arrangement::Arrangement;
use super::figures::{NAME_FONT_SIZE, NAME_HEIGHT, Nesting, ROW_HEIGHT, RowKind, SMALL_FONT_SIZE, StateBox};
use crate::behaviour::chart::{Chart, ROOT, StateIndex};
use crate::behaviour::edits::ChartAction;
use crate::behaviour::highlights::Highlights;
use crate::{theme, widgets};
use eframe::egui::emath::TSTransform;
use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Align2, Color32, FontId, Id, LayerId, Order, Painter, Pos2, Rect, Response, Sense, Shape, Stroke, StrokeKind, Ui,
    Vec2, pos2, vec2,
};
use std::fmt::Debug;
use std::hash::Hash;

/// How long an arrow stays lit after it is taken.
const AFTERGLOW_TICKS: f32 = 50.0;
/// A box that is still growing shows no writing until it is this wide.
const MIN_WRITING_WIDTH: f32 = 20.0;

/// All that is needed to draw one frame.
pub(super) struct Drawing<'a> {
    pub ui: &'a Ui,
    pub painter: &'a Painter,
    pub chart: &'a Chart<'a>,
    pub arrangement: &'a Arrangement,
    pub highlights: &'a Highlights<'a>,
    pub layout_to_window: TSTransform,
    pub now: f64,
}

impl Drawing<'_> {
    /// The innermost state at a point of the window, which is the root if there is no other.
    pub(super) fn state_at(&self, point: Pos2) -> StateIndex {
        let figures = &self.arrangement.figures;
        let innermost = figures.drawn_boxes().rfind(|&index| self.box_rect(index).contains(point));
        innermost.map_or(ROOT, |index| figures.boxes[index].state)
    }

    /// Draws every box and arrow, and returns what the topmost one that was used asks for.
    pub(super) fn draw(&self, hovered: Option<StateIndex>) -> Option<ChartAction> {
        let figures = &self.arrangement.figures;
        let mut action = None;
        for index in figures.drawn_boxes() {
            action = self.draw_state(&figures.boxes[index], self.box_rect(index), hovered).or(action);
        }
        for index in 0..figures.arrows.len() {
            action = self.draw_transition(index).or(action);
        }
        action
    }

    fn scale(&self) -> f32 {
        self.layout_to_window.scaling
    }

    fn box_rect(&self, index: usize) -> Rect {
        self.layout_to_window * self.arrangement.rect(index, self.now)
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

    /// The left end of a box's name.
    fn name_position(&self, rect: Rect) -> Pos2 {
        rect.min + vec2(10.0, NAME_HEIGHT / 2.0 + 1.0) * self.scale()
    }

    fn draw_state(&self, state_box: &StateBox, rect: Rect, hovered: Option<StateIndex>) -> Option<ChartAction> {
        let state = state_box.state;
        self.draw_frame(state_box, rect, hovered == Some(state));
        if rect.width() < MIN_WRITING_WIDTH * self.scale() {
            return None;
        }
        let mut handle = rect;
        if state_box.nesting == Nesting::Open {
            handle.set_height((NAME_HEIGHT + state_box.rows.len() as f32 * ROW_HEIGHT) * self.scale());
        }
        let name = format!("State {}", state_box.name);
        let response = self.interact(handle, &name, &state_box.name, Sense::click_and_drag());
        self.draw_name(state_box, rect);
        let mut action = self.draw_rows(state_box, rect);
        if action.is_none() && response.clicked() {
            action = Some(ChartAction::Select(self.chart.line(state).address.clone()));
        }
        if state_box.nesting != Nesting::Leaf && (self.fold_button(state_box, rect) || response.double_clicked()) {
            action = Some(ChartAction::ToggleFold(state));
        }
        self.drag_new_transition(&response, state, rect, hovered).or(action)
    }

    fn draw_frame(&self, state_box: &StateBox, rect: Rect, is_hovered: bool) {
        let line = self.chart.line(state_box.state);
        let border = self.border(state_box, is_hovered);
        let fill = self.fill(state_box);
        let is_pseudo_state = line.name == "history" || state_box.state == ROOT;
        let corner_radius = if is_pseudo_state { 14.0 } else { 7.0 } * self.scale();
        let parent = self.chart.parent(state_box.state);
        if parent.is_some_and(|parent| self.chart.line(parent).is_on("parallel")) {
            // The regions of a parallel state are dashed, as in any statechart.
            let outline = [rect.min, rect.right_top(), rect.max, rect.left_bottom(), rect.min];
            self.painter.rect_filled(rect, 0.0, fill);
            self.painter.extend(Shape::dashed_line(&outline, border, 6.0, 4.0));
        } else {
            self.painter.rect(rect, corner_radius, fill, border, StrokeKind::Middle);
        }
        if line.is_on("final") {
            self.painter.rect_stroke(rect.shrink(3.0), corner_radius, (1.0, border.color), StrokeKind::Middle);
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
        let text = format!("{mark}{}", state_box.name);
        self.draw_text(self.name_position(rect), Align2::LEFT_CENTER, &text, NAME_FONT_SIZE, colour);
        if self.highlights.breakpoints.contains(&state_box.name.as_str()) {
            let badge = Rect::from_center_size(rect.min, Vec2::splat(11.0));
            self.painter.rect(badge, 2.0, theme::DANGER, (1.5, theme::INK), StrokeKind::Middle);
        }
    }

    /// Draws the rows under the name. One that is a transition can be clicked.
    fn draw_rows(&self, state_box: &StateBox, rect: Rect) -> Option<ChartAction> {
        let text_colour = self.text_colour(state_box);
        let mut action = None;
        for (index, row) in state_box.rows.iter().enumerate() {
            let drop = NAME_HEIGHT / 2.0 + (index as f32 + 0.3) * ROW_HEIGHT;
            let position = self.name_position(rect) + vec2(0.0, drop) * self.scale();
            let colour = match row.kind {
                RowKind::Ability if self.is_lit(state_box) => theme::INK,
                RowKind::Ability => theme::GOLD,
                RowKind::Remark => text_colour.gamma_multiply(0.7),
                RowKind::Transition(transition) => {
                    self.highlights.colour(self.chart.transitions[transition].line, text_colour.gamma_multiply(0.8))
                }
            };
            self.draw_text(position, Align2::LEFT_CENTER, &row.text, SMALL_FONT_SIZE, colour);
            if let RowKind::Transition(transition) = row.kind {
                let address = &self.chart.transitions[transition].line.address;
                let half_height = ROW_HEIGHT * self.scale() / 2.0;
                let area = Rect::from_x_y_ranges(rect.x_range(), position.y - half_height..=position.y + half_height);
                if self.interact(area, &row.text, address, Sense::click()).clicked() {
                    action = Some(ChartAction::Select(address.clone()));
                }
            }
        }
        action
    }

    /// Returns whether it was clicked.
    fn fold_button(&self, state_box: &StateBox, rect: Rect) -> bool {
        let centre = pos2(rect.right() - 13.0 * self.scale(), self.name_position(rect).y);
        let area = Rect::from_center_size(centre, Vec2::splat(20.0 * self.scale()));
        let is_folded = state_box.nesting == Nesting::Folded;
        let verb = if is_folded { "Unfold" } else { "Fold" };
        let icon = if is_folded { "⊞" } else { "⊟" };
        self.draw_text(area.center(), Align2::CENTER_CENTER, icon, NAME_FONT_SIZE, self.text_colour(state_box));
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
            let above_all = self.painter.clone().with_layer_id(LayerId::new(Order::Tooltip, response.id));
            self.draw_arrow(&above_all, vec![rect.clamp(pointer), pointer], Stroke::new(2.5, theme::GOLD));
        }
        match hovered {
            Some(to) if response.drag_stopped() && to != ROOT && to != from => {
                Some(ChartAction::AddTransition { from, to })
            }
            _ => None,
        }
    }

    fn draw_transition(&self, arrow_index: usize) -> Option<ChartAction> {
        let figures = &self.arrangement.figures;
        let arrow = &figures.arrows[arrow_index];
        let transition = &self.chart.transitions[arrow.transition];
        let route = self.arrangement.route(arrow_index, self.now);
        let label_size = figures.graph.edges[arrow_index].label_size;
        let label_rect = self.layout_to_window * Rect::from_center_size(route.label_centre, label_size);

        let target_name = transition.to.map_or("", |to| self.chart.name(to));
        let name = format!("Transition from {} to {target_name}", self.chart.name(transition.from));
        let response = self.interact(label_rect, &name, &transition.line.address, Sense::click());

        let ticks_ago = self.highlights.play.and_then(|play| play.ticks_since_taken(transition.line));
        let glow = ticks_ago.map_or(0.0, |ticks| (1.0 - ticks as f32 / AFTERGLOW_TICKS).max(0.0));
        let plain = if response.hovered() { theme::CREAM } else { theme::FAINT.lerp_to_gamma(theme::LIVE, glow) };
        let colour = self.highlights.colour(transition.line, plain);
        let width = if self.highlights.is_selected(transition.line) { 2.5 } else { 1.3 + 2.0 * glow };
        let corners = route.corners.into_iter().map(|corner| self.layout_to_window * corner).collect();
        self.draw_arrow(self.painter, corners, Stroke::new(width, colour));
        self.painter.rect_filled(label_rect, 4.0, theme::DEEP);
        let label_colour = colour.lerp_to_gamma(theme::CREAM, 0.4);
        self.draw_text(label_rect.center(), Align2::CENTER_CENTER, &arrow.label, SMALL_FONT_SIZE, label_colour);

        if response.clicked() { Some(ChartAction::Select(transition.line.address.clone())) } else { None }
    }

    fn draw_text(&self, position: Pos2, anchor: Align2, text: &str, font_size: f32, colour: Color32) {
        // Sizes go in half points, so that zooming does not fill the font's texture.
        let scaled_size = ((font_size * self.scale() * 2.0).floor() / 2.0).max(1.0);
        let mut job = LayoutJob::simple(text.to_owned(), FontId::proportional(scaled_size), colour, f32::INFINITY);
        job.halign = anchor.x();
        let galley = self.painter.layout_job(job);
        let top = anchor.anchor_size(position, galley.size()).top();
        self.painter.galley(pos2(position.x, top), galley, colour);
    }

    fn draw_arrow(&self, painter: &Painter, corners: Vec<Pos2>, stroke: Stroke) {
        if let [.., before_tip, tip] = corners[..] {
            let forwards = (tip - before_tip).normalized() * (4.5 + stroke.width) * self.scale().max(0.7);
            let base = tip - forwards * 1.6;
            let sideways = forwards.rot90() * 0.75;
            painter.add(Shape::convex_polygon(vec![tip, base + sideways, base - sideways], stroke.color, Stroke::NONE));
        }
        painter.line(corners, stroke);
    }

    /// Makes the visible part of `rect` answer to the pointer, under a name for screen readers.
    fn interact(&self, rect: Rect, name: &str, key: impl Hash + Debug, sense: Sense) -> Response {
        let response = self.ui.interact(rect.intersect(self.painter.clip_rect()), Id::unique(("diagram", key)), sense);
        widgets::name_area(&response, name);
        response
    }
}
