//! States: nodes with all the rest of a save, and the links between them.

use super::nodes::{Bound, Edge, Node, NodeId, Nodes, Source};
use super::saves::{EntryId, SaveId, Saves, ValueId};
use crate::context::Context;
use crate::expansion::Expansion;
use crate::model::{Aim, Fact, Model};
use crate::situation::tidy;
use rustc_hash::FxHashMap;
use std::collections::VecDeque;
use wickmoor_sim::{Entry, World};

/// About how many bytes a state and a link take.
const BYTES_PER_STATE: usize = 64;
const BYTES_PER_LINK: usize = 12;
/// With more states than this and no goal, a search goes deep. It then links fewer at a time, by the second number.
const MANY_STATES: usize = 200_000;
const DEEP_SLOWING: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct StateId(pub(super) u32);

impl StateId {
    pub(crate) const NEW_GAME: StateId = StateId(0);
    /// What a link to the goal holds.
    pub(super) const GOAL: StateId = StateId(u32::MAX);

    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    node: NodeId,
    save: SaveId,
    /// Where play would go on after quitting.
    place: EntryId,
}

/// The states that a search has found.
pub(crate) struct Graph {
    pub nodes: Nodes,
    pub saves: Saves,
    pub has_goal: bool,
    states: Vec<State>,
    ids: FxHashMap<State, StateId>,
    /// For each state, how many moves changed the save on the way by which it was found.
    deed_counts: Vec<u16>,
    /// For each state that is linked, where its links begin. It has one for each edge of its node.
    first_links: Vec<Option<u32>>,
    links: Vec<StateId>,
    unlinked: VecDeque<StateId>,
    /// Room for a view, so that a look-up allocates nothing.
    view: Vec<ValueId>,
}

impl Graph {
    pub(super) fn new(context: Context, mut new_game: World) -> Graph {
        let model = context.model;
        tidy(context, &mut new_game, |_, count| count > 0.0);
        let scene = new_game.stage().scene;
        let mut graph = Graph {
            nodes: Nodes::default(),
            saves: Saves::new(model, new_game.progress()),
            has_goal: false,
            states: Vec::new(),
            ids: FxHashMap::default(),
            deed_counts: Vec::new(),
            first_links: Vec::new(),
            links: Vec::new(),
            unlinked: VecDeque::new(),
            view: Vec::new(),
        };
        let node = graph.nodes.add(scene, vec![0; model.scene(scene).view.len()].into(), Source::NewGame);
        let place = graph.saves.add_entry(place_saved_at(model, new_game.stage().entry()));
        graph.add_state(State { node, save: Saves::NEW_GAME, place });
        graph.deed_counts.push(0);
        graph
    }

    pub(crate) fn state_count(&self) -> usize {
        self.states.len()
    }

    pub(crate) fn state_ids(&self) -> impl Iterator<Item = StateId> + use<> {
        (0..self.states.len() as u32).map(StateId)
    }

    pub(super) fn byte_count(&self) -> usize {
        let own_bytes = self.states.len() * BYTES_PER_STATE + self.links.len() * BYTES_PER_LINK;
        own_bytes + self.nodes.byte_count + self.saves.byte_count()
    }

    pub(super) fn has_states_to_link(&self) -> bool {
        !self.unlinked.is_empty()
    }

    pub(crate) fn node_of(&self, id: StateId) -> &Node {
        &self.nodes[self.states[id.index()].node]
    }

    /// How much of a state's save is not as in a new game.
    pub(crate) fn boldness_of(&self, id: StateId) -> u32 {
        self.saves.change_count(self.states[id.index()].save)
    }

    /// Whether it is known where a state's moves lead.
    pub(crate) fn is_linked(&self, id: StateId) -> bool {
        self.first_links[id.index()].is_some()
    }

    pub(super) fn links_of(&self, id: StateId) -> impl Iterator<Item = (StateId, &Edge)> {
        let links = self.first_links[id.index()].map_or(&[][..], |first| &self.links[first as usize..]);
        links.iter().copied().zip(&self.node_of(id).edges)
    }

    /// The states that can be come to from one, with that one first.
    pub(crate) fn closure_of(&self, start: StateId) -> Vec<StateId> {
        let mut is_seen = vec![false; self.states.len()];
        is_seen[start.index()] = true;
        let mut closure = vec![start];
        let mut next = 0;
        while let Some(&state) = closure.get(next) {
            next += 1;
            for (to, _) in self.links_of(state).filter(|&(to, _)| to != StateId::GOAL) {
                if !std::mem::replace(&mut is_seen[to.index()], true) {
                    closure.push(to);
                }
            }
        }
        closure
    }

    /// The supplies that the search has supposed to be lost.
    pub(crate) fn supposed_losses(&self) -> Vec<Fact> {
        let mut losses = Vec::new();
        for (_, edge) in self.state_ids().flat_map(|id| self.links_of(id)) {
            losses.extend(edge.supposed_loss.filter(|loss| !losses.contains(loss)));
        }
        losses
    }

