//! The diagram: drawing it, and what clicks and drags on it mean.

use super::chart::Chart;
use super::edits::Edit;
use super::picture::{NAME_HEIGHT, NAME_SIZE, Picture, ROW_HEIGHT, SMALL_SIZE};
use super::{Dragged, Focus};
use crate::theme::*;
use eframe::egui::emath::TSTransform;
use eframe::egui::{
    self, Align2, Color32, FontId, Id, Painter, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, vec2,
};
use std::collections::HashSet;

/// Writing smaller than this share of its size cannot be read, so phases begin folded instead.
const LEGIBLE: f32 = 0.72;
/// A smaller change in the room, as when the list of problems opens, moves nothing.
const NUDGE: f32 = 90.0;
/// Ticks that an arrow stays lit after it is taken.
const AFTERGLOW: f32 = 50.0;

#[derive(Default)]
pub(super) struct Diagram {
    picture: Picture,
    pub folded: HashSet<String>,
    /// From the layout to the canvas; `None` until it has been fitted. It is fitted again whenever the canvas
    /// changes size, until it is moved by hand.
    view: Option<TSTransform>,
    fitted_to: Option<Vec2>,
    folded_by_hand: bool,
    /// The state whose box is kept in its place.
    pub anchor: Option<String>,
}

struct Drawing<'a> {
    ui: &'a Ui,
    painter: Painter,
    to_window: TSTransform,
    now: f64,
    focus: &'a Focus<'a>,
}

impl Drawing<'_> {
    fn text(&self, at: Pos2, anchor: Align2, text: &str, size: f32, colour: Color32) {
        // In steps, so that zooming does not fill the font's texture.
        let font = FontId::proportional(((size * self.to_window.scaling * 2.0).floor() / 2.0).max(1.0));
        let mut job = egui::text::LayoutJob::simple(text.to_owned(), font, colour, f32::INFINITY);
        job.halign = anchor.x();
        let galley = self.painter.layout_job(job);
        self.painter.galley(egui::pos2(at.x, anchor.anchor_size(at, galley.size()).top()), galley, colour);
    }

    fn arrow(&self, points: Vec<Pos2>, stroke: Stroke) {
        if let [.., before, tip] = points[..] {
            let way = (tip - before).normalized() * (4.5 + stroke.width) * self.to_window.scaling.max(0.7);
            self.painter.add(Shape::convex_polygon(
                vec![tip, tip - way * 1.6 + way.rot90() * 0.75, tip - way * 1.6 - way.rot90() * 0.75],
                stroke.color,
                Stroke::NONE,
            ));
        }
        self.painter.line(points, stroke);
    }

    fn sense(
        &self,
        rect: Rect,
        name: &str,
        key: impl std::hash::Hash + std::fmt::Debug,
        sense: Sense,
    ) -> egui::Response {
        named(self.ui.interact(rect.intersect(self.painter.clip_rect()), Id::unique(("diagram", key)), sense), name)
    }
}

fn scale_for(picture: &Picture, room: Vec2) -> f32 {
    ((room - vec2(16.0, 16.0)) / picture.whole().size()).min_elem().clamp(0.2, 1.1)
}

impl Diagram {
    pub(super) fn fit(&mut self) {
        self.view = None;
        self.picture.reflow();
    }

    pub(super) fn toggle(&mut self, state: &str) {
        self.folded_by_hand = true;
        if !self.folded.remove(state) {
            self.folded.insert(state.to_owned());
        }
    }

