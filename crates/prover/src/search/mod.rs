//! Finding every state that play can come to.
//!
//! A *node* is a situation in one scene, which knows only the slots in that scene's view. Its moves are tried in the
//! rules once. A *state* is a node with the rest of the save, so there are many more of those, but each costs only a
//! few look-ups.
//!
//! | Module | Job |
//! |---|---|
//! | `saves` | Numbering saves and places |
//! | `nodes` | Situations, and where their moves lead |
//! | `graph` | States, and the links between them |
//! | `distances` | How far each state is from some others |

mod distances;
mod graph;
mod nodes;
mod saves;

pub(crate) use distances::{Backlinks, Distances};
pub(crate) use graph::{Graph, StateId, place_saved_at};
pub(crate) use nodes::cost_of;
pub(crate) use saves::EntryId;

use crate::context::Context;
use crate::expansion::{Expansion, Purpose, arrive, expand};
use crate::model::{Aim, Fact, Sight};
use crate::notes::Note;
use nodes::{NodeId, Source};
use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};
use std::collections::{BTreeSet, BinaryHeap, VecDeque};
use wickmoor_sim::{Start, StartError, World};

/// How many nodes are expanded at once. It does not depend on the number of cores, so neither does any answer.
pub(crate) const BATCH_SIZE: usize = 32;
/// The same for a search for sights. It needs only some way to each, so it gains by going deep and not wide.
const SIGHTSEEING_BATCH_SIZE: usize = 4;
/// The most states that are linked between two batches.
const STATES_PER_BATCH: usize = 100_000;
/// Linking this many states is about as much work as expanding one node.
const STATES_PER_NODE: usize = 1000;
/// The most bytes that a graph may take, which leaves room for its distances.
const MAX_BYTES: usize = 1000 << 20;
/// A count that has had more values than this is taken to grow without end.
const MAX_VALUES_OF_COUNT: usize = 64;

/// A search under way. It borrows nothing, so it can be put by and taken up again.
pub(crate) struct Search {
    pub graph: Graph,
    pub start: Start,
    pub notes: BTreeSet<Note>,
    pub sights: BTreeSet<Sight>,
    /// The nodes that are to be expanded, in the order of their finding. Half of each batch is taken from here, which
    /// finds short stories.
    oldest: VecDeque<NodeId>,
    /// The same, by how much of the save has changed. The other half finds a win early.
    boldest: BinaryHeap<(u32, NodeId)>,
    /// The nodes that were passed over, since they could lead nowhere new.
    deferred: BTreeSet<NodeId>,
    expanded_count: usize,
}

/// Why a search has stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stop {
    Complete,
    /// It has what it was after.
    Satisfied,
    OutOfTime,
    OutOfMemory,
    /// This count keeps growing, and should be held as a supply.
    Boundless(Fact),
}

impl Search {
    pub(crate) fn new(context: Context, start: &Start) -> Result<Search, StartError> {
        Ok(Search {
            graph: Graph::new(context, World::new(context.model.quest, start)?),
            start: start.clone(),
            notes: BTreeSet::new(),
            sights: BTreeSet::new(),
            oldest: VecDeque::new(),
            boldest: BinaryHeap::new(),
            deferred: BTreeSet::new(),
            expanded_count: 0,
        })
    }

    /// The work done so far, in nodes.
    pub(crate) fn work(&self) -> usize {
        self.expanded_count + self.graph.state_count() / STATES_PER_NODE
    }

    /// Searches until there is a reason to stop. `is_satisfied` is asked after each batch.
    pub(crate) fn run(&mut self, context: Context, mut is_satisfied: impl FnMut(&Search) -> bool) -> Stop {
        let batch_size = if matches!(context.model.aim, Aim::Sights(_)) { SIGHTSEEING_BATCH_SIZE } else { BATCH_SIZE };
        loop {
            if let Some(stop) = self.advance(context, batch_size) {
                return stop;
            }
            if is_satisfied(self) {
                return Stop::Satisfied;
            }
        }
    }

