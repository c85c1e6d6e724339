//! One search, and what can be concluded from it. Where its shortcuts have left a doubt, it says how to search again.

use crate::context::{Cache, Context, Deadline};
use crate::fighter::Fighters;
use crate::model::{Aim, Fact, Model, Precision};
use crate::notes::{Note, sentences};
use crate::request::Phase;
use crate::search::{Backlinks, Distances, Graph, Search, StateId, Stop};
use crate::witness::{self, Lost, Played, Route};
use wickmoor_quest::Quest;
use wickmoor_sim::{Start, StartError};

/// The share of the time that a search may take. The rest is for its witnesses.
const SEARCHING_SHARE: f64 = 0.75;

/// What is asked, and of whom.
#[derive(Clone)]
pub(crate) struct Brief<'a> {
    pub quest: &'a Quest,
    pub aim: Aim<'a>,
    pub start: Start,
    pub fighters: Option<&'a dyn Fighters>,
    pub deadline: Deadline<'a>,
}

/// A search that has stopped.
pub(crate) struct Inquiry<'a> {
    brief: &'a Brief<'a>,
    pub model: Model<'a>,
    cache: Cache,
    pub search: Search,
    pub stop: Stop,
}

impl<'a> Inquiry<'a> {
    /// Searches until `is_satisfied`, and again whenever a count turns out to grow without end.
    pub(crate) fn new(
        brief: &'a Brief<'a>,
        mut precision: Precision,
        mut is_satisfied: impl FnMut(&Model, &Search) -> bool,
    ) -> Result<Inquiry<'a>, StartError> {
        let deadline = brief.deadline.share(SEARCHING_SHARE);
        loop {
            let model = Model::new(brief.quest, brief.aim.clone(), precision.clone());
            let cache = Cache::default();
            let context = Context { model: &model, cache: &cache, deadline };
            let mut search = Search::new(context, &brief.start)?;
            match search.run(context, |search| is_satisfied(&model, search)) {
                Stop::Boundless(count) => precision.boundless_counts.push(count),
                stop => return Ok(Inquiry { brief, model, cache, search, stop }),
            }
        }
    }

    pub(crate) fn graph(&self) -> &Graph {
        &self.search.graph
    }

    /// Plays the way down some distances with real inputs.
    pub(crate) fn play(&self, distances: &Distances, leads_to_goal: bool) -> Result<Played, Lost> {
        let deadline = self.brief.deadline;
        deadline.monitor.begin(Phase::Recording);
        let context = Context { model: &self.model, cache: &self.cache, deadline };
        let route = Route { context, graph: self.graph(), distances, leads_to_goal };
        let has_chance = self.search.notes.iter().any(|note| matches!(note, Note::Chance(_) | Note::RandomLayout(_)));
        witness::play(route, &self.brief.start, self.brief.fighters, has_chance)
    }

    /// The same precision with all supplies counted exactly, or only the given ones if there are any.
    pub(crate) fn with_exact_counts(&self, suspects: &[Fact]) -> Option<Precision> {
        let mut precision = self.model.precision.clone();
        let supplies = self.model.supplies.iter().map(|supply| supply.count);
        precision.exact_counts.extend(supplies.filter(|count| suspects.is_empty() || suspects.contains(count)));
        Some(precision).filter(|finer| *finer != self.model.precision)
    }

    /// How to search again after a search that was complete, and yet has left something open: with crates pushed a step
    /// at a time, or else with no supply supposed to be lost.
    pub(crate) fn with_fewer_shortcuts(&self) -> Option<Precision> {
        let graph = self.graph();
        if self.stop != Stop::Complete {
            return None;
        }
        if !self.model.precision.is_push_by_push && graph.state_ids().any(|state| graph.node_of(state).is_rough) {
            return Some(Precision { is_push_by_push: true, ..self.model.precision.clone() });
        }
        let losses = graph.supposed_losses();
        self.with_exact_counts(&losses).filter(|_| !losses.is_empty())
    }

    /// The sentences that say what has kept the search from seeing everything.
    pub(crate) fn shortfalls(&self) -> Vec<String> {
        let count = self.graph().state_count();
        let mut shortfalls = match self.stop {
            Stop::OutOfTime => vec![format!("Time ran out after {count} situations.")],
            Stop::OutOfMemory => vec![format!("The quest has more situations than fit in memory: over {count}.")],
            Stop::Complete | Stop::Satisfied | Stop::Boundless(_) => Vec::new(),
        };
        shortfalls.extend(sentences(self.model.tables, &self.search.notes, true));
        shortfalls
    }

    /// The sentence that says why a way to something, which the search has found, has no witness.
    pub(crate) fn excuse(&self, what: &str, lost: &Lost) -> String {
        if self.brief.deadline.has_passed() {
            return format!("A way to {what} was found, but time ran out while it was being played.");
        }
        let step = lost.step.as_ref().map_or(String::new(), |step| format!(" It went wrong at this step: {step}"));
        format!("A way to {what} was found, but it could not be played.{step}")
    }
}

/// The distances to the goal, or to any state from which more may be possible than the search has found. A state that
/// has none is lost.
pub(crate) fn hopes(graph: &Graph, backlinks: &Backlinks) -> Distances {
    let is_open = |&state: &StateId| {
        let node = graph.node_of(state);
        !graph.is_linked(state) || node.is_doubtful || node.is_rough
    };
    backlinks.distances_to_goal_or(graph.state_ids().filter(is_open))
}
