//! A best-first search, by pushes, for a way to bring a yard to some layout.

use super::yard::{NONE, Shift, Yard};
use crate::context::Deadline;
use crate::moves::Shove;
use rustc_hash::FxHashSet;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::{Mutex, PoisonError};

pub(super) const MAX_CRATES: usize = 12;
/// How many layouts are looked at for a goal that is worth a long search, and for another.
const LONG_SEARCH_LAYOUTS: usize = 4_000_000;
const SHORT_SEARCH_LAYOUTS: usize = 60_000;
/// How much the pushes still needed count for, beside those made. More finds a plan sooner, but a longer one.
const GREED: u32 = 4;
/// The pushes that are added to an estimate when two places want the same crate.
const CLASH_PUSHES: u32 = 4;
const LAYOUTS_BETWEEN_CLOCK_CHECKS: usize = 4096;

/// Long searches take turns, since each can take hundreds of megabytes.
static LONG_SEARCH: Mutex<()> = Mutex::new(());

/// The spots of the hero and of the crates. Those of one class are in order.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Layout {
    pub hero: u16,
    pub crates: [u16; MAX_CRATES],
}

impl Layout {
    pub(super) fn placed_crates(&self) -> impl Iterator<Item = u16> {
        self.crates.iter().copied().take_while(|&spot| spot != NONE)
    }
}

#[derive(Clone, Hash)]
pub(super) enum Goal {
    /// Exactly so many crates on each sensor.
    Cover(Vec<u8>),
    /// The hero able to walk to one of these spots.
    Reach(Vec<u16>),
}

/// What came of a search.
pub(crate) enum Plan {
    Found(Vec<Shove>),
    Impossible,
    GivenUp,
}

/// A layout that has been found, with the push that led to it.
struct Node {
    layout: Layout,
    parent: u32,
    /// The spot that the crate left, and the position of the push among those from there.
    pushed_from: u16,
    class: u8,
    shift: u8,
    push_count: u16,
}

/// A place that needs a crate: the class of the crate, and the pushes from each spot.
struct Want {
    class: usize,
    distances: Vec<u16>,
}

struct Search<'y> {
    yard: &'y Yard,
    goal: &'y Goal,
    /// The spots that no crate may be pushed to.
    bare_spots: &'y [u16],
    wants: Vec<Want>,
    nodes: Vec<Node>,
    queue: BinaryHeap<Reverse<(u32, u32)>>,
    /// The layouts that have been queued, and those that have been expanded, each with the hero on its least spot.
    queued: FxHashSet<Layout>,
    expanded: FxHashSet<Layout>,
    has_crate: Vec<bool>,
    is_reached: Vec<bool>,
    reached: Vec<u16>,
}

/// A plan that keeps the crates off the places which are to stay bare, if there is one, since something might come of
/// passing over those. Otherwise it is any plan.
pub(super) fn plan(yard: &Yard, start: Layout, goal: &Goal, is_worth_much: bool, deadline: Deadline) -> Plan {
    let mut bare_spots = Vec::new();
    if let Goal::Cover(counts) = goal {
        for (sensor, _) in
            yard.sensors.iter().zip(counts).filter(|&(sensor, &count)| count == 0 && yard.count_on(sensor, &start) == 0)
        {
            bare_spots.extend(&sensor.spots);
        }
    }
    if !bare_spots.is_empty()
        && let found @ Plan::Found(_) = search(yard, start, goal, &bare_spots, false, deadline)
    {
        return found;
    }
    search(yard, start, goal, &[], is_worth_much, deadline)
}

fn search(
    yard: &Yard,
    start: Layout,
    goal: &Goal,
    bare_spots: &[u16],
    is_worth_much: bool,
    deadline: Deadline,
) -> Plan {
    let mut search = Search {
        bare_spots,
        yard,
        goal,
        wants: wants_of(yard, goal),
        nodes: vec![Node { layout: start, parent: 0, pushed_from: NONE, class: 0, shift: 0, push_count: 0 }],
        queue: BinaryHeap::from([Reverse((0, 0))]),
        queued: FxHashSet::default(),
        expanded: FxHashSet::default(),
        has_crate: vec![false; yard.spot_count()],
        is_reached: vec![false; yard.spot_count()],
        reached: Vec::new(),
    };
    let limit = if is_worth_much { LONG_SEARCH_LAYOUTS } else { SHORT_SEARCH_LAYOUTS };
    let mut popped_count = 0;
    let mut turn = None;
    while let Some(Reverse((_, index))) = search.queue.pop() {
        if search.expand(index) {
            return Plan::Found(search.shoves_to(index));
        }
        popped_count += 1;
        if is_worth_much && turn.is_none() && search.nodes.len() > SHORT_SEARCH_LAYOUTS {
            // A panic on another thread leaves nothing half done here.
            turn = Some(LONG_SEARCH.lock().unwrap_or_else(PoisonError::into_inner));
        }
        if search.nodes.len() > limit || (popped_count % LAYOUTS_BETWEEN_CLOCK_CHECKS == 0 && deadline.has_passed()) {
            return Plan::GivenUp;
        }
    }
    Plan::Impossible
}

