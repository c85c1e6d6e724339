//! Which boxes, rows and arrows a chart is drawn as, once its folded states are hidden.

use crate::behaviour::chart::{Chart, ROOT, StateIndex};
use eframe::egui::text::LayoutJob;
use eframe::egui::{Color32, FontId, Galley, Painter};
use std::collections::HashSet;
use std::sync::Arc;

pub(super) const NAME_FONT_SIZE: f32 = 14.0;
const ROW_FONT_SIZE: f32 = 11.5;
pub(super) const NAME_HEIGHT: f32 = 24.0;
const MAX_LINES_OF_ROW: usize = 3;
/// The box that holds all the others, and is not drawn.
pub(super) const WHOLE_CHART: usize = 0;
/// The name of the box that the actor's own transitions start from.
const ANY_STATE: &str = "in any state";

/// What a row under a state's name tells of.
#[derive(Clone, Copy)]
pub(super) enum RowKind {
    Ability,
    /// A transition, by its index in the chart.
    Transition(usize),
    Remark,
}

/// Some writing under a state's name.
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
    /// The indexes of the box round it, and of those in it.
    pub parent: Option<usize>,
    pub children: Vec<usize>,
}

impl StateBox {
    /// Whether it takes the whole width. That does not change as it is folded.
    pub(super) fn has_line_to_itself(&self) -> bool {
        self.nesting != Nesting::Leaf || self.state == ROOT
    }
}

/// A transition that leads to a state. Its ends are the indexes of boxes.
pub(super) struct Arrow {
    /// Its index in the chart.
    pub transition: usize,
    pub from: usize,
    /// Its row in that box, unless it leaves from a state that is folded away there.
    pub row: Option<usize>,
    pub to: usize,
}

/// The boxes and arrows of a chart. Each box comes after the one round it.
pub(super) struct Figures {
    pub boxes: Vec<StateBox>,
    pub arrows: Vec<Arrow>,
    /// For each state, the box that shows it or that it is folded away in.
    pub box_of_state: Vec<usize>,
}

impl Figures {
    /// `folded` has the names of the states whose insides are hidden.
    pub(super) fn new(chart: &Chart, folded: &HashSet<String>) -> Figures {
        let whole = StateBox {
            state: ROOT,
            name: String::new(),
            rows: Vec::new(),
            nesting: Nesting::Open,
            parent: None,
            children: Vec::new(),
        };
        let mut figures =
            Figures { boxes: vec![whole], arrows: Vec::new(), box_of_state: vec![WHOLE_CHART; chart.states.len()] };
        let root_has_transitions = chart.transitions.iter().any(|transition| transition.from == ROOT);
        for state in (0..chart.states.len()).filter(|&state| state != ROOT || root_has_transitions) {
            let parent = chart.parent(state).filter(|&parent| parent != ROOT);
            let holder = parent.map_or(WHOLE_CHART, |parent| figures.box_of_state[parent]);
            if figures.boxes[holder].nesting == Nesting::Folded {
                figures.box_of_state[state] = holder;
                continue;
            }
            let index = figures.boxes.len();
            figures.box_of_state[state] = index;
            figures.boxes[holder].children.push(index);
            figures.boxes.push(state_box(chart, state, holder, folded));
        }
        for transition in 0..chart.transitions.len() {
            figures.add_transition(chart, transition);
        }
        figures
    }

    fn add_transition(&mut self, chart: &Chart, index: usize) {
        let transition = &chart.transitions[index];
        let from = self.box_of_state[transition.from];
        let rows = &mut self.boxes[from];
        let row = (rows.state == transition.from).then_some(rows.rows.len());
        if row.is_some() {
            // The arrow and the name stay on one line.
            let target = transition.line.text("goto").map_or_else(String::new, |name| format!(" →\u{a0}{name}"));
            rows.rows.push(Row { text: transition.label.clone() + &target, kind: RowKind::Transition(index) });
        }
        if let Some(to) = transition.to.map(|target| self.box_of_state[target])
            && (to != from || transition.to == Some(self.boxes[from].state) && row.is_some())
        {
            self.arrows.push(Arrow { transition: index, from, row, to });
        }
    }

    /// The indexes of the boxes that are drawn, which is all but the whole chart's.
    pub(super) fn drawn_boxes(&self) -> std::ops::Range<usize> {
        WHOLE_CHART + 1..self.boxes.len()
    }
}

fn state_box(chart: &Chart, state: StateIndex, holder: usize, folded: &HashSet<String>) -> StateBox {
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
    if nesting == Nesting::Folded {
        let names: Vec<&str> = chart.children(state).iter().map(|&child| chart.name(child)).collect();
        rows.push(Row { text: names.join(", "), kind: RowKind::Remark });
    }
    if line.is_on("parallel") {
        rows.push(Row { text: "all at once".to_owned(), kind: RowKind::Remark });
    }
    let name = if state == ROOT { ANY_STATE } else { chart.name(state) };
    StateBox { state, name: name.to_owned(), rows, nesting, parent: Some(holder), children: Vec::new() }
}

/// A row's writing, broken to a width. Its colour is given when it is drawn.
pub(super) fn row_galley(painter: &Painter, row: &Row, width: f32) -> Arc<Galley> {
    let mut job = LayoutJob::simple(row.text.clone(), FontId::proportional(ROW_FONT_SIZE), Color32::PLACEHOLDER, width);
    job.wrap.max_rows = MAX_LINES_OF_ROW;
    painter.layout_job(job)
}
