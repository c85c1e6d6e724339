//! Nodes: the situations of each scene, and where their moves lead.

use super::graph::StateId;
use super::saves::{EntryId, Saves, ValueId};
use crate::expansion::{Expansion, Found, Successor, Target};
use crate::model::{Fact, Model};
use crate::moves::Act;
use crate::notes::Note;
use crate::situation::Situation;
use crate::wants::Want;
use rustc_hash::FxHashMap;
use std::ops::{Index, IndexMut};
use wickmoor_quest::tables::SceneId;
use wickmoor_sim::{Actor, Entry};

/// About how many bytes a node takes once it is expanded, and how many each cell of its map takes until then.
const BYTES_PER_NODE: usize = 1000;
const BYTES_PER_CELL: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NodeId(u32);

/// A situation, or an arrival in a scene.
pub(crate) struct Node {
    pub scene: SceneId,
    pub(super) view: Box<[ValueId]>,
    pub(super) source: Source,
    pub(super) edges: Vec<Edge>,
    pub(super) only_exits: Option<Vec<EntryId>>,
    /// The states that wait for it to be expanded.
    pub(super) waiting: Vec<StateId>,
    pub(super) is_queued: bool,
    pub wants: Vec<Want>,
    /// Whether more may be possible from it than was found, through a better plan for crates or through what the search
    /// cannot follow.
    pub is_rough: bool,
    pub is_doubtful: bool,
}

/// What a node's world is made from.
pub(super) enum Source {
    NewGame,
    Arrival(Entry),
    Situation(Box<Situation>),
    /// The node has been expanded, and its world is no longer needed.
    Spent,
}

/// What one move from a node comes to.
pub(super) struct Edge {
    pub to: Bound,
    pub changes: Box<[(usize, ValueId)]>,
    pub checkpoint: Option<EntryId>,
    pub cost: u8,
    /// The supply that it is rid of, if no player can simply do that.
    pub supposed_loss: Option<Fact>,
}

#[derive(Clone, Copy)]
pub(super) enum Bound {
    Node(NodeId),
    Scene(EntryId),
    Save,
    Goal,
}

/// All the nodes of a search.
#[derive(Default)]
pub(crate) struct Nodes {
    list: Vec<Node>,
    by_key: FxHashMap<u128, NodeId>,
    arrivals: FxHashMap<EntryId, FxHashMap<Box<[ValueId]>, NodeId>>,
    pub(super) byte_count: usize,
}

impl Node {
    pub(crate) fn is_expanded(&self) -> bool {
        matches!(self.source, Source::Spent)
    }
}

impl Nodes {
    pub(super) fn add(&mut self, scene: SceneId, view: Box<[ValueId]>, source: Source) -> NodeId {
        self.byte_count += BYTES_PER_NODE + bytes_of(&source);
        self.list.push(Node {
            scene,
            view,
            source,
            edges: Vec::new(),
            only_exits: None,
            waiting: Vec::new(),
            is_queued: false,
            wants: Vec::new(),
            is_rough: false,
            is_doubtful: false,
        });
        NodeId(self.list.len() as u32 - 1)
    }

    pub(crate) fn with_key(&self, key: u128) -> Option<NodeId> {
        self.by_key.get(&key).copied()
    }

    pub(super) fn find_arrival(&self, entry: EntryId, view: &[ValueId]) -> Option<NodeId> {
        self.arrivals.get(&entry)?.get(view).copied()
    }

    pub(super) fn add_arrival(&mut self, id: EntryId, entry: Entry, view: &[ValueId]) -> NodeId {
        if let Some(node) = self.find_arrival(id, view) {
            return node;
        }
        let node = self.add(entry.scene, view.into(), Source::Arrival(entry));
        self.arrivals.entry(id).or_default().insert(view.into(), node);
        node
    }

    /// Keeps what has come of expanding a node, and lets go of its world.
    pub(super) fn record(&mut self, model: &Model, saves: &mut Saves, id: NodeId, expansion: Expansion) {
        let mut edges = Vec::new();
        for successor in expansion.successors {
            edges.push(self.edge(model, saves, id, successor));
        }
        self.byte_count -= bytes_of(&self[id].source);
        let node = &mut self[id];
        node.source = Source::Spent;
        node.edges = edges;
        node.wants = expansion.wants;
        node.is_rough = expansion.is_rough;
        node.is_doubtful = expansion.notes.iter().any(|note| matches!(note, Note::Beyond(..)));
    }

    fn edge(&mut self, model: &Model, saves: &mut Saves, from: NodeId, successor: Successor) -> Edge {
        let scene = self[from].scene;
        let view = saves.add_view(model, scene, &successor.view, successor.progress.as_ref());
        let slots = model.scene(scene).view.iter().zip(view.iter().zip(&self[from].view));
        let changes = slots.filter(|(_, (new, old))| new != old).map(|(&slot, (&new, _))| (slot, new)).collect();
        let cost = cost_of(&successor);
        let supposed_loss = successor.supposed_loss();
        let to = match successor.target {
            Target::Situation(found) => Bound::Node(self.add_found(saves, scene, view, *found)),
            Target::Scene(entry) => Bound::Scene(saves.add_entry(entry)),
            Target::Save => Bound::Save,
            Target::Goal => Bound::Goal,
        };
        Edge { to, changes, checkpoint: successor.checkpoint.map(|entry| saves.add_entry(entry)), cost, supposed_loss }
    }

    fn add_found(&mut self, saves: &mut Saves, scene: SceneId, view: Box<[ValueId]>, found: Found) -> NodeId {
        if let Some(id) = self.with_key(found.key) {
            return id;
        }
        let situation = found.situation.expect("only a known situation is left out");
        let id = self.add(scene, view, Source::Situation(Box::new(situation)));
        self[id].only_exits =
            found.only_exits.map(|exits| exits.into_iter().map(|exit| saves.add_entry(exit)).collect());
        self.by_key.insert(found.key, id);
        id
    }
}

impl Index<NodeId> for Nodes {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.list[id.0 as usize]
    }
}

impl IndexMut<NodeId> for Nodes {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.list[id.0 as usize]
    }
}

/// About how many bytes a node's world takes.
fn bytes_of(source: &Source) -> usize {
    let Source::Situation(situation) = source else { return 0 };
    let stage = situation.world.stage();
    let cell_count = stage.walls.size().element_product() as usize;
    8 * BYTES_PER_NODE + stage.actors.len() * 2 * size_of::<Actor>() + cell_count * BYTES_PER_CELL
}

/// The cost of quitting.
pub(super) const QUITTING_COST: u8 = 25;

/// How much a move lengthens a story. What players seldom do costs more, so a story has it only where it must.
pub(crate) fn cost_of(successor: &Successor) -> u8 {
    let Some(played) = &successor.played else { return 1 };
    let cost = match played.act {
        Act::Step(_) | Act::Wait
            if successor.progress.is_none() && matches!(successor.target, Target::Situation(_)) =>
        {
            4
        }
        Act::Wait => 5,
        Act::Quit => QUITTING_COST,
        // Most gathering is done only because the search keeps itself supplied.
        Act::Gather(_) => 1,
        Act::Meet => 20,
        Act::RunOut(_) | Act::Suffer | Act::Die => 60,
        _ => 10,
    };
    let is_sent_back = matches!(successor.target, Target::Save) && !matches!(played.act, Act::Quit);
    if is_sent_back { cost + 2 * QUITTING_COST } else { cost }
}
