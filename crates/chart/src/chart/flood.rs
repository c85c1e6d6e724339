//! The states that transitions could lead to, with no machine running.

use super::{Chart, StateId, StateKind, TransitionId};

/// The states of one chart that have been reached, from any number of starts.
pub struct Flood<'a> {
    chart: &'a Chart,
    is_reached: Vec<bool>,
    was_a_target: Vec<bool>,
}

impl<'a> Flood<'a> {
    /// A flood that has reached nothing yet.
    pub fn new(chart: &'a Chart) -> Flood<'a> {
        let count = chart.states().count();
        Flood { chart, is_reached: vec![false; count], was_a_target: vec![false; count] }
    }

    /// Enters a state, and follows every chain of possible transitions from there.
    pub fn spread_from(&mut self, start: StateId, is_possible: impl Fn(TransitionId) -> bool) {
        let chart = self.chart;
        let mut targets = vec![start];
        while let Some(target) = targets.pop() {
            if self.was_a_target[target.index()] {
                continue;
            }
            self.was_a_target[target.index()] = true;
            targets.extend(chart.initial(target));
            for state in chart.lineage(target) {
                if self.is_reached[state.index()] {
                    continue;
                }
                self.is_reached[state.index()] = true;
                if chart.kind(state) == StateKind::Parallel {
                    targets.extend(&chart.state(state).children);
                }
                for &transition in chart.transitions(state) {
                    if is_possible(transition) {
                        targets.extend(chart.targets(transition));
                    }
                }
            }
        }
    }

    /// Whether a state has been reached.
    pub fn has_reached(&self, state: StateId) -> bool {
        self.is_reached[state.index()]
    }
}
