//! Boxes and arrows that keep their places, and glide to new ones when the chart changes.

use super::figures::Figures;
use super::layout::{Flow, Graph, Layout, Route, WHOLE_CHART};
use eframe::egui::{Painter, Rect, Vec2};
use std::collections::HashMap;

/// Once a layout would fit at this scale, no other flow is any better, and the plainest is taken.
const AMPLE_SCALE: f32 = 2.5;
const GLIDE_SECONDS: f64 = 0.35;

/// A chart's figures, and where they are at any moment. Times are egui's, in seconds.
#[derive(Default)]
pub(super) struct Arrangement {
    pub figures: Figures,
    /// Where the figures are going.
    layout: Layout,
    /// `None` until one has been chosen for the room that there is.
    flow: Option<Flow>,
    /// Where each box was as the glide began.
    glide_origins: Vec<Rect>,
    glide_start_time: f64,
}

impl Arrangement {
    /// The rectangle round every box and label, once they have arrived.
    pub(super) fn bounds(&self) -> Rect {
        let mut rects = self.layout.boxes.clone();
        for (route, edge) in self.layout.routes.iter().zip(&self.figures.graph.edges) {
            rects.push(Rect::from_center_size(route.label_centre, edge.label_size));
        }
        rects.into_iter().reduce(Rect::union).unwrap_or(Rect::ZERO)
    }

    /// Has the next update choose the flow afresh.
    pub(super) fn forget_flow(&mut self) {
        self.flow = None;
    }

    /// Takes this frame's figures, and begins a glide if they need new places. The box called `anchor` stays put.
    pub(super) fn update(&mut self, painter: &Painter, figures: Figures, anchor: Option<&str>) {
        if (figures.graph != self.figures.graph || self.flow.is_none())
            && let Some((flow, layout)) = self.best_layout(&figures.graph, painter.clip_rect().size())
        {
            self.flow = Some(flow);
            self.begin_glide(&figures, layout, anchor, painter.ctx().input(|input| input.time));
        }
        self.figures = figures;
    }

    /// The layout in the flow that has been chosen, or else in whichever can be drawn largest.
    fn best_layout(&self, graph: &Graph, room: Vec2) -> Option<(Flow, Layout)> {
        if let Some(flow) = self.flow {
            return Some((flow, graph.lay_out(flow)));
        }
        let mut best = None;
        let mut best_scale = f32::NEG_INFINITY;
        for flow in Flow::all() {
            let layout = graph.lay_out(flow);
            let scale = (room / layout.boxes[WHOLE_CHART].size()).min_elem().min(AMPLE_SCALE);
            if scale > best_scale {
                best_scale = scale;
                best = Some((flow, layout));
            }
        }
        best
    }

    fn begin_glide(&mut self, figures: &Figures, mut layout: Layout, anchor: Option<&str>, now: f64) {
        let old_rects = self.old_rects(figures, now);
        let mut survivors = figures.drawn_boxes().filter_map(|index| Some((index, old_rects[index]?)));
        let anchored = survivors.clone().find(|&(index, _)| Some(figures.boxes[index].name.as_str()) == anchor);
        if let Some((index, old_rect)) = anchored.or_else(|| survivors.next()) {
            layout.translate(old_rect.min - layout.boxes[index].min);
        }
        let is_first_layout = self.figures.drawn_boxes().is_empty();
        self.glide_origins.clear();
        for (old_rect, &destination) in old_rects.into_iter().zip(&layout.boxes) {
            self.glide_origins.push(match old_rect {
                Some(rect) => rect,
                None if is_first_layout => destination,
                // A new box grows from a point.
                None => Rect::from_center_size(destination.center(), Vec2::ZERO),
            });
        }
        self.layout = layout;
        self.glide_start_time = now;
    }

    /// Where each of the new boxes is on the screen already, if it is.
    fn old_rects(&self, new_figures: &Figures, now: f64) -> Vec<Option<Rect>> {
        let mut by_name = HashMap::new();
        for index in self.figures.drawn_boxes() {
            by_name.insert(self.figures.boxes[index].name.as_str(), self.rect(index, now));
        }
        let mut rects = vec![None; new_figures.boxes.len()];
        for index in new_figures.drawn_boxes() {
            rects[index] = by_name.get(new_figures.boxes[index].name.as_str()).copied();
            // With as many boxes as before, one whose name is new has been renamed.
            if rects[index].is_none() && new_figures.boxes.len() == self.figures.boxes.len() {
                rects[index] = Some(self.rect(index, now));
            }
        }
        rects
    }

    /// How far the glide has gone, from 0 to 1. It slows as it ends.
    pub(super) fn glide_progress(&self, now: f64) -> f32 {
        let share_of_time = ((now - self.glide_start_time) / GLIDE_SECONDS).clamp(0.0, 1.0) as f32;
        1.0 - (1.0 - share_of_time).powi(3)
    }

    pub(super) fn is_gliding(&self, now: f64) -> bool {
        self.glide_progress(now) < 1.0
    }

    /// Where a box is.
    pub(super) fn rect(&self, box_index: usize, now: f64) -> Rect {
        self.glide_origins[box_index].lerp_towards(&self.layout.boxes[box_index], self.glide_progress(now))
    }

    /// Where an arrow is. It is drawn along by the boxes at its ends.
    pub(super) fn route(&self, arrow_index: usize, now: f64) -> Route {
        let edge = &self.figures.graph.edges[arrow_index];
        let tail_lag = self.lag(edge.from, now);
        let head_lag = self.lag(edge.to, now);
        let mut route = self.layout.routes[arrow_index].clone();
        let last_index = (route.corners.len() - 1).max(1) as f32;
        for (index, corner) in route.corners.iter_mut().enumerate() {
            *corner = *corner + tail_lag + (head_lag - tail_lag) * (index as f32 / last_index);
        }
        route.label_centre += (tail_lag + head_lag) / 2.0;
        route
    }

    /// How far a box is from where it is going.
    fn lag(&self, box_index: usize, now: f64) -> Vec2 {
        self.rect(box_index, now).center() - self.layout.boxes[box_index].center()
    }
}