fn wants_of(yard: &Yard, goal: &Goal) -> Vec<Want> {
    let Goal::Cover(counts) = goal else { return Vec::new() };
    let mut wants = Vec::new();
    for (sensor, &count) in yard.sensors.iter().zip(counts) {
        let want = |distances: Vec<u16>| Want { class: sensor.class, distances };
        if usize::from(count) == sensor.distances.len() {
            wants.extend(sensor.distances.iter().cloned().map(want));
        } else {
            let least = |spot: usize| sensor.distances.iter().map(|distances| distances[spot]).min().unwrap_or(NONE);
            wants.extend((0..count).map(|_| want((0..yard.cells.len()).map(least).collect())));
        }
    }
    wants
}

impl Search<'_> {
    /// Queues the layouts that one leads to, unless it is the goal, and says whether it is.
    fn expand(&mut self, index: u32) -> bool {
        let layout = self.nodes[index as usize].layout;
        self.has_crate.fill(false);
        for spot in layout.placed_crates() {
            self.has_crate[usize::from(spot)] = true;
        }
        self.is_reached.fill(false);
        self.reached.clear();
        self.yard.flood(layout.hero, &self.has_crate, &mut self.is_reached, &mut self.reached);
        if self.is_goal(&layout) {
            return true;
        }
        let least_spot = self.reached.iter().copied().min().unwrap_or(layout.hero);
        if !self.expanded.insert(Layout { hero: least_spot, ..layout }) {
            return false;
        }
        for (class_index, class) in self.yard.classes.iter().enumerate() {
            for place in class.crates.clone() {
                for (shift_index, shift) in class.shifts[usize::from(layout.crates[place])].iter().enumerate() {
                    if self.is_possible(shift) {
                        let mut next = Layout { hero: shift.hero_to, ..layout };
                        next.crates[place] = shift.crate_to;
                        next.crates[class.crates.clone()].sort_unstable();
                        let push_count = self.nodes[index as usize].push_count.saturating_add(1);
                        let pushed_from = layout.crates[place];
                        self.offer(Node {
                            layout: next,
                            parent: index,
                            pushed_from,
                            class: class_index as u8,
                            shift: shift_index as u8,
                            push_count,
                        });
                    }
                }
            }
        }
        false
    }

    fn is_possible(&self, shift: &Shift) -> bool {
        let entered = if shift.is_pull { shift.hero_to } else { shift.crate_to };
        self.is_reached[usize::from(shift.hero_from)]
            && !self.has_crate[usize::from(entered)]
            && !self.bare_spots.contains(&shift.crate_to)
    }

    fn is_goal(&self, layout: &Layout) -> bool {
        match self.goal {
            Goal::Cover(counts) => {
                self.yard.sensors.iter().zip(counts).all(|(sensor, &count)| self.yard.count_on(sensor, layout) == count)
            }
            Goal::Reach(spots) => spots.iter().any(|&spot| self.is_reached[usize::from(spot)]),
        }
    }

    fn offer(&mut self, node: Node) {
        if let Some(estimate) = self.estimate(&node.layout)
            && self.queued.insert(node.layout)
        {
            self.queue.push(Reverse((u32::from(node.push_count) + GREED * estimate, self.nodes.len() as u32)));
            self.nodes.push(node);
        }
    }

    /// About how many more pushes are needed, unless too few crates can still get to the places that want them.
    fn estimate(&self, layout: &Layout) -> Option<u32> {
        let mut total = 0;
        let mut taken = 0u16;
        let mut useful = 0u16;
        for want in &self.wants {
            let mut nearest = NONE;
            let mut nearest_free = (NONE, 0);
            for place in self.yard.classes[want.class].crates.clone() {
                let distance = want.distances[usize::from(layout.crates[place])];
                nearest = nearest.min(distance);
                useful |= u16::from(distance != NONE) << place;
                if taken & (1 << place) == 0 {
                    nearest_free = nearest_free.min((distance, place));
                }
            }
            match nearest_free {
                _ if nearest == NONE => return None,
                (NONE, _) => total += u32::from(nearest) + CLASH_PUSHES,
                (distance, place) => {
                    total += u32::from(distance);
                    taken |= 1 << place;
                }
            }
        }
        (useful.count_ones() as usize >= self.wants.len()).then_some(total)
    }

    fn shoves_to(&self, mut index: u32) -> Vec<Shove> {
        let mut shoves = Vec::new();
        while index != 0 {
            let node = &self.nodes[index as usize];
            let shift = self.yard.classes[usize::from(node.class)].shifts[usize::from(node.pushed_from)]
                [usize::from(node.shift)];
            let cell = self.yard.cells[usize::from(node.pushed_from)];
            let from = if shift.is_pull { cell + shift.step } else { cell - shift.step };
            shoves.push(Shove { from, step: shift.step, is_pull: shift.is_pull });
            index = node.parent;
        }
        shoves.reverse();
        shoves
    }
}
