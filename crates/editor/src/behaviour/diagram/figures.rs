//! Which boxes and arrows a chart is drawn as, once its folded states are hidden, and how large their writing is.

use super::layout::{Edge, Graph, Node, WHOLE_CHART};
use crate::behaviour::chart::{Chart, ROOT, StateIndex};
use crate::widgets;
use eframe::egui::{Color32, FontId, Painter, Vec2, vec2};
use std::collections::HashSet;

pub(super) const NAME_FONT_SIZE: f32 = 14.0;
pub(super) const SMALL_FONT_SIZE: f32 = 11.5;
pub(super) const NAME_HEIGHT: f32 = 26.0;
pub(super) const ROW_HEIGHT: f32 = 16.0;
const LABEL_WIDTH_IN_LETTERS: usize = 20;
const MAX_LABEL_WORDS: usize = 24;
const MAX_ROW_LETTERS: usize = 36;
/// The room beside a name for its mark and its fold button.
const NAME_ICONS_WIDTH: f32 = 26.0;
/// The name of the box that the actor's own transitions start from.
const ANY_STATE: &str = "in any state";

/// What a row under a state's name tells of.
#[derive(Clone, Copy)]
pub(super) enum RowKind {
    Ability,
    /// A transition that leads nowhere, by its index in the chart.
    Transition(usize),
    Remark,
}

/// A line of writing under a state's name.
pub(super) struct Row {
    pub text: String,
    pub kind: RowKind,
}

/// Whether a box has states inside it, and whether they show.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Nesting {
    Leaf,
    Folded,
    Open,
}

/// A state as it is drawn.
pub(super) struct StateBox {
    pub state: StateIndex,
    pub name: String,
    pub rows: Vec<Row>,
    pub nesting: Nesting,
}

/// A transition as it is drawn.
pub(super) struct Arrow {
    /// Its index in the chart.
    pub transition: usize,
    /// Its label, broken into lines.
    pub label: String,
}

/// The boxes and arrows of a chart. They are in step with the nodes and edges of `graph`.
#[derive(Default)]
pub(super) struct Figures {
    pub boxes: Vec<StateBox>,
    pub arrows: Vec<Arrow>,
    pub graph: Graph,
}

impl Figures {
    /// Measures a chart. `folded` has the names of the states whose insides are hidden.
    pub(super) fn new(painter: &Painter, chart: &Chart, folded: &HashSet<String>) -> Figures {
        let mut figures = Figures::default();
        figures.boxes.push(StateBox { state: ROOT, name: String::new(), rows: Vec::new(), nesting: Nesting::Leaf });
        figures.graph.nodes.push(Node { parent: WHOLE_CHART, size: Vec2::ZERO });
        let root_has_transitions = chart.transitions.iter().any(|transition| transition.from == ROOT);
        for state in 0..chart.states.len() {
            if drawn_as(chart, folded, state) == state && (state != ROOT || root_has_transitions) {
                figures.add_box(painter, chart, state_box(chart, state, folded));
            }
        }
        for (index, transition) in chart.transitions.iter().enumerate() {
            let Some(target) = transition.to else { continue };
            let tail_state = drawn_as(chart, folded, transition.from);
            let from = figures.box_of(tail_state);
            let to = figures.box_of(drawn_as(chart, folded, target));
            let is_visible_loop = transition.from == target && tail_state == target;
            if from != to || is_visible_loop {
                let label = wrap_label(&transition.label);
                let label_size = (measure(painter, &label, SMALL_FONT_SIZE) + vec2(8.0, 2.0)).ceil();
                figures.graph.edges.push(Edge { from, to, label_size });
                figures.arrows.push(Arrow { transition: index, label });
            }
        }
        figures
    }

    fn add_box(&mut self, painter: &Painter, chart: &Chart, state_box: StateBox) {
        let parent = match chart.parent(state_box.state) {
            None | Some(ROOT) => WHOLE_CHART,
            Some(parent) => self.box_of(parent),
        };
        self.graph.nodes.push(Node { parent, size: writing_size(painter, &state_box) });
        self.boxes.push(state_box);
    }

    fn box_of(&self, state: StateIndex) -> usize {
        self.boxes.iter().rposition(|state_box| state_box.state == state).unwrap_or(WHOLE_CHART)
    }

    /// The indexes of the boxes that are drawn, which is all but the whole chart's.
    pub(super) fn drawn_boxes(&self) -> std::ops::Range<usize> {
        WHOLE_CHART + 1..self.boxes.len()
    }
}

/// The state itself or, if it is hidden, the outermost folded state round it.
fn drawn_as(chart: &Chart, folded: &HashSet<String>, state: StateIndex) -> StateIndex {
    let is_folded = |&other: &StateIndex| other != ROOT && folded.contains(chart.name(other));
    chart.self_and_ancestors(state).filter(is_folded).last().unwrap_or(state)
}

fn state_box(chart: &Chart, state: StateIndex, folded: &HashSet<String>) -> StateBox {
    let line = chart.line(state);
    let nesting = if state == ROOT || !chart.has_children(state) {
        Nesting::Leaf
    } else if folded.contains(chart.name(state)) {
        Nesting::Folded
    } else {
        Nesting::Open
    };
    let mut rows = Vec::new();
    if let Some(ability) = line.text("ability") {
        rows.push(Row { text: format!("✦ {ability}"), kind: RowKind::Ability });
    }
    for (index, transition) in chart.transitions.iter().enumerate() {
        if transition.from == state && transition.to.is_none() {
            let text = widgets::shortened(&transition.label, MAX_ROW_LETTERS);
            rows.push(Row { text, kind: RowKind::Transition(index) });
        }
    }
    if nesting == Nesting::Folded {
        let hidden = (0..chart.states.len()).filter(|&other| other != state && chart.contains(state, other)).count();
        rows.push(Row { text: format!("{hidden} states inside"), kind: RowKind::Remark });
    }
    if line.is_on("parallel") {
        rows.push(Row { text: "all at once".to_owned(), kind: RowKind::Remark });
    }
    let name = if state == ROOT { ANY_STATE } else { chart.name(state) };
    StateBox { state, name: name.to_owned(), rows, nesting }
}

fn measure(painter: &Painter, text: &str, font_size: f32) -> Vec2 {
    painter.layout_no_wrap(text.to_owned(), FontId::proportional(font_size), Color32::WHITE).size()
}

fn writing_size(painter: &Painter, state_box: &StateBox) -> Vec2 {
    let mut width = measure(painter, &state_box.name, NAME_FONT_SIZE).x + NAME_ICONS_WIDTH;
    for row in &state_box.rows {
        width = width.max(measure(painter, &row.text, SMALL_FONT_SIZE).x);
    }
    let bottom_margin = if state_box.rows.is_empty() { 2.0 } else { 5.0 };
    let height = NAME_HEIGHT + state_box.rows.len() as f32 * ROW_HEIGHT + bottom_margin;
    vec2(width + 20.0, height).ceil()
}

fn wrap_label(text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace().take(MAX_LABEL_WORDS) {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.len() < LABEL_WIDTH_IN_LETTERS => {
                line.push(' ');
                line.push_str(word);
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines.join("\n")
}
