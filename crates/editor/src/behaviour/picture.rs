//! A chart as boxes and arrows that keep their places, and glide to new ones when it changes.

use super::chart::Chart;
use super::layout::{Edge, FLOWS, Flow, Layout, Node, lay_out};
use eframe::egui::{Color32, FontId, Painter, Pos2, Rect, Vec2, vec2};
use std::collections::{HashMap, HashSet};

pub(super) const NAME_SIZE: f32 = 14.0;
pub(super) const SMALL_SIZE: f32 = 11.5;
pub(super) const NAME_HEIGHT: f32 = 26.0;
pub(super) const ROW_HEIGHT: f32 = 16.0;
const LABEL_WIDTH: usize = 20;
/// With this much room to spare, any flow is as good as another, and the plainest is taken.
const ROOMY: f32 = 2.5;
const GLIDE_SECONDS: f64 = 0.35;
/// Stands for the actor itself at the tail of its own transitions.
const ANY: &str = "in any state";

pub(super) struct Shown {
    pub state: usize,
    pub name: String,
    /// Under its name: its ability, and its transitions that lead nowhere, which can be clicked.
    pub rows: Vec<(String, Option<usize>)>,
    pub is_folded: bool,
    /// It has boxes inside it.
    pub is_open: bool,
}

#[derive(Default)]
pub(super) struct Picture {
    /// Beside the layout's boxes; the first is the whole chart.
    pub boxes: Vec<Shown>,
    /// Beside its routes: the transition, and its label in lines.
    pub arrows: Vec<(usize, String)>,
    graph: (Vec<Node>, Vec<Edge>),
    layout: Layout,
    flow: Option<Flow>,
    /// How far each box is from its place as the glide begins, and when that was.
    before: Vec<Rect>,
    since: f64,
}