    /// Expands one batch, and says why to stop if there is a reason.
    pub(crate) fn advance(&mut self, context: Context, batch_size: usize) -> Option<Stop> {
        if context.deadline.has_passed() {
            return Some(Stop::OutOfTime);
        }
        if self.graph.byte_count() > MAX_BYTES {
            return Some(Stop::OutOfMemory);
        }
        self.link(context);
        let mut batch = self.next_batch(context, batch_size);
        if batch.is_empty() && !self.graph.has_states_to_link() {
            batch = self.deferred_in_vain(context);
            if batch.is_empty() {
                return Some(Stop::Complete);
            }
        }
        let expansions: Vec<Expansion> = batch.par_iter().map(|&id| self.expand(context, id)).collect();
        // A plan that was cut short by the clock proves nothing.
        if context.deadline.has_passed() {
            return Some(Stop::OutOfTime);
        }
        for (id, mut expansion) in batch.into_iter().zip(expansions) {
            self.notes.extend(&expansion.notes);
            self.sights.append(&mut expansion.sights);
            self.deferred.remove(&id);
            self.graph.record(context.model, id, expansion);
            self.expanded_count += 1;
        }
        self.link(context);
        self.boundless_count(context).map(Stop::Boundless)
    }

    fn link(&mut self, context: Context) {
        let count_before = self.graph.state_count();
        for (boldness, id) in self.graph.link(context.model, STATES_PER_BATCH) {
            self.oldest.push_back(id);
            self.boldest.push((boldness, id));
        }
        context.deadline.monitor.add_situations(self.graph.state_count() - count_before);
    }

    fn next_batch(&mut self, context: Context, size: usize) -> Vec<NodeId> {
        let may_defer = self.graph.has_goal || matches!(context.model.aim, Aim::Sights(_));
        let mut batch = Vec::new();
        while batch.len() < size {
            let is_boldest_next = (self.expanded_count + batch.len()) % 2 == 1;
            let boldest = if is_boldest_next { self.boldest.pop().map(|(_, id)| id) } else { None };
            let Some(id) = boldest.or_else(|| self.oldest.pop_front()) else { break };
            if !self.graph.nodes[id].is_queued {
                continue;
            }
            self.graph.nodes[id].is_queued = false;
            if may_defer && self.graph.leads_nowhere_new(context.model, id) {
                self.deferred.insert(id);
            } else {
                batch.push(id);
            }
        }
        batch
    }

    /// The deferred nodes that have to be expanded after all, since quitting from them does not lead to the goal.
    fn deferred_in_vain(&self, context: Context) -> Vec<NodeId> {
        if self.deferred.is_empty() || matches!(context.model.aim, Aim::Sights(_)) {
            return Vec::new();
        }
        let to_goal = Backlinks::new(context.model, &self.graph).distances_to_goal(true);
        let is_in_vain = |id: &NodeId| self.graph.nodes[*id].waiting.iter().any(|&state| to_goal.of(state).is_none());
        self.deferred.iter().copied().filter(is_in_vain).take(8 * BATCH_SIZE).collect()
    }

    fn expand(&self, context: Context, id: NodeId) -> Expansion {
        let quest = context.model.quest;
        let is_known = |key| self.graph.nodes.with_key(key).is_some();
        let purpose = Purpose::Search(&is_known);
        let node = &self.graph.nodes[id];
        match &node.source {
            _ if context.deadline.has_passed() => Expansion::default(),
            Source::NewGame => {
                let make = |luck| World::with_luck(quest, &self.start, luck).expect("the start has been tried");
                arrive(context, make, purpose)
            }
            Source::Arrival(entry) => {
                let progress = self.graph.saves.progress_with(context.model, node.scene, &node.view);
                arrive(context, |luck| World::arriving(quest, progress.clone(), *entry, luck), purpose)
            }
            Source::Situation(situation) => expand(context, situation, purpose),
            Source::Spent => Expansion::default(),
        }
    }

    fn boundless_count(&self, context: Context) -> Option<Fact> {
        let model = context.model;
        let slots = (0..model.slots.len()).filter(|&slot| self.graph.saves.value_count(slot) > MAX_VALUES_OF_COUNT);
        slots.filter_map(|slot| model.slots[slot].fact()).find(|&count| model.could_be_supply(count))
    }
}
