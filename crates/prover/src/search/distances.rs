//! How far each state is from some others, by the costs of the moves between them.

use super::graph::{Graph, StateId};
use super::nodes::QUITTING_COST;
use crate::model::Model;

/// The links of a graph, turned round.
pub(crate) struct Backlinks {
    /// For each state, where its links begin. Those of the goal come last, and there is one more at the end.
    starts: Vec<u32>,
    links: Vec<Backlink>,
}

#[derive(Clone, Copy)]
struct Backlink {
    from: StateId,
    cost: u8,
    /// Whether a player can make the move at will.
    is_playable: bool,
}

/// For each state, the least cost of coming to one of some targets.
pub(crate) struct Distances(Vec<u32>);

const UNREACHED: u32 = u32::MAX;

impl Distances {
    pub(crate) fn of(&self, state: StateId) -> Option<u32> {
        Some(self.0[state.index()]).filter(|&distance| distance != UNREACHED)
    }
}

impl Backlinks {
    pub(crate) fn new(model: &Model, graph: &Graph) -> Backlinks {
        let goal = graph.state_count();
        let position_of = |state: StateId| state.index().min(goal);
        let mut starts = vec![0; goal + 2];
        visit_links(model, graph, |to, _| starts[position_of(to) + 1] += 1);
        for position in 1..starts.len() {
            starts[position] += starts[position - 1];
        }
        let blank = Backlink { from: StateId::NEW_GAME, cost: 0, is_playable: false };
        let mut links = vec![blank; starts[goal + 1] as usize];
        let mut next_free = starts.clone();
        visit_links(model, graph, |to, link| {
            links[next_free[position_of(to)] as usize] = link;
            next_free[position_of(to)] += 1;
        });
        Backlinks { starts, links }
    }

    /// Unless it `supposes`, only moves that a player can make at will are counted.
    pub(crate) fn distances_to_goal(&self, supposes: bool) -> Distances {
        self.distances([StateId::GOAL], supposes)
    }

    /// The distances to the goal or to any of some states, by all moves.
    pub(crate) fn distances_to_goal_or(&self, states: impl Iterator<Item = StateId>) -> Distances {
        self.distances(states.chain([StateId::GOAL]), true)
    }

    /// Dijkstra's algorithm, with a bucket for each distance.
    pub(crate) fn distances(&self, targets: impl IntoIterator<Item = StateId>, supposes: bool) -> Distances {
        const BUCKET_COUNT: usize = u8::MAX as usize + 1;
        let goal = self.starts.len() - 2;
        let mut distances = vec![UNREACHED; goal + 1];
        let mut buckets: Vec<Vec<u32>> = vec![Vec::new(); BUCKET_COUNT];
        for target in targets {
            distances[target.index().min(goal)] = 0;
            buckets[0].push(target.index().min(goal) as u32);
        }
        let mut distance = 0;
        let mut furthest = 0;
        while distance <= furthest {
            for position in std::mem::take(&mut buckets[distance as usize % BUCKET_COUNT]) {
                let position = position as usize;
                if distances[position] != distance {
                    continue;
                }
                for link in &self.links[self.starts[position] as usize..self.starts[position + 1] as usize] {
                    let further = distance + u32::from(link.cost);
                    if (supposes || link.is_playable) && further < distances[link.from.index()] {
                        distances[link.from.index()] = further;
                        buckets[further as usize % BUCKET_COUNT].push(link.from.0);
                        furthest = furthest.max(further);
                    }
                }
            }
            distance += 1;
        }
        Distances(distances)
    }
}

/// Calls `visit` with each link and the state that it leads to. A state that was passed over can still be quit.
fn visit_links(model: &Model, graph: &Graph, mut visit: impl FnMut(StateId, Backlink)) {
    for from in graph.state_ids() {
        for (to, edge) in graph.links_of(from) {
            visit(to, Backlink { from, cost: edge.cost, is_playable: edge.supposed_loss.is_none() });
        }
        if !graph.is_linked(from)
            && let Some(restart) = graph.restart_of(model, from)
        {
            visit(restart, Backlink { from, cost: QUITTING_COST, is_playable: true });
        }
    }
}