fn wrapped(text: &str) -> String {
    let mut lines = vec![String::new()];
    for word in text.split_whitespace().take(24) {
        let last = lines.len() - 1;
        match lines[last].chars().count() {
            0 => lines[last] = word.to_owned(),
            length if length + word.len() < LABEL_WIDTH => lines[last] += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines.join("\n")
}

fn shown(chart: &Chart, state: usize, folded: &HashSet<String>) -> Shown {
    let (item, has_inside) = (chart.states[state].item, !chart.states[state].children.is_empty());
    let is_folded = state > 0 && has_inside && folded.contains(chart.name(state));
    let mut rows: Vec<_> = item.text("ability").map(|ability| (format!("✦ {ability}"), None)).into_iter().collect();
    let acting = chart.transitions.iter().enumerate().filter(|(_, it)| it.from == state && it.to.is_none());
    rows.extend(acting.map(|(n, it)| (it.label.chars().take(36).collect(), Some(n))));
    let inside = (1..chart.states.len()).filter(|&other| other != state && chart.holds(state, other)).count();
    rows.extend(is_folded.then(|| (format!("{inside} states inside"), None)));
    rows.extend(item.is_on("parallel").then(|| ("all at once".to_owned(), None)));
    Shown {
        state,
        name: if state == 0 { ANY } else { chart.name(state) }.to_owned(),
        rows,
        is_folded,
        is_open: state > 0 && has_inside && !is_folded,
    }
}

impl Picture {
    pub(super) fn whole(&self) -> Rect {
        let labels =
            self.layout.routes.iter().zip(&self.graph.1).map(|((_, at), edge)| Rect::from_center_size(*at, edge.label));
        self.layout.boxes.iter().copied().chain(labels).reduce(Rect::union).unwrap_or(Rect::ZERO)
    }

    /// The way of flowing is chosen afresh, for the room that there is, at the next update.
    pub(super) fn reflow(&mut self) {
        self.flow = None;
    }

    /// The box called `anchor` stays where it is.
    pub(super) fn update(&mut self, painter: &Painter, chart: &Chart, folded: &HashSet<String>, anchor: Option<&str>) {
        let measure = |text: &str, size| {
            painter.layout_no_wrap(text.to_owned(), FontId::proportional(size), Color32::WHITE).size()
        };
        let seen_as = |state| {
            chart.lineage(state).filter(|&it| it > 0 && folded.contains(chart.name(it))).last().unwrap_or(state)
        };
        let has_own = chart.transitions.iter().any(|it| it.from == 0);
        let mut boxes = vec![Shown { rows: Vec::new(), ..shown(chart, 0, folded) }];
        boxes.extend(
            (0..chart.states.len())
                .filter(|&it| seen_as(it) == it && (it > 0 || has_own))
                .map(|it| shown(chart, it, folded)),
        );
        let index = |state: usize| boxes.iter().rposition(|it| it.state == seen_as(state)).unwrap_or(0);
        let node = |(n, it): (usize, &Shown)| {
            let width = it
                .rows
                .iter()
                .map(|(row, _)| measure(row, SMALL_SIZE).x)
                .fold(measure(&it.name, NAME_SIZE).x + 26.0, f32::max);
            let size = vec2(
                width + 20.0,
                NAME_HEIGHT + it.rows.len() as f32 * ROW_HEIGHT + if it.rows.is_empty() { 2.0 } else { 5.0 },
            );
            Node {
                parent: chart.states[it.state].parent.filter(|&parent| parent > 0).map_or(0, index),
                size: if n == 0 { Vec2::ZERO } else { size.ceil() },
            }
        };
        let (mut arrows, mut edges) = (Vec::new(), Vec::new());
        for (n, it, to) in chart.transitions.iter().enumerate().filter_map(|(n, it)| Some((n, it, it.to?))) {
            let (label, from, to_box) = (wrapped(&it.label), index(it.from), index(to));
            if from != to_box || seen_as(it.from) == it.from && it.from == to {
                edges.push(Edge { from, to: to_box, label: (measure(&label, SMALL_SIZE) + vec2(8.0, 2.0)).ceil() });
                arrows.push((n, label));
            }
        }
        let graph = (boxes.iter().enumerate().map(node).collect::<Vec<_>>(), edges);
        if graph != self.graph || self.flow.is_none() {
            self.place(painter, &graph, &boxes, anchor);
        }
        (self.boxes, self.arrows, self.graph) = (boxes, arrows, graph);
    }

    fn place(
        &mut self,
        painter: &Painter,
        (nodes, edges): &(Vec<Node>, Vec<Edge>),
        boxes: &[Shown],
        anchor: Option<&str>,
    ) {
        let (now, room) = (painter.ctx().input(|input| input.time), painter.clip_rect().size());
        let fit = |(_, layout): &(Flow, Layout)| (room / layout.boxes[0].size()).min_elem().min(ROOMY);
        let tried = FLOWS
            .filter(|&flow| self.flow.is_none_or(|own| own == flow))
            .map(|flow| (flow, lay_out(nodes, edges, flow)));
        let Some((flow, mut layout)) = tried.rev().max_by(|a, b| fit(a).total_cmp(&fit(b))) else { return };
        let mut was: HashMap<&str, Rect> =
            self.boxes.iter().enumerate().skip(1).map(|(n, it)| (&it.name[..], self.rect(n, now))).collect();
        // With as many boxes as before, one whose name is new has been renamed.
        for (n, it) in boxes.iter().enumerate().skip(1).filter(|_| boxes.len() == self.boxes.len()) {
            was.entry(&it.name).or_insert(self.rect(n, now));
        }
        let known = (1..boxes.len()).filter(|&n| was.contains_key(&boxes[n].name[..]));
        let anchor = known.clone().find(|&n| Some(&boxes[n].name[..]) == anchor).or(known.clone().next());
        let shift = anchor.map_or(Vec2::ZERO, |n| was[&boxes[n].name[..]].min - layout.boxes[n].min);
        layout.boxes.iter_mut().for_each(|rect| *rect = rect.translate(shift));
        layout
            .routes
            .iter_mut()
            .flat_map(|(points, label)| points.iter_mut().chain([label]))
            .for_each(|point| *point += shift);
        let grown = |n: usize| {
            if was.is_empty() { layout.boxes[n] } else { Rect::from_center_size(layout.boxes[n].center(), Vec2::ZERO) }
        };
        self.before = boxes
            .iter()
            .enumerate()
            .map(|(n, it)| was.get(&it.name[..]).filter(|_| n > 0).copied().unwrap_or(grown(n)))
            .collect();
        (self.layout, self.flow, self.since) = (layout, Some(flow), now);
    }

    /// From 0 as a glide begins to 1 at its end.
    pub(super) fn glide(&self, now: f64) -> f32 {
        1.0 - (1.0 - ((now - self.since) / GLIDE_SECONDS).clamp(0.0, 1.0) as f32).powi(3)
    }

    pub(super) fn rect(&self, n: usize, now: f64) -> Rect {
        self.before[n].lerp_towards(&self.layout.boxes[n], self.glide(now))
    }

    /// An arrow's corners and its label's box, drawn along by the boxes at its ends.
    pub(super) fn route(&self, n: usize, now: f64) -> (Vec<Pos2>, Rect) {
        let ((points, label), edge) = (&self.layout.routes[n], &self.graph.1[n]);
        let [tail, head] =
            [edge.from, edge.to].map(|end| self.rect(end, now).center() - self.layout.boxes[end].center());
        let moved =
            |(k, point): (usize, &Pos2)| *point + tail + (head - tail) * (k as f32 / (points.len() - 1).max(1) as f32);
        (
            points.iter().enumerate().map(moved).collect(),
            Rect::from_center_size(*label + (tail + head) / 2.0, edge.label),
        )
    }
}