    /// Until the maker takes it in hand, the view is fitted to the room, with the phase that matters left open.
    fn arrange(&mut self, painter: &Painter, chart: &Chart, focus: &Focus) {
        let room = painter.clip_rect().size();
        let phases = || chart.states[0].children.iter().copied().filter(|&it| !chart.states[it].children.is_empty());
        let live = phases().find(|&it| focus.play.is_some_and(|play| play.is_in(chart.name(it))));
        let moved_on = live.is_some_and(|it| self.folded.contains(chart.name(it))) && !self.folded_by_hand;
        if self.fitted_to.is_some_and(|size| (size - room).abs().max_elem() > NUDGE)
            || moved_on
            || self.picture.boxes.is_empty()
        {
            self.fit();
            let chosen = || phases().find(|&it| chart.states[it].item.address.holds(focus.chosen));
            let others = phases().filter(|&it| Some(it) != live.or_else(chosen).or(phases().next()));
            if !self.folded_by_hand {
                let mut trial = Picture::default();
                trial.update(painter, chart, &HashSet::new(), None);
                self.folded =
                    others.filter(|_| scale_for(&trial, room) < LEGIBLE).map(|it| chart.name(it).to_owned()).collect();
            }
        }
        self.picture.update(painter, chart, &self.folded, self.anchor.as_deref());
        if self.view.is_none() {
            let scale = scale_for(&self.picture, room);
            (self.view, self.fitted_to) = (
                Some(TSTransform::new(room / 2.0 - self.picture.whole().center().to_vec2() * scale, scale)),
                Some(room),
            );
        }
    }

    /// If the anchor's neighbours have grown out of sight, the view draws back about it until they are in.
    fn keep_in_view(&mut self, room: Vec2, now: f64) {
        let anchor = self
            .picture
            .boxes
            .iter()
            .rposition(|it| Some(&it.name) == self.anchor.as_ref())
            .filter(|_| self.fitted_to.is_some());
        let Some((view, anchor)) = self.view.zip(anchor).filter(|_| self.picture.glide(now) < 1.0) else { return };
        let (pivot, whole) = (view * self.picture.rect(anchor, now).min, view * self.picture.whole());
        let share = |space: Vec2, needed: Vec2| (space.max(Vec2::splat(1.0)) / needed.max(Vec2::splat(1.0))).min_elem();
        let fits = share(pivot.to_vec2(), pivot - whole.min).min(share(room - pivot.to_vec2(), whole.max - pivot));
        let factor = (1.0 + (fits.min(1.0) - 1.0) * self.picture.glide(now)).max((LEGIBLE / view.scaling).min(1.0));
        self.view = Some(TSTransform::new(pivot.to_vec2() * (1.0 - factor), factor) * view);
    }

    pub(super) fn show(&mut self, ui: &mut Ui, chart: &Chart, focus: &Focus) -> Option<Edit> {
        let (canvas, painter) =
            ui.allocate_painter(ui.available_size().max(Vec2::splat(40.0)), Sense::click_and_drag());
        let (canvas, now) = (named(canvas, "The diagram"), ui.input(|input| input.time));
        self.arrange(&painter, chart, focus);
        self.keep_in_view(canvas.rect.size(), now);
        let mut view = self.view.unwrap_or_default();
        if let Some(at) = ui.ctx().pointer_hover_pos().filter(|_| canvas.contains_pointer()) {
            let (zoom, scroll) = ui.input(|input| (input.zoom_delta(), input.smooth_scroll_delta()));
            let factor = (view.scaling * zoom * (scroll.y / 300.0).exp()).clamp(0.2, 2.5) / view.scaling;
            view = TSTransform::new((at - canvas.rect.min) * (1.0 - factor) + vec2(scroll.x, 0.0), factor) * view;
        }
        view.translation += canvas.drag_delta();
        self.fitted_to.take_if(|_| self.view.replace(view) != Some(view));
        if self.picture.glide(now) < 1.0 {
            ui.ctx().request_repaint();
        }
        if chart.states.len() == 1 && chart.transitions.is_empty() {
            painter.text(
                canvas.rect.center(),
                Align2::CENTER_CENTER,
                "No states yet. Add one above, or drop an ability here.",
                FontId::proportional(14.0),
                FAINT,
            );
        }
        let drawing = Drawing {
            ui,
            painter,
            to_window: TSTransform::from_translation(canvas.rect.min.to_vec2()) * view,
            now,
            focus,
        };
        let under = ui.ctx().pointer_latest_pos().filter(|&at| canvas.rect.contains(at)).map(|at| {
            (1..self.picture.boxes.len())
                .rfind(|&n| (drawing.to_window * self.picture.rect(n, now)).contains(at))
                .map_or(0, |n| self.picture.boxes[n].state)
        });
        let mut edit =
            under.filter(|_| canvas.clicked()).map(|state| Edit::Select(chart.states[state].item.address.clone()));
        for n in 1..self.picture.boxes.len() {
            edit = self.state(&drawing, chart, n, under).or(edit);
        }
        for n in 0..self.picture.arrows.len() {
            edit = self.transition(&drawing, chart, n).or(edit);
        }
        let dropped = under
            .filter(|_| ui.input(|input| input.pointer.any_released()))
            .and_then(|state| Some((state, egui::DragAndDrop::payload::<Dragged>(ui.ctx())?)));
        match dropped.as_ref().map(|(state, it)| (*state, &**it)) {
            Some((state, Dragged::Ability(name))) => Some(Edit::Cast(state, name.clone())),
            Some((state, Dragged::State(moved))) => Some(Edit::Move { state: *moved, into: state, before: None }),
            None => edit,
        }
    }

