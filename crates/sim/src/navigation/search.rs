//! The costs of the shortest walks from a root, found outwards and only as far as they are asked for.

use super::lattice::{Lattice, Links, Root, each_link};
use super::node_map::NodeMap;
use super::queue::BucketQueue;
use glam::IVec2;
use wickmoor_tilemap::{DIRECTIONS, Steps};

/// The links that lead straight up or straight down.
const UPRIGHT_LINKS: Links = 0b1010;

/// The manner in which a walk is measured.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Metric {
    /// Steps in four directions are counted.
    #[default]
    FourWays,
    /// Steps in eight directions are counted.
    EightWays,
    /// Steps in eight directions are measured in fifths, so that a diagonal one is seven.
    Length,
}

impl Metric {
    pub(super) fn of_walk(steps: Steps) -> Metric {
        match steps {
            Steps::Straight => Metric::FourWays,
            Steps::Diagonal => Metric::Length,
        }
    }

    pub(super) fn directions(self) -> &'static [IVec2] {
        if self == Metric::FourWays { &DIRECTIONS[..4] } else { &DIRECTIONS }
    }

    /// The cost of going by an offset with nothing in the way.
    #[inline]
    pub(super) fn cost(self, offset: IVec2) -> u32 {
        let gap = offset.abs().as_uvec2();
        match self {
            Metric::FourWays => gap.x + gap.y,
            Metric::EightWays => gap.max_element(),
            Metric::Length => 5 * gap.max_element() + 2 * gap.min_element(),
        }
    }
}

/// The least known cost of a node, doubled, with one added while a lower one may still be found.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Label(u32);

impl Default for Label {
    fn default() -> Label {
        Label(u32::MAX)
    }
}

impl Label {
    fn tentative(cost: u32) -> Label {
        Label(cost * 2 + 1)
    }

    fn cost(self) -> u32 {
        self.0 / 2
    }

    fn is_settled(self) -> bool {
        self.0.is_multiple_of(2)
    }
}

/// A search that can be taken up again where it stopped.
///
/// With no aim it spreads evenly (Dijkstra's algorithm), and is a distance field that serves everyone. With an aim it
/// is A*, and serves only that node.
#[derive(Default)]
pub(super) struct Search {
    labels: NodeMap<Label>,
    frontier: BucketQueue,
    metric: Metric,
    step_costs: [u32; DIRECTIONS.len()],
    aim: Option<IVec2>,
    /// The nodes that it has settled.
    pub work: u32,
}

impl Search {
    pub(super) fn reserve(&mut self, size: IVec2) {
        self.labels.reserve(size);
    }

    pub(super) fn begin(&mut self, lattice: &mut Lattice, root: Root, aim: Option<IVec2>) {
        self.labels.reset(lattice.size());
        self.frontier.clear();
        self.metric = lattice.ground.metric;
        self.step_costs = DIRECTIONS.map(|direction| self.metric.cost(direction));
        self.aim = aim;
        self.work = 0;
        lattice.visit_seeds(root, |_, node, cost| self.offer(node, cost));
    }

    /// Whether it has reached all that can be reached.
    pub(super) fn is_finished(&self) -> bool {
        self.frontier.is_empty()
    }

    /// The cost of the shortest walk to a node, unless there is none that costs `limit` or less.
    #[inline]
    pub(super) fn cost_of(
        &mut self,
        target: IVec2,
        limit: u32,
        mut links_of: impl FnMut(IVec2) -> Links,
    ) -> Option<u32> {
        if !self.labels.get(target).is_settled() {
            self.spread(limit, |node| (links_of(node), node == target));
        }
        let label = self.labels.get(target);
        (label.is_settled() && label.cost() <= limit).then(|| label.cost())
    }

    /// Spreads towards a node, and says whether it was still going when it had settled `most_nodes` more.
    #[inline]
    pub(super) fn outlasts(
        &mut self,
        target: IVec2,
        most_nodes: u32,
        mut links_of: impl FnMut(IVec2) -> Links,
    ) -> bool {
        if self.labels.get(target).is_settled() {
            return false;
        }
        let mut count = 0;
        let last = self.spread(u32::MAX, |node| {
            count += 1;
            (links_of(node), node == target || count >= most_nodes)
        });
        last.is_some_and(|node| node != target)
    }

    /// Settles nodes until one is wanted, and gives that one. `examine` gives a node's links, and whether it is wanted.
    #[inline(never)]
    pub(super) fn spread(&mut self, limit: u32, mut examine: impl FnMut(IVec2) -> (Links, bool)) -> Option<IVec2> {
        while let Some(node) = self.frontier.pop_within(limit) {
            let label = self.labels.get_mut(node);
            if label.is_settled() {
                continue;
            }
            label.0 -= 1;
            let cost = label.cost();
            self.work += 1;
            let (links, is_wanted) = examine(node);
            // What is offered last is tried first. Closing the wider gap first leaves room to sidestep to the very end.
            let gap = self.aim.map_or(IVec2::ZERO, |aim| (aim - node).abs());
            let favoured = if gap.y > gap.x { links & UPRIGHT_LINKS } else { 0 };
            self.offer_neighbours(node, cost, links & UPRIGHT_LINKS & !favoured);
            self.offer_neighbours(node, cost, links & !UPRIGHT_LINKS);
            self.offer_neighbours(node, cost, favoured);
            if is_wanted {
                return Some(node);
            }
        }
        None
    }

    #[inline(always)]
    fn offer_neighbours(&mut self, node: IVec2, cost: u32, links: Links) {
        for bit in each_link(links) {
            self.offer(node + DIRECTIONS[bit], cost + self.step_costs[bit]);
        }
    }

    #[inline(always)]
    fn offer(&mut self, node: IVec2, cost: u32) {
        let label = self.labels.get_mut(node);
        if Label::tentative(cost) < *label {
            *label = Label::tentative(cost);
            let still_to_go = self.aim.map_or(0, |aim| self.metric.cost(aim - node));
            self.frontier.push(node, cost + still_to_go);
        }
    }

    /// The next node on a shortest walk from a settled node back to the root, unless it is at the root.
    ///
    /// Of equal ones it is whichever `strays` least. Every node that costs less than a settled one is itself settled in
    /// a field, so the answer is the same however far the field has spread.
    #[inline]
    pub(super) fn step_back(&self, node: IVec2, links: Links, mut strays: impl FnMut(IVec2) -> i32) -> Option<IVec2> {
        let cost = self.labels.get(node).cost();
        let mut best = None;
        let mut least_straying = i32::MAX;
        for bit in each_link(links) {
            let neighbour = node + DIRECTIONS[bit];
            if self.labels.get(neighbour).cost() + self.step_costs[bit] == cost {
                let straying = strays(neighbour);
                if straying < least_straying {
                    least_straying = straying;
                    best = Some(neighbour);
                }
            }
        }
        best
    }
}