    pub(super) fn record(&mut self, model: &Model, id: NodeId, expansion: Expansion) {
        self.nodes.record(model, &mut self.saves, id, expansion);
        // These come next, so that a bold line of play is not held up by the mass of states.
        for state in std::mem::take(&mut self.nodes[id].waiting).into_iter().rev() {
            if self.goes_deep() {
                self.unlinked.push_back(state);
            } else {
                self.unlinked.push_front(state);
            }
        }
    }

    /// Whether the latest state is linked first. Among very many, that finds the goal sooner.
    fn goes_deep(&self) -> bool {
        !self.has_goal && self.states.len() > MANY_STATES
    }

    /// Links some states to their successors. It returns the nodes that others now wait for, each with its boldness.
    pub(super) fn link(&mut self, model: &Model, most: usize) -> Vec<(u32, NodeId)> {
        let mut wanted = Vec::new();
        let goes_deep = self.goes_deep();
        let state_count = if goes_deep { most / DEEP_SLOWING } else { most };
        for _ in 0..state_count {
            let next = if goes_deep { self.unlinked.pop_back() } else { self.unlinked.pop_front() };
            let Some(id) = next else { break };
            let state = self.states[id.index()];
            let node = &mut self.nodes[state.node];
            if node.is_expanded() {
                self.link_state(model, id);
                continue;
            }
            node.waiting.push(id);
            if !std::mem::replace(&mut node.is_queued, true) {
                // Whoever is out to see everything gets on by any change, even one more of what is owned already.
                let is_sightseeing = matches!(model.aim, Aim::Sights(_));
                let boldness = if is_sightseeing { self.deed_counts[id.index()].into() } else { self.boldness_of(id) };
                wanted.push((boldness, state.node));
            }
        }
        wanted
    }

    fn link_state(&mut self, model: &Model, id: StateId) {
        let state = self.states[id.index()];
        self.first_links[id.index()] = Some(self.links.len() as u32);
        for index in 0..self.nodes[state.node].edges.len() {
            let edge = &self.nodes[state.node].edges[index];
            let save = self.saves.changed(state.save, &edge.changes);
            let place = edge.checkpoint.unwrap_or(state.place);
            let deed_count = self.deed_counts[id.index()].saturating_add(u16::from(!edge.changes.is_empty()));
            let to = match edge.to {
                Bound::Node(node) => self.add_state(State { node, save, place }),
                Bound::Scene(entry) => self.add_arrival(model, entry, save),
                Bound::Save => self.add_arrival(model, place, save),
                Bound::Goal => StateId::GOAL,
            };
            self.deed_counts.resize(self.states.len(), deed_count);
            self.has_goal |= to == StateId::GOAL;
            self.links.push(to);
        }
    }

    fn add_state(&mut self, state: State) -> StateId {
        *self.ids.entry(state).or_insert_with(|| {
            let id = StateId(self.states.len() as u32);
            self.states.push(state);
            self.first_links.push(None);
            self.unlinked.push_back(id);
            id
        })
    }

    fn add_arrival(&mut self, model: &Model, id: EntryId, save: SaveId) -> StateId {
        let entry = self.saves.entry(id);
        self.view.clear();
        self.view.extend(self.saves.view_of(model, entry.scene, save));
        let node = self.nodes.add_arrival(id, entry, &self.view);
        let place = self.saves.add_entry(place_saved_at(model, entry));
        self.add_state(State { node, save, place })
    }

    pub(crate) fn find_arrival(&self, model: &Model, id: EntryId, save: SaveId) -> Option<StateId> {
        let entry = self.saves.entry(id);
        let view: Vec<ValueId> = self.saves.view_of(model, entry.scene, save).collect();
        let node = self.nodes.find_arrival(id, &view)?;
        let place = self.saves.find_entry(place_saved_at(model, entry))?;
        self.ids.get(&State { node, save, place }).copied()
    }

    pub(crate) fn find_situation(&self, key: u128, save: SaveId, place: EntryId) -> Option<StateId> {
        self.ids.get(&State { node: self.nodes.with_key(key)?, save, place }).copied()
    }

    /// The state that quitting leads to, from one whose save cannot change before it is left.
    pub(super) fn restart_of(&self, model: &Model, id: StateId) -> Option<StateId> {
        let state = self.states[id.index()];
        self.nodes[state.node].only_exits.as_ref()?;
        self.find_arrival(model, state.place, state.save)
    }

    /// Whether all that could come of a node, for the states that wait for it, is known already.
    pub(super) fn leads_nowhere_new(&self, model: &Model, id: NodeId) -> bool {
        let node = &self.nodes[id];
        let Some(exits) = &node.only_exits else { return false };
        node.waiting.iter().all(|&waiting| {
            let state = self.states[waiting.index()];
            exits.iter().chain([&state.place]).all(|&exit| self.find_arrival(model, exit, state.save).is_some())
        })
    }
}

/// The place that is saved on coming in somewhere. That is outside a trial, unless the trial is being proved alone.
pub(crate) fn place_saved_at(model: &Model, entry: Entry) -> Entry {
    let is_goal = matches!(model.aim, Aim::Scene(goal) if goal == entry.scene);
    model.tables[entry.scene].trial.as_ref().filter(|_| !is_goal).map_or(entry, |trial| trial.leave.into())
}