    fn state(&mut self, drawing: &Drawing, chart: &Chart, n: usize, under: Option<usize>) -> Option<Edit> {
        let (Drawing { ui, painter, focus, .. }, shown, scale) =
            (drawing, &self.picture.boxes[n], drawing.to_window.scaling);
        let (state, rect) = (&chart.states[shown.state], drawing.to_window * self.picture.rect(n, drawing.now));
        let (is_live, line) =
            (shown.state > 0 && focus.play.is_some_and(|play| play.is_in(&shown.name)), &state.item.address);
        let is_target = under == Some(shown.state)
            && ui.ctx().dragged_id().is_some()
            && ui.input(|input| input.pointer.is_decidedly_dragging());
        let edge = match () {
            _ if focus.chosen == line && shown.state > 0 || is_target => Stroke::new(2.5, GOLD),
            _ if focus.is_faulty(state.item) && shown.state > 0 => Stroke::new(2.0, DANGER),
            _ if is_live => Stroke::new(2.5, LIVE),
            _ => Stroke::new(1.2, LINE.lerp_to_gamma(FAINT, 0.3)),
        };
        let fill = match (shown.is_open, is_live) {
            (true, _) => {
                if chart.lineage(shown.state).count().is_multiple_of(2) {
                    INK
                } else {
                    CARD
                }
            }
            (false, true) => LIVE.lerp_to_gamma(INK, 0.12),
            (false, false) => {
                if shown.state == 0 {
                    DEEP
                } else {
                    WELL
                }
            }
        };
        let round = if state.item.name == "history" || shown.state == 0 { 14.0 } else { 7.0 } * scale;
        // The regions of a parallel state are dashed, as in any statechart.
        if state.parent.is_some_and(|parent| chart.states[parent].item.is_on("parallel")) {
            painter.rect_filled(rect, 0.0, fill);
            painter.extend(Shape::dashed_line(
                &[rect.min, rect.right_top(), rect.max, rect.left_bottom(), rect.min],
                edge,
                6.0,
                4.0,
            ));
        } else {
            painter.rect(rect, round, fill, edge, StrokeKind::Middle);
        }
        if state.item.is_on("final") {
            painter.rect_stroke(rect.shrink(3.0), round, (1.0, edge.color), StrokeKind::Middle);
        }
        if rect.width() < 20.0 * scale {
            return None;
        }
        let (ink, aside) =
            if is_live && !shown.is_open { (INK, INK) } else { (if is_live { LIVE } else { CREAM }, GOLD) };
        let head = if shown.is_open {
            rect.with_max_y(rect.top() + (NAME_HEIGHT + shown.rows.len() as f32 * ROW_HEIGHT) * scale)
        } else {
            rect
        };
        let response = drawing.sense(head, &format!("State {}", shown.name), &shown.name, Sense::click_and_drag());
        let left = rect.min + vec2(10.0, NAME_HEIGHT / 2.0 + 1.0) * scale;
        let mark = match () {
            _ if state.item.name == "history" => "↺ ",
            _ if state.is_first => "● ",
            _ => "",
        };
        drawing.text(
            left,
            Align2::LEFT_CENTER,
            &format!("{mark}{}", shown.name),
            NAME_SIZE,
            if shown.state == 0 { FAINT } else { ink },
        );
        if focus.breaks.contains(&&shown.name[..]) {
            painter.rect(
                Rect::from_center_size(rect.min, Vec2::splat(11.0)),
                2.0,
                DANGER,
                (1.5, INK),
                StrokeKind::Middle,
            );
        }
        let mut edit = response.clicked().then(|| Edit::Select(line.clone()));
        for (k, (text, transition)) in shown.rows.iter().enumerate() {
            let at = left + vec2(0.0, NAME_HEIGHT / 2.0 + (k as f32 + 0.3) * ROW_HEIGHT) * scale;
            let item = transition.map(|it| chart.transitions[it].item);
            let colour = item.map_or(if text.starts_with('✦') { aside } else { ink.gamma_multiply(0.7) }, |it| {
                focus.colour(it, ink.gamma_multiply(0.8))
            });
            drawing.text(at, Align2::LEFT_CENTER, text, SMALL_SIZE, colour);
            let row = Rect::from_x_y_ranges(
                rect.x_range(),
                at.y - ROW_HEIGHT * scale / 2.0..=at.y + ROW_HEIGHT * scale / 2.0,
            );
            edit = item
                .filter(|it| drawing.sense(row, text, &it.address, Sense::click()).clicked())
                .map(|it| Edit::Select(it.address.clone()))
                .or(edit);
        }
        if shown.is_open || shown.is_folded {
            let button =
                Rect::from_center_size(egui::pos2(rect.right() - 13.0 * scale, left.y), Vec2::splat(20.0 * scale));
            let (verb, mark) = if shown.is_folded { ("Unfold", "⊞") } else { ("Fold", "⊟") };
            drawing.text(button.center(), Align2::CENTER_CENTER, mark, NAME_SIZE, ink);
            if drawing.sense(button, &format!("{verb} {}", shown.name), (verb, &shown.name), Sense::click()).clicked()
                || response.double_clicked()
            {
                edit = Some(Edit::Fold(shown.state));
            }
        }
        if let Some(at) = response.interact_pointer_pos().filter(|_| response.dragged()) {
            let (start, painter) =
                (rect.clamp(at), painter.clone().with_layer_id(egui::LayerId::new(egui::Order::Tooltip, response.id)));
            Drawing { painter, ..*drawing }.arrow(vec![start, at], Stroke::new(2.5, GOLD));
        }
        let to = under.filter(|&to| response.drag_stopped() && to > 0 && to != shown.state);
        to.map(|to| Edit::Link(shown.state, to)).or(edit)
    }

    fn transition(&self, drawing: &Drawing, chart: &Chart, n: usize) -> Option<Edit> {
        let ((points, label), (index, text)) = (self.picture.route(n, drawing.now), &self.picture.arrows[n]);
        let (transition, focus) = (&chart.transitions[*index], drawing.focus);
        let (label, glow) = (
            drawing.to_window * label,
            focus
                .play
                .and_then(|play| play.since_taken(transition.item))
                .map_or(0.0, |ago| 1.0 - ago as f32 / AFTERGLOW),
        );
        let to = transition.to.map_or("", |to| chart.name(to));
        let response = drawing.sense(
            label,
            &format!("Transition from {} to {to}", chart.name(transition.from)),
            &transition.item.address,
            Sense::click(),
        );
        let colour = focus
            .colour(transition.item, if response.hovered() { CREAM } else { FAINT.lerp_to_gamma(LIVE, glow.max(0.0)) });
        let width = if *focus.chosen == transition.item.address { 2.5 } else { 1.3 + 2.0 * glow.max(0.0) };
        drawing.arrow(points.into_iter().map(|at| drawing.to_window * at).collect(), Stroke::new(width, colour));
        drawing.painter.rect_filled(label, 4.0, DEEP);
        drawing.text(label.center(), Align2::CENTER_CENTER, text, SMALL_SIZE, colour.lerp_to_gamma(CREAM, 0.4));
        response.clicked().then(|| Edit::Select(transition.item.address.clone()))
    }
}
